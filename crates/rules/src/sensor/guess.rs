//! One guess at the game, and the single moves that can follow it.
//!
//! A guess's cost says how unlikely its story of the hands is. Only differences in cost matter.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Board, Color, Move, Piece, Position as _, Role, Square, attacks};

use super::Press;
use super::line::{Evidence, Line, Step};
use super::sight::{Mismatch, Sight, differing};

/// For each piece that stands where the guess has none, or another.
pub(super) const SURPLUS: i32 = 8;
/// For each piece that the board does not show.
pub(super) const MISSING: i32 = 4;
/// A move that the board showed.
pub(super) const SEEN: i32 = -4;
/// A press that a move accounts for.
const PRESSED: i32 = -5;
/// Less if the piece slid on after it.
const PRESSED_HALF_WAY: i32 = -2;
/// For each piece that the board does not show after a move. Players put that right before they go on.
const LEFT_MISSING: i32 = 2;
const LEFT_SURPLUS: i32 = 4;
/// A move by a piece that the board has not shown for some time.
const FROM_NOWHERE: i32 = 6;
const HASTE: i32 = 3;
/// Such a piece has shown on a square that its move does not pass.
const TRACE_ASIDE: i32 = 2;
/// A move whose piece went back to where it came from, and has left there again.
const PUT_BACK: i32 = 8;
/// A piece was lifted before the one that made its side's move before.
const JUMPED_THE_QUEUE: i32 = 6;
/// An underpromotion that only the piece which then captures on that square makes seem so.
const MISTAKEN_PROMOTION: i32 = 10;
/// A piece that landed after the reply and moves on costs one for each change between, up to this.
const LONGEST_LAG: u32 = 3;
/// A reply may seem to land this many changes before the move that it answers is begun.
const OVERLAP: u32 = 2;
/// Each change beyond that costs one, up to this.
const LONGEST_LEAD: u32 = 4;
const MOST_SPARE_PRESSES: usize = 6;
/// A piece may land this many changes after its press: it is lifted again, and put down.
const SLIDES_ON: u32 = 2;
/// A move whose piece has not shown up anywhere.
const BLIND: i32 = 5;
/// Less for a square that has already failed to show a piece.
const ON_A_DEAD_SQUARE: i32 = -2;
/// Just more than a piece out of place, so that it takes a press or a reply to tell.
const ILLEGAL: i32 = 13;
const OUT_OF_TURN: i32 = 16;

/// A piece that landed unseen longer ago than this has shown since.
const UNSEEN_PLIES: usize = 12;

/// A guess with more pieces than this missing or out of place has lost touch with the board.
const MOST_AMISS: usize = 3;

/// Why only a person can say whether a line is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unsure {
    /// Another line fits as well.
    Tied,
    /// A reply was on the board well before the move that it answers was begun.
    OutOfTurn,
}

#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) line: Line,
    /// What the board should show. It departs from the position for a pawn that stands in for a
    /// promoted piece, and for one taken en passant that has yet to be removed.
    pub(super) look: Board,
    pub(super) cost: i32,
    pub(super) mismatch: Mismatch,
    /// Squares that were already wrong at the last move.
    pub(super) known: Bitboard,
    /// And at the one before.
    pub(super) lasting: Bitboard,
    /// How many plies are sure, and why no more.
    pub(super) unsure: Option<(usize, Unsure)>,
    /// The longest that the hands rested with the last move on the board, if that is known.
    pub(super) stood: Option<Duration>,
    /// Squares on which a piece is taken to have landed unseen.
    unseen: Bitboard,
    /// Such squares that showed their piece only for a moment, as a slide across them would.
    glimpsed: Bitboard,
    spare: Vec<SparePress>,
}

/// A press that came while a move was under way.
#[derive(Clone, Copy, Debug)]
struct SparePress {
    press: Press,
    at: u32,
    /// A piece of the side to move then stood on a new square.
    had_landed: bool,
}

