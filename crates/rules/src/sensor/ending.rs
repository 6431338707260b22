//! How a game leaves the board: by mate, by the kings' signal, or by the pieces being set up again.

use std::time::Duration;

use shakmaty::{Bitboard, Board, Position as _};

use super::confirm::Confirmed;
use super::costs;
use super::guess::{Guess, Unsure, origin};
use super::guesses::Guesses;
use super::observations::{differences, differing, turned};
use super::reader::{IN_HAND, SETTLED, Stage};
use super::signal::{before_the_signal, is_king_to_centre, signalled};
use super::variation::{Evidence, Variation};
use super::{Doubt, ReadPly, Reader};
use crate::Verdict;

/// A signal that stood for less than this does not correct an earlier one.
const PASSING: Duration = Duration::from_secs(1);
/// A signal does not correct an earlier one if more squares than this have changed between them.
const CORRECTION_SQUARES: usize = 8;
/// Play has gone on after a signal once this many more plies are pressed.
const PRESSED_ON: usize = 4;
/// A line of this many plies is a game, and no fiddling or analysis.
pub(super) const A_GAME: usize = 12;
/// After a signal that stood, up to this many unpressed plies are analysis and tidying up.
const ANALYSIS: usize = 20;
/// Fewer unpressed plies than this before the pieces are set up again are fiddling.
pub(super) const FIDDLING: usize = 4;

/// Where the game seems to have ended, by a signal or by mate or stalemate.
#[derive(Clone, Debug)]
pub(super) struct End {
    pub(super) line: Variation,
    pub(super) unsure: Option<(usize, Unsure)>,
    signal: Option<Verdict>,
    /// What the board showed.
    board: Board,
    pub(super) doubt: Option<Doubt>,
    /// The signal came and went in one report, as from a board's memory, so it may not have stood.
    is_replayed: bool,
    /// The signal is known to have stood for seconds, so what follows is more likely analysis.
    has_stood: bool,
    /// The pieces have since been put back as the game had them.
    is_undone: bool,
}

/// The best reading of a finished log, where there is no arbiter to ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reconstruction {
    /// The moves. An illegal one that stood is among them, with the play after it.
    pub plies: Vec<ReadPly>,
    /// What mate or stalemate gives, or else what the kings signalled.
    pub result: Option<Verdict>,
    /// What an arbiter would have been asked.
    pub doubt: Option<Doubt>,
}

impl Reader {
    /// The result that the kings have signalled.
    pub fn signal(&self) -> Option<Verdict> {
        self.end.as_ref().filter(|end| self.has_begun() || end.line.depth >= A_GAME)?.signal
    }

    /// Whether the game has left the board, or has a result.
    pub fn has_ended(&self) -> bool {
        self.end.is_some() || self.cleared || self.stage == Stage::Scored
    }

    /// The game has a result. Its last move counts, and from here on only pressed moves do.
    pub fn score(&mut self) {
        if self.has_begun() {
            self.conclude(false);
            self.stage = Stage::Scored;
        }
    }

    /// Ends the log.
    pub fn finish(mut self) -> Reconstruction {
        let doubt_while_moving = self.doubt();
        self.conclude(true);
        self.rest(IN_HAND);
        let Confirmed { line, held, .. } = &self.confirmed;
        let line = match held {
            Some((held, Doubt::Ambiguous)) => held,
            Some((held, Doubt::TakenBack(lost))) if is_played_on(held, line, *lost) => held,
            _ => line,
        };
        Reconstruction {
            plies: line.plies_from(0, self.halves.white),
            result: verdict(line).or(self.signal()),
            doubt: self.doubt().or(doubt_while_moving),
        }
    }

    /// Confirms the game's last move. Unless it `trusts_kings`, an unpressed king's move to the
    /// centre is left out.
    fn conclude(&mut self, trusts_kings: bool) {
        if let Some((end, _)) =
            self.fleeting.take().filter(|(_, stands)| *stands || self.end.is_none())
        {
            self.end_with(end);
        }
        if self.end.is_some() || self.cleared {
            return;
        }
        let shown = &self.guesses.shown;
        let ends_in_seen_moves = shown.line.back().take(2).all(|it| !it.has(Evidence::Inferred));
        let is_whole = shown.is_exact() || (self.agrees() && ends_in_seen_moves);
        let line = if is_whole { shown.last_line(&self.observed) } else { self.last_made() };
        let line = line.taken_back().unwrap_or(&line).clone();
        let is_suspect = !trusts_kings && is_king_to_centre(&line) && !line.is_pressed();
        let unsure = shown.unsure.or(self.guesses.tie().map(|fork| (fork, Unsure::Tied)));
        self.confirmed.advance(&line, line.depth - usize::from(is_suspect), unsure, true);
        self.confirmed.made = line;
    }

