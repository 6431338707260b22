//! From the guess that is shown to the moves that count.

use shakmaty::{Position as _, Role, attacks};

use super::ending::A_GAME;
use super::guess::{Unsure, origin};
use super::reader::{SETTLED, Stage};
use super::signal::{CENTRE, is_king_to_centre};
use super::variation::{Evidence, TOGETHER, Variation};
use super::{Doubt, Reader};

/// A board with neither a clock nor times shows no pauses. This many plies then count as one.
const LONGEST_WAIT: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Confirmed {
    pub(super) line: Variation,
    /// The confirmed line before any takeback.
    pub(super) peak: Variation,
    /// The last line that ended in a move of the game, and not in tidying up.
    pub(super) made: Variation,
    /// The line as [`Reader::take_revision`] last saw it.
    pub(super) told: Variation,
    /// A line that the board agrees with, and why it needs the arbiter.
    pub(super) held: Option<(Variation, Doubt)>,
    /// The plies played when the clock was stopped.
    pub(super) stopped_at: Option<usize>,
    /// The line that was shown when the clock was stopped.
    pub(super) on_the_clock: Variation,
    /// The last line that ended in moves which may have been a takeback.
    retreated: Option<Variation>,
    /// So many plies were given or accepted by the arbiter, and are not queried as a takeback.
    vouched: usize,
    /// So many plies were given or accepted by the arbiter, and are not queried as guessed.
    checked: usize,
    /// The plies played before the board jumped to a position that no line was found to lead to.
    pub(super) gap_after: Option<usize>,
}

impl Confirmed {
    pub(super) fn new(line: &Variation) -> Self {
        let [line, peak, made, told, on_the_clock] = [(); 5].map(|()| line.clone());
        let (held, stopped_at, retreated, gap_after) = Default::default();
        let vouched = line.depth;
        Self {
            line,
            peak,
            made,
            told,
            held,
            stopped_at,
            on_the_clock,
            retreated,
            vouched,
            checked: vouched,
            gap_after,
        }
    }

    pub(super) fn set(&mut self, line: &Variation) {
        *self = Self { told: self.told.clone(), ..Self::new(line) };
    }

    /// Confirms `whole` as far as `depth`, unless that needs the arbiter. A mere step back counts
    /// only once the board is at rest.
    pub(super) fn advance(
        &mut self,
        whole: &Variation,
        depth: usize,
        unsure: Option<(usize, Unsure)>,
        at_rest: bool,
    ) {
        let fork = self.peak.fork(whole);
        let lost = self.lost_to(whole, fork);
        let is_in_play = self.stopped_at.is_none() || self.on_the_clock == *whole;
        if lost > usize::from(is_in_play) {
            if at_rest || depth > fork || self.held.is_some() {
                self.line = self.peak.clone();
                self.held = Some((whole.clone(), Doubt::TakenBack(self.peak.depth - fork)));
            }
            return;
        }
        // A move that was seen, pressed and answered does not give way to one that nobody saw.
        let (old, new) = (self.peak.back_to(fork + 1), whole.back_to(fork + 1));
        // The exception is a piece that only slid further, to a square that did not show it.
        let slid_on = old.step.zip(new.step).is_some_and(|(old, new)| {
            old.began == new.began
                && attacks::between(origin(new.m), new.m.to()).contains(old.m.to())
        });
        let was_answered = old.depth < self.peak.depth;
        let was_plain = old.is_pressed() && !old.lifted_at_press && old.has(Evidence::Seen);
        if lost > 0 && !slid_on && was_answered && was_plain && new.has(Evidence::Inferred) {
            self.held = Some((whole.clone(), Doubt::OutOfTurn));
            return;
        }
        let stopped = self.stopped_at.filter(|&stopped| whole.depth > stopped + 1);
        let unsure = unsure.into_iter().chain(self.guessed_gap(whole)).min();
        let unsure = unsure.filter(|&(sure, _)| sure < whole.depth).map(|(sure, why)| {
            (sure, if why == Unsure::Tied { Doubt::Ambiguous } else { Doubt::OutOfTurn })
        });
        let bar = unsure.or(stopped.map(|stopped| (stopped, Doubt::StoppedClock)));
        let depth = bar.as_ref().map_or(depth, |(sure, _)| depth.min(*sure));
        self.held = bar
            .filter(|(sure, _)| at_rest || whole.depth > sure + 2 || self.held.is_some())
            .map(|(_, doubt)| (whole.clone(), doubt));
        let shared = self.line.fork(whole);
        if at_rest || depth > shared || shared == self.line.depth {
            self.line = whole.back_to(depth.max(shared)).clone();
        }
        if self.line == self.peak || !self.peak.contains(&self.line) {
            self.peak = self.line.clone();
        }
        // A late press goes to one of the last plies, so those are looked at again.
        let recent = shared.min(self.line.depth).saturating_sub(TOGETHER);
        self.retreated.take_if(|line| line.depth > recent);
        let retreated = self.line.beyond(recent).find(|line| line.retreats().is_some());
        self.retreated = retreated.cloned().or(self.retreated.take());
    }