impl SparePress {
    /// What it is worth to `m` to account for it.
    fn worth(&self, m: Move, evidence: Evidence, sight: &Sight) -> i32 {
        let is_unseen = evidence == Evidence::Inferred && !sight.board.occupied().contains(m.to());
        match sight.changed_at(m.to()).saturating_sub(self.at) {
            0 => PRESSED,
            _ if m.is_castle() => PRESSED,
            later if later > SLIDES_ON || is_unseen => 0,
            _ if self.had_landed && !m.is_promotion() => PRESSED_HALF_WAY,
            _ => PRESSED,
        }
    }
}

impl Guess {
    pub(super) fn new(line: Line, cost: i32, sight: &Sight) -> Self {
        let look = line.position.board().clone();
        let (known, lasting, unsure, stood, unseen, glimpsed, spare) = Default::default();
        let mismatch = sight.against(&look);
        Self { line, look, cost, mismatch, known, lasting, unsure, stood, unseen, glimpsed, spare }
    }

    pub(super) fn total(&self) -> i32 {
        self.cost + SURPLUS * count(self.mismatch.surplus) + MISSING * count(self.mismatch.missing)
    }

    /// Nothing has gone wrong on the board since the last move.
    pub(super) fn is_exact(&self) -> bool {
        (self.mismatch.squares() & !self.known).is_empty() && self.is_sound(None)
    }

    /// The board agrees, but for a few pieces unseen. With `sight`, one phantom is allowed too: a
    /// piece that has come from nowhere, and that the players have ignored.
    pub(super) fn is_sound(&self, sight: Option<&Sight>) -> bool {
        let Mismatch { surplus, missing } = self.mismatch;
        let is_phantom = |square: Square| {
            let piece = sight.and_then(|sight| sight.board.piece_at(square));
            self.lasting.contains(square)
                && piece.is_some_and(|piece| (self.look.by_piece(piece) & missing).is_empty())
        };
        missing.count() <= MOST_AMISS
            && (surplus.is_empty() || surplus.single_square().is_some_and(is_phantom))
    }

    pub(super) fn stand_in(&self) -> Option<Square> {
        let board = self.line.position.board();
        (self.look.pawns() & board.occupied() & !board.pawns()).first()
    }

    /// A pawn that was taken en passant, and is still on the board.
    pub(super) fn left_standing(&self) -> Option<Square> {
        (self.look.occupied() & !self.line.position.board().occupied()).first()
    }

    /// Whether the pieces that moved last can all be seen.
    pub(super) fn is_whole(&self) -> bool {
        self.unseen.is_empty() && !self.has_lost_its_mover()
    }

    /// Whether a piece is out of place that no move under way can account for.
    pub(super) fn has_a_stray_piece(&self, sight: &Sight) -> bool {
        let moved_on = self.has_lost_its_mover() && !self.line.is_pressed();
        let suspects = if moved_on {
            // The piece may have just been lifted again.
            self.known | !sight.board.by_color(self.line.position.turn())
        } else {
            self.known
        };
        (self.mismatch.surplus & suspects).any()
    }

    /// Whether the piece that moved last is off the board.
    pub(super) fn has_lost_its_mover(&self) -> bool {
        self.line.step.is_some_and(|step| self.mismatch.missing.contains(step.m.to()))
    }

    /// Whether `piece` is taken to have landed unseen on `square`.
    pub(super) fn awaits(&self, piece: Piece, square: Square) -> bool {
        self.unseen.contains(square) && self.look.piece_at(square) == Some(piece)
    }

    /// Whether a piece like this one can have come to `square`, by a move, a slide or a promotion.
    pub(super) fn can_bring(&self, piece: Piece, square: Square) -> bool {
        let is_near = |from: Square| {
            self.mismatch.missing.contains(from)
                || from.distance(square) <= 2
                || attacks::attacks(from, piece, Bitboard::EMPTY).contains(square)
        };
        square.rank() == (!piece.color).backrank()
            || self.look.by_piece(piece).into_iter().any(is_near)
    }

