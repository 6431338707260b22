//! The Laws of Chess at the desk: a section's settings, calls to a board, and the course of play.

mod calls;
mod play;
pub(super) mod rulings;
pub(super) mod settings;
mod values;

use std::time::Duration;

use clap::{Args, Subcommand};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Game, Incident, LawsAction, Raise, Situation, laws_action};
use flagfall_proto::{Records, Session};

pub(super) use self::values::Player;
use crate::answer::Outcome;
use crate::{Answer, Desk};

const SEARCH_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Calls(calls::Verb),
    #[command(flatten)]
    Play(play::Verb),
    #[command(flatten)]
    Settings(settings::Verb),
}

impl Verb {
    pub(super) fn is_for_the_whole_hall(&self) -> bool {
        matches!(self, Self::Play(play::Verb::PauseHall | play::Verb::ResumeHall))
    }

    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Calls(verb) => verb.run(desk).await,
            Self::Play(verb) => verb.run(desk).await,
            Self::Settings(verb) => verb.run(desk).await,
        }
    }
}

#[derive(Clone, Copy, Args)]
pub(crate) struct At {
    /// The board's number
    board: u32,
    /// The round, if not the latest
    #[arg(long)]
    round: Option<u32>,
}

impl At {
    pub(super) fn game(self, desk: &Desk) -> Outcome<&Game> {
        desk.game(self.round, self.board)
    }
}

pub(super) async fn execute(desk: &Desk, action: laws_action::Action) -> Outcome {
    let mut answer = desk.execute(Action::Laws(LawsAction { action: Some(action) })).await?;
    if let Answer::Done(receipt) = &mut answer
        && desk.shown_in.is_some()
        && desk.records.open_incidents().next().is_some()
        && let Ok(mut watcher) = desk.session.watch().await
    {
        let was_settled = |id| desk.records.incidents.get(id).is_some_and(|it| !it.searching);
        let is_settled =
            |now: &Records| now.open_incidents().all(|it| !it.searching || !was_settled(it.id));
        watcher.advance_until(is_settled, SEARCH_DEADLINE).await;
        receipt
            .notes
            .extend(watcher.records().open_incidents().filter_map(|now| revised(desk, now)));
    }
    Ok(answer)
}

/// Tells a script what an alert proposes, if its own verb has changed that.
fn revised(desk: &Desk, now: &Incident) -> Option<String> {
    let before = desk.records.incidents.get(now.id)?;
    let proposed = now.proposed.as_ref().filter(|_| now.proposed != before.proposed)?;
    desk.note_shown(now);
    Some(format!("Alert {} now proposes: {}", now.id, proposed.sentence))
}

/// Answers with the ruling that a search for a mate leads to, or past the deadline with "undecided".
async fn raise(desk: &Desk, game: u32, situation: Situation) -> Outcome {
    let raise = laws_action::Action::Raise(Raise { game, situation: Some(situation) });
    let mut answer = execute(desk, raise).await?;
    if let Answer::Done(receipt) = &mut answer
        && let Some(&id) = receipt.created.first()
        && let Ok(mut watcher) = desk.session.watch().await
    {
        let is_known =
            |records: &Records| records.incidents.get(id).is_some_and(|it| !it.searching);
        watcher.advance_until(is_known, SEARCH_DEADLINE).await;
        let raised = watcher.records().incidents.get(id);
        raised.filter(|it| it.first_proposed.is_none()).inspect(|it| desk.note_shown(it));
        let sequel = raised.and_then(sequel);
        receipt.summary.extend(sequel.filter(|_| !receipt.summary.contains(" proposes: ")));
    }
    Ok(answer)
}

/// Gives the hall's searches for a mate as long as a verb that raises an alert does.
pub async fn await_searches(session: &Session) {
    if let Ok(mut watcher) = session.watch().await {
        let are_over = |records: &Records| records.open_incidents().all(|it| !it.searching);
        watcher.advance_until(are_over, SEARCH_DEADLINE).await;
    }
}

fn sequel(incident: &Incident) -> Option<String> {
    let (id, rule) = (incident.id, incident.citation());
    match &incident.proposed {
        Some(ruling) => Some(format!(". {rule} proposes: {}", ruling.sentence)),
        None => incident.searching.then(|| {
            format!(
                ". Undecided: the search for a mate goes on, and alert {id} will show its answer"
            )
        }),
    }
}
