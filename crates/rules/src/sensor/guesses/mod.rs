//! The guesses that are still worth keeping, and the one that is shown.

mod takebacks;

use std::mem;
use std::time::Duration;

use shakmaty::{Bitboard, Position as _};

use super::Press;
use super::costs;
use super::guess::{Guess, origin};
use super::observations::Observations;
use super::reader::{OUT_OF_PLACE, SETTLED};
use super::search::Search;
use super::variation::{Evidence, Variation};

/// How many rivals are kept: enough for every square that an unseen queen can have gone to, and a
/// slide after that.
const MOST_KEPT: usize = 100;
/// How many of the best guesses a search for several moves starts from.
const SEARCHED_FROM: usize = 3;
/// A better line is still looked for if one of the last so many plies was not plainly seen.
const RECENT: usize = 4;
/// The positions that a search may look at, and the moves to empty squares that a path may have.
const BUDGET_AFTER_ONE_CHANGE: (u32, u8) = (3_000, 1);
const BUDGET_AFTER_A_JUMP: (u32, u8) = (30_000, 2);

#[derive(Clone, Debug)]
pub(super) struct Guesses {
    /// The last guess that was both the best and agreed with by the board.
    pub(super) shown: Guess,
    /// The other guesses, best first.
    rivals: Vec<Guess>,
    /// Squares that have failed to show a piece.
    dead: Bitboard,
    /// The last line that was pressed, or that a reply began on. It is not given up without a search.
    anchor: Variation,
    /// The line that was shown at the last press or pause.
    rested: Variation,
    /// The last line that the board jumped to, over several moves at once.
    jumped: Option<Variation>,
    /// The guesses before the last change was taken for a takeback. They come back if the clock
    /// is pressed, or if the same scan has more to tell.
    unrestored: Option<Box<Self>>,
}

impl Guesses {
    pub(super) fn new(shown: Guess) -> Self {
        Self {
            rested: shown.line.clone(),
            anchor: shown.line.clone(),
            shown,
            rivals: Vec::new(),
            dead: Bitboard::EMPTY,
            jumped: None,
            unrestored: None,
        }
    }