    pub(super) fn notice(&mut self, changed: Bitboard, gap: Option<Duration>, sight: &Sight) {
        let board = self.line.position.board();
        let exchanged = self.stand_in().filter(|&square| changed.contains(square));
        let new =
            exchanged.and_then(|square| sight.board.piece_at(square).zip(board.piece_at(square)));
        let is_spare = |piece| (self.look.by_piece(piece) & !sight.board.occupied()).is_empty();
        if new.is_some_and(|(seen, guessed)| {
            seen.color == guessed.color
                && ![Role::Pawn, guessed.role].contains(&seen.role)
                && is_spare(seen)
        }) {
            self.cost += SURPLUS;
        }
        let put_right = changed & differing(&self.look, board) & !differing(&sight.board, board);
        for square in put_right {
            super::Event::Square(square, board.piece_at(square)).change(&mut self.look);
        }
        let was_put_back = self
            .line
            .step
            .is_some_and(|step| (self.mismatch.surplus & changed).contains(origin(step.m)));
        self.cost += PUT_BACK * i32::from(was_put_back && self.has_lost_its_mover());
        if self.line.step.is_some_and(|step| step.at + 1 == sight.now) {
            self.stood = gap;
        } else if self.is_exact() {
            self.stood = self.stood.max(gap);
        }
        self.mismatch = sight.against(&self.look);
        if sight.paused_between(sight.now - 1, sight.now) {
            self.glimpsed &= !changed;
        }
        self.glimpsed =
            self.glimpsed & self.mismatch.missing | self.unseen & self.lasting & changed;
        self.known &= self.mismatch.squares();
        self.lasting &= self.known;
        self.unseen &= !changed;
        if self.mismatch.squares().is_empty() {
            self.spare.clear();
        }
    }

    pub(super) fn press(&mut self, press: Press, sight: &Sight) {
        let under_way = self.mismatch.squares() & !self.known;
        let moved_on = (under_way & sight.board.by_color(self.line.mover())).any();
        let is_first = !self.line.is_pressed() && !moved_on;
        if (is_first || under_way.is_empty()) && self.line.press(press) {
            let slid_on = is_first && self.has_lost_its_mover() && self.line.has(Evidence::Seen);
            // A second press may be the players' muddle, and says nothing for a move that nobody saw.
            let is_idle = !is_first && self.unseen.any();
            self.cost += if is_idle { 0 } else { PRESSED - if slid_on { SEEN } else { 0 } };
            if slid_on {
                self.line.note_lifted_at_press();
            }
        } else if self.mismatch.squares().any() && self.spare.len() < MOST_SPARE_PRESSES {
            let had_landed = (under_way & sight.board.by_color(self.line.position.turn())).any();
            self.spare.push(SparePress { press, at: sight.now, had_landed });
        }
    }

    /// The guess after more moves, which leave the board looking like `look`.
    pub(super) fn then(
        &self,
        moves: &[(Move, Evidence)],
        look: Board,
        cost: i32,
        sight: &Sight,
    ) -> Self {
        let mismatch = sight.against(&look);
        let (known, missing) = (mismatch.squares(), mismatch.missing);
        let kings_away = (look.kings() & known).count() as u8;
        let slid_on = self.has_lost_its_mover()
            && !self.line.is_pressed()
            && self.line.has(Evidence::Seen)
            && (missing & self.mismatch.missing).any();
        let untidy = LEFT_MISSING * count(missing) + LEFT_SURPLUS * count(mismatch.surplus);
        let mut next = Self {
            line: self.line.taken_back().unwrap_or(&self.line).clone(),
            look,
            cost: self.cost + cost + untidy + MISSING * i32::from(slid_on),
            mismatch,
            known,
            lasting: known & self.known,
            unsure: self.unsure,
            stood: None,
            unseen: self.unseen & missing,
            glimpsed: Bitboard::EMPTY,
            spare: Vec::new(),
        };
        let mut spare = self.spare.iter();
        for &(m, evidence) in moves {
            let began = sight.began(m);
            next.cost += haste(&next.line, m, sight);
            let is_mistaken = evidence == Evidence::Inferred && takes_for_its_like(&next.line, m);
            let is_queue_jumper =
                !self.unseen.contains(origin(m)) && jumps_the_queue(&next.line, m, sight);
            next.cost += MISTAKEN_PROMOTION * i32::from(is_mistaken)
                + JUMPED_THE_QUEUE * i32::from(is_queue_jumper);
            // A move that nobody saw is less likely if its piece had gone before the move that it answers.
            let had_gone =
                next.line.step.is_some_and(|last| began < last.began && last.at != sight.now);
            next.cost += HASTE * i32::from(had_gone && evidence == Evidence::Inferred);
            let (at, landed) = (sight.now, sight.changed_at(m.to()));
            next.line = next.line.then(Step { m, evidence, at, began, landed, kings_away });
            next.unseen |= missing & m.to();
            let long_gone = if evidence == Evidence::Inferred { self.known } else { self.lasting };
            let is_from_nowhere = ((self.unseen | self.glimpsed | long_gone)
                & self.mismatch.missing)
                .contains(origin(m));
            if is_from_nowhere {
                next.cost +=
                    FROM_NOWHERE + TRACE_ASIDE * i32::from(self.leaves_a_trace_aside(m, sight));
            }
            if let Some(spare) = spare.find(|spare| spare.at >= began) {
                next.cost +=
                    spare.worth(m, evidence, sight) * i32::from(next.line.press(spare.press));
            }
        }
        next.spare.extend(spare.filter(|_| known.any()));
        next
    }

