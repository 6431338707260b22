//! What the commands do.

use flagfall_commands::{FieldName, Focus, Form, Scope, VerbName, words};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    ConfirmResults, Game, GameResult, Incident, Penalty, Ruling, SituationKind,
};
use flagfall_rules::{Order, Sanction};

use super::hall::View;
use super::keymap::{Act, Motion};
use super::work::is_about_the_focus;
use super::{App, Asking, ByNumber, Effect, Job, OpenGame, Remark, Screen, Task};
use crate::overlays::{Finder, FormEditor, Menu, MenuKind, Overlay, Pager, Question};

impl App {
    pub(crate) fn act(&mut self, act: Act) {
        let is_at_once =
            matches!(act, Act::Result(_) | Act::Confirm | Act::Accept | Act::Pause | Act::Run(_));
        if is_at_once && self.has_just_slipped() {
            return self.fail("The list moved as you pressed the key, so nothing was done".into());
        }
        if act.builds_on_the_records() && self.puts_off(act) {
            return;
        }
        match act {
            Act::Show(screen) => self.show(screen),
            Act::ShowSection(section) => self.show_section(section),
            Act::CycleScreens(by) => self.show(cycled(&Screen::ALL, self.screen, by)),
            Act::CycleSections(by) => {
                let sections: Vec<_> = self.records.sections.iter().map(|it| it.id).collect();
                self.show_section(cycled(&sections, self.section, by));
            }
            Act::Move(motion) => self.go(motion),
            Act::OpenGame => {
                self.game = self.focused_game().map(|game| OpenGame { id: game.id, ply: None });
                self.point_at(self.cursor().key);
            }
            Act::Back => self.go_back(),
            Act::Result(result) => self.enter_result_here(result),
            Act::ResultOf(game, result) => self.enter_result(game, result),
            Act::Confirm => {
                self.proposed_result().into_iter().for_each(|it| self.enter_result_here(it))
            }
            Act::ConfirmAll => {
                let action = Action::ConfirmResults(ConfirmResults { section: 0 });
                self.send(self.job(Task::Action(action)));
            }
            Act::ByNumber => {
                let is_on = self.by_number().is_some();
                self.entering.by_number = (!is_on).then(ByNumber::default);
                if !self.shows(Screen::Pairings) {
                    self.show(Screen::Pairings);
                }
            }
            Act::SecondEntry => {
                self.entering.second ^= true;
                self.rest_cursor();
            }
            Act::MissingOnly => self.entering.missing_only ^= true,
            Act::Accept => self.accept(),
            Act::Overrule => self.overrule(),
            Act::Pause => {
                let paused = self.focused_game().is_some_and(|game| self.is_paused(game));
                self.act(Act::Run(if paused { VerbName::Resume } else { VerbName::Pause }));
            }
            Act::PauseHall => {
                let mut open = words::current_games(&self.records);
                open.retain(|game| !game.is_finished());
                let paused = open.iter().filter(|game| self.is_paused(game)).count();
                let most_are_paused = 2 * paused > open.len();
                self.open_form(if most_are_paused {
                    VerbName::ResumeHall
                } else {
                    VerbName::PauseHall
                });
            }
            Act::NextStep => self.next_step(),
            Act::DropNoShows => self.drop_no_shows(),
            Act::AddSection(preset) => self.add_section(preset),
            Act::Force => {
                let form = self.form(VerbName::Force);
                let has_draft = self.shown_draft().is_some();
                self.edit_form(if has_draft { form } else { form.with(FieldName::Player, "") });
            }
            Act::PairLate => self.pair_late(),
            Act::CheckIn => self.switch_check_in(),
            Act::Undo => self.undo(),
            Act::Form(verb) => self.open_form(verb),
            Act::PlayerForm(verb) => {
                self.open_form(verb);
                self.pass_the_player();
            }
            Act::Withdraw => self.withdraw(),
            Act::Print(printout) => self
                .edit_form(self.form(VerbName::Print).with(FieldName::Printout, printout.word())),
            Act::Run(verb) => self.submit(self.verb_job(verb)),
            Act::Filter(filter) => {
                self.floor.switch(filter);
                self.show(Screen::Hall);
                self.rest_cursor();
            }
            Act::NextView => {
                self.floor.view =
                    cycled(&[View::Cards, View::Lines, View::Map], self.floor.view, 1);
                self.cursors[Screen::Hall as usize].key =
                    if self.cursor().placed { self.cursor().key } else { 0 };
            }
            Act::Find if self.shows(Screen::Log) => {
                self.open(Overlay::LogSearch(self.log_search.as_str().into()))
            }
            Act::Find => self.open(Finder::to_go_to()),
            Act::CheckInDesk => self.open(Finder::to_check_in()),
            Act::Menu(kind) => self.open(Menu::new(kind, self)),
            Act::Set(setting) => self.change_preferences(|it| it.switch(setting)),
            Act::OpenFile => self.effects.extend(self.written.clone().map(Effect::Open)),
            Act::Review => self.review_remarks(),
            Act::Help => self.open(Pager::keys(self.preferences.result_keys)),
            Act::Quit => self.leave(),
        }
    }

