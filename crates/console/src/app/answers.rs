//! What becomes of the hall's answers.

use std::io::ErrorKind;
use std::path::PathBuf;

use flagfall_commands::{Answer, DeskError, Report};
use flagfall_proto::v1::{Game, Receipt};
use tonic::Code;

use super::{App, Asking, Done, Effect, Job, Screen, Task, Unsent};
use crate::overlays::{Overlay, Question, Sequel, Sheet};

/// Something that the arbiter must not miss.
pub(crate) enum Remark {
    /// Something was not done.
    Failure(String),
    /// A result was stopped, and waits for the arbiter to insist or to let it go.
    Stopped(String, Box<Job>),
    /// An earlier console could not send these, and the arbiter has yet to send or drop them.
    LeftOver(String, Vec<Unsent>),
    /// Something was done, and this follows from it.
    Note(String),
}

impl Remark {
    pub(crate) fn text(&self) -> &str {
        let (Self::Failure(text)
        | Self::Stopped(text, _)
        | Self::LeftOver(text, _)
        | Self::Note(text)) = self;
        text
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self, Self::Stopped(..) | Self::LeftOver(..))
    }
}

impl App {
    pub(crate) fn fail(&mut self, cause: String) {
        self.remarks.retain(|remark| remark.text() != cause);
        self.remarks.push(Remark::Failure(cause));
        self.ring();
    }

    pub(crate) fn set_aside(&mut self, cause: String, job: Job) {
        self.remarks.push(Remark::Stopped(cause, Box::new(job)));
        self.ring();
    }

    /// Asks about the first stopped result, or else shows every remark in full.
    pub(super) fn review_remarks(&mut self) {
        let Some(place) = self.remarks.iter().position(Remark::is_stopped) else {
            let texts = self.remarks.drain(..).map(|remark| remark.text().to_owned()).collect();
            return self.open(Sheet::prose("Messages", texts));
        };
        if let Remark::LeftOver(text, changes) = &self.remarks[place] {
            self.open(Question::left_over(text, changes));
        } else if let Remark::Stopped(cause, job) = self.remarks.remove(place) {
            let (cause, job) = match self.with_colours_reversed(&job) {
                Some(reversed) => reversed,
                None if self.is_as_meant(&job) => {
                    (cause, Job { seen: self.records.clone(), ..*job })
                }
                None => return self.fail_as_changed(&job.words()),
            };
            self.ask(job, Asking { cause, needs_reason: true, interrupts: false });
        }
    }

    pub(crate) fn open(&mut self, overlay: impl Into<Overlay>) {
        self.overlay = Some(overlay.into());
    }

    /// Whether a box could open now without taking keys that are meant for something else.
    fn is_free_for(&self, job: &Job) -> bool {
        match &self.overlay {
            None => !job.is_in_passing() || job.task.verb() == "enter",
            Some(overlay) => overlay.is_blank(),
        }
    }

    pub(super) fn finish(&mut self, Done { job, outcome }: Done) {
        self.unanswered.pop_front();
        (self.fetched, self.progress) = (None, None);
        match outcome {
            Ok(Answer::Done(receipt)) => self.take_receipt(&job, receipt),
            Ok(Answer::Report(report)) if self.is_free_for(&job) => self.show_report(job, report),
            Ok(Answer::Report(report)) => {
                self.remarks.extend(report.notes.into_iter().map(Remark::Note))
            }
            Ok(_) => {}
            Err(error) => self.take_failure(job, &error),
        }
        if self.unanswered.is_empty() {
            self.waiting_since = None;
        }
        self.settle();
    }

    fn show_report(&mut self, mut job: Job, report: Report) {
        if let Some(asking) = job.asking.take() {
            return self.open(Question::about(job, asking, report.notes, self.now_ms));
        }
        let sheet = Sheet::of(report, self.theme);
        match job.task.form() {
            Some(form) if form.value("preview") == Some("yes") => {
                self.open(sheet.leading_to(Sequel::Job(Box::new(job.with("preview", "")))))
            }
            Some(form) if form.only_reads() => self.open(sheet.kept_fresh_by(job)),
            _ => {
                self.follow(&job, &[]);
                self.open(sheet);
            }
        }
    }

