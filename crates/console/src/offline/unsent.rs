//! Results and check-ins that the hall does not have. They outlive the console that took them.

use std::collections::HashSet;
use std::fmt;
use std::mem::{Discriminant, discriminant};

use flagfall_model::{Game, GameId, PlayerId, Records, convert};
use flagfall_rules::{Award, Verdict};
use flagfall_text::plural;
use serde::{Deserialize, Serialize};

use crate::app::{App, Job, Obstacle, Remark, Task};
use crate::overlays::Question;
use crate::widgets::team_match;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unsent {
    change: Change,
    /// What it was typed for. A file that 0.1.0 wrote has this only in `words`.
    #[serde(default)]
    meant: Option<Meant>,
    words: String,
    /// The revision that was on screen, by which the hall stops a result that would overwrite one
    /// entered meanwhile.
    seen_revision: u64,
    reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    Result { game: GameId, result: i32 },
    SecondEntry { game: GameId, result: i32 },
    CheckIn { player: PlayerId, present: bool, pay: bool },
}

/// Whom a change is for, as the arbiter knows them. An id may come to stand for somebody else, when
/// a round is paired again or the event is restored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Meant {
    Game { section: String, round: u32, board: u32, white: String, black: String },
    Player { name: String },
}

impl fmt::Display for Meant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game { section, round, board, white, black } => {
                write!(f, "{section} round {round} board {board} ({white} - {black})")
            }
            Self::Player { name } => f.write_str(name),
        }
    }
}

impl Change {
    fn of(task: &Task) -> Option<Self> {
        Some(match *task {
            Task::Result { game, result } => {
                Self::Result { game, result: convert::result(result).into() }
            }
            Task::SecondEntry { game, result } => {
                Self::SecondEntry { game, result: convert::result(result).into() }
            }
            Task::CheckIn { player, present, pay } => Self::CheckIn { player, present, pay },
            Task::ReleaseAndLeave | Task::LineUp(_) | Task::Action(_) | Task::Form(_) => {
                return None;
            }
        })
    }

    fn task(self) -> Option<Task> {
        Some(match self {
            Self::Result { game, result } => {
                Task::Result { game, result: convert::award(result.try_into().ok()?) }
            }
            Self::SecondEntry { game, result } => {
                Task::SecondEntry { game, result: convert::award(result.try_into().ok()?) }
            }
            Self::CheckIn { player, present, pay } => Task::CheckIn { player, present, pay },
        })
    }

    fn subject(self) -> (Discriminant<Self>, u32) {
        let id = match self {
            Self::Result { game, .. } | Self::SecondEntry { game, .. } => game.0,
            Self::CheckIn { player, .. } => player.0,
        };
        (discriminant(&self), id)
    }

    fn meant(self, records: &Records) -> Option<Meant> {
        Some(match self {
            Self::Result { game, .. } | Self::SecondEntry { game, .. } => {
                let game = records.games.get(game)?;
                Meant::Game {
                    section: records.sections.get(game.section)?.name().to_owned(),
                    round: game.round,
                    board: game.board,
                    white: records.name(game.white).to_owned(),
                    black: records.name(game.black).to_owned(),
                }
            }
            Self::CheckIn { player, .. } => {
                Meant::Player { name: records.players.get(player)?.name().to_owned() }
            }
        })
    }

    fn in_words(self, records: &Records) -> Option<String> {
        let game = match self {
            Self::Result { game, .. } | Self::SecondEntry { game, .. } => records.games.get(game),
            Self::CheckIn { .. } => None,
        };
        let score = |result: Option<Award>| {
            game.zip(result)
                .map_or("no result", |(game, it)| team_match::turned(records, game, it).name())
        };
        let what = match self.task()? {
            Task::Result { result, .. } => score(result).to_owned(),
            Task::SecondEntry { result, .. } => format!("second entry {}", score(result)),
            Task::ReleaseAndLeave | Task::LineUp(_) | Task::Action(_) | Task::Form(_) => {
                return None;
            }
            Task::CheckIn { present, pay, .. } => {
                let (not, fee) =
                    (if present { "" } else { "not " }, if pay { ", fee paid" } else { "" });
                format!("{not}here{fee}")
            }
        };
        let subject = match game.filter(|game| records.team_match_of(game).is_some()) {
            Some(game) => format!(
                "{} round {} board {} ({})",
                records.section_name(game.section),
                game.round,
                records.board_name(game),
                team_match::players(records, game)
            ),
            None => self.meant(records)?.to_string(),
        };
        Some(format!("{subject}: {what}"))
    }

    /// Whether the hall already has the change: its answer may have been lost, or another desk may
    /// have entered the same.
    fn is_in(self, records: &Records) -> bool {
        match self {
            Self::Result { game, result } => records
                .games
                .get(game)
                .is_some_and(|it| i32::from(convert::result(it.rated_result())) == result),
            Self::SecondEntry { game, result } => records
                .games
                .get(game)
                .is_some_and(|it| i32::from(convert::result(it.second_result)) == result),
            Self::CheckIn { player, present, pay } => records
                .players
                .get(player)
                .is_some_and(|it| it.checked_in == present && !(pay && records.fee_owed(it) > 0)),
        }
    }
}