    /// Whether a piece has shown since the last move on a square that `m` does not pass.
    fn leaves_a_trace_aside(&self, m: Move, sight: &Sight) -> bool {
        let (from, to) = (origin(m), m.to());
        let passed = match m.role() {
            Role::Knight => attacks::king_attacks(from) | attacks::king_attacks(to),
            _ => attacks::between(from, to),
        };
        let bare = !(self.look.occupied() | sight.board.occupied() | passed);
        sight.changed_since(self.line.step.map_or(0, |step| step.at), bare).any()
    }

    /// The moves that the change of these squares has completed.
    pub(super) fn steps(&self, changed: Bitboard, sight: &Sight, found: &mut Vec<Self>) {
        let (turn, wrong) = (self.line.position.turn(), self.mismatch.squares());
        let arrived = self.mismatch.surplus & sight.board.by_color(turn);
        let left = wrong & self.look.by_color(turn);
        if arrived.is_empty() || left.is_empty() || self.mismatch.surplus.count() > 2 + MOST_AMISS {
            return;
        }
        let (before, legal) = (found.len(), self.line.position.legal_moves());
        for &m in &legal {
            if m.is_castle() || (left.contains(origin(m)) && arrived.contains(m.to())) {
                found.extend(self.step(m, changed, sight));
            }
        }
        if found.len() == before && (arrived & !self.known).count() <= 2 {
            let pairs =
                left.into_iter().flat_map(|from| arrived.into_iter().map(move |to| (from, to)));
            let mut pairs = pairs.filter(|&(from, to)| !begins_castling(&legal, turn, from, to));
            found.extend(pairs.find_map(|(from, to)| self.illegal_step(from, to, sight)));
        }
    }

    fn step(&self, m: Move, changed: Bitboard, sight: &Sight) -> Option<Self> {
        let (look, cost) = look_after(&self.look, m, self.line.position.turn(), sight);
        let squares = differing(&self.look, &look);
        let unshown = squares & look.occupied() & differing(&look, &sight.board);
        let unmoved = squares & !differing(&self.look, &sight.board);
        if (squares & changed).is_empty() || unshown.any() || unmoved.any() {
            return None;
        }
        let stands_in = m.is_promotion() && look.pawns().contains(m.to());
        let evidence = if stands_in { Evidence::StandIn } else { Evidence::Seen };
        // Of two like pieces that are both off the board, the one lifted last has moved.
        let alike =
            self.look.by_piece(m.role().of(self.line.position.turn())) & self.mismatch.missing;
        let outrun = !m.is_castle() && sight.changed_at(alike) > sight.changed_at(origin(m));
        let mut next = self.then(&[(m, evidence)], look, SEEN + cost + i32::from(outrun), sight);
        let landed = sight.changed_at(m.to());
        if let Some(last) = self.line.step.filter(|_| !m.is_castle()) {
            next.cost += lead_cost(landed, last.began, OVERLAP);
        }
        if !m.is_castle()
            && self.line.step.is_some_and(|last| sight.paused_between(landed, last.began))
        {
            next.find_out_of_turn(landed);
        }
        Some(next)
    }

