//! Work for the hall.

use flagfall_commands::{Answer, DeskError, Form};
use flagfall_proto::Records;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{CheckIn, EnterResult, GameResult, SecondEntry, day_action};

use super::{App, Effect};

/// These show their effect and wait for a yes, as does every verb that begins with `remove`.
const ASK_FIRST: [&str; 19] = [
    "withdraw",
    "discard",
    "retract",
    "revoke",
    "undo",
    "dismiss",
    "re-pair",
    "pair-late",
    "played",
    "colours-played",
    "adjust-points",
    "postpone",
    "withdraw-penalty",
    "decide",
    "overrule",
    "lichess-reset",
    "continue-from-board",
    "swap-games",
    "release",
];

/// These take in every section.
const WHOLE_EVENT: [&str; 11] = [
    "status",
    "sections",
    "fees",
    "laws",
    "boards",
    "pause-hall",
    "resume-hall",
    "undo",
    "release",
    "site",
    "site-folder",
];

pub(super) fn is_about_the_focus(form: &Form) -> bool {
    ["board", "player", "alert"].into_iter().any(|label| form.value(label).is_some())
}

// There is one to a key press, so its size does not matter.
#[allow(clippy::large_enum_variant)]
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Result { game: u32, result: GameResult },
    SecondEntry { game: u32, result: GameResult },
    CheckIn { player: u32, present: bool, pay: bool },
    Action(Action),
    Form(Form),
}

impl Task {
    /// What to send, or else the verb to run.
    pub(crate) fn action(&self) -> Result<Action, &Form> {
        Ok(match *self {
            Self::Result { game, result } => {
                Action::EnterResult(EnterResult { game, result: result.into(), unrated: false })
            }
            Self::SecondEntry { game, result } => {
                day_action::Action::SecondEntry(SecondEntry { game, result: result.into() }).into()
            }
            Self::CheckIn { player, present, pay } => {
                day_action::Action::CheckIn(CheckIn { players: vec![player], present, pay }).into()
            }
            Self::Action(ref action) => action.clone(),
            Self::Form(ref form) => return Err(form),
        })
    }

    pub(crate) fn form(&self) -> Option<&Form> {
        let Self::Form(form) = self else { return None };
        Some(form)
    }

    pub(crate) fn verb(&self) -> &str {
        self.form().map_or("", |form| &form.verb)
    }

    /// Doing it twice is doing it once, so it can wait for a lost hall and be sent again.
    pub(crate) fn can_be_repeated(&self) -> bool {
        !matches!(self, Self::Action(_) | Self::Form(_))
    }
}

/// Jobs are carried out one by one, in the order of the keys.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) task: Task,
    pub(crate) section: u32,
    /// The event as it was on screen.
    pub(crate) seen: Records,
    pub(crate) reason: String,
    /// Only its effect is wanted, for this question.
    pub(crate) asking: Option<Asking>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Asking {
    /// What stands in the way, if anything does.
    pub(crate) cause: String,
    pub(crate) needs_reason: bool,
    /// It came up while results were being typed, and more of them may be on their way.
    pub(crate) interrupts: bool,
}

pub(crate) struct Done {
    pub(crate) job: Job,
    pub(crate) outcome: Result<Answer, DeskError>,
}

impl Job {
    /// One of many that are typed in a row. The keys after it do not wait for its answer.
    pub(crate) fn is_in_passing(&self) -> bool {
        self.asking.is_none() && (self.task.can_be_repeated() || self.task.verb() == "enter")
    }

    /// The same, with one field of its form filled in.
    pub(crate) fn with(mut self, label: &str, value: &str) -> Self {
        if let Task::Form(form) = self.task {
            self.task = Task::Form(form.with(label, value));
        }
        self
    }
}

impl App {
    pub(crate) fn job(&self, task: Task) -> Job {
        let section = match task.form() {
            Some(form) if WHOLE_EVENT.contains(&form.verb.as_str()) => 0,
            Some(form) if !is_about_the_focus(form) => self.section,
            _ => self.focus().section,
        };
        let seen = self.records.clone();
        Job { task, section, seen, reason: String::new(), asking: None }
    }

    /// Carries out a job, or first shows what it would do.
    pub(crate) fn submit(&mut self, job: Job) {
        let verb = job.task.verb();
        if ASK_FIRST.contains(&verb) || verb.starts_with("remove") {
            self.ask(job, Asking::default());
        } else if job.task.form().is_some_and(|form| form.value("preview").is_some()) {
            self.send(job.with("preview", "yes"));
        } else {
            self.send(job);
        }
    }

    pub(super) fn ask(&mut self, job: Job, asking: Asking) {
        self.send(Job { asking: Some(asking), ..job });
    }

    pub(crate) fn send(&mut self, job: Job) {
        if self.lost.is_some() && (job.asking.is_some() || !job.task.can_be_repeated()) {
            let cause = "the hall is out of reach; try again when it is back";
            return self.take_failure(job, &DeskError::NotNow(cause.into()));
        }
        if !job.is_in_passing() {
            self.waiting_since = Some(self.now_ms);
        }
        self.entering.awaited = 0;
        self.unanswered.push_back(job.clone());
        match self.lost {
            Some(_) => self.kept_back += 1,
            None => self.emit(Effect::Work(Box::new(job))),
        }
    }
}
