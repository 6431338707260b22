//! "Can the opponent mate?", asked after a flag fall or a resignation and answered off the write
//! path, one search at a time. Until then the game's proposal has no result.

use flagfall_proto::Table;
use flagfall_proto::v1::{GameResult, MateSearched, Reading};
use flagfall_rules::{CanMate, MateAnswer, MateQuestion};

use crate::service::Shared;
use crate::state::State;
use crate::wire;

const LOOK_EVERY: std::time::Duration = std::time::Duration::from_millis(50);

pub(crate) async fn run(shared: Shared) {
    shared.closing.run_until_cancelled(answer_questions(&shared)).await;
}

async fn answer_questions(shared: &Shared) -> Option<()> {
    let mut snapshots = shared.writer.snapshots();
    let mut looked_at = Table::default();
    loop {
        let state = snapshots.borrow_and_update().clone();
        let questions = open_questions(&state, &looked_at);
        looked_at = state.records.readings.clone();
        drop(state);
        for (game, question) in questions {
            // A thread of its own, which a closing hall need not wait for.
            let (sender, answer) = tokio::sync::oneshot::channel();
            std::thread::Builder::new()
                .name("mate search".into())
                .spawn(move || sender.send(question.search()).ok())
                .ok();
            if let Some(searched) = answer.await.ok().and_then(|answer| searched(game, answer)) {
                let noted = shared.writer.commit(move |core, at_ms| {
                    core.mate_searched(searched, at_ms);
                    Ok(())
                });
                noted.await.ok()?;
            }
        }
        tokio::time::sleep(LOOK_EVERY).await;
        snapshots.changed().await.ok()?;
    }
}

fn open_questions(state: &State, looked_at: &Table<Reading>) -> Vec<(u32, MateQuestion)> {
    let waiting = state.records.readings.changed_since(looked_at).filter(|reading| {
        reading
            .proposal
            .as_ref()
            .is_some_and(|proposal| proposal.result() == GameResult::Unspecified)
    });
    waiting
        .filter_map(|reading| {
            Some((reading.id, state.plays.get(reading.id)?.game()?.mate_question()?))
        })
        .collect()
}

fn searched(game: u32, answer: MateAnswer) -> Option<MateSearched> {
    let (can_mate, line) = match answer.can_mate {
        CanMate::Yes(line) => (true, line.iter().map(ToString::to_string).collect()),
        CanMate::No => (false, Vec::new()),
        _ => return None,
    };
    Some(MateSearched {
        game,
        fen: answer.position.to_string(),
        side: wire::side(answer.side).into(),
        can_mate,
        line,
    })
}
