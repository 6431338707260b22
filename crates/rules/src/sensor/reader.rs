//! The reader, and what each event does to it.

use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Bitboard, Board, Color, Position as _};

use super::confirm::Confirmed;
use super::ending::End;
use super::guess::Guess;
use super::guesses::Guesses;
use super::halves::Halves;
use super::observations::{Observations, turned};
use super::variation::Variation;
use super::{Event, Face, Half, Press, ReadPly};
use crate::Position;

/// Changes further apart than this are not one sweep of the hands.
const BREAK: Duration = Duration::from_millis(1500);
/// A piece can rest half-way for seconds, but seldom for this long.
pub(super) const SETTLED: Duration = Duration::from_secs(3);
/// How long a piece may stand out of place before the arbiter is told.
pub(super) const OUT_OF_PLACE: Duration = Duration::from_secs(10);
/// How long a player may think with a piece in hand.
pub(super) const IN_HAND: Duration = Duration::from_secs(60);
/// How much may happen on a board that makes no sense before the arbiter is told. A change of a
/// square counts as one, and a press as half of this.
const MOST_ASTRAY: u32 = 40;
/// So many squares changing at once are more than three moves.
const JUMP: usize = 7;
/// With this many of White's pieces on the far ranks before the first move, the board is turned.
const TURNED_ARMY: usize = 12;

/// Reads one game from a board's events: a pure, deterministic fold, which never fails.
///
/// The work for one event is bounded, and a clone shares the game's moves with the original.
#[derive(Clone, Debug)]
pub struct Reader {
    pub(super) start: Variation,
    pub(super) observed: Observations,
    pub(super) guesses: Guesses,
    pub(super) confirmed: Confirmed,
    pub(super) halves: Halves,
    pub(super) flipped: bool,
    /// The arbiter has said which way round the board stands.
    pub(super) is_flip_fixed: bool,
    pub(super) stage: Stage,
    /// Whether the board has ever shown this game, and not just what the last one left.
    pub(super) set_up: bool,
    /// The arbiter has gone back, and the pieces have yet to follow. The move that was undone
    /// first will pass by on the way, and is not being played again.
    pub(super) restoring: Option<Option<UciMove>>,
    pub(super) end: Option<End>,
    /// A signal that has not stood for long enough, and whether it is still on the board.
    pub(super) fleeting: Option<(End, bool)>,
    /// The pieces have been set up for another game.
    pub(super) cleared: bool,
    pub(super) clock_has_run: bool,
    /// When a square last changed.
    pub(super) changed_at: Option<Duration>,
    /// How long no square has changed, as far as is known.
    pub(super) quiet: Duration,
    /// How much has happened since the board last agreed with the game, counted towards
    /// `MOST_ASTRAY`.
    pub(super) astray: u32,
    /// Presses since the confirmed moves last matched the board.
    pub(super) unread_presses: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    BeforeTheRound,
    InPlay,
    Scored,
}

impl Reader {
    /// A reader for a game in play, whose board is taken to show `start`.
    pub fn new(start: &Position) -> Self {
        let (observed, start) =
            (Observations::new(start.board().clone()), Variation::given(start.clone(), 0, None));
        Self {
            guesses: Guesses::new(Guess::new(start.clone(), 0, &observed)),
            confirmed: Confirmed::new(&start),
            start,
            observed,
            halves: Halves::new(),
            flipped: false,
            is_flip_fixed: false,
            stage: Stage::InPlay,
            set_up: false,
            restoring: None,
            end: None,
            fleeting: None,
            cleared: false,
            clock_has_run: false,
            changed_at: None,
            quiet: Duration::ZERO,
            astray: 0,
            unread_presses: 0,
        }
    }

    /// A reader for a game whose round has not started. Until [`Self::begin`], setting up the
    /// pieces discards everything.
    pub fn before_the_round(start: &Position) -> Self {
        Self { stage: Stage::BeforeTheRound, ..Self::new(start) }
    }

    /// The round has started, or the game's result has been withdrawn.
    pub fn begin(&mut self) {
        self.stage = Stage::InPlay;
    }

    /// Whether the round has started.
    pub fn has_begun(&self) -> bool {
        self.stage != Stage::BeforeTheRound
    }

    /// Takes in one event. `at` is on any clock; times that stand still or go back count as unknown.
    pub fn apply(&mut self, event: &Event, at: Option<Duration>) {
        let gap = at.zip(self.changed_at).and_then(|(at, before)| at.checked_sub(before));
        let gap = gap.filter(|gap| !gap.is_zero());
        if let Some(gap) = gap {
            self.rest(gap);
        }
        match event {
            Event::Press(press) => self.press(*press),
            Event::Face(face) => self.look_at_the_clock(*face),
            Event::Square(..) | Event::Placement(_) => {
                let mut board = self.oriented(&self.observed.board);
                event.change(&mut board);
                let board = self.oriented(&board);
                if board != self.observed.board {
                    self.changed_at = at;
                    self.see(board, gap);
                }
                self.set_up |= self.agrees();
            }
        }
        self.review();
    }

    /// Tells the reader that no square has changed for this long.
    pub fn rest(&mut self, quiet: Duration) {
        let was_awaited = self.patience().is_some_and(|patience| quiet >= patience);

        self.quiet = self.quiet.max(quiet);
        if quiet >= BREAK {
            self.observed.pause();
        }
        if was_awaited {
            if quiet >= OUT_OF_PLACE && !self.agrees() {
                self.astray = MOST_ASTRAY;
            }
            self.review();
        }
    }

