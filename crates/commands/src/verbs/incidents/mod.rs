//! Incidents under the Laws of Chess: alerts, calls to a board, rulings and the course of play.

pub(crate) mod alerts;
pub(crate) mod arbiter_calls;
mod last_shown;
pub(crate) mod play;
mod rulings;
mod values;

use std::time::Duration;

use clap::Args;
use flagfall_model::{Game, GameId, Records};
use flagfall_proto::Session;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Incident, LawsAction, Raise, Situation, laws_action};

use crate::answer::Outcome;
use crate::{Answer, BoardNumber, Desk};

pub(crate) use self::values::{Colour, time};

const SEARCH_DEADLINE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Args)]
pub(crate) struct BoardRef {
    /// The board's number, or in a team section like 3.2
    board: BoardNumber,
    /// The round, if not the latest
    #[arg(long)]
    round: Option<u32>,
    /// In a match or a double round, which game, if not the one being played
    #[arg(long, value_name = "N")]
    game: Option<u32>,
}

impl BoardRef {
    pub(crate) fn game(self, desk: &Desk) -> Outcome<&Game> {
        desk.leg(self.round, self.board, self.game)
    }
}

pub(crate) async fn execute(desk: &Desk, action: laws_action::Action) -> Outcome {
    let mut answer = desk.execute(Action::Laws(LawsAction { action: Some(action) })).await?;
    if let Answer::Done(receipt) = &mut answer
        && desk.shown_in.is_some()
        && desk.records.open_incidents().next().is_some()
        && let Ok(mut watcher) = desk.session.watch_into::<Records>().await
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
async fn raise(desk: &Desk, game: GameId, situation: Situation) -> Outcome {
    let raise = laws_action::Action::Raise(Raise { game: game.0, situation: Some(situation) });
    let mut answer = execute(desk, raise).await?;
    if let Answer::Done(receipt) = &mut answer
        && let Some(&id) = receipt.created.first()
        && let Ok(mut watcher) = desk.session.watch_into::<Records>().await
    {
        let is_known =
            |records: &Records| records.incidents.get(id).is_some_and(|it| !it.searching);
        watcher.advance_until(is_known, SEARCH_DEADLINE).await;
        // A proposal that has been replaced since is not the one that this answer shows.
        let raised = watcher.records().incidents.get(id).filter(|it| it.first_proposed.is_none());
        if let Some(raised) = raised {
            desk.note_shown(raised);
            receipt.summary.extend(sequel(raised, receipt.revision));
        }
    }
    Ok(answer)
}

/// Gives the hall's searches for a mate as long as a verb that raises an alert does.
pub async fn await_searches(session: &Session) {
    if let Ok(mut watcher) = session.watch_into::<Records>().await {
        let are_over = |records: &Records| records.open_incidents().all(|it| !it.searching);
        watcher.advance_until(are_over, SEARCH_DEADLINE).await;
    }
}

/// What has come of an alert's search for a mate. The receipt of the revision that raised the alert
/// already has any ruling that needed no search.
fn sequel(incident: &Incident, raised_in: u64) -> Option<String> {
    let (id, rule) = (incident.id, incident.citation());
    if incident.searching {
        return Some(format!(
            ". Undecided: the search for a mate goes on, and alert {id} will show its answer"
        ));
    }
    let is_news = incident.revision > raised_in && incident.is_open();
    let ruling = incident.proposed.as_ref().filter(|_| is_news)?;
    Some(format!(". {rule} proposes: {}", ruling.sentence))
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::Ruling;

    use super::*;

    #[test]
    fn a_proposal_is_added_only_if_the_receipt_was_too_early_for_it() {
        let proposed = Some(Ruling { sentence: "Draw.".into(), ..Default::default() });
        let raised = Incident { revision: 7, proposed, ..Default::default() };
        assert_eq!(sequel(&raised, 7), None);
        assert!(
            sequel(&Incident { revision: 8, ..raised }, 7).unwrap().ends_with("proposes: Draw.")
        );
        let searching = Incident { revision: 7, searching: true, ..Default::default() };
        assert!(sequel(&searching, 7).unwrap().starts_with(". Undecided"));
    }
}
