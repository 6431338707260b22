//! Work for the hall, and what becomes of its answers.

use flagfall_desk::{Answer, DeskError, Form};
use flagfall_proto::v1::Receipt;
use flagfall_proto::v1::command::Action;
use flagfall_proto::{Records, Step};

use super::{App, Effect, Screen};
use crate::overlays::{Overlay, Sheet};

// There is one to a key press, so its size does not matter.
#[allow(clippy::large_enum_variant)]
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Action(Action),
    Form(Form),
    /// Whatever is next when its turn comes, so that the key can be pressed ahead.
    NextStep,
}

/// Jobs are carried out one by one, in the order of the keys.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) task: Task,
    pub(crate) section: u32,
    /// The event as it was on screen.
    pub(crate) seen: Records,
    pub(crate) reason: String,
}

pub(crate) struct Done {
    pub(crate) job: Job,
    pub(crate) outcome: Result<Answer, DeskError>,
}

/// Something that a screen needs beyond the records. The last field changes when the answer would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    Standings { section: u32, round: u32, revision: u64 },
    Moves { game: u32, version: (u32, u32, u64) },
}

impl App {
    pub(super) fn job(&self, task: Task) -> Job {
        let section =
            if matches!(task, Task::NextStep) { self.section } else { self.focus().section };
        Job { task, section, seen: self.records.clone(), reason: String::new() }
    }

    pub(super) fn start(&mut self, task: Task) {
        self.send(self.job(task));
    }

    pub(crate) fn send(&mut self, job: Job) {
        self.effects.push(Effect::Work(Box::new(job)));
    }

    pub(super) fn wanted(&self) -> Option<Query> {
        if let Some(open) = self.game {
            let reading = self.records.readings.get(open.id);
            let (reports, plies) =
                reading.map_or((0, 0), |reading| (reading.reports, reading.plies));
            let last_incident =
                self.records.incidents.iter().rfind(|incident| incident.game == open.id);
            return Some(Query::Moves {
                game: open.id,
                version: (reports, plies, last_incident.map_or(0, |i| i.revision)),
            });
        }
        let section = self.shown_section()?;
        let players = self.records.players_of(section).map(|player| player.revision);
        let revision = players.fold(section.pairing_revision, u64::max);
        let round = match (self.screen, self.shown_round()) {
            (Screen::Standings, _) => self.round.unwrap_or(0),
            // The scores that the round was paired on.
            (Screen::Pairings, Some(round)) if round.number > 1 => round.number - 1,
            _ => return None,
        };
        Some(Query::Standings { section: section.id, round, revision })
    }

    pub(super) fn finish(&mut self, Done { job, outcome }: Done) {
        let free = self.overlay.as_ref().is_none_or(Overlay::is_blank);
        match outcome {
            Ok(Answer::Done(receipt)) => self.take_receipt(&job, receipt),
            Ok(Answer::Report(report)) if free => {
                self.overlay = Some(Overlay::Sheet(Sheet::of(&report)))
            }
            Ok(Answer::Report(report)) => self.notice = report.notes.join(" "),
            Err(error) if free && error.needs_reason() => {
                self.overlay = Some(Overlay::reason(job, error.to_string()))
            }
            // The form comes back as it was filled in, and now knows of whatever got in its way.
            Err(error)
                if free && matches!(&job.task, Task::Form(form) if !form.fields.is_empty()) =>
            {
                self.overlay = Some(Overlay::form(
                    Job { seen: self.records.clone(), ..job },
                    Some(error.to_string()),
                ));
            }
            // Too long for the foot of the screen, like the reasons why a round cannot be paired.
            Err(error) if free && error.to_string().contains('\n') => {
                self.overlay =
                    Some(Overlay::Sheet(Sheet::prose("Not done", vec![error.to_string()])));
            }
            Err(error) => self.failures.push(error.to_string()),
        }
    }

    fn take_receipt(&mut self, job: &Job, receipt: Receipt) {
        if !receipt.join_code.is_empty() {
            let advice = "Note it now: it is not shown again. Use it with --join.";
            let lines =
                [receipt.summary.as_str(), "", &receipt.join_code, "", advice].map(String::from);
            self.overlay = Some(Overlay::Sheet(Sheet::prose("Join code", lines.into())));
        }
        self.notice = receipt.summary;
        let verb = match &job.task {
            Task::Form(form) => form.verb.as_str(),
            Task::NextStep => "next",
            Task::Action(_) => return,
        };
        let is_new_alert = |id| {
            job.seen.incidents.get(id).is_none()
                && self.records.open_incidents().any(|it| it.id == id)
        };
        match (verb, receipt.created.first()) {
            ("add-section", Some(&section)) => {
                self.show_section(section);
                self.show(Screen::Players);
            }
            ("enter", Some(&player)) => {
                self.show(Screen::Players);
                self.point_at(player);
            }
            (_, Some(&alert)) if is_new_alert(alert) => {
                self.show(Screen::Alerts);
                self.point_at(alert);
            }
            ("accept" | "overrule" | "dismiss", _) if self.shows(Screen::Alerts) => {
                let next = self.records.incident_queue().first().map(|alert| alert.id);
                next.into_iter().for_each(|alert| self.point_at(alert));
            }
            ("import", _) => self.show(Screen::Players),
            (
                "next" | "pair" | "force" | "forbid" | "give-bye" | "publish" | "start" | "close",
                _,
            ) => self.follow_the_round(job),
            _ => {}
        }
    }

    /// Shows whatever the step just taken has made worth looking at.
    fn follow_the_round(&mut self, job: &Job) {
        let step = |records: &Records| {
            records.sections.get(job.section).map(|section| records.next_step(section))
        };
        match (step(&job.seen), step(&self.records)) {
            (_, Some(Step::Publish(_) | Step::Start(_))) => self.show(Screen::Pairings),
            (Some(Step::EnterResults(_)), Some(Step::EnterResults(_))) => {}
            (_, Some(Step::EnterResults(_)))
                if self.records.devices.iter().any(|device| device.connected) =>
            {
                self.show(Screen::Hall);
            }
            (_, Some(Step::Pair(_) | Step::Close(_) | Step::Finished)) => {
                self.show(Screen::Standings)
            }
            _ => {}
        }
    }
}