    /// How long after the last change of a square a call of [`Self::rest`] would tell something.
    pub fn patience(&self) -> Option<Duration> {
        let in_play = self.end.is_none() && !self.cleared;
        let shown = &self.guesses.shown;
        let waits = [
            (SETTLED, self.signal_stands() || (in_play && self.awaits_rest())),
            (OUT_OF_PLACE, in_play && !self.agrees() && !self.is_astray()),
            (IN_HAND, in_play && (shown.mismatch.missing.any() || shown.left_standing().is_some())),
        ];
        waits
            .into_iter()
            .find(|&(wait, matters)| matters && wait > self.quiet)
            .map(|(wait, _)| wait)
    }

    /// The confirmed plies, from the one with this index on. Those that the arbiter gave are left out.
    pub fn plies_from(&self, index: usize) -> Vec<ReadPly> {
        self.counted().plies_from(index, self.halves.white)
    }

    /// What the board shows, with White's first rank as rank 1.
    pub fn board(&self) -> &Board {
        &self.observed.board
    }

    /// Whether the board stands turned round.
    pub fn is_flipped(&self) -> bool {
        self.flipped
    }

    /// Whose time this half of the clock shows.
    pub fn color_of(&self, half: Half) -> Color {
        self.halves.color_of(half)
    }

    pub(super) fn agrees(&self) -> bool {
        self.guesses.shown.is_sound(Some(&self.observed))
    }

    pub(super) fn is_astray(&self) -> bool {
        self.astray >= MOST_ASTRAY
    }

    /// Turns a board from the device's numbering of the squares to the game's, or back.
    pub(super) fn oriented(&self, board: &Board) -> Board {
        if self.flipped { turned(board) } else { board.clone() }
    }

    pub(super) fn see(&mut self, mut board: Board, gap: Option<Duration>) {
        if self.cleared {
            self.observed.show(board);
            return;
        }
        if !self.is_flip_fixed && self.looks_turned(&board) {
            self.flipped = !self.flipped;
            self.halves.turn();
            board.rotate_180();
        }
        let changed = self.observed.show(board);
        self.leave_the_ending(changed, gap);
        (self.quiet, self.astray) = (Duration::ZERO, self.astray.saturating_add(1));
        self.guesses.notice(changed, gap, &self.observed);
        let before = self.guesses.shown.line.depth;
        self.read(changed);
        let is_unexplained = (self.guesses.shown.mismatch.squares() & changed).any();
        if changed.count() >= JUMP && is_unexplained && self.set_up && self.restoring.is_none() {
            self.confirmed.gap_after.get_or_insert(before);
        }
    }

    /// Looks for what the change of these squares has completed.
    pub(super) fn read(&mut self, changed: Bitboard) {
        if let Some(undone) = self.restoring {
            return self.await_restoring(undone, changed);
        }
        let shown = &self.guesses.shown.line;
        let may_search = self.end.as_ref().is_none_or(|end| end.is_in_question(shown));
        self.guesses.extend(changed, may_search, &self.observed);
        self.look_for_a_signal();
        self.look_for_a_reset();
    }

    fn looks_turned(&self, board: &Board) -> bool {
        let shown = &self.guesses.shown;
        if self.confirmed.line.depth == 0 && self.starts_from_the_array() {
            let far = Bitboard(0xffff << 48);
            return (board.white() & far).count() >= TURNED_ARMY;
        }
        board.occupied().rotate_180() == shown.look.occupied() && turned(board) == shown.look
    }

    fn press(&mut self, press: Press) {
        self.clock_has_run = true;
        self.confirmed.stopped_at = None;
        if self.cleared || self.restoring.is_some() {
            return;
        }
        let shown = &self.guesses.shown;
        if let Some(half) = press.half.filter(|_| shown.is_exact() && shown.line.step.is_some()) {
            self.halves.pressed(half, shown.line.mover(), !shown.line.is_pressed());
        }
        self.observed.pause();
        self.guesses.press(press, &self.observed);
        self.unread_presses = self.unread_presses.saturating_add(1);

        self.astray = self.astray.saturating_add(MOST_ASTRAY / 2);
    }

    fn look_at_the_clock(&mut self, face: Option<Face>) {
        let (running, line) = (face.and_then(|face| face.running), &self.guesses.shown.line);
        if let Some(half) = running.filter(|_| line.depth == 0 && self.guesses.shown.is_exact()) {
            self.halves.started(half, line.position.turn());
        }
        self.clock_has_run |= running.is_some();
        let is_stopped =
            face.is_some() && running.is_none() && self.clock_has_run && line.depth > 0;
        if self.confirmed.stopped_at.is_none() {
            self.confirmed.on_the_clock = line.clone();
        }
        self.confirmed.stopped_at =
            self.confirmed.stopped_at.or(Some(line.depth)).filter(|_| is_stopped);
    }

    pub(super) fn review(&mut self) {
        if self.cleared {
            return;
        }
        if self.agrees() {
            self.astray = 0;
        }
        self.review_the_ending();
        if self.end.is_none() && !self.signal_stands() {
            self.confirm();
        }
        if self.agrees() && self.confirmed.line == self.guesses.shown.line {
            self.unread_presses = 0;
        }
    }
}