    /// Where `whole` has inferred moves after a gap. Later play can fit a line that is shorter than
    /// the one that the gap hid.
    fn guessed_gap(&self, whole: &Variation) -> Option<(usize, Unsure)> {
        let is_guessed =
            |before: &usize| whole.beyond(*before).any(|it| it.has(Evidence::Inferred));
        self.gap_after.filter(is_guessed).map(|before| (before, Unsure::Tied))
    }

    /// A doubt about moves that are in the game all the same.
    pub(super) fn question(&self) -> Option<Doubt> {
        self.retreats().map(Doubt::Retreats).or_else(|| self.guessed().map(Doubt::Guessed))
    }

    /// Lets the moves of [`Self::question`] stand.
    pub(super) fn answer(&mut self) {
        match self.retreats() {
            Some(_) => self.vouched = self.line.depth,
            None => self.checked = self.unchecked().last().unwrap_or(self.checked),
        }
    }

    fn retreats(&self) -> Option<String> {
        let line = self.retreated.as_ref().filter(|line| line.depth > self.vouched)?;
        Some(line.written_from(line.depth - line.retreats()?))
    }

    fn guessed(&self) -> Option<String> {
        let write = |depth| self.line.back_to(depth).written_from(depth - 1);
        let written: Vec<_> = self.unchecked().map(write).collect();
        (!written.is_empty()).then(|| written.join(", "))
    }

    fn unchecked(&self) -> impl Iterator<Item = usize> {
        let depths = self.checked + 1..=self.line.depth;
        self.line.guessed.iter().copied().filter(move |depth| depths.contains(depth))
    }

    /// How many confirmed moves, each of them seen, `whole` would do away with.
    fn lost_to(&self, whole: &Variation, fork: usize) -> usize {
        let dropped = || self.peak.beyond(fork);
        let was_fiddling = fork == 0
            && !dropped().any(Variation::is_pressed)
            && whole.beyond(fork).any(Variation::is_pressed);
        if was_fiddling || dropped().any(|line| line.has(Evidence::Illegal)) {
            return 0;
        }
        let squares = |line: &Variation| line.step.map(|step| (origin(step.m), step.m.to()));
        let is_kept = |line: &Variation| {
            let around =
                whole.back_to(line.depth + 4).beyond(fork.max(line.depth.saturating_sub(5)));
            around.map(squares).any(|other| other == squares(line))
        };
        let was_played = |line: &&Variation| !line.has(Evidence::Inferred) && !line.makes_room();
        dropped().filter(was_played).filter(|line| !is_kept(line)).count()
    }
}

impl Reader {
    /// The moves on the board that do not count yet, as a scoresheet has them.
    pub fn provisional(&self) -> String {
        let whole = match &self.confirmed.held {
            Some((held, _)) => held,
            None if self.end.is_some() || self.cleared => return String::new(),
            None => &self.guesses.shown.line,
        };
        whole.written_from(whole.fork(self.counted()))
    }

    /// If the confirmed plies have changed since this was last asked, how many of the old ones stand.
    pub fn take_revision(&mut self) -> Option<usize> {
        let line = self.counted().clone();
        let told = std::mem::replace(&mut self.confirmed.told, line.clone());
        (line != told).then(|| line.fork(&told))
    }

    /// The confirmed line, as far as it counts. Before the round, moves are only fiddling, until
    /// they are so many that the arbiter must have forgotten to start it.
    pub(super) fn counted(&self) -> &Variation {
        let line = &self.confirmed.line;
        if self.has_begun() || line.depth >= A_GAME { line } else { line.back_to(0) }
    }

    pub(super) fn confirm(&mut self) {
        if !self.agrees() {
            return;
        }
        let (shown, at_rest) = (&self.guesses.shown, self.quiet >= SETTLED);
        let (line, mut unsure) = (shown.line.clone(), shown.unsure);
        let mut depth = self.confirmable(at_rest).depth;
        if let Some(fork) = self.guesses.tie() {
            depth = depth.min(fork);
            // A piece on a dead square may yet show where it is.
            unsure = unsure.or(Some((fork, Unsure::Tied)).filter(|_| line.depth > fork + 2));
        }
        if shown.is_exact() && self.confirmed.guessed_gap(&line).is_none() {
            self.confirmed.gap_after = None;
        }

        if self.stage == Stage::Scored {
            // Reports may come late, but what is played without a clock is analysis.
            let grows = line.is_pressed() && line.contains(&self.confirmed.line);
            if !grows {
                return;
            }
        }
        if self.is_a_move_made(at_rest) {
            self.confirmed.made = line.clone();
        }
        if !self.observed.has_paused() && !self.is_plain() {
            return;
        }
        self.confirmed.advance(
            &line,
            depth,
            unsure,
            at_rest && shown.mismatch.missing.is_subset(shown.known),
        );
    }