    fn last_made(&self) -> Variation {
        let Confirmed { made, peak, .. } = &self.confirmed;
        let is_kin = made.contains(peak) || peak.contains(made) || self.confirmed.held.is_some();
        Variation::clone(if is_kin { made } else { peak })
    }

    pub(super) fn signal_stands(&self) -> bool {
        matches!(self.fleeting, Some((_, true)))
    }

    pub(super) fn is_over(&self) -> bool {
        verdict(&self.guesses.shown.line).is_some()
    }

    /// Settles a signal or a mate that this change of squares disturbs. The guesses have not seen
    /// the change yet.
    pub(super) fn leave_the_ending(&mut self, changed: Bitboard, gap: Option<Duration>) {
        if signalled(&self.observed.board).is_none()
            && let Some((end, _)) = self.fleeting.take_if(|(_, stands)| *stands)
        {
            match gap {
                Some(gap) if gap < PASSING || self.end.is_none() => {
                    self.fleeting = Some((end, false))
                }
                _ => {
                    let is_replayed = gap.is_none() && self.changed_at.is_some();
                    self.end_with(End { is_replayed, ..end });
                }
            }
        }
        // A mate stands once the hands have turned to other pieces.
        let line = &self.guesses.shown.line;
        let is_left = line
            .step
            .is_some_and(|step| step.at + 1 == self.observed.now && !changed.contains(step.m.to()));
        let is_plain_mate = || {
            self.guesses.shown.is_whole()
                && line.has(Evidence::Seen)
                && line.position.is_checkmate()
        };
        let moves_the_winner_s_piece = (changed & line.position.them()).any();
        if is_left && is_plain_mate() && !self.rewrites_the_game() && !moves_the_winner_s_piece {
            self.end_on_the_board();
        }
    }

    pub(super) fn review_the_ending(&mut self) {
        if self.quiet >= SETTLED
            && let Some((end, _)) = self.fleeting.take_if(|(_, stands)| *stands)
        {
            self.end_with(End { has_stood: true, ..end });
        }
        let shown = &self.guesses.shown;
        if self.signal_stands() || !self.agrees() {
            return;
        }
        self.fleeting.take_if(|(end, _)| shown.line.depth > end.line.depth + 1);
        if let Some(end) =
            self.end.as_mut().filter(|end| end.line == shown.line && shown.line.is_pressed())
        {
            end.line.take_presses_of(&shown.line);
            self.confirmed.advance(&end.line, end.line.depth, end.unsure, true);
        }
        if let Some(end) = self.end.as_mut().filter(|end| end.signal.is_some()) {
            end.is_undone |= end.line == shown.line && shown.is_exact();
        }
        let outlived = self.end.take_if(|end| end.is_outlived_by(&shown.line, self.clock_has_run));
        if let Some(end) = outlived.filter(|end| end.has_stood && !self.clock_has_run) {
            self.guesses.shown.line.note_a_guess(end.line.depth + 1);
        }
        let shown = &self.guesses.shown;
        let is_steady = self.observed.has_paused() || !self.rewrites_the_game();
        let is_completed = is_steady && shown.line.is_pressed() && shown.stand_in().is_none();
        let is_done = self.quiet >= SETTLED || is_completed;
        if is_done && shown.is_whole() && self.is_over() {
            self.end_on_the_board();
        }
    }

    /// Whether the shown line replaces several confirmed plies. A king on its way to the signal
    /// can make its last move look like another, after which the reply would be mate.
    fn rewrites_the_game(&self) -> bool {
        let line = &self.confirmed.line;
        line.fork(&self.guesses.shown.line) + 1 < line.depth
    }

    fn end_on_the_board(&mut self) {
        if self.end.is_none() {
            let shown = &self.guesses.shown;
            self.end_with(End::new(
                shown.last_line(&self.observed),
                shown.unsure,
                self.observed.board.clone(),
            ));
        }
    }

