//! Several moves at once: the paths from a guess to what the board shows.

use shakmaty::{Bitboard, Board, Color, Move, Position as _};

use super::costs;
use super::guess::{Guess, origin};
use super::observations::{Observations, differing};
use super::order::lead_cost;
use super::steps::{blind_cost, look_after, passed_square};
use super::variation::Evidence;
use crate::Position;

/// The most plies that one search strings together.
const DEEPEST: usize = 6;
/// `DEEPEST` plies cannot have changed more squares than this.
const MOST_SQUARES: usize = 14;

/// The scan of two moves can put this many changes between them.
const ONE_SCAN: u32 = 3;

pub(super) struct Search<'a> {
    pub(super) observed: &'a Observations,
    /// Squares that have failed to show a piece.
    pub(super) dead: Bitboard,
    /// How many more positions may be looked at.
    pub(super) budget: u32,
    /// How many more moves of a path may go to a square that shows nothing.
    pub(super) unseen_moves: u8,
    pub(super) found: &'a mut Vec<Guess>,
}

/// Where one search began, and how far it has got.
struct Path<'a> {
    from: &'a Guess,
    /// Squares that a piece may have left although they show one like it.
    touched: Bitboard,
    moves: Vec<Move>,
    cost: i32,
    is_exact: bool,
}

