//! What no reader can put right without the arbiter.

use flagfall_rules::Position;
use shakmaty::{Bitboard, EnPassantMode, Position as _, Role};

use super::plan::Planned;
use super::table::{Hands, after, origin};

/// More plies than a search for the missing moves can find.
const LONG_GAP: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    /// Situation 15: a piece stands on a wrong square for a few moves.
    PutBackWrongly,
    /// Situation 17: three plies are taken back.
    LongTakeback,
    /// Situation 22: the game goes on from an illegal move.
    IllegalMoveStands,
    /// Situation 34: the board is without power for many moves.
    LongGap,
}

impl Mishap {
    /// What befalls the event's games in turn. The first two are played at the wrong tables.
    pub(crate) fn of_game(place: usize) -> Option<Self> {
        let mishaps =
            [Self::PutBackWrongly, Self::LongTakeback, Self::IllegalMoveStands, Self::LongGap];
        mishaps.get(place.checked_sub(2)?).copied()
    }
}

impl Hands<'_> {
    /// Returns how many of `plies` are gone afterwards.
    pub(super) fn suffer(&mut self, mishap: Mishap, plies: &[Planned]) -> usize {
        self.centre_pieces(1000);
        self.lingering.take().map(|pawn| self.lift(pawn));
        let before = self.board.clone();
        match mishap {
            Mishap::PutBackWrongly => {
                let from = self.pick(self.position.them() & !before.kings());
                let to = self.pick(!before.occupied() & Bitboard::BACKRANKS);
                if let Some((piece, to)) = from.and_then(|from| self.lift(from)).zip(to) {
                    self.put(to, piece);
                }
                self.wait(60_000..90_000);
                self.show_face(Some(self.position.turn()));
                self.wait(60_000..90_000);
                self.arrange(&before);
            }
            Mishap::LongTakeback => {
                self.play_on(self.position.clone().into(), 3, Some(plies[0].m));
                self.arrange(&before);
            }
            Mishap::IllegalMoveStands => {
                let Some(m) = self.move_illegally(&plies[0]) else { return 0 };
                let mut setup = self.position.to_setup(EnPassantMode::Legal);
                (setup.board, setup.turn) = (after(&setup.board, m, setup.turn), !setup.turn);
                self.play_on(setup.into(), 8, None);
                return plies.len();
            }
            Mishap::LongGap => {
                let lost = &plies[..plies.len().min(LONG_GAP)];
                self.now += lost.iter().map(|ply| ply.thought).sum();
                (self.board, self.moved_at) = (self.after_all(lost), self.now);
                lost.iter().for_each(|ply| self.position.play_unchecked(ply.m));
                self.show_all();
                return lost.len();
            }
        }
        0
    }

    /// Makes and presses moves that are not in the plan.
    fn play_on(&mut self, mut position: Position, plies: usize, but_not: Option<shakmaty::Move>) {
        // A piece that went out and back would make a takeback look just like a repetition.
        let mut moved = Bitboard::EMPTY;
        for _ in 0..plies {
            let mut moves = position.legal_moves();
            // After an illegal move a king may be there for the taking.
            moves.retain(|m| Some(*m) != but_not && m.capture() != Some(Role::King));
            moves.retain(|m| !moved.contains(origin(*m)));
            let (Some(m), by) = (self.rng.choice(moves), position.turn()) else { return };
            self.wait(3000..9000);
            self.arrange(&after(&self.board, m, by));
            self.press(&Planned {
                m,
                by,
                thought: Default::default(),
                clock: Some(self.times[by]),
            });
            position.play_unchecked(m);
            moved.add(m.to());
        }
    }
}