    fn go_back(&mut self) {
        if !self.remarks.iter().all(Remark::is_stopped) {
            self.remarks.retain(Remark::is_stopped);
        } else if self.game.take().is_none() {
            self.notice.clear();
            self.log_search.clear();
            self.entering.second = false;
        }
    }

    fn leave(&mut self) {
        // With the hall in reach, what is under way is waited for.
        let under_way = if self.lost.is_some() { 0 } else { self.unanswered.len() };
        let unsent = self.unsent().len().saturating_sub(under_way);
        let is_asked =
            matches!(&self.overlay, Some(Overlay::Question(it)) if it.is_about_leaving());
        match Question::leave(self, unsent).filter(|_| !is_asked) {
            Some(question) => self.open(question),
            None => self.emit(Effect::Quit),
        }
    }

    /// A verb on a game, a player or an alert is about what is under the cursor, in whichever
    /// section. Any other is about the section in the title.
    pub(crate) fn form(&self, verb: VerbName) -> Form {
        let form = Form::new(verb, &self.records, self.focus());
        if let Some(device) = self.focused_device().filter(|_| verb.facts.scope == Scope::Device) {
            return form.with(FieldName::Device, &device.name);
        }
        if !is_about_the_focus(verb) {
            let (section, round) = (self.section, self.round.unwrap_or(0));
            return Form::new(verb, &self.records, Focus { section, round, ..Focus::default() });
        }
        match self.focused_game().map(|game| game.leg) {
            Some(leg @ 1..) if form.has(FieldName::Game) => form.with(FieldName::Game, leg),
            _ => form,
        }
    }

    /// The job of `verb`, as the screen fills it in.
    pub(crate) fn verb_job(&self, verb: VerbName) -> Job {
        self.job(Task::Form(self.form(verb)))
    }

    /// Shows a report at once, asks about a change that has no fields, and otherwise opens the form.
    pub(crate) fn open_form(&mut self, verb: VerbName) {
        match self.form(verb) {
            form if form.only_shows() => self.send(self.job(Task::Form(form))),
            form if form.fields.is_empty() => {
                self.ask(self.job(Task::Form(form)), Asking::default())
            }
            form => self.edit_form(form),
        }
    }

    pub(crate) fn edit_form(&mut self, form: Form) {
        self.fill_in(self.job(Task::Form(form)), None);
    }

    pub(crate) fn fill_in(&mut self, job: Job, error: Option<String>) {
        let editor = FormEditor::new(job, error, self);
        self.overlay = Some(Overlay::Form(Box::new(editor)));
    }

    fn pass_the_player(&mut self) {
        if let Some(Overlay::Form(mut editor)) = self.overlay.take() {
            editor.pass(FieldName::Player, self);
            self.overlay = Some(Overlay::Form(editor));
        }
    }