impl Unsent {
    fn of(job: &Job) -> Option<Self> {
        let change = Change::of(&job.task).filter(|_| job.asking.is_none())?;
        let (seen_revision, reason) = (job.seen.revision, job.reason.clone());
        let (meant, words) = (change.meant(&job.seen), change.in_words(&job.seen)?);
        Some(Self { change, meant, words, seen_revision, reason })
    }

    /// Whether its id still stands for the game or the player that it was typed for.
    fn still_applies(&self, records: &Records) -> bool {
        match &self.meant {
            Some(meant) => self.change.meant(records).as_ref() == Some(meant),
            None => self.change.in_words(records).as_ref() == Some(&self.words),
        }
    }

    pub(crate) fn words(&self) -> &str {
        &self.words
    }
}

impl Job {
    /// A result or a check-in as it read when it was typed. Any other job has no words.
    pub(crate) fn words(&self) -> String {
        Change::of(&self.task).and_then(|it| it.in_words(&self.seen)).unwrap_or_default()
    }

    pub(crate) fn has_subject_of(&self, other: &Self) -> bool {
        let subject = |job: &Self| Change::of(&job.task).map(Change::subject);
        subject(self).is_some_and(|it| Some(it) == subject(other))
    }
}

fn seats(records: &Records, game: GameId) -> Option<[PlayerId; 2]> {
    records.games.get(game).map(Game::players)
}

/// Whether the job's game still has the players and colours for which the result was typed.
pub(crate) fn is_as_meant(app: &App, job: &Job) -> bool {
    match job.task {
        Task::Result { game, .. } | Task::SecondEntry { game, .. } => {
            seats(&job.seen, game) == seats(&app.records, game)
        }
        _ => true,
    }
}

/// If the players have only changed colours: why that stops the result, and the one that gives
/// each of them the score that was typed.
pub(crate) fn with_colours_reversed(app: &App, job: &Job) -> Option<(Obstacle, Job)> {
    let Task::Result { game, result } = job.task else { return None };
    let [white, black] = seats(&job.seen, game)?;
    if seats(&app.records, game)? != [black, white] {
        return None;
    }
    let win = |player: PlayerId| format!(", a win for {}", app.records.name(player));
    let meant = match result.and_then(Award::verdict) {
        Some(Verdict::Win(side)) => win(side.fold_wb(white, black)),
        _ => String::new(),
    };
    let (typed, result) = (job.words(), result.map(Award::mirrored));
    let cause = format!(
        "You typed {typed}{meant}. The colours have been reversed since, which makes that {}.",
        team_match::shown(&app.records, app.records.games.get(game)?, result)
    );
    let task = Task::Result { game, result };
    Some((Obstacle::foreseen(cause), Job { task, seen: app.records.clone(), ..job.clone() }))
}

pub(crate) fn fail_as_changed(app: &mut App, words: &str) {
    app.fail(format!("Not sent, because its game or player has changed: {words}"));
}

/// What would be lost if the console ended now, oldest first.
pub(crate) fn unsent(app: &App) -> Vec<Unsent> {
    let set_aside = app.remarks.iter().flat_map(|remark| match remark {
        Remark::LeftOver(_, changes) => changes.clone(),
        Remark::Stopped(_, job) => Vec::from_iter(Unsent::of(job)),
        Remark::Failure(_) | Remark::Note(_) => Vec::new(),
    });
    let mut all: Vec<_> = app.unanswered.iter().filter_map(Unsent::of).chain(set_aside).collect();
    all.sort_by_key(|it| it.seen_revision);
    all
}

pub(crate) fn take_left_over(app: &mut App, mut changes: Vec<Unsent>) {
    // A change that reverses an earlier unsent one is needed, although the hall agrees with it.
    let mut touched = HashSet::new();
    changes.retain(|Unsent { change, .. }| {
        let is_needed = !change.is_in(&app.records) || touched.contains(&change.subject());
        touched.extend(is_needed.then(|| change.subject()));
        is_needed
    });
    if changes.is_empty() {
        return;
    }
    let text = plural!(
        changes.len(),
        "The hall does not have 1 change typed here before the console was closed",
        "The hall does not have {} changes typed here before the console was closed",
        changes.len()
    )
    .to_string();
    if app.overlay.is_none() {
        app.open(Question::left_over(&text, &changes));
    }
    app.remarks.push(Remark::LeftOver(text, changes));
}

fn forget_left_over(app: &mut App) -> Vec<Unsent> {
    let place = app.remarks.iter().position(|it| matches!(it, Remark::LeftOver(..)));
    match place.map(|place| app.remarks.remove(place)) {
        Some(Remark::LeftOver(_, changes)) => changes,
        _ => Vec::new(),
    }
}

pub(crate) fn drop_left_over(app: &mut App) {
    let dropped = forget_left_over(app).len();
    app.notice =
        plural!(dropped, "Threw away 1 unsent change.", "Threw away {dropped} unsent changes.")
            .to_string();
}

pub(crate) fn send_left_over(app: &mut App) {
    for unsent in forget_left_over(app) {
        let is_as_meant = unsent.still_applies(&app.records);
        let Unsent { change, words, seen_revision, reason, .. } = unsent;
        let Some(task) = change.task().filter(|_| is_as_meant) else {
            fail_as_changed(app, &words);
            continue;
        };
        let mut job = Job { reason, ..app.job(task) };
        job.seen.revision = seen_revision.min(job.seen.revision);
        app.send(job);
    }
}
