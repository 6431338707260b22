//! What the keys do.

use flagfall_desk::Form;
use flagfall_proto::Step;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ConfirmResults, EnterResult, Game, GameResult};

use super::keys::{Act, Motion};
use super::{App, Cursor, OpenGame, Screen, Task};
use crate::overlays::{self, Finder, Menu, Overlay, Question, Sheet};

impl App {
    pub(super) fn act(&mut self, act: Act) {
        match act {
            Act::Show(screen) => self.show(screen),
            Act::CycleScreens(by) => self.show(cycled(&Screen::ALL, self.screen, by)),
            Act::CycleSections(by) => {
                let sections: Vec<_> =
                    self.records.sections.iter().map(|section| section.id).collect();
                self.show_section(cycled(&sections, self.section, by));
            }
            Act::Move(motion) => self.go(motion),
            Act::OpenGame => {
                self.game = self.focused_game().map(|game| OpenGame { id: game.id, ply: None })
            }
            Act::Back if self.game.is_some() && self.failures.is_empty() => self.game = None,
            Act::Back if self.failures.len() > 1 => {
                self.overlay = Some(Overlay::Sheet(Sheet::prose(
                    "Not done",
                    std::mem::take(&mut self.failures),
                )));
            }
            Act::Back => (self.notice, self.failures) = Default::default(),
            Act::Result(result) => self.enter_result(result),
            Act::Confirm => {
                self.proposed_result().into_iter().for_each(|result| self.enter_result(result))
            }
            Act::ConfirmAll => {
                self.start(Task::Action(Action::ConfirmResults(ConfirmResults { section: 0 })))
            }
            Act::Overrule => self.overrule(),
            Act::Pause => {
                let paused = self.focused_game().is_some_and(|game| self.is_paused(game));
                self.act(Act::Run(if paused { "resume" } else { "pause" }));
            }
            Act::PauseHall => {
                let mut open = self.hall_games();
                open.retain(|game| !game.is_finished());
                let paused = open.iter().filter(|game| self.is_paused(game)).count();
                self.open_form(if 2 * paused > open.len() { "resume-hall" } else { "pause-hall" });
            }
            Act::NextStep => self.next_step(),
            Act::Form(verb) => self.open_form(verb),
            Act::Run(verb) => {
                self.form(verb).into_iter().for_each(|form| self.start(Task::Form(form)))
            }
            Act::Find => self.overlay = Some(Overlay::Finder(Finder::default())),
            Act::Menu => self.overlay = Some(Overlay::Menu(Menu::new())),
            Act::Help => self.overlay = Some(overlays::help()),
            Act::Quit
                if self.hosting
                    && !matches!(self.overlay, Some(Overlay::Question(Question::Quit))) =>
            {
                self.overlay = Some(Overlay::Question(Question::Quit));
            }
            Act::Quit => self.quit(),
        }
    }

    pub(crate) fn show(&mut self, screen: Screen) {
        (self.screen, self.game, self.round) = (screen, None, None);
    }

    pub(crate) fn show_section(&mut self, section: u32) {
        if section != self.section {
            (self.section, self.round, self.game) = (section, None, None);
            for screen in [Screen::Pairings, Screen::Standings, Screen::Players] {
                self.cursors[screen as usize] = Cursor::default();
            }
        }
    }

    /// Puts the cursor on the row with this key, if the list has it.
    pub(crate) fn point_at(&mut self, key: u32) {
        self.cursors[self.screen as usize].key = key;
    }

    fn form(&self, verb: &str) -> Option<Form> {
        Form::new(verb, &self.records, self.focus())
    }

    pub(crate) fn open_form(&mut self, verb: &str) {
        match self.form(verb) {
            Some(form) if form.only_shows() => self.start(Task::Form(form)),
            Some(form) => self.overlay = Some(Overlay::form(self.job(Task::Form(form)), None)),
            None => {}
        }
    }

    fn is_paused(&self, game: &Game) -> bool {
        self.records.readings.get(game.id).is_some_and(|reading| reading.paused)
    }

    /// The form lists the rulings to choose from, since it covers them on the screen.
    fn overrule(&mut self) {
        let (Some(mut form), Some(alert)) = (self.form("overrule"), self.focused_alert()) else {
            return;
        };
        let listed =
            alert.alternatives.iter().zip(1..).map(|(it, n)| format!("\n{n}. {}", it.sentence));
        form.about = self.theme.halves(alert.summary.clone() + &listed.collect::<String>());
        self.overlay = Some(Overlay::form(self.job(Task::Form(form)), None));
    }

