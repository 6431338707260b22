//! The guesses that are still worth keeping, and the one that is shown.

use std::mem;
use std::time::Duration;

use shakmaty::{Bitboard, Position as _};

use super::Press;
use super::guess::Guess;
use super::line::Evidence;
use super::search::Search;
use super::sight::{Sight, differing};

/// Enough for every square that an unseen queen can have gone to.
const MOST_KEPT: usize = 40;
/// A guess that is further behind the best than this is dropped. The lines without the last two
/// moves are within it.
const MARGIN: i32 = 44;
/// How many of the best guesses a search for several moves starts from.
const SEARCHED_FROM: usize = 3;
/// A better story is still looked for if one of this many plies was not plainly seen.
const RECENT: usize = 4;
/// The positions a search may look at after one square has changed, and after many at once.
const BUDGETS: [u32; 2] = [3_000, 30_000];
const TAKEBACK: i32 = 3;
const LONGEST_TAKEBACK: usize = 80;

#[derive(Clone, Debug)]
pub(super) struct Guesses {
    /// The last that was both the best and agreed with by the board.
    pub(super) shown: Guess,
    /// Best first.
    rivals: Vec<Guess>,
    /// Squares that have failed to show a piece.
    dead: Bitboard,
}

impl Guesses {
    pub(super) fn new(shown: Guess) -> Self {
        Self { shown, rivals: Vec::new(), dead: Bitboard::EMPTY }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Guess> {
        std::iter::once(&self.shown).chain(&self.rivals)
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut Guess> {
        std::iter::once(&mut self.shown).chain(&mut self.rivals)
    }

    fn best(&self) -> &Guess {
        self.rivals
            .first()
            .filter(|rival| rival.total() < self.shown.total())
            .unwrap_or(&self.shown)
    }

    /// Where the shown line parts from another that fits as well.
    pub(super) fn tie(&self) -> Option<usize> {
        let Guess { line, .. } = &self.shown;
        let equal = self.rivals.iter().filter(|rival| rival.total() == self.shown.total());
        equal.map(|rival| line.fork(&rival.line)).filter(|&fork| fork < line.depth).min()
    }

    pub(super) fn notice(&mut self, changed: Bitboard, gap: Option<Duration>, sight: &Sight) {
        self.iter_mut().for_each(|guess| guess.notice(changed, gap, sight));
    }

    /// Extends the guesses by whatever the change of these squares may have completed.
    pub(super) fn extend(&mut self, changed: Bitboard, may_search: bool, sight: &Sight) {
        let mut found = Vec::new();
        self.iter().for_each(|guess| guess.steps(changed, sight, &mut found));
        self.rank(found);
        let best = self.best();
        let unexplained = (best.mismatch.surplus & !best.lasting).any()
            || (best.mismatch.missing & !best.lasting).more_than_one()
            || (best.has_lost_its_mover() && !best.line.is_pressed())
            || best
                .line
                .parent()
                .is_some_and(|it| it.step.is_some_and(|step| best.known.contains(step.m.to())))
            || best
                .line
                .back()
                .take(RECENT)
                .any(|line| !line.has(Evidence::Seen) && line.step.is_some());
        if unexplained && may_search {
            let mut found = Vec::from_iter(self.takeback(sight));
            let budget = BUDGETS[usize::from(changed.more_than_one())];
            let mut search = Search { sight, dead: self.dead, budget, found: &mut found };
            self.starts().into_iter().for_each(|guess| search.from(guess));
            self.rank(found);
        }
        self.show_the_best(sight);
    }

    /// The guesses that fit best now, those that fitted best at their last move, and the shown
    /// one with its last moves undone, as those may have been slides.
    fn starts(&self) -> Vec<&Guess> {
        let mut cheapest: Vec<_> = self.iter().collect();
        cheapest.sort_by_key(|guess| guess.cost);
        cheapest.truncate(SEARCHED_FROM);
        let is_start = |(rank, guess): &(usize, &Guess)| {
            *rank < SEARCHED_FROM
                || cheapest.iter().any(|other| std::ptr::eq(*guess, *other))
                || self.shown.line.back().take(3).any(|line| *line == guess.line)
        };
        self.iter().enumerate().filter(is_start).map(|(_, guess)| guess).collect()
    }

    pub(super) fn press(&mut self, press: Press, sight: &Sight) {
        let (best, mut found) = (self.best(), Vec::new());
        if best.line.is_pressed() || best.line.step.is_none() {
            best.blind_steps(self.dead, sight, &mut found);
        } else if best.has_lost_its_mover() {
            let before = self.iter().find(|guess| Some(&guess.line) == best.line.parent());
            before.inspect(|guess| guess.blind_steps(self.dead, sight, &mut found));
        }
        self.iter_mut().chain(&mut found).for_each(|guess| guess.press(press, sight));
        self.rank(found);
        self.show_the_best(sight);
    }

    fn takeback(&self, sight: &Sight) -> Option<Guess> {
        let Guess { line, known, cost, unsure, .. } = &self.shown;
        let mut earlier = line.back().skip(1).take(LONGEST_TAKEBACK);
        let line = earlier
            .find(|line| (differing(line.position.board(), &sight.board) & !*known).is_empty())?;
        let mut guess = Guess::new(line.clone(), cost + TAKEBACK, sight);
        guess.unsure = unsure.filter(|&(depth, _)| depth < line.depth);
        Some(guess)
    }

    fn rank(&mut self, found: Vec<Guess>) {
        for guess in found {
            let twin = self.iter_mut().find(|kept| kept.is_twin(&guess));
            match twin {
                Some(twin) => twin.merge(guess),
                None => self.rivals.push(guess),
            }
        }
        self.rivals.sort_by_cached_key(Guess::total);
        let (limit, is_settled) = (self.best().total() + MARGIN, self.best().is_exact());
        // A guess that has gone two moves with a piece out of place has had its chance.
        let is_spent = |guess: &Guess| is_settled && (guess.lasting & guess.mismatch.surplus).any();
        self.rivals.retain(|guess| guess.total() <= limit && !is_spent(guess));
        self.rivals.truncate(MOST_KEPT);
    }

    fn show_the_best(&mut self, sight: &Sight) {
        let shown = &mut self.shown;
        let better =
            |rival: &&mut Guess| rival.total() < shown.total() && rival.is_sound(Some(sight));
        if let Some(best) = self.rivals.first_mut().filter(better) {
            mem::swap(shown, best);
            self.rivals.sort_by_cached_key(Guess::total);
        }
        self.dead |= self.shown.lasting & self.shown.mismatch.missing;
    }
}
