//! "Can the opponent mate?", answered off the write path. Until then the question is shown as
//! undecided, and no result is proposed.

use std::collections::BTreeSet;
use std::time::Duration;

use flagfall_event::incidents::mate_questions;
use flagfall_event::state::State;
use flagfall_model::GameId;
use flagfall_proto::Table;
use flagfall_proto::v1::{GameResult, Reading};
use flagfall_rules::{CanMate, MateAnswer, MateQuestion};
use tokio::task::JoinSet;

use super::OpenEvent;

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// With two, one search of many seconds does not hold up the ordinary ones.
const SEARCHES_AT_ONCE: usize = 2;

pub(crate) async fn run(event: OpenEvent) {
    event.closing.run_until_cancelled(answer_questions(&event)).await;
}

async fn answer_questions(event: &OpenEvent) -> Option<()> {
    let mut snapshots = event.writer.snapshots();
    let mut looked_at = Table::default();
    let (mut waiting, mut in_hand) = (BTreeSet::new(), BTreeSet::new());
    let mut searches = JoinSet::new();
    loop {
        let state = snapshots.borrow_and_update().clone();
        waiting.extend(games_in_doubt(&state, &looked_at));
        looked_at = state.records.readings.clone();
        while searches.len() < SEARCHES_AT_ONCE
            && let Some(game) = waiting.difference(&in_hand).next().copied()
        {
            waiting.remove(&game);
            if let Some(question) = mate_questions::open(&state, game) {
                in_hand.insert(game);
                searches.spawn(answer(event.clone(), game, question));
            }
        }
        drop(state);
        tokio::select! {
            Some(done) = searches.join_next() => drop(in_hand.remove(&done.ok()??)),
            changed = async { tokio::time::sleep(LOOK_EVERY).await; snapshots.changed().await } => changed.ok()?,
        }
    }
}

fn games_in_doubt<'a>(
    state: &'a State,
    looked_at: &'a Table<Reading, GameId>,
) -> impl Iterator<Item = GameId> {
    let undecided = state.records.readings.changed_since(looked_at).filter(|reading| {
        reading.proposal.as_ref().is_some_and(|it| it.result() == GameResult::Unspecified)
    });
    let incidents = state.searching_incidents().map(|incident| incident.game);
    undecided.map(|reading| reading.id).chain(incidents).map(GameId)
}

/// Returns the game once the answer is journalled.
async fn answer(event: OpenEvent, game: GameId, question: MateQuestion) -> Option<GameId> {
    let (position, side) = (question.position.clone(), question.side);
    let (sender, found) = tokio::sync::oneshot::channel();
    // A thread of its own, which a closing hall need not wait for.
    let thread = std::thread::Builder::new().name("mate search".into());
    thread.spawn(move || sender.send(question.search()).ok()).ok();
    let found = found.await.unwrap_or(MateAnswer { position, side, can_mate: CanMate::Undecided });
    let noted = event.writer.commit(move |core, at_ms| {
        core.record(mate_questions::answered(game, found), at_ms);
        Ok(game)
    });
    noted.await.ok()
}
