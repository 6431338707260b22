//! The next step, and where each step leads. A new event is walked through in the same way.

use flagfall_commands::{FieldName, Preset, VerbName};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Role, Withdraw, day_action};
use flagfall_proto::{Records, Step};

use super::{App, Asking, Job, Remark, Screen, Task};
use crate::overlays::{Menu, MenuKind, Pager};

impl App {
    /// Opens on the screen where the work is.
    pub(super) fn begin(&mut self) {
        self.settle_section();
        let me = self.records.credentials.get(self.hall.credential);
        match self.shown_section().map(|section| self.records.next_step(section)) {
            None if me.is_some_and(|me| me.role() == Role::Chief) => self.next_step(),
            Some(Step::EnterPlayers | Step::Pair(1)) => self.show(Screen::Entries),
            Some(Step::Finished) => self.show(Screen::Standings),
            Some(_) if self.records.devices.is_empty() => self.show(Screen::Pairings),
            _ => {}
        }
        if !self.options.warnings.is_empty() {
            self.open(Pager::prose("Found at start-up", vec![self.options.warnings.join("\n\n")]));
        }
    }

    pub(super) fn next_step(&mut self) {
        if self.remarks.iter().any(Remark::is_stopped) {
            return self.review_remarks();
        }
        let Some(section) = self.shown_section() else {
            if !self.records.events.is_empty() {
                return self.open(Menu::new(MenuKind::Presets, self));
            }
            let form = self.form(VerbName::Event).with(FieldName::Name, &self.options.event_name);
            return self.edit_form(form);
        };
        let records = &self.records;
        let awaited = || records.unfinished_games(section.id).filter(|it| !records.is_put_off(it));
        match records.next_step(section) {
            Step::EnterPlayers => {
                self.show(Screen::Entries);
                self.open(Menu::new(MenuKind::Entries, self));
            }
            Step::EnterResults(_) if awaited().all(|it| records.clear_proposal(it).is_none()) => {
                let first = awaited().chain(records.unfinished_games(section.id)).next();
                if let Some(game) = first.map(|game| game.id) {
                    self.show_in_pairings(game);
                }
            }
            Step::Finished => self.open(Menu::new(MenuKind::Closing, self)),
            _ => {
                self.remarks.retain(|remark| !matches!(remark, Remark::Note(_)));
                self.send(self.verb_job(VerbName::Next));
            }
        }
    }

    pub(super) fn add_section(&mut self, preset: Preset) {
        let settings = preset.settings();
        let rounds = Some(settings.rounds).filter(|&rounds| rounds != 0);
        let form = self
            .form(VerbName::AddSection)
            .with(FieldName::Name, if self.records.sections.is_empty() { "Open" } else { "" })
            .with(FieldName::Preset, preset.name())
            .with(FieldName::Rounds, rounds.map(|rounds| rounds.to_string()).unwrap_or_default())
            .with(FieldName::TimeControl, &settings.time_control);
        self.edit_form(form);
    }

    /// Those who forfeited the last round, while the next can still be paired without them.
    pub(crate) fn no_shows(&self) -> Vec<u32> {
        let section = self.shown_section().filter(|section| {
            let step = self.records.next_step(section);
            !section.settings().system().is_round_robin()
                && matches!(step, Step::Pair(_) | Step::PairAgain(_) | Step::Publish(_))
        });
        section.iter().flat_map(|it| self.records.no_shows(it)).map(|player| player.id).collect()
    }

    pub(crate) fn awaits_lots(&self) -> bool {
        self.shown_section().is_some_and(|section| {
            section.settings().system().is_round_robin()
                && !section.start_list_drawn
                && self.records.next_step(section) == Step::Pair(1)
        })
    }

    pub(super) fn drop_no_shows(&mut self) {
        let withdraw = Withdraw { players: self.no_shows(), forfeit: false };
        if withdraw.players.is_empty() {
            return self.notice = "Nobody lost the last round by forfeit.".into();
        }
        let action: Action = day_action::Action::Withdraw(withdraw).into();
        self.ask(self.job(Task::Action(action)), Asking::default());
    }

    /// Shows whatever a job has made worth looking at.
    pub(super) fn follow(&mut self, job: &Job, created: &[u32]) {
        let is_new_alert = |id| {
            job.seen.incidents.get(id).is_none()
                && self.records.open_incidents().any(|it| it.id == id)
        };
        let Some(verb) = job.task.verb() else { return };
        match (verb, created.first()) {
            (VerbName::Event, _) if self.records.sections.is_empty() => self.next_step(),
            (VerbName::AddSection | VerbName::NewEvent, _) => {
                self.show_section(self.records.sections.last_id());
                self.next_step();
            }
            (VerbName::Enter | VerbName::EnterListed, Some(&player)) => {
                self.show(Screen::Entries);
                self.point_at(player);
            }
            (VerbName::Import | VerbName::DrawLots, _) => self.show(Screen::Entries),
            (VerbName::ImportTrf, _) => {
                self.show_section(self.records.sections.last_id());
                self.show(Screen::Pairings);
            }
            (VerbName::RePair | VerbName::PairLate | VerbName::Played | VerbName::Retract, _) => {
                self.show(Screen::Pairings)
            }
            (
                VerbName::Next
                | VerbName::Pair
                | VerbName::Force
                | VerbName::Forbid
                | VerbName::GiveBye
                | VerbName::Publish
                | VerbName::Start
                | VerbName::Close,
                _,
            ) => self.follow_the_round(job),
            (_, Some(&alert)) if is_new_alert(alert) => {
                self.show(Screen::Alerts);
                self.point_at(alert);
            }
            (VerbName::Accept | VerbName::Overrule | VerbName::Dismiss, _)
                if !self.shows(Screen::Pairings) =>
            {
                self.rest_cursor()
            }
            (VerbName::Undo, _) if self.shows(Screen::Log) => self.rest_cursor(),
            (VerbName::Undo, _) if self.shows(Screen::Pairings) || self.shows(Screen::Hall) => {
                let was_finished = |id| job.seen.games.get(id).is_some_and(|it| it.is_finished());
                let changed = self.records.games.changed_since(&job.seen.games);
                let cleared = changed.filter(|it| was_finished(it.id) && !it.is_finished());
                if let Some(game) = cleared.map(|game| game.id).min() {
                    self.point_at(game);
                }
            }
            _ => {}
        }
    }

    fn follow_the_round(&mut self, job: &Job) {
        let step = |records: &Records| {
            records.sections.get(job.section).map(|section| records.next_step(section))
        };
        let has_boards = self.records.devices.iter().any(|device| device.connected);
        match (step(&job.seen), step(&self.records)) {
            (Some(Step::EnterResults(_)), Some(Step::EnterResults(_))) => {}
            (_, Some(Step::EnterResults(_))) if has_boards && self.entering.by_number.is_none() => {
                self.show(Screen::Hall);
                self.rest_cursor();
            }
            (_, Some(Step::Publish(_) | Step::Start(_) | Step::EnterResults(_))) => {
                self.entering.second = false;
                self.show(Screen::Pairings);
            }
            (_, Some(Step::Pair(_) | Step::Close(_) | Step::Finished)) => {
                self.show(Screen::Standings)
            }
            _ => {}
        }
    }
}
