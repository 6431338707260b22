//! One guess at the game, and what each change, press and move does to its cost.

use std::time::Duration;

use shakmaty::{Bitboard, Board, Move, Piece, Position as _, Role, Square, attacks};

use super::Press;
use super::costs;
use super::observations::{Mismatch, Observations, differing};
use super::order::{goes_on_sliding, haste, jumps_the_queue, takes_for_its_like};
use super::reader::SETTLED;
use super::steps::passed_square;
use super::variation::{Evidence, Step, Variation};

/// How many presses a guess keeps for moves that it has yet to read.
const MOST_SPARE_PRESSES: usize = 6;
/// A piece may land this many changes after its press: it is lifted again, and put down.
const SLIDES_ON: u32 = 2;

/// A guess with more pieces than this missing or out of place has lost touch with the board.
pub(super) const MOST_AMISS: usize = 3;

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
    pub(super) line: Variation,
    /// What the board should show. It departs from the position for a pawn that stands in for a
    /// promoted piece, and for one taken en passant that has yet to be removed.
    pub(super) look: Board,
    pub(super) cost: i32,
    pub(super) mismatch: Mismatch,
    /// Squares that were already wrong at the last move.
    pub(super) known: Bitboard,
    /// Squares that have been wrong since the move before the last.
    pub(super) lasting: Bitboard,
    /// How many plies are sure, and why the next one is not.
    pub(super) unsure: Option<(usize, Unsure)>,
    /// The longest that the hands rested with the last move on the board, if that is known.
    pub(super) stood: Option<Duration>,
    /// Squares on which a piece is taken to have landed unseen.
    unseen: Bitboard,
    /// Squares of `unseen` that showed their piece only for a moment, as a slide across them would.
    glimpsed: Bitboard,
    /// Squares whose piece has yet to be seen resting there.
    pub(super) unproven: Bitboard,
    /// Presses that no move has accounted for yet.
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
    /// The cost, zero or less, that `m` gets for accounting for this press.
    fn worth(&self, m: Move, evidence: Evidence, observed: &Observations) -> i32 {
        let is_unseen =
            evidence == Evidence::Inferred && !observed.board.occupied().contains(m.to());
        match observed.changed_at(m.to()).saturating_sub(self.at) {
            0 => costs::PRESSED,
            _ if m.is_castle() => costs::PRESSED,
            later if later > SLIDES_ON || is_unseen => 0,
            _ if self.had_landed && !m.is_promotion() => costs::PRESSED_HALF_WAY,
            _ => costs::PRESSED,
        }
    }
}

impl Guess {
    pub(super) fn new(line: Variation, cost: i32, observed: &Observations) -> Self {
        let look = line.position.board().clone();
        Self {
            mismatch: observed.against(&look),
            line,
            look,
            cost,
            known: Bitboard::EMPTY,
            lasting: Bitboard::EMPTY,
            unsure: None,
            stood: None,
            unseen: Bitboard::EMPTY,
            glimpsed: Bitboard::EMPTY,
            unproven: Bitboard::EMPTY,
            spare: Vec::new(),
        }
    }

    pub(super) fn total(&self) -> i32 {
        self.cost
            + costs::SURPLUS * count(self.mismatch.surplus)
            + costs::MISSING * count(self.mismatch.missing)
    }

    /// Whether nothing has gone wrong on the board since the last move.
    pub(super) fn is_exact(&self) -> bool {
        (self.mismatch.squares() & !self.known).is_empty() && self.is_sound(None)
    }

    /// Whether the board agrees, but for a few pieces unseen. If `observed` is given, one phantom
    /// is allowed too: a piece that has come from nowhere, and that the players have ignored.
    pub(super) fn is_sound(&self, observed: Option<&Observations>) -> bool {
        let Mismatch { surplus, missing } = self.mismatch;
        let is_phantom = |square: Square| {
            let piece = observed.and_then(|observed| observed.board.piece_at(square));
            self.lasting.contains(square)
                && piece.is_some_and(|piece| (self.look.by_piece(piece) & missing).is_empty())
        };
        missing.count() <= MOST_AMISS
            && (surplus.is_empty() || surplus.single_square().is_some_and(is_phantom))
    }