    fn illegal_step(&self, from: Square, to: Square, sight: &Sight) -> Option<Self> {
        let position = &self.line.position;
        let (lifted, landed) = (self.look.role_at(from)?, sight.board.role_at(to)?);
        let promotion = Some(landed).filter(|&role| role != lifted);
        if promotion.is_some() && to.rank() != (!position.turn()).backrank() {
            return None;
        }
        let uci = UciMove::Normal { from, to, promotion };
        let m = position.by_hand(uci).filter(|_| position.legal(uci).is_none())?;
        let (look, _) = look_after(&self.look, m, position.turn(), sight);
        let fits = (differing(&look, &sight.board) & !self.known).is_empty();
        fits.then(|| self.then(&[(m, Evidence::Illegal)], look, ILLEGAL, sight))
    }

    /// The moves by which a piece that has gone may have reached a square that does not show it.
    pub(super) fn blind_steps(&self, dead: Bitboard, sight: &Sight, found: &mut Vec<Self>) {
        let position = &self.line.position;
        let gone = self.mismatch.missing & !self.known & position.us();
        if gone.is_empty() || !self.is_sound(Some(sight)) {
            return;
        }
        for m in position.legal_moves() {
            if gone.contains(origin(m)) && !sight.board.occupied().contains(m.to()) {
                let (look, cost) = look_after(&self.look, m, position.turn(), sight);
                let cost = cost + blind_cost(m, dead);
                found.push(self.then(&[(m, Evidence::Inferred)], look, cost, sight));
            }
        }
    }

    /// Whether no board could ever tell the two apart.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.line.position, &other.line.position);
        self.look == other.look
            && ours.turn() == theirs.turn()
            && ours.board() == theirs.board()
            && ours.castles().castling_rights() == theirs.castles().castling_rights()
            && ours.legal_ep_square() == theirs.legal_ep_square()
    }

    pub(super) fn merge(&mut self, twin: Self) {
        let cost = self.cost.min(twin.cost);
        if twin.repeats(self) || self.only_made_room(&twin) {
            *self = Self { cost, ..twin };
        } else if self.repeats(&twin) || twin.only_made_room(self) {
            self.cost = cost;
        } else {
            let mut other = twin;
            if other.cost < self.cost {
                std::mem::swap(self, &mut other);
            }
            let fork = self.line.fork(&other.line);
            // A pawn that slid on unseen and was taken leaves the same board as one taken where it showed.
            let may_have_slid = self.line.back_to(fork + 1).lifted_at_press
                && other.line.step.is_some_and(|step| step.m.is_en_passant());
            if other.line != self.line && (other.cost == self.cost || may_have_slid) {
                self.doubt_from(fork, Unsure::Tied);
            }
        }
    }

    /// Whether both sides were seen to move away from the twin's position and back to it. One
    /// player who changes their mind does not look like that.
    fn repeats(&self, twin: &Self) -> bool {
        // With a king off its square, the pieces were making room for a signal.
        let is_play = |step: Step| step.evidence == Evidence::Seen && step.kings_away == 0;
        self.line.depth > twin.line.depth
            && self.unsure == twin.unsure
            && self.line.beyond(twin.line.depth).all(|line| line.step.is_some_and(is_play))
            && self.line.contains(&twin.line)
    }

    /// Whether pieces were pushed aside from the twin's position for a signal, and then put back.
    fn only_made_room(&self, twin: &Self) -> bool {
        let detour = || self.line.beyond(twin.line.depth);
        detour().last().is_some_and(Line::makes_room)
            && !detour().any(Line::is_pressed)
            && self.line.contains(&twin.line)
    }

    /// A reply `landed` well before the move that it answers. The move before that may be no move.
    pub(super) fn find_out_of_turn(&mut self, landed: u32) {
        let before = self.line.back().find(|line| line.step.is_none_or(|step| step.at < landed));
        let sure = before.map_or(0, |line| line.parent().unwrap_or(line).depth);
        self.cost += OUT_OF_TURN;
        self.doubt_from(sure, Unsure::OutOfTurn);
    }

    fn doubt_from(&mut self, depth: usize, why: Unsure) {
        self.unsure = self.unsure.into_iter().chain([(depth, why)]).min();
    }
}