    pub(super) fn take_failure(&mut self, mut job: Job, error: &DeskError) {
        let (cause, was_asking) = (error.to_string(), job.asking.take());
        let is_conflict = matches!(error, DeskError::Hall(it) if it.code() == Code::Aborted);
        if job.task.can_be_repeated() {
            let is_result = matches!(job.task, Task::Result { .. });
            return match was_asking {
                Some(asking) if self.lost.is_some() => self.set_aside(asking.cause, job),
                _ if is_result && (is_conflict || error.needs_reason()) => {
                    self.set_aside(cause, job)
                }
                _ if !self.is_as_meant(&job) => self.fail_as_changed(&job.words()),
                _ => self.fail(format!("Not entered: {}: {cause}", job.words())),
            };
        }
        let has_field =
            |label: &str| job.task.form().is_some_and(|form| form.value(label).is_some());
        match error {
            _ if !self.is_free_for(&job) => self.fail(cause),
            _ if error.needs_reason() && was_asking.is_none() => {
                self.ask(job, Asking { cause, needs_reason: true, interrupts: false })
            }
            DeskError::File { path, cause }
                if cause.kind() == ErrorKind::AlreadyExists && has_field("replace") =>
            {
                self.open(Question::replace(job.with("replace", "yes"), path))
            }
            _ => {
                if !job.is_in_passing() {
                    self.give_up_waiting();
                }
                self.explain(job, cause);
            }
        }
    }

    fn explain(&mut self, job: Job, cause: String) {
        let is_pairing = ["next", "pair", "forbid", "give-bye"].contains(&job.task.verb());
        if cause.contains('\n') && job.task.verb() == "force" {
            let advice = "That is not enough. Name further pairs under more, two by two.";
            self.fill_in(job, Some(format!("{advice} {cause}")));
        } else if cause.contains('\n') && is_pairing {
            self.show(Screen::Pairings);
            self.open(Sheet::prose("Not paired", vec![cause]).leading_to(Sequel::Force));
        } else if job.task.form().is_some_and(|it| !it.fields.is_empty() && it.verb != "undo") {
            // The form comes back as it was filled in, and now knows of whatever got in its way.
            let job = Job { seen: self.records.clone(), ..job.with("preview", "") };
            self.fill_in(job, Some(cause));
        } else if cause.contains('\n') {
            self.open(Sheet::prose("Not done", vec![cause]));
        } else {
            self.fail(cause);
        }
    }

    /// How many of the boards' proposals became results in that revision.
    fn confirmed_by(&self, job: &Job, revision: u64) -> usize {
        let changed = self.records.games.changed_since(&job.seen.games);
        let finished = changed.filter(|game| game.revision == revision && game.is_finished());
        let proposed = |game: &&Game| {
            let before = job.seen.games.get(game.id);
            before.and_then(|it| job.seen.board_result(it).filter(|_| !it.is_finished()))
                == Some(game.result())
        };
        finished.filter(proposed).count()
    }

    fn take_receipt(&mut self, job: &Job, receipt: Receipt) {
        self.remarks.retain(|it| !matches!(it, Remark::Note(old) if receipt.notes.contains(old)));
        self.remarks.extend(receipt.notes.into_iter().map(Remark::Note));
        self.notice = match self.confirmed_by(job, receipt.revision) {
            count @ 2.. => format!("Confirmed {count} results: {}", receipt.summary),
            _ => receipt.summary,
        };
        if ["print", "save"].contains(&job.task.verb())
            && let Some(path) = self.notice.strip_prefix("Wrote ").map(PathBuf::from)
        {
            if path.extension().is_some_and(|it| it == "html") {
                self.emit(Effect::Open(path.clone()));
            }
            self.written = Some(path);
        }
        self.follow(job, &receipt.created);
        if !receipt.join_code.is_empty() {
            self.open(Sheet::join_code(&self.notice, &receipt.join_code));
        }
    }
}