    /// What it costs a guess to do without the moves that were pressed.
    pub(super) fn cost_of_parting(&self, guess: &Guess) -> i32 {
        let is_plain = self.rested.has(Evidence::Seen) && self.rested.is_pressed();
        costs::OUTSHONE * i32::from(is_plain && !guess.line.contains(&self.rested))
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

    /// After how many plies the shown line parts from another that fits as well.
    pub(super) fn tie(&self) -> Option<usize> {
        let Guess { line, .. } = &self.shown;
        let equal = self.rivals.iter().filter(|rival| rival.total() == self.shown.total());
        equal.map(|rival| line.fork(&rival.line)).filter(|&fork| fork < line.depth).min()
    }

    pub(super) fn notice(
        &mut self,
        changed: Bitboard,
        gap: Option<Duration>,
        observed: &Observations,
    ) {
        if let Some(guesses) = self.unrestored.take().filter(|_| gap.is_none()) {
            *self = *guesses;
        }
        if observed.paused_between(observed.now - 1, observed.now) {
            self.rested = self.shown.line.clone();
            self.outshine(observed);
        }
        if self.shown.is_exact() && self.shown.line.has(Evidence::Seen) {
            let waits = [SETTLED, OUT_OF_PLACE].into_iter().filter(|&wait| gap >= Some(wait));
            let cost = costs::LEFT_HALF_WAY * waits.count() as i32;
            let is_half_way = |rival: &&mut Guess| (rival.mismatch.surplus & !rival.known).any();
            self.rivals.iter_mut().filter(is_half_way).for_each(|rival| rival.cost += cost);
        }
        let Guess { line, look, .. } = &self.shown;
        let is_reply = (changed & look.by_color(line.position.turn())).any();
        if is_reply && self.shown.is_exact() && *line != self.anchor {
            self.anchor = line.clone();
            if !observed.shows_pauses() {
                let is_behind =
                    |rival: &&mut Guess| rival.mismatch.surplus.any() && !rival.line.contains(line);
                self.rivals
                    .iter_mut()
                    .filter(is_behind)
                    .for_each(|rival| rival.cost += costs::ANSWERED);
            }
        }
        self.notice_a_survivor(changed, observed);
        self.iter_mut().for_each(|guess| guess.notice(changed, gap, observed));
    }

    /// A piece shows at last where one guess has had it all along. However briefly, that puts the
    /// guesses in which it was taken behind that one.
    fn notice_a_survivor(&mut self, changed: Bitboard, observed: &Observations) {
        let Some(square) = changed.single_square() else { return };
        let Some(piece) = observed.board.piece_at(square) else { return };
        let alike = |guess: &Guess| guess.look.by_piece(piece).count();
        let borne_out = self.iter().filter(|guess| guess.awaits(piece, square));
        let Some((cost, alive)) = borne_out.map(|guess| (guess.cost, alike(guess))).min() else {
            return;
        };
        self.iter_mut()
            .filter(|guess| alike(guess) < alive && !guess.can_bring(piece, square))
            .for_each(|guess| guess.cost = guess.cost.max(cost + costs::SURPLUS));
    }

    /// Extends the guesses by whatever the change of these squares may have completed.
    pub(super) fn extend(&mut self, changed: Bitboard, may_search: bool, observed: &Observations) {
        let (mut found, before) = (Vec::new(), self.shown.line.depth);
        self.iter().for_each(|guess| guess.steps(changed, observed, &mut found));
        self.rank(found, observed);
        let is_unexplained = may_search && self.is_unexplained();
        let best = &self.best().line;
        let has_gone_back = best.depth < self.shown.line.depth && self.shown.line.contains(best);
        if is_unexplained || has_gone_back {
            self.rank(Vec::from_iter(self.takeback(observed)), observed);
        }
        if is_unexplained {
            let (budget, unseen_moves) =
                if changed.more_than_one() { BUDGET_AFTER_A_JUMP } else { BUDGET_AFTER_ONE_CHANGE };
            let mut found = Vec::new();
            let mut search =
                Search { observed, dead: self.dead, budget, unseen_moves, found: &mut found };
            self.starts().into_iter().for_each(|guess| search.from(guess));
            self.rank(found, observed);
        }
        self.prefer_a_restoring(observed);
        self.show_the_best(observed);
        if changed.more_than_one() && self.shown.is_exact() && self.shown.line.depth > before + 1 {
            self.jumped = Some(self.shown.line.clone());
        }
    }

    /// Whether several moves at once might explain the board better than the best guess does.
    fn is_unexplained(&self) -> bool {
        let best = self.best();
        let Guess { line, mismatch, known, .. } = best;
        let lasting = best.lasting & self.shown.lasting;
        let step = |back: usize| line.back().nth(back).and_then(|line| line.step);
        let is_one_slide = step(0).zip(step(2)).is_some_and(|(last, earlier)| {
            let is_early = step(1).is_some_and(|reply| last.began < reply.began);
            origin(last.m) == earlier.m.to()
                && (is_early || !line.back_to(line.depth - 2).is_pressed())
        });
        // A scan may tell of the square that a piece left only after another like it seemed to move.
        let has_lost_a_like_piece = line.back().take(2).any(|line| {
            let mover = line.step.map(|step| step.m.role().of(line.mover()));
            !line.is_pressed()
                && mover.is_some_and(|piece| {
                    (best.look.by_piece(piece) & mismatch.missing & !*known).any()
                })
        });
        let since = line.fork(&self.shown.line).min(line.depth.saturating_sub(RECENT));
        let drops_the_anchor = !line.contains(&self.anchor);
        let drops_the_rested_line =
            line.depth <= self.rested.depth + RECENT && !line.contains(&self.rested);
        let has_new_mismatches =
            (mismatch.surplus & !lasting).any() || (mismatch.missing & !lasting).more_than_one();
        let mover_may_slide_on = best.has_lost_its_mover() && !line.is_pressed();
        let previous_move_is_gone = step(1).is_some_and(|step| known.contains(step.m.to()));
        let has_unseen_moves = line.beyond(since).any(|line| !line.has(Evidence::Seen));
        drops_the_anchor
            || drops_the_rested_line
            || has_new_mismatches
            || mover_may_slide_on
            || previous_move_is_gone
            || has_lost_a_like_piece
            || (is_one_slide && mismatch.squares().is_empty())
            || has_unseen_moves
    }

    /// The guesses that a search starts from: those that fit best now, those that fitted best at
    /// their last move, and the shown one with its last moves undone, as those may have been
    /// slides.
    fn starts(&self) -> Vec<&Guess> {
        let mut cheapest: Vec<_> = self.iter().collect();
        cheapest.sort_by_key(|guess| guess.cost);
        cheapest.truncate(SEARCHED_FROM);
        let is_start = |(rank, guess): &(usize, &Guess)| {
            *rank < SEARCHED_FROM
                || [&self.anchor, &self.rested].contains(&&guess.line)
                || cheapest.iter().any(|other| std::ptr::eq(*guess, *other))
                || self.shown.line.back().take(3).any(|line| *line == guess.line)
        };
        self.iter().enumerate().filter(is_start).map(|(_, guess)| guess).collect()
    }

    pub(super) fn press(&mut self, press: Press, observed: &Observations) {
        if let Some(guesses) = self.unrestored.take().filter(|it| it.best().is_exact()) {
            *self = *guesses;
        }
        let (best, mut found) = (self.best(), Vec::new());
        if best.line.is_pressed() || best.line.step.is_none() {
            best.blind_steps(self.dead, observed, &mut found);
        } else if best.has_lost_its_mover() {
            let before = self.iter().find(|guess| Some(&guess.line) == best.line.parent());
            before.inspect(|guess| guess.blind_steps(self.dead, observed, &mut found));
        }
        self.outshine(observed);
        self.iter_mut().chain(&mut found).for_each(|guess| guess.press(press, observed));
        self.rank(found, observed);
        self.show_the_best(observed);
        self.anchor = self.shown.line.clone();
    }

    /// The hands have stopped. If that completes the shown move, it tells against the rivals.
    fn outshine(&mut self, observed: &Observations) {
        if self.shown.is_exact() && !self.shown.line.is_pressed() {
            let outshone = self.rivals.iter_mut().filter(|rival| rival.has_a_stray_piece(observed));
            outshone.for_each(|rival| rival.cost += costs::OUTSHONE);
        }
    }

    /// Adds the guesses that were found, sorts all by cost, and drops the hopeless ones.
    fn rank(&mut self, found: Vec<Guess>, observed: &Observations) {
        for guess in found {
            let twin = self.iter_mut().find(|kept| kept.is_twin(&guess));
            match twin {
                Some(twin) => twin.merge(guess, observed),
                None => self.rivals.push(guess),
            }
        }
        self.rivals.sort_by_cached_key(Guess::total);
        let (limit, is_settled) = (self.best().total() + costs::MARGIN, self.best().is_exact());
        // A guess that has gone two moves with a piece out of place has had its chance.
        let is_spent = |guess: &Guess| is_settled && (guess.lasting & guess.mismatch.surplus).any();
        self.rivals.retain(|guess| guess.total() <= limit && !is_spent(guess));
        self.rivals.truncate(MOST_KEPT);
    }

    fn show_the_best(&mut self, observed: &Observations) {
        let shown = &mut self.shown;
        let better =
            |rival: &&mut Guess| rival.total() < shown.total() && rival.is_sound(Some(observed));
        if let Some(best) = self.rivals.first_mut().filter(better) {
            mem::swap(shown, best);
            self.rivals.sort_by_cached_key(Guess::total);
        }
        if self.shown.line.depth > self.anchor.depth + RECENT {
            self.anchor = self.shown.line.back_to(self.anchor.depth + 1).clone();
        }
        self.note_rewriting();
        // A square is not blamed for a piece that may be elsewhere.
        self.dead |= self.shown.lasting & self.shown.mismatch.missing & !self.shown.unproven;
        self.dead &= !observed.board.occupied();
    }

    /// Marks the shown line as guessed if it does without a position that the board jumped to, or
    /// without a move that was seen and answered.
    fn note_rewriting(&mut self) {
        let line = &mut self.shown.line;
        self.jumped.take_if(|jumped| line.depth > jumped.depth + RECENT);
        if let Some(jumped) = self.jumped.as_ref().filter(|jumped| !line.contains(jumped)) {
            line.note_a_guess(line.fork(jumped) + 1);
        }
        if line.depth > self.rested.depth + RECENT {
            return;
        }
        let fork = line.fork(&self.rested);
        let dropped = self.rested.back_to(fork + 1);
        let was_answered = fork + 1 < self.rested.depth;
        let is_replaced = fork < line.depth;
        let was_seen_at_rest = dropped.has(Evidence::Seen) && !dropped.lifted_at_press;
        if was_answered && is_replaced && was_seen_at_rest {
            line.note_a_guess(fork + 1);
        }
    }
}