    fn end_with(&mut self, new: End) {
        self.fleeting = None;
        match &mut self.end {
            Some(end) if !end.is_followed_by(&new) => {
                if differing(&end.board, &new.board).count() <= CORRECTION_SQUARES
                    || end.signal.is_none()
                {
                    (end.signal, end.board) = (new.signal, new.board);
                    (end.has_stood, end.is_undone) = (new.has_stood, false);
                }
            }
            _ => {
                // After a result, only the game's last move can have gone unpressed.
                let line = &self.confirmed.line;
                if self.stage != Stage::Scored || line.depth + 1 == new.line.depth {
                    self.confirmed.advance(&new.line, new.line.depth, new.unsure, true);
                }
                (self.end, self.unread_presses) = (Some(new), 0);
            }
        }
    }

    pub(super) fn look_for_a_signal(&mut self) {
        let signal = signalled(&self.observed.board);
        if signal.is_none() || !self.set_up {
            return;
        }
        // A signal that stays while the other pieces are cleared away is no new one.
        if self.fleeting.as_ref().is_some_and(|(end, stands)| *stands && end.signal == signal) {
            return;
        }
        let board = self.observed.board.clone();
        // The moves are as they were when the kings first met. Only the result can be corrected.
        if let Some((end, stands)) = self
            .fleeting
            .as_mut()
            .filter(|(end, _)| differing(&end.board, &board).count() <= CORRECTION_SQUARES)
        {
            (end.signal, end.board, *stands) = (signal, board, true);
            return;
        }
        let guesses = self.guesses.iter().map(|guess| {
            let (mut before, misfit) = before_the_signal(guess, &self.observed);
            before.cost += self.guesses.cost_of_parting(guess);
            (before, misfit)
        });
        let rank = |(guess, misfit): &(Guess, i32)| {
            (guess.cost + misfit, guess.line.step.map(|step| step.at))
        };
        let best = guesses.filter(|&(_, misfit)| misfit <= costs::MISSING).min_by_key(rank);
        let (made, is_lost) = (&self.confirmed.made, best.is_none());
        let (best, _) =
            best.unwrap_or_else(|| before_the_signal(&self.guesses.shown, &self.observed));
        let (line, Guess { unsure, look, .. }) = (best.last_line(&self.observed), best);
        let dropped = made.back_to(made.fork(&line) + 1);
        let doubt = if is_lost {
            Some(Doubt::Differs(differences(&look, &board)))
        } else if !line.contains(made) && !dropped.has(Evidence::Illegal) {
            Some(Doubt::LastMove {
                written: dropped.written_from(dropped.depth.saturating_sub(1)),
                kept: false,
            })
        } else {
            // Players who press as a rule may have been tidying up or analysing.
            let unpressed =
                line.back().take(A_GAME).position(Variation::is_pressed).filter(|&plies| plies > 1);
            let suspect = unpressed.or(is_king_to_centre(&line).then_some(1));
            suspect.map(|plies| Doubt::LastMove {
                written: line.written_from(line.depth - plies),
                kept: true,
            })
        };
        self.fleeting = Some((End { signal, doubt, ..End::new(line, unsure, board) }, true));
    }

    pub(super) fn starts_from_the_array(&self) -> bool {
        self.start.position.board().occupied() == Board::new().occupied()
    }

    pub(super) fn look_for_a_reset(&mut self) {
        let (start, board) = (self.start.position.board(), &self.observed.board);
        let is_set_up =
            board.occupied() == start.occupied() && (board == start || turned(board) == *start);
        let shown = &self.guesses.shown;
        // Knights can go out and come back.
        let is_play = shown.is_exact()
            && shown.line.step.is_some()
            && shown.line.has_habit_of_pressing()
            && shown.line.back().take(2).all(|it| it.has(Evidence::Seen));
        if !is_set_up || !self.starts_from_the_array() || (is_play && self.end.is_none()) {
            return;
        }
        if self.stage == Stage::BeforeTheRound && self.signal().is_none() {
            (self.end, self.fleeting) = (None, None);
            self.confirmed.set(&self.start);
        } else {
            self.put_the_game_aside();
        }
        self.guesses = Guesses::new(Guess::new(self.start.clone(), 0, &self.observed));
    }

    fn put_the_game_aside(&mut self) {
        if let Some((end, _)) = self.fleeting.take().filter(|_| self.signal().is_none()) {
            self.end_with(end);
        }
        let game = self.end.as_ref().map_or_else(|| self.last_made(), |end| end.line.clone());
        let was_given = game.back().last().is_some_and(|root| *root != self.start);
        let is_fiddling =
            game.depth < 2 || (game.depth < FIDDLING && !game.has_habit_of_pressing());
        if self.end.is_some() {
            self.cleared = game.depth > 0;
        } else if is_fiddling && !was_given {
            self.confirmed.set(&self.start);
        } else {
            if self.confirmed.peak.contains(&game) {
                self.confirmed.peak = game.clone();
            }
            self.confirmed.advance(&game, game.depth, self.guesses.shown.unsure, true);
            self.cleared = game.depth >= A_GAME || was_given;
        }
    }
}

