//! Several moves at once: the paths from a guess to what the board shows.

use shakmaty::{Bitboard, Board, Color, Move, Position as _};

use super::guess::{Guess, Unsure, blind_cost, look_after, origin};
use super::line::Evidence;
use super::sight::{Sight, differing};
use crate::Position;

const DEEPEST: usize = 6;
/// That many plies cannot have changed more squares than this.
const MOST_SQUARES: usize = 14;

/// A move that still shows, though the position right after it never did.
const SHOWN: i32 = -3;
const TAKEN_AT_ONCE: i32 = 5;
const TAKEN_LATER: i32 = 9;
const MOVED_ON: i32 = 12;
/// The last piece landed on a square that never flickered.
const UNTOUCHED: i32 = 2;
/// A move was over before an earlier one was begun, as a scan may make it seem.
const OVERTAKEN: i32 = 1;
/// And the hands paused in between.
const OUT_OF_TURN: i32 = 16;

pub(super) struct Search<'a> {
    pub(super) sight: &'a Sight,
    /// Squares that have failed to show a piece.
    pub(super) dead: Bitboard,
    /// How many more positions may be looked at.
    pub(super) budget: u32,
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
        let touched = self.sight.changed_since(since, from.look.occupied());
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
        let (sensed, turn) = (&self.sight.board, position.turn());
        let wrong = differing(look, sensed);
        let surplus = wrong & sensed.occupied() & !path.from.lasting;
        let owed = |color: Color| {
            let by_castling = usize::from(position.castles().has_color(color));
            (surplus & sensed.by_color(color)).count().saturating_sub(by_castling)
        };
        let movable = (wrong | path.touched) & position.us();
        if movable.is_empty() || owed(turn) > plies.div_ceil(2) || owed(!turn) > plies / 2 {
            return;
        }
        let must_show =
            plies == 1 || (surplus & sensed.by_color(turn)).count() >= plies.div_ceil(2);
        // With no piece out of place, only an exchange on one square can have happened.
        let is_exchange = (path.from.mismatch.surplus & !path.from.lasting).is_empty();
        let arena = path.moves.first().map(|first| first.to());
        for m in position.legal_moves() {
            let may_show = sensed.by_color(turn).contains(m.to());
            let fits = if is_exchange {
                m.is_capture() && arena.is_none_or(|arena| arena == m.to())
            } else {
                may_show
                    || !must_show
                    || m.is_castle()
                    || position.castles().has_color(turn) && plies > 2
            };
            if !fits || !(movable.contains(origin(m)) || m.is_castle() && movable.contains(m.to()))
            {
                continue;
            }
            let Some(budget) = self.budget.checked_sub(1) else { return };
            self.budget = budget;
            let (look, cost) = look_after(look, m, turn, self.sight);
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
            path.moves.pop();
        }
    }

    fn arrive(&mut self, path: &mut Path, look: Board) {
        let (from, sight, moves) = (path.from, self.sight, &path.moves);
        let mismatch = sight.against(&look);
        let missing = mismatch.missing & !from.known;
        let last_shows = moves.last().is_some_and(|m| m.is_castle() || !missing.contains(m.to()));
        if (mismatch.surplus & !from.lasting).any() || missing.more_than_one() || !last_shows {
            return;
        }

        let at_once = moves.iter().all(|&m| sight.changed_at(origin(m)) == sight.now);
        let is_untouched = |m: &Move| {
            !path.touched.contains(m.to()) && from.look.piece_at(m.to()) == look.piece_at(m.to())
        };
        let unseen = moves.last().is_some_and(is_untouched);
        let (mut cost, mut steps) = (path.cost + UNTOUCHED * i32::from(unseen), Vec::new());
        for (index, &m) in moves.iter().enumerate() {
            let fate = self.fate(m, &moves[index + 1..], mismatch.missing);
            let stands_in = m.is_promotion() && look.pawns().contains(m.to());
            steps.push(match (fate == SHOWN && !at_once && !is_untouched(&m), stands_in) {
                (true, false) => (m, Evidence::Seen),
                (true, true) => (m, Evidence::StandIn),
                (false, _) => (m, Evidence::Inferred),
            });
            cost += fate;
        }
        path.is_exact |= missing.is_empty();
        let disorder = self.disorder(moves);
        let mut guess = from.then(&steps, look, cost + disorder, sight);
        if disorder >= OUT_OF_TURN {
            let sure = from.line.depth.saturating_sub(usize::from(!from.line.is_pressed()));
            guess.doubt_from(sure, Unsure::OutOfTurn);
        }
        self.found.push(guess);
    }

    /// How much the order in which the squares changed speaks against that of the moves.
    fn disorder(&self, moves: &[Move]) -> i32 {
        let sight = self.sight;
        let against = |m: Move, later: Move| {
            let done = sight.changed_at(Bitboard::from(origin(later)).with(later.to()));
            match sight.began(m) {
                began if began <= done || sight.board.occupied().contains(origin(m)) => 0,
                began if sight.paused_between(done, began) => OUT_OF_TURN,
                _ => OVERTAKEN,
            }
        };
        let worst = |(index, &m): (usize, &Move)| {
            moves[index + 1..].iter().map(|&later| against(m, later)).max()
        };
        moves.iter().enumerate().filter_map(worst).sum()
    }

    /// What became of the piece that made a move, as a cost.
    fn fate(&self, m: Move, later: &[Move], missing: Bitboard) -> i32 {
        let to = m.to();
        match later.iter().position(|&next| origin(next) == to || next.to() == to) {
            _ if m.is_castle() => SHOWN,
            Some(0) => TAKEN_AT_ONCE,
            Some(index) if index % 2 == 0 => TAKEN_LATER,
            Some(_) => MOVED_ON,
            None if missing.contains(to) => blind_cost(m, self.dead),
            None => SHOWN,
        }
    }
}
