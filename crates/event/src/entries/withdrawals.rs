//! Leaving and coming back, and what that does to games that are already published.

use std::collections::BTreeSet;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::ForfeitedByLeaving;
use flagfall_proto::v1::{Game, GameResult, Round, RoundStage, SetWithdrawn, Withdraw};

use super::players;
use crate::context::{Context, Decision, note};
use crate::history::wording::game_label;
use crate::results::entering;
use crate::rounds::stages;
use crate::state::State;

pub fn set_withdrawn(context: &Context, set: &SetWithdrawn) -> Decision {
    change(context, &BTreeSet::from([set.player]), set.withdrawn, false)
}

pub fn withdraw(context: &Context, withdraw: &Withdraw) -> Decision {
    change(context, &withdraw.players.iter().copied().collect(), true, withdraw.forfeit)
}

fn change(context: &Context, ids: &BTreeSet<u32>, withdrawn: bool, forfeit: bool) -> Decision {
    let mut changes = Vec::new();
    for &player in ids {
        changes.extend(players::set_withdrawn(context, &SetWithdrawn { player, withdrawn })?);
    }
    if changes.is_empty() && !forfeit {
        return Ok(changes);
    }
    let state = &context.state.after(&changes);
    let records = &state.records;
    let mut notes = Vec::new();
    for round in records.rounds.iter().filter(|round| round.stage() != RoundStage::Closed) {
        let begun = records.has_begun(round);
        let is_swiss = state.section(round.section)?.is_swiss();
        if withdrawn && is_swiss && ids.contains(&round.bye) {
            let (name, number) = (records.name(round.bye), round.number);
            notes.push(note(format!(
                "{name} keeps the bye of round {number} and its points, unless that round is paired again or takes a latecomer."
            )));
        }
        let theirs = |game: &&Game| ids.contains(&game.white) || ids.contains(&game.black);
        for game in records.games_of(round).filter(theirs) {
            let is_open = match (game.forfeited_by_leaving, withdrawn) {
                (true, true) => !begun,
                (true, false) => can_still_be_played(state, round),
                (false, _) => withdrawn && !game.is_finished(),
            };
            let is_due = !withdrawn || !begun || forfeit || game.postponed;
            if is_open && is_due && !stages::has_moves(state, game) {
                changes.extend(score_leavers(state, game));
            } else if is_open {
                let label = game_label(state, game);
                notes.push(note(format!("{label} still needs its result, played or by forfeit.")));
            }
        }
    }
    if !changes.is_empty() {
        changes.extend(notes);
    }
    Ok(changes)
}

/// In a Swiss, the next round has been paired from the forfeit.
fn can_still_be_played(state: &State, round: &Round) -> bool {
    let section = state.records.sections.get(round.section);
    round.number == state.rounds_published(round.section)
        || section.is_some_and(|section| section.settings().system().is_round_robin())
}

/// Gives a game the result that follows from who of its players has left, or none if nobody has.
pub fn score_leavers(state: &State, game: &Game) -> Vec<Change> {
    let has_left = |id| state.records.players.get(id).is_some_and(|player| player.withdrawn);
    let result = match (has_left(game.white), has_left(game.black)) {
        (false, false) => GameResult::Unspecified,
        (false, true) => GameResult::WhiteWinsByForfeit,
        (true, false) => GameResult::BlackWinsByForfeit,
        (true, true) => GameResult::DoubleForfeit,
    };
    match result {
        _ if result == game.result() => Vec::new(),
        GameResult::Unspecified => vec![entering::result_set(game, result)],
        _ => vec![entering::result_set(game, result), ForfeitedByLeaving(game.id).into()],
    }
}
