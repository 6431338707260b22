//! Entering results: under the cursor, or by board number.

use crossterm::event::KeyCode;
use flagfall_proto::v1::{Game, GameResult};

use super::keymap::{Act, Motion};
use super::{App, Asking, Obstacle, Screen, Task};

const LONGEST_NUMBER: usize = 4;

/// How results are being entered in the pairings.
#[derive(Default)]
pub(crate) struct Entering {
    /// Digits name a board, and do not give a result to the one under the cursor.
    pub(crate) by_number: Option<ByNumber>,
    /// The results are a second person's, who is not shown the first.
    pub(crate) second: bool,
    pub(crate) missing_only: bool,
    /// The game that came under the cursor with no result, unless one has been typed here since.
    pub(super) awaited: u32,
    /// Another round has come into view since the number was begun.
    pub(super) number_is_outdated: bool,
}

#[derive(Default)]
pub(crate) struct ByNumber {
    pub(crate) typed: String,
    /// The number is complete, so the next digit is a result.
    pub(crate) chosen: bool,
}

impl App {
    fn is_second_entry(&self) -> bool {
        self.entering.second && self.shows(Screen::Pairings)
    }

    /// A result that has been typed, and is not yet with the hall.
    pub(crate) fn result_under_way(&self, id: u32) -> Option<GameResult> {
        let second = self.is_second_entry();
        self.unanswered.iter().rev().find_map(|job| match job.task {
            Task::Result { game, result } if game == id && !second => Some(result),
            Task::SecondEntry { game, result } if game == id && second => Some(result),
            _ => None,
        })
    }

    /// The first entry, or the second while that is being made, as far as it has been typed.
    pub(crate) fn typed_result(&self, game: &Game) -> GameResult {
        let entered = if self.is_second_entry() { game.second_result() } else { game.result() };
        self.result_under_way(game.id).unwrap_or(entered)
    }

    pub(crate) fn is_missing(&self, game: &Game) -> bool {
        self.typed_result(game) == GameResult::Unspecified
    }

    pub(super) fn proposed_result(&self) -> Option<GameResult> {
        self.records.board_result(self.focused_game().filter(|game| !game.is_finished())?)
    }

    /// The board's number, while it is being typed.
    pub(crate) fn by_number(&self) -> Option<&ByNumber> {
        let has_games = self.shown_round().is_some_and(|round| round.draft.is_none());
        self.entering.by_number.as_ref().filter(|_| self.shows(Screen::Pairings) && has_games)
    }

    /// The game that the typed number means. In a double round, the one that was chosen, or else
    /// the first that has no result.
    pub(crate) fn numbered_game(&self) -> Option<&Game> {
        let ByNumber { typed, chosen } = self.by_number()?;
        let board: u32 = typed.parse().ok()?;
        let round = self.shown_round()?;
        let games = || self.records.games_of(round).filter(move |game| game.board == board);
        let picked = games().find(|game| *chosen && game.id == self.cursor().key);
        picked.or_else(|| games().find(|game| self.is_missing(game))).or_else(|| games().last())
    }

    /// It was meant for what was on the screen until now.
    pub(super) fn forget_number(&mut self) {
        self.entering.by_number.iter_mut().for_each(|number| *number = ByNumber::default());
        self.entering.number_is_outdated = false;
    }

    /// The next digit is the result of the board under the cursor, and not another board's number.
    pub(super) fn choose_by_cursor(&mut self) {
        if let Some(game) = self.by_number().and(self.focused_game()) {
            let typed = game.board.to_string();
            self.entering.by_number = Some(ByNumber { typed, chosen: true });
            self.entering.number_is_outdated = false;
        }
    }