impl Search<'_> {
    /// Finds the shortest paths that explain the board, and shorter ones that miss one piece.
    pub(super) fn from(&mut self, from: &Guess) {
        let wrong = (from.mismatch.squares() & !from.lasting).count();
        if !(2..=MOST_SQUARES).contains(&wrong) {
            return;
        }
        let since = from.line.step.map_or(0, |step| step.at);
        let touched = self.observed.changed_since(since, from.look.occupied());
        if ((touched | from.mismatch.squares()) & from.line.position.them()).is_empty() {
            return;
        }
        let mut path = Path { from, touched, moves: Vec::new(), cost: 0, is_exact: false };
        for plies in 2..=wrong.min(DEEPEST) {
            self.extend(&mut path, &from.line.position, &from.look, plies);
            if path.is_exact {
                break;
            }
        }
    }

    fn extend(&mut self, path: &mut Path, position: &Position, look: &Board, plies: usize) {
        let (sensed, turn) = (&self.observed.board, position.turn());
        let wrong = differing(look, sensed);
        let surplus = wrong & sensed.occupied() & !path.from.lasting;
        let owed = |color: Color| {
            let by_castling = usize::from(position.castles().has_color(color));
            (surplus & sensed.by_color(color)).count().saturating_sub(by_castling)
        };
        let movable = (wrong | path.touched) & position.us();
        let too_few_plies = owed(turn) > plies.div_ceil(2) || owed(!turn) > plies / 2;
        if movable.is_empty() || too_few_plies {
            return;
        }
        let must_show =
            plies == 1 || (surplus & sensed.by_color(turn)).count() >= plies.div_ceil(2);
        // With no piece out of place, only an exchange on one square can have happened.
        let is_exchange = (path.from.mismatch.surplus & !path.from.lasting).is_empty();
        let exchange_square = path.moves.first().map(|first| first.to());
        for m in position.legal_moves() {
            let may_show = sensed.by_color(turn).contains(m.to());
            let fits = if is_exchange {
                m.is_capture() && exchange_square.is_none_or(|square| square == m.to())
            } else {
                let may_castle_later = position.castles().has_color(turn) && plies > 2;
                may_show || !must_show || m.is_castle() || may_castle_later
            };
            let castling_rook_left = m.is_castle() && movable.contains(m.to());
            let piece_left = movable.contains(origin(m)) || castling_rook_left;
            if !fits || !piece_left {
                continue;
            }
            let is_unseen =
                u8::from(!is_exchange && !m.is_castle() && !sensed.occupied().contains(m.to()));
            if is_unseen > self.unseen_moves {
                continue;
            }
            let Some(budget) = self.budget.checked_sub(1) else { return };
            self.unseen_moves -= is_unseen;
            self.budget = budget;
            let (look, cost) = look_after(look, m, turn, self.observed);
            path.moves.push(m);
            path.cost += cost;
            if plies == 1 {
                self.arrive(path, look);
            } else {
                let mut next = position.clone();
                next.play_unchecked(m);
                self.extend(path, &next, &look, plies - 1);
            }
            path.cost -= cost;
            self.unseen_moves += is_unseen;
            path.moves.pop();
        }
    }

    /// Adds the guess at the end of `path`, if the board fits it.
    fn arrive(&mut self, path: &mut Path, look: Board) {
        let (from, observed, moves) = (path.from, self.observed, &path.moves);
        let mismatch = observed.against(&look);
        let missing = mismatch.missing & !from.known;
        let last_shows = moves.last().is_some_and(|m| m.is_castle() || !missing.contains(m.to()));
        if (mismatch.surplus & !from.lasting).any() || missing.more_than_one() || !last_shows {
            return;
        }

        let at_once = moves.iter().all(|&m| observed.changed_at(origin(m)) == observed.now);
        let is_untouched = |m: &Move| {
            !path.touched.contains(m.to()) && from.look.piece_at(m.to()) == look.piece_at(m.to())
        };
        let unseen = moves.last().is_some_and(is_untouched);
        let (mut cost, mut steps) = (path.cost + costs::UNTOUCHED * i32::from(unseen), Vec::new());
        for (index, &m) in moves.iter().enumerate() {
            let fate = self.fate(m, &moves[index + 1..], mismatch.missing);
            let stands_in = m.is_promotion() && look.pawns().contains(m.to());
            let was_seen = fate == costs::SHOWN && !at_once && !is_untouched(&m);
            steps.push(match (was_seen, stands_in) {
                (true, false) => (m, Evidence::Seen),
                (true, true) => (m, Evidence::StandIn),
                (false, _) => (m, Evidence::Inferred),
            });
            let overtaken = moves[index + 1..].iter().map(|&later| self.done(from, later)).min();
            let landed_late = overtaken
                .is_some_and(|done| observed.paused_between(done, observed.changed_at(m.to())));
            cost += costs::LANDED_LATE
                * i32::from(fate == costs::SHOWN && !m.is_castle() && landed_late);
            cost += fate;
        }
        let is_unseen_at_rest = |three: &&[Move]| {
            three.iter().all(|m| m.to() == three[0].to())
                && observed.paused_between(observed.began(three[1]), observed.began(three[2]))
        };
        cost += costs::UNSEEN_AT_REST * moves.windows(3).filter(is_unseen_at_rest).count() as i32;
        path.is_exact |= missing.is_empty();
        // Each move, and the one before them, should have begun before any later one was over.
        let began = |&m: &Move| {
            Some(observed.began(m)).filter(|_| !observed.board.occupied().contains(origin(m)))
        };
        let beginnings =
            [from.line.step.map(|step| step.began)].into_iter().chain(moves.iter().map(began));
        let mut out_of_turn = None;
        for (next, began) in beginnings.enumerate() {
            let done = moves[next..].iter().map(|&later| self.done(from, later)).min();
            if let Some((done, began)) = done.zip(began).filter(|(done, began)| done < began) {
                cost += costs::OVERTAKEN + lead_cost(done, began, ONE_SCAN);
                out_of_turn = out_of_turn.or(observed.paused_between(done, began).then_some(done));
            }
        }
        let mut guess = from.then(&steps, look, cost, observed);
        out_of_turn.into_iter().for_each(|landed| guess.find_out_of_turn(landed));
        self.found.push(guess);
    }

    /// When a move was seen to be over, at the earliest. One that left no trace may be just over.
    fn done(&self, from: &Guess, m: Move) -> u32 {
        if !from.mismatch.squares().contains(origin(m)) && !from.mismatch.surplus.contains(m.to()) {
            return self.observed.now;
        }
        let has_landed = !m.is_castle() && from.mismatch.surplus.contains(m.to());
        let also = if has_landed { Bitboard::EMPTY } else { origin(m).into() };
        self.observed.changed_at(also.with(m.to()))
    }

    /// What became of the piece that made a move, as a cost.
    fn fate(&self, m: Move, later: &[Move], missing: Bitboard) -> i32 {
        let to = m.to();
        let passes = |next: Move| next.is_en_passant() && to == passed_square(next);
        match later.iter().position(|&next| origin(next) == to || next.to() == to || passes(next)) {
            _ if m.is_castle() => costs::SHOWN,
            Some(0) => costs::TAKEN_AT_ONCE,
            Some(index) if index % 2 == 0 => costs::TAKEN_LATER,
            Some(_) => costs::MOVED_ON,
            None if missing.contains(to) => blind_cost(m, self.dead),
            None => costs::SHOWN,
        }
    }
}
