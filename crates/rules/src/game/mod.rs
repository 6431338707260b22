//! A game, as a revisable reading of what its board reported.

mod ending;
mod fold;
mod input;
mod record;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use shakmaty::{ByColor, Color, Position as _};

pub use self::ending::{Ending, EndingKind, Verdict};
pub use self::input::{Finding, Input};
use self::record::Record;
pub use self::record::{Ply, TakenBack};
use crate::{MateQuestion, Position, Terms};

/// One game: a pure, deterministic fold over its [`Input`]s, which never fails.
///
/// The clock on the table is the authority. A game only observes readings, and no flag falls
/// unless one is reported. A clone costs one allocation in an ordinary game.
#[derive(Clone, Debug)]
pub struct Game {
    terms: Arc<Terms>,
    record: Record,
    clocks: ByColor<Option<Duration>>,
    running: Option<Color>,
    ending: Option<Ending>,
}

impl Game {
    /// A game in which nothing has been reported.
    pub fn new(terms: Terms) -> Self {
        let record = Record::new(&terms.start);
        let terms = Arc::new(terms);
        let mut game =
            Self { terms, record, clocks: ByColor::default(), running: None, ending: None };
        game.look_at_the_board();
        game
    }

    /// What the game is played under.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The line on the board, with any void plies played after the ending.
    pub fn plies(&self) -> &[Ply] {
        &self.record.plies
    }

    /// The lines the arbiter took back, oldest first.
    pub fn taken_back(&self) -> &[TakenBack] {
        &self.record.taken_back
    }

    /// The positions the arbiter set, each with the number of plies before it.
    pub fn set_positions(&self) -> &[(usize, Position)] {
        &self.record.set
    }

    /// The position on the board, after any void plies too.
    pub fn position(&self) -> &Position {
        &self.record.position
    }

    /// The position after `ply` plies, if the game is that long.
    pub fn position_at(&self, ply: usize) -> Option<Position> {
        self.record.position_at(ply)
    }

    /// [`Self::position`] as a FEN.
    pub fn fen(&self) -> String {
        self.position().to_string()
    }

    /// [`Self::position_at`] as a FEN.
    pub fn fen_at(&self, ply: usize) -> Option<String> {
        self.position_at(ply).map(|position| position.to_string())
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    /// Each side's last reading, if there has been one.
    pub fn clocks(&self) -> ByColor<Option<Duration>> {
        self.clocks
    }

    /// The side whose clock runs: none before the start, in a pause and after the ending.
    pub fn running(&self) -> Option<Color> {
        self.running.filter(|_| self.ending.is_none())
    }

    /// How often the present position has stood on the board, this time included (9.2.3).
    pub fn repetitions(&self) -> usize {
        self.record.occurrences(self.position(), self.plies().len()).count()
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.position().halfmoves()
    }

    /// The earliest ending, if there has been one.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The search that the ending's result waits for. Run it away from anything urgent, and feed
    /// the answer back as [`Input::MateAnswer`].
    pub fn mate_question(&self) -> Option<MateQuestion> {
        let ending = self.ending.filter(|ending| ending.result.is_none())?;
        let (EndingKind::Flag(loser) | EndingKind::Resignation(loser)) = ending.kind else {
            return None;
        };
        Some(MateQuestion { position: self.position_at(ending.ply)?, side: !loser })
    }
}