    /// Whether the key was part of a board's number or of its result.
    pub(super) fn by_number_takes(&mut self, key: KeyCode) -> bool {
        let Some(ByNumber { typed, chosen }) = self.by_number() else { return false };
        let (mut typed, chosen) = (typed.clone(), *chosen);
        let mut legend = self.preferences.result_keys.legend();
        let result = match key {
            KeyCode::Char('+') => Some(GameResult::WhiteWins),
            KeyCode::Char('=' | '*') => Some(GameResult::Draw),
            KeyCode::Char('-') => Some(GameResult::BlackWins),
            KeyCode::Char(digit) if chosen => legend.find(|it| it.0 == digit).map(|it| it.1),
            _ => None,
        };
        let (mut next, mut taken) = (Some(ByNumber::default()), true);
        match (key, result) {
            (_, Some(result)) if self.entering.number_is_outdated => self.fail(format!(
                "The round changed while board {typed} was being typed, so {result} was not entered"
            )),
            (_, Some(result)) => match self.numbered_game().map(|game| game.id) {
                Some(game) => self.enter_result(game, result),
                None if typed.is_empty() => self.notice = "First type the board's number.".into(),
                None => {
                    self.fail(format!("There is no board {typed}, so {result} was not entered"))
                }
            },
            (KeyCode::Char(digit @ '0'..='9'), _) if chosen => {
                self.fail(format!("{digit} is no result, so board {typed} was not given one"))
            }
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                typed.extend((typed.len() < LONGEST_NUMBER).then_some(digit));
                next = Some(ByNumber { typed, chosen });
            }
            (KeyCode::Enter | KeyCode::Char(' '), _) => {
                next = Some(ByNumber { chosen: !typed.is_empty(), typed })
            }
            (KeyCode::Backspace, _) => {
                typed.truncate(typed.len().saturating_sub(usize::from(!chosen)));
                next = Some(ByNumber { typed, chosen: false });
            }
            (KeyCode::Esc, _) if !typed.is_empty() => {}
            (KeyCode::Esc, _) if self.remarks.iter().all(|it| it.is_stopped()) => next = None,
            _ => taken = false,
        }
        self.entering.number_is_outdated &= next.as_ref().is_some_and(|it| !it.typed.is_empty());
        self.entering.by_number = next;
        if let Some(game) = self.numbered_game().map(|game| game.id) {
            self.point_at(game);
        }
        taken
    }

    pub(super) fn enter_result_here(&mut self, result: GameResult) {
        let Some(game) = self.focused_game().map(|game| game.id) else { return };
        self.enter_result(game, result);
        if self.overlay.is_none() && self.waiting_since.is_none() {
            self.move_on();
        }
    }

    /// To the game whose result comes next.
    pub(crate) fn move_on(&mut self) {
        match self.screen {
            _ if self.game.is_some() || self.by_number().is_some() => {}
            Screen::Pairings => self.go(Motion::Down),
            // The game is about to sink to the end of the hall, and the cursor is not to go with it.
            Screen::Hall => self.go(Motion::Right),
            _ => {}
        }
    }

    pub(super) fn enter_result(&mut self, id: u32, result: GameResult) {
        let task = match self.is_second_entry() {
            true => Task::SecondEntry { game: id, result },
            false => Task::Result { game: id, result },
        };
        let job = self.job(task);
        let replaces = self.make_way_for(&job);
        if self.is_second_entry() {
            return self.send(job);
        }
        let under_way = self.result_under_way(id).is_some_and(|typed| typed != result);
        if under_way && self.puts_off(Act::ResultOf(id, result)) {
            return;
        }
        let Some(game) = self.records.games.get(id) else { return };
        match self.objection(game, result) {
            None if replaces && result == self.typed_result(game) => {}
            Some(words) => self
                .ask(job, Asking { obstacle: Some(Obstacle::foreseen(words)), interrupts: true }),
            None => self.send(job),
        }
    }

    /// Why the hall would want a reason. It is asked at once, while the scoresheet is in hand.
    fn objection(&self, game: &Game, result: GameResult) -> Option<String> {
        let (white, black) = (self.records.name(game.white), self.records.name(game.black));
        let board = format!("Round {}, board {} ({white} - {black})", game.round, game.board);
        let stands = self.result_under_way(game.id).unwrap_or(game.as_rated().0);
        if stands != GameResult::Unspecified {
            let by = Some(&game.entered_by).filter(|name| !name.is_empty());
            let by = by.map(|name| format!(", entered by {name}")).unwrap_or_default();
            let stands_so = match self.result_under_way(game.id) {
                Some(_) => format!("{board} was sent as {stands} before the hall was lost"),
                None => format!("{board} has {stands}{by}"),
            };
            return match result {
                _ if result == stands => None,
                GameResult::Unspecified => Some(format!("{stands_so}. Clear it?")),
                _ => Some(format!("{stands_so}. Change it to {result}?")),
            };
        }
        self.records.ending_against(game, result).map(|ending| {
            let (due, why, article) = (ending.result(), &ending.reason, &ending.article);
            format!("{board} ended {due} ({why}, Art. {article}). Enter {result} all the same?")
        })
    }
}