    /// Once a round has begun, only the arbiter knows whether the player's game is being played.
    fn withdraw(&mut self) {
        let Some(player) = self.focused_player() else { return };
        let mut form = self.form(VerbName::Withdraw);
        let records = &self.records;
        let is_in_doubt = |game: &&Game| {
            game.has_player(player.id)
                && !game.postponed
                && records.round(game.section, game.round).is_some_and(|it| records.has_begun(it))
                && records.readings.get(game.id).is_none_or(|reading| reading.plies == 0)
        };
        let Some(game) = records.unfinished_games(player.section).find(is_in_doubt) else {
            return self.submit(self.job(Task::Form(form)));
        };
        let opponent = records.name(if game.white == player.id { game.black } else { game.white });
        form.about = format!(
            "Round {} board {} has no result. Does {opponent} win it by forfeit? If it is being played, Del switches that off.",
            game.round, game.board
        );
        self.edit_form(form.switched(FieldName::Forfeit, true));
        self.pass_the_player();
    }

    fn is_paused(&self, game: &Game) -> bool {
        self.records.readings.get(game.id).is_some_and(|reading| reading.paused)
    }

    /// A ruling cannot be undone, so one that decides its game or reaches beyond it shows its effect first.
    fn accept(&mut self) {
        let Some(alert) = self.focused_alert() else { return };
        let is_grave = is_appeal(alert) || alert.proposed.as_ref().is_some_and(is_grave);
        let job = self.verb_job(VerbName::Accept);
        if is_grave { self.ask(job, Asking::default()) } else { self.send(job) }
    }

    /// The form lists the rulings to choose from, since it covers them on the screen.
    fn overrule(&mut self) {
        let Some(alert) = self.focused_alert() else { return };
        let mut form = self.form(VerbName::Overrule);
        let listed =
            alert.alternatives.iter().zip(1..).map(|(it, n)| format!("\n{n}. {}", it.sentence));
        form.about = self.theme.halves(alert.summary.clone() + &listed.collect::<String>());
        self.edit_form(form);
    }

    fn switch_check_in(&mut self) {
        let Some(player) = self.focused_player() else { return };
        let task = Task::CheckIn { player: player.id, present: !player.checked_in, pay: false };
        self.send(self.job(task));
        self.go(Motion::Down);
    }

    /// In the log, the entry under the cursor. Elsewhere, this console's latest change.
    fn undo(&mut self) {
        let form = self.form(VerbName::Undo);
        match self.focused_entry().map(|entry| entry.revision) {
            Some(revision) => {
                self.submit(self.job(Task::Form(form.with(FieldName::Revision, revision))))
            }
            None if self.undo_kept_back() => {}
            None => self.submit(self.job(Task::Form(form))),
        }
    }
}

impl Act {
    /// Whether it must see the changes that were typed before it.
    fn builds_on_the_records(self) -> bool {
        matches!(
            self,
            Self::NextStep
                | Self::DropNoShows
                | Self::Form(_)
                | Self::PlayerForm(_)
                | Self::Withdraw
                | Self::Run(_)
                | Self::Force
                | Self::PairLate
                | Self::Undo
                | Self::Review
                | Self::SecondEntry
                | Self::Menu(MenuKind::Everything)
        )
    }
}

fn is_appeal(alert: &Incident) -> bool {
    alert.situation.as_ref().is_some_and(|it| it.kind() == SituationKind::Appeal)
}

fn is_grave(ruling: &Ruling) -> bool {
    let is_mild = |it: &Penalty| {
        matches!(
            it.sanction.parse(),
            Ok(Sanction::Warning | Sanction::TimeToOpponent | Sanction::TimeOff)
        )
    };
    ruling.result() != GameResult::Unspecified
        || !ruling.penalties.iter().all(is_mild)
        || ruling.orders.iter().any(|order| matches!(order.parse(), Ok(Order::NewGame)))
}

fn cycled<T: Copy + PartialEq>(all: &[T], now: T, by: isize) -> T {
    let index = all.iter().position(|&each| each == now);
    index.map_or(now, |index| all[(index as isize + by).rem_euclid(all.len() as isize) as usize])
}