/// What it costs for `m` to move the same piece as its side's last move, before the reply or with no pause.
/// That is more likely one slide, or a move taken back.
fn haste(line: &Line, m: Move, sight: &Sight) -> i32 {
    let Some((own, reply)) = line.parent().and_then(|line| line.step).zip(line.step) else {
        return 0;
    };
    let began = sight.began(m);
    if own.m.to() != origin(m) || own.at >= began {
        return 0;
    }
    let are_seen = [own, reply].iter().all(|step| step.evidence == Evidence::Seen);
    let lag = if are_seen { own.landed.saturating_sub(reply.landed).min(LONGEST_LAG) } else { 0 };
    let is_early = sight.changed_at(m.to()) < reply.began;
    let is_return = is_early && m.to() == origin(own.m);
    let is_slide = if sight.shows_pauses() {
        !sight.paused_between(own.at, began)
    } else {
        began == own.at + 1
    };
    let signs = [is_early, is_return, is_slide, began < reply.began];
    lag as i32 + HASTE * signs.map(i32::from).iter().sum::<i32>()
}

/// Whether `m` lands where its side has just promoted to a piece like it, other than a queen.
fn takes_for_its_like(line: &Line, m: Move) -> bool {
    let own = line.parent().and_then(|line| line.step);
    m.role() != Role::Queen
        && own.is_some_and(|own| own.m.to() == m.to() && own.m.promotion() == Some(m.role()))
}

/// Whether the piece that makes `m` was lifted before the one that made its side's last move.
fn jumps_the_queue(line: &Line, m: Move, sight: &Sight) -> bool {
    let from = origin(m);
    let arrival =
        line.back().filter_map(|line| line.step).take(UNSEEN_PLIES).find(|it| it.m.to() == from);
    let own = line.parent().and_then(|line| line.step);
    arrival.is_none_or(|step| step.evidence != Evidence::Inferred)
        && !sight.board.occupied().contains(from)
        && own.is_some_and(|own| own.m.to() != from && sight.began(m) < own.began)
}

/// What it costs for a move to be `done` more than `allowed` changes before an earlier one `began`.
pub(super) fn lead_cost(done: u32, began: u32, allowed: u32) -> i32 {
    began.saturating_sub(done).saturating_sub(allowed).min(LONGEST_LEAD) as i32
}

pub(super) fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

pub(super) fn origin(m: Move) -> Square {
    m.from().unwrap_or(m.to())
}

pub(super) fn blind_cost(m: Move, dead: Bitboard) -> i32 {
    BLIND + if dead.contains(m.to()) { ON_A_DEAD_SQUARE } else { 0 }
}

fn begins_castling(legal: &[Move], turn: Color, from: Square, to: Square) -> bool {
    legal.iter().any(|m| {
        m.castling_side().is_some_and(|side| {
            [(origin(*m), side.king_to(turn)), (m.to(), side.rook_to(turn))].contains(&(from, to))
        })
    })
}

/// What the board should show after a move, and what it costs to assume an unseen promotion.
pub(super) fn look_after(before: &Board, m: Move, turn: Color, sight: &Sight) -> (Board, i32) {
    let (mut look, to) = (before.clone(), m.to());
    let carried = look.remove_piece_at(origin(m));
    if let Some(side) = m.castling_side() {
        look.discard_piece_at(to);
        look.set_piece_at(side.king_to(turn), turn.king());
        look.set_piece_at(side.rook_to(turn), turn.rook());
        return (look, 0);
    }
    let (piece, seen) = (m.promotion().unwrap_or(m.role()).of(turn), sight.board.piece_at(to));
    look.set_piece_at(to, carried.filter(|&carried| seen == Some(carried)).unwrap_or(piece));
    let passed = Square::from_coords(to.file(), origin(m).rank());
    if m.is_en_passant() && sight.board.piece_at(passed) != Some((!turn).pawn()) {
        look.discard_piece_at(passed);
    }
    let assumed = match m.promotion().filter(|_| seen != Some(piece)) {
        None | Some(Role::Queen) => 0,
        Some(Role::Knight) => 1,
        Some(_) => 2,
    };
    (look, assumed)
}