    pub(super) fn proposed_result(&self) -> Option<GameResult> {
        let game = self.focused_game().filter(|game| !game.is_finished())?;
        let result = self.records.readings.get(game.id)?.proposal.as_ref()?.result();
        (result != GameResult::Unspecified).then_some(result)
    }

    fn enter_result(&mut self, result: GameResult) {
        let Some(game) = self.focused_game() else { return };
        let job = self.job(Task::Action(Action::EnterResult(EnterResult {
            game: game.id,
            result: result.into(),
            unrated: false,
        })));
        if game.is_finished() && game.result() != result {
            // Asked at once, so that keys typed ahead cannot run on past a correction.
            let (white, black) = (self.records.name(game.white), self.records.name(game.black));
            let cause = format!(
                "Board {} ({white} - {black}) has {}. Change it to {result}?",
                game.board,
                game.result()
            );
            self.overlay = Some(Overlay::reason(job, cause));
            return;
        }
        self.send(job);
        if self.shows(Screen::Pairings) {
            self.go(Motion::Down);
        }
    }

    fn next_step(&mut self) {
        let Some(section) = self.shown_section() else { return self.open_form("add-section") };
        let unfinished = || self.records.unfinished_games(section.id);
        match self.records.next_step(section) {
            Step::EnterPlayers => {
                self.show(Screen::Players);
                self.open_form("enter");
            }
            Step::EnterResults(_)
                if unfinished().all(|game| self.records.clear_proposal(game).is_none()) =>
            {
                let Some((round, board)) = unfinished().next().map(|game| (game.round, game.board))
                else {
                    return;
                };
                self.show(Screen::Pairings);
                self.round = Some(round)
                    .filter(|_| self.shown_round().is_some_and(|latest| latest.number != round));
                self.point_at(board);
            }
            Step::Finished => self.show(Screen::Standings),
            _ => self.start(Task::NextStep),
        }
    }

    fn go(&mut self, motion: Motion) {
        if let Some(open) = self.game.filter(|_| !matches!(motion, Motion::Up | Motion::Down)) {
            return self.step_through(open, motion);
        }
        let (across, page) = self.layout.get();
        let (across, index) = (if self.game.is_some() { 1 } else { across }, self.cursor().index);
        let index = match motion {
            Motion::Left | Motion::Right
                if matches!(self.screen, Screen::Pairings | Screen::Standings) =>
            {
                return self.turn_round(matches!(motion, Motion::Right));
            }
            Motion::Left => index.saturating_sub(1),
            Motion::Right => index + 1,
            Motion::Up => index.checked_sub(across).unwrap_or(index),
            Motion::Down => index + across,
            Motion::PageUp => index.saturating_sub(across * page),
            Motion::PageDown => index + across * page,
            Motion::First => 0,
            Motion::Last => usize::MAX,
        };
        let keys = self.list_keys();
        self.cursors[self.screen as usize].move_to(index, &keys);
        if self.game.take().is_some() {
            self.act(Act::OpenGame);
        }
    }

    fn turn_round(&mut self, forward: bool) {
        let latest = match self.screen {
            Screen::Standings => self.records.published_rounds(self.section).count(),
            _ => self.records.rounds_of(self.section).count(),
        } as u32;
        let shown = match self.screen {
            Screen::Standings => {
                self.round.or(self.shown_standings().map(|standings| standings.round))
            }
            _ => self.round,
        };
        let shown = shown.unwrap_or(latest);
        let number = if forward { shown + 1 } else { shown.saturating_sub(1).max(1) };
        self.round = Some(number).filter(|&number| number < latest);
    }

    fn step_through(&mut self, open: OpenGame, motion: Motion) {
        let plies = self.records.readings.get(open.id).map_or(0, |reading| reading.plies as usize);
        let shown = open.ply.unwrap_or(plies);
        let ply = match motion {
            Motion::Left => shown.saturating_sub(1),
            Motion::Right => shown + 1,
            Motion::PageUp => shown.saturating_sub(10),
            Motion::PageDown => shown + 10,
            Motion::First => 0,
            _ => plies,
        };
        self.game = Some(OpenGame { id: open.id, ply: Some(ply).filter(|&ply| ply < plies) });
    }
}

fn cycled<T: Copy + PartialEq>(all: &[T], now: T, by: isize) -> T {
    let index = all.iter().position(|&each| each == now);
    index.map_or(now, |index| all[(index as isize + by).rem_euclid(all.len() as isize) as usize])
}