    /// Whether the shown line is safe to confirm while the hands are still moving. Half-way through
    /// a scan, the best guess can be a far-fetched one.
    fn is_plain(&self) -> bool {
        let (line, confirmed) = (&self.guesses.shown.line, &self.confirmed.line);
        let at = |line: &Variation| line.step.map(|step| step.at);
        let is_seen = |next: &Variation| {
            !next.has(Evidence::Inferred)
                && (line.depth <= confirmed.depth + 2 || next.parent().map(at) != Some(at(next)))
        };
        line.depth > confirmed.depth + LONGEST_WAIT
            || (line.contains(confirmed) && line.beyond(confirmed.depth).all(is_seen))
    }

    /// Whether the board at rest would confirm or retract something.
    pub(super) fn awaits_rest(&self) -> bool {
        let shown = &self.guesses.shown;
        let Confirmed { line, held, stopped_at, .. } = &self.confirmed;
        let may_hold =
            shown.unsure.is_some() || stopped_at.is_some_and(|at| shown.line.depth > at + 1);
        let may_change =
            || may_hold || !shown.line.contains(line) || self.confirmable(false).depth > line.depth;
        let is_pressed_but_assumed = shown.line.is_pressed() && self.is_assumed();
        self.agrees()
            && ((held.is_none() && may_change())
                || is_pressed_but_assumed
                || self.is_homeward(&shown.line)
                || self.is_over())
    }

    /// The shown line as far as a press or a reply vouches for it.
    fn confirmable(&self, at_rest: bool) -> &Variation {
        let whole = &self.guesses.shown.line;
        if whole.is_pressed() && (at_rest || !self.is_assumed()) {
            return whole;
        }
        // Neither a move that nobody saw nor a step of signalling or tidying up vouches for the one before.
        let may_be_signal = |line: &Variation| {
            let clears = |m| CENTRE.contains(origin(m)) || m.role() == Role::King;
            !line.is_pressed() && line.step.is_some_and(|step| clears(step.m))
        };
        let is_habit = whole.has_habit_of_pressing();
        let mut line = whole;
        while let Some(parent) = line.parent() {
            let is_unseen = parent.has(Evidence::Inferred) || line.has(Evidence::Inferred);
            let is_signalling = may_be_signal(line) && may_be_signal(parent);
            let is_tidying = self.is_homeward(line) && self.is_homeward(parent);
            let is_weak = is_unseen
                || line.has(Evidence::Illegal)
                || line.taken_back().is_some()
                || (is_habit && (is_signalling || is_tidying));
            if parent.is_pressed() || !is_weak || whole.depth > parent.depth + 2 {
                return parent;
            }
            line = parent;
        }
        line
    }

    /// Whether the last move may well turn out otherwise, even if it has been pressed.
    fn is_assumed(&self) -> bool {
        let shown = &self.guesses.shown;
        let awaits_the_new_piece = shown.line.has(Evidence::StandIn) && shown.stand_in().is_some();
        let may_be_a_signal = shown.line.has(Evidence::Illegal) && is_king_to_centre(&shown.line);
        shown.has_lost_its_mover() || awaits_the_new_piece || may_be_a_signal
    }

    /// Whether the last move is unpressed and puts a piece where a game starts with one like it.
    fn is_homeward(&self, line: &Variation) -> bool {
        let home =
            |to| self.start.position.board().piece_at(to) == line.position.board().piece_at(to);
        !line.is_pressed() && line.step.is_some_and(|step| !step.m.is_castle() && home(step.m.to()))
    }

    /// Whether the shown line ends in a move of the game, and not in tidying up.
    fn is_a_move_made(&self, at_rest: bool) -> bool {
        let shown = &self.guesses.shown;
        let age = shown.line.step.map(|step| self.observed.now - step.at);
        // A scan may clear a square that the piece passed just after the move is read.
        let is_tidied = shown.line != self.confirmed.made && shown.mismatch.squares().is_empty();
        let is_fresh = age == Some(0) || (age == Some(1) && is_tidied);
        let is_plain = shown.line.back().take(2).all(|line| !line.has(Evidence::Inferred));
        let is_complete = is_plain || shown.mismatch.missing.is_empty();
        let may_be_tidying = !at_rest && self.is_homeward(&shown.line);
        let is_newly_pressed =
            shown.line.is_pressed() && !self.confirmed.made.contains(&shown.line);
        (is_fresh && is_complete && !may_be_tidying)
            || is_newly_pressed
            || shown.line == self.confirmed.made
    }
}