    /// The square of a pawn that stands in for the piece it was promoted to.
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
    pub(super) fn has_a_stray_piece(&self, observed: &Observations) -> bool {
        let moved_on = self.has_lost_its_mover() && !self.line.is_pressed();
        let suspects = if moved_on {
            // The piece may have just been lifted again.
            self.known | !observed.board.by_color(self.line.position.turn())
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

    /// Follows a change of these squares, which came `gap` after the one before.
    pub(super) fn notice(
        &mut self,
        changed: Bitboard,
        gap: Option<Duration>,
        observed: &Observations,
    ) {
        let board = self.line.position.board();
        let exchanged = self.stand_in().filter(|&square| changed.contains(square));
        let new = exchanged
            .and_then(|square| observed.board.piece_at(square).zip(board.piece_at(square)));
        let is_spare = |piece| (self.look.by_piece(piece) & !observed.board.occupied()).is_empty();
        let is_another_promotion = |(seen, guessed): (Piece, Piece)| {
            seen.color == guessed.color
                && ![Role::Pawn, guessed.role].contains(&seen.role)
                && is_spare(seen)
        };
        if new.is_some_and(is_another_promotion) {
            self.cost += costs::SURPLUS;
        }
        let put_right = changed & differing(&self.look, board) & !differing(&observed.board, board);
        for square in put_right {
            super::Event::Square(square, board.piece_at(square)).change(&mut self.look);
        }
        let was_put_back = self
            .line
            .step
            .is_some_and(|step| (self.mismatch.surplus & changed).contains(origin(step.m)));
        self.cost += costs::PUT_BACK * i32::from(was_put_back && self.has_lost_its_mover());
        if self.line.step.is_some_and(|step| step.at + 1 == observed.now) {
            self.stood = gap;
        } else if self.is_exact() {
            self.stood = self.stood.max(gap);
        }
        if gap >= Some(SETTLED) {
            self.unproven &= self.mismatch.missing;
        }
        self.mismatch = observed.against(&self.look);
        if observed.paused_between(observed.now - 1, observed.now) {
            self.glimpsed &= !changed;
        }
        let newly_glimpsed = self.unseen & self.lasting & changed;
        self.glimpsed = (self.glimpsed & self.mismatch.missing) | newly_glimpsed;
        self.known &= self.mismatch.squares();
        self.lasting &= self.known;
        self.unseen &= !changed;
        if self.mismatch.squares().is_empty() {
            self.spare.clear();
        }
    }

    pub(super) fn press(&mut self, press: Press, observed: &Observations) {
        let under_way = self.mismatch.squares() & !self.known;
        let moved_on = (under_way & observed.board.by_color(self.line.mover())).any();
        let is_first = !self.line.is_pressed() && !moved_on;
        if (is_first || under_way.is_empty()) && self.line.press(press) {
            let slid_on = is_first && self.has_lost_its_mover() && self.line.has(Evidence::Seen);
            // A second press may be the players' muddle, and says nothing for a move that nobody saw.
            let is_idle = !is_first && self.unseen.any();
            if !is_idle {
                self.cost += costs::PRESSED;
            }
            if slid_on {
                // The move no longer counts as seen.
                self.cost -= costs::SEEN;
                self.line.note_lifted_at_press();
                self.unproven.extend(self.line.step.map(|step| step.m.to()));
            }
            if is_first {
                let own = self.look.by_color(self.line.mover()) & self.mismatch.missing & under_way;
                self.cost += costs::GONE_AT_THE_PRESS * count(own & !self.unproven);
            }
        } else if self.mismatch.squares().any() && self.spare.len() < MOST_SPARE_PRESSES {
            let had_landed = (under_way & observed.board.by_color(self.line.position.turn())).any();
            self.spare.push(SparePress { press, at: observed.now, had_landed });
        }
    }

    /// The guess after more moves, which leave the board looking like `look`.
    pub(super) fn then(
        &self,
        moves: &[(Move, Evidence)],
        look: Board,
        cost: i32,
        observed: &Observations,
    ) -> Self {
        let mismatch = observed.against(&look);
        let (known, missing) = (mismatch.squares(), mismatch.missing);
        let kings_away = (look.kings() & known).count() as u8;
        let slid_on = self.has_lost_its_mover()
            && !self.line.is_pressed()
            && self.line.has(Evidence::Seen)
            && (missing & self.mismatch.missing).any();
        let untidy =
            costs::LEFT_MISSING * count(missing) + costs::LEFT_SURPLUS * count(mismatch.surplus);
        let mut next = Self {
            line: self.line.taken_back().unwrap_or(&self.line).clone(),
            look,
            cost: self.cost + cost + untidy + costs::MISSING * i32::from(slid_on),
            mismatch,
            known,
            lasting: known & self.known,
            unsure: self.unsure,
            stood: None,
            unseen: self.unseen & missing,
            glimpsed: Bitboard::EMPTY,
            unproven: self.unproven,
            spare: Vec::new(),
        };
        next.unproven.extend(self.line.step.filter(|_| slid_on).map(|step| step.m.to()));
        let mut spare = self.spare.iter();
        for &(m, evidence) in moves {
            let began = observed.began(m);
            next.cost += haste(&next.line, m, observed);
            let is_mistaken = (evidence == Evidence::Inferred || moves.len() > 1)
                && takes_for_its_like(&next.line, m);
            let is_queue_jumper =
                !self.unseen.contains(origin(m)) && jumps_the_queue(&next.line, m, observed);
            next.cost += costs::MISTAKEN_PROMOTION * i32::from(is_mistaken)
                + costs::JUMPED_THE_QUEUE * i32::from(is_queue_jumper);
            // A move that nobody saw is less likely if its piece had gone before the move that it answers.
            let had_gone =
                next.line.step.is_some_and(|last| began < last.began && last.at != observed.now);
            next.cost += costs::HASTE * i32::from(had_gone && evidence == Evidence::Inferred);
            let (at, landed) = (observed.now, observed.changed_at(m.to()));
            let is_one_slide = self.unproven.contains(origin(m)) && goes_on_sliding(&next.line, m);
            next.cost += costs::ONE_SLIDE * i32::from(is_one_slide);
            next.line = next.line.then(Step { m, evidence, at, began, landed, kings_away });
            next.unseen |= missing & m.to();
            next.take_on_trust(observed);
            let long_gone = if evidence == Evidence::Inferred { self.known } else { self.lasting };
            let unshown = (self.unseen | self.glimpsed | long_gone) & self.mismatch.missing;
            let is_from_nowhere = unshown.contains(origin(m));
            if is_from_nowhere {
                next.cost += costs::FROM_NOWHERE
                    + costs::TRACE_ASIDE * i32::from(self.leaves_a_trace_aside(m, observed))
                    + costs::GLIMPSED * i32::from(self.glimpsed.contains(origin(m)));
            }
            if let Some(spare) = spare.find(|spare| spare.at >= began) {
                next.cost +=
                    spare.worth(m, evidence, observed) * i32::from(next.line.press(spare.press));
            }
        }
        next.spare.extend(spare.filter(|_| known.any()));
        next.unproven &= missing;
        next
    }

    /// Notes the guess if the last move shifts or takes a piece that was never seen to rest.
    fn take_on_trust(&mut self, observed: &Observations) {
        let Some(Step { m, evidence, began, .. }) = self.line.step else { return };
        let victim = if m.is_en_passant() { passed_square(m) } else { m.to() };
        let left = Bitboard::from(origin(m)).with(victim);
        for square in self.unproven & left {
            let Some(arrival) = self.line.parent().and_then(|line| line.arrival(square)) else {
                continue;
            };
            let is_taken_at_once = arrival.depth + 1 == self.line.depth
                && arrival.step.is_some_and(|it| !observed.paused_between(it.began, began));
            if !is_taken_at_once {
                self.line.note_a_guess(arrival.depth);
            }
        }
        self.unproven &= !left;
        self.unproven.set(m.to(), evidence == Evidence::Inferred && !m.is_castle());
    }

    /// The line if the game ends here, so that no piece can show any more.
    pub(super) fn last_line(&self, observed: &Observations) -> Variation {
        let mut line = self.line.clone();
        let arrivals = (self.unproven & self.mismatch.missing).into_iter();
        arrivals.filter_map(|it| self.line.arrival(it)).for_each(|it| line.note_a_guess(it.depth));
        // Pieces that went together for good may have been exchanged with the move before.
        let gone = self.known & self.mismatch.missing & !self.unproven;
        if gone.more_than_one() {
            let went = observed.changed_at(gone);
            let then = self.line.back().find(|it| it.step.is_some_and(|step| step.at <= went));
            then.into_iter().for_each(|it| line.note_a_guess(it.depth));
        }
        line
    }

    /// Whether a piece has shown since the last move on a square that `m` does not pass.
    fn leaves_a_trace_aside(&self, m: Move, observed: &Observations) -> bool {
        let (from, to) = (origin(m), m.to());
        let passed = match m.role() {
            Role::Knight => attacks::king_attacks(from) | attacks::king_attacks(to),
            _ => attacks::between(from, to),
        };
        let bare = !(self.look.occupied() | observed.board.occupied() | passed);
        observed.changed_since(self.line.step.map_or(0, |step| step.at), bare).any()
    }

    /// A reply `landed` well before the move that it answers. The move before that may be no move.
    pub(super) fn find_out_of_turn(&mut self, landed: u32) {
        let before = self.line.back().find(|line| line.step.is_none_or(|step| step.at < landed));
        let sure = before.map_or(0, |line| line.parent().unwrap_or(line).depth);
        self.cost += costs::OUT_OF_TURN;
        self.doubt_from(sure, Unsure::OutOfTurn);
    }

    pub(super) fn doubt_from(&mut self, depth: usize, why: Unsure) {
        self.unsure = self.unsure.into_iter().chain([(depth, why)]).min();
    }
}

pub(super) fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

pub(super) fn origin(m: Move) -> Square {
    m.from().unwrap_or(m.to())
}
