//! A board that shows an earlier position of the game again.

use shakmaty::{Bitboard, Position as _};

use super::Guesses;
use crate::sensor::costs;
use crate::sensor::guess::Guess;
use crate::sensor::observations::{Observations, differing};
use crate::sensor::variation::{Evidence, TOGETHER, Variation};

/// How many plies back an earlier position is looked for.
const LONGEST_TAKEBACK: usize = 80;

/// The latest of `line` and the lines before it that the board shows, but for the `excused` squares.
fn shown_again<'a>(
    line: &'a Variation,
    excused: Bitboard,
    observed: &Observations,
) -> Option<&'a Variation> {
    let is_shown =
        |it: &&Variation| (differing(it.position.board(), &observed.board) & !excused).is_empty();
    line.back().take(LONGEST_TAKEBACK).find(is_shown)
}

impl Guesses {
    /// The latest earlier position that the board shows.
    pub(super) fn takeback(&self, observed: &Observations) -> Option<Guess> {
        let Guess { line, known, cost, unsure, .. } = &self.shown;
        let line = shown_again(line.parent()?, *known, observed)?;
        let are_several = line.depth + 1 < self.shown.line.depth.max(self.rested.depth);
        let takeback =
            if are_several { costs::TAKEBACK_OF_SEVERAL } else { costs::TAKEBACK_OF_ONE };
        let mut guess = Guess::new(line.clone(), cost + takeback, observed);
        // The doubts of the earlier line stay. Those about the moves that are taken back go.
        let then = self.iter().find(|it| it.line == *line);
        guess.unsure =
            then.map_or(*unsure, |it| it.unsure).filter(|&(depth, _)| depth < line.depth);
        guess.unproven = then.unwrap_or(&self.shown).unproven;
        Some(guess)
    }

    /// Hands restore a position in any order, which can look like moves. If one sweep has undone
    /// several plies, only a few plain moves that lead there are a better explanation.
    pub(super) fn prefer_a_restoring(&mut self, observed: &Observations) {
        let (rested, played) = (&self.rested, self.rested.depth);
        if rested.back().take(2).any(|line| line.has(Evidence::Inferred)) {
            return;
        }
        let restored = shown_again(rested, Bitboard::EMPTY, observed);
        let Some(restored) = restored.filter(|line| line.depth + 1 < played).cloned() else {
            return;
        };
        let was_only_tried = !rested.is_pressed() && rested.has_habit_of_pressing();
        let is_play = |Guess { line, mismatch, unsure, .. }: &Guess| {
            let kept = line.fork(rested);
            let most = if kept == played || was_only_tried { TOGETHER } else { 1 };
            mismatch.squares().is_empty()
                && unsure.is_none()
                && kept + 1 >= played
                && line.depth <= kept + most
                && !line.beyond(kept).any(|it| it.has(Evidence::Illegal))
        };
        if !self.iter().any(is_play) {
            self.unrestored = Some(Box::new(self.clone()));
            self.shown = Guess::new(restored, self.best().total() - 1, observed);
            self.shown.line.note_a_guess(self.shown.line.depth);
            self.anchor = self.shown.line.clone();
            self.rivals.retain(|it| it.line.depth <= played && it.look != observed.board);
        } else if self.best().line.depth > played + 1 && !self.rested.has_habit_of_pressing() {
            // No press will tell whether these were moves.
            let longer = self.iter_mut().filter(|it| it.line.depth > played + 1);
            longer.for_each(|it| it.line.note_a_guess(played + 1));
        }
    }
}