impl End {
    fn new(line: Variation, unsure: Option<(usize, Unsure)>, board: Board) -> Self {
        Self {
            line,
            unsure,
            signal: None,
            board,
            doubt: None,
            is_replayed: false,
            has_stood: false,
            is_undone: false,
        }
    }

    /// Whether the game may be going on, so that several moves at once are worth searching for.
    pub(super) fn is_in_question(&self, shown: &Variation) -> bool {
        self.is_replayed || self.is_undone || shown.depth > self.line.depth
    }

    /// This end's signal, moved to follow the moves that the arbiter has given.
    pub(super) fn after(self, line: &Variation) -> Option<Self> {
        self.signal.map(|_| Self { line: line.clone(), unsure: None, doubt: None, ..self })
    }

    /// Whether the players have gone on so far that the game cannot have ended here.
    fn is_outlived_by(&self, line: &Variation, has_clock: bool) -> bool {
        let fork = line.fork(&self.line);
        let pressed = line.beyond(fork).filter(|line| line.is_pressed()).take(PRESSED_ON).count();
        if verdict(&self.line).is_some() {
            return self.signal.is_none() && self.was_misread_as_final(line, fork, pressed);
        }
        let later_plies = line.depth.saturating_sub(fork);
        let is_too_long_for_analysis =
            later_plies >= if self.has_stood { ANALYSIS } else { A_GAME };
        let is_pressed_on = pressed == PRESSED_ON;
        let dropped_plies = self.line.depth.saturating_sub(fork);
        if dropped_plies > 1 {
            return dropped_plies == 2 && is_pressed_on;
        }
        if self.line.depth == 0 {
            // The kings met before the first move, as they may while the pieces are being set up.
            let play_began_without_a_clock = later_plies > 1 && !has_clock && !self.has_stood;
            return pressed > 0 || play_began_without_a_clock || is_too_long_for_analysis;
        }
        let is_played = |line: &Variation| line.is_pressed() && !line.has(Evidence::Illegal);
        let went_on_after_a_replay = self.is_replayed && line.beyond(fork).any(is_played);
        let went_on_without_presses =
            is_too_long_for_analysis && !self.line.has_habit_of_pressing();
        went_on_after_a_replay || is_pressed_on || went_on_without_presses
    }

    /// Whether the mate or stalemate never was. `line` parts from the game after `fork` plies, and
    /// has so many `pressed` plies since.
    fn was_misread_as_final(&self, line: &Variation, fork: usize, pressed: usize) -> bool {
        match self.line.depth.saturating_sub(fork) {
            // The piece that moved last was only passing through.
            1 => {
                let mover =
                    |line: &Variation| line.back_to(fork + 1).step.map(|step| origin(step.m));
                let slid_on = !self.line.has_habit_of_pressing()
                    && line.depth > self.line.depth
                    && mover(line) == mover(&self.line);
                pressed > 0 || slid_on
            }
            // The move before the last, which nobody saw, was another.
            2 => pressed > 2 && self.line.parent().is_some_and(|it| it.has(Evidence::Inferred)),
            _ => false,
        }
    }

    /// Whether play went on between this end and a `new` one, which is then no mere correction.
    fn is_followed_by(&self, new: &Self) -> bool {
        let more = || new.line.beyond(self.line.depth);
        let went_on_without_presses = !self.line.has_habit_of_pressing() && more().count() > 1;
        new.line.contains(&self.line)
            && (more().any(Variation::is_pressed) || went_on_without_presses)
    }
}

fn verdict(line: &Variation) -> Option<Verdict> {
    let position = &line.position;
    let is_over =
        line.step.is_some() && !line.has(Evidence::Illegal) && position.legal_moves().is_empty();
    is_over.then(|| if position.is_check() { Verdict::Win(line.mover()) } else { Verdict::Draw })
}

/// Whether the players went on from a takeback in earnest.
fn is_played_on(new: &Variation, old: &Variation, lost: usize) -> bool {
    let fork = new.fork(old);
    let needed = if lost <= 2 { 1 } else { lost.min(A_GAME) };
    new.depth >= fork + needed
        && (new.beyond(fork).any(Variation::is_pressed) || !old.has_habit_of_pressing())
}
