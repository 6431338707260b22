//! Two or three moves that a board cannot keep apart.

use shakmaty::{Board, Chess, Move, Position as _};

use super::plan::Planned;
use super::table::{Hands, after, landing, origin};

impl Hands<'_> {
    /// Makes the first few of `plies` together, now and then, and returns how many.
    pub(super) fn hurry(&mut self, plies: &[Planned]) -> Option<usize> {
        // The last move is left to be pressed as it should be.
        let [first, second, _, ..] = plies else { return None };
        if self.lingering.is_some() || self.unseen().any() || second.m.is_en_passant() {
            return None;
        }
        let is_recapture = second.m.to() == first.m.to();
        let goes_on = is_recapture && plies.len() > 3 && plies[2].m.to() == first.m.to();
        let together = &plies[..if goes_on && self.chance(300) { 3 } else { 2 }];
        // What a pawn became before it was taken, nobody can know.
        if is_recapture && together.iter().any(|ply| ply.m.is_promotion()) {
            return None;
        }
        let board = self.after_all(together);
        if is_recapture && self.blurs(19, 200, together) {
            for ply in together {
                self.lift(origin(ply.m));
            }
            self.scan(&board);
        } else if self.blurs(18, 12, together) {
            self.scan(&board);
        } else if self.blurs(34, 2, together) {
            self.wait(5000..9000);
            self.board = board;
            self.show_all();
            self.moved_at = self.now;
            return Some(together.len());
        } else if are_apart(first.m, second.m) && self.happens(20, 25) {
            self.overlap(first, second);
        } else {
            return None;
        }
        together.iter().for_each(|ply| self.press(ply));
        self.moved_at = self.now;
        Some(together.len())
    }

    /// Whether a situation hides the steps of `plies`. Where other moves would leave the same board,
    /// only an arbiter could tell what was played, so that is left to the mishaps.
    fn blurs(&mut self, situation: u8, per_mille: u32, plies: &[Planned]) -> bool {
        let blurs = self.chance(per_mille) && {
            let mut end = self.position.clone();
            plies.iter().for_each(|ply| end.play_unchecked(ply.m));
            ways(&self.position, end.board(), plies.len()) == 1
        };
        self.done.situations.extend(blurs.then_some(situation));
        blurs
    }

    pub(super) fn after_all(&self, plies: &[Planned]) -> Board {
        plies.iter().fold(self.board.clone(), |board, ply| after(&board, ply.m, ply.by))
    }

    fn overlap(&mut self, first: &Planned, second: &Planned) {
        let mut landings =
            [first, second].map(|ply| (ply.m.to(), landing(&self.board, ply.m, ply.by)));
        for ply in [first, second] {
            self.lift(origin(ply.m));
        }
        self.rng.shuffle(&mut landings);
        for (square, piece) in landings {
            self.lift(square);
            self.put(square, piece);
        }
    }
}

/// Whether two hands can make the moves at once.
fn are_apart(first: Move, second: Move) -> bool {
    [first, second].iter().all(|m| matches!(m, Move::Normal { .. })) && first.to() != second.to()
}

/// How many lines of this length lead to `board`.
fn ways(position: &Chess, board: &Board, plies: usize) -> usize {
    let Some(later) = plies.checked_sub(1) else { return usize::from(position.board() == board) };
    let has_left = |m: &Move| board.piece_at(origin(*m)) != position.board().piece_at(origin(*m));
    let ways_after = |m| {
        let mut next = position.clone();
        next.play_unchecked(m);
        ways(&next, board, later)
    };
    position.legal_moves().into_iter().filter(has_left).map(ways_after).sum()
}
