//! Entering, confirming and correcting results.

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{EnterResult, Game, GameResult, ResultSet, RoundStage};

use super::{Context, Decision, checks, incidents, rounds};
use crate::Refusal;
use crate::laws::assess::Board;
use crate::state::game_label;

pub(super) fn result_set(game: &Game, result: GameResult) -> Change {
    Change::ResultSet(ResultSet { game: game.id, result: result.into(), unrated: false })
}

pub(super) fn enter(context: &Context, enter: &EnterResult) -> Decision {
    let state = context.state;
    let game = state.game(enter.game)?;
    let result: GameResult = checks::known("a result", enter.result)?;
    let unrated = enter.unrated && result.is_played();
    if (game.result(), game.unrated) == (result, unrated) {
        return Ok(Vec::new());
    }
    let (label, round) = (game_label(state, game), state.round(game.section, game.round)?);
    if !game.entered_by.is_empty() && game.revision > context.command.seen_revision {
        let (other, theirs) = (&game.entered_by, game.result());
        return Err(Refusal::Conflict(format!(
            "{label}: {other} has just entered {theirs}, and you {result}; check the scoresheet"
        )));
    }
    if round.stage() == RoundStage::Closed {
        context.need_chief("change a result in a closed round")?;
    }
    if game.is_finished() {
        context.need_reason(format!("{label} already has the result {}", game.result()))?;
    }
    let proposal =
        state.records.readings.get(game.id).and_then(|reading| reading.proposal.as_ref());
    if let Some(ending) = proposal.filter(|proposal| !proposal.article.is_empty())
        && ![result, ending.result()].contains(&GameResult::Unspecified)
        && ending.result() != result
    {
        let (cause, due) = (&ending.reason, ending.result());
        context.need_reason(format!(
            "{label} ended {due} ({cause}, Art. {}), not {result}",
            ending.article
        ))?;
    }
    if result == GameResult::Draw
        && let Some(bar) = Board::of(state, game.id)?.bar_to_a_draw()
    {
        context.need_reason(bar.trim_end_matches('.'))?;
    }
    let mut changes =
        vec![Change::ResultSet(ResultSet { game: game.id, result: result.into(), unrated })];
    if result != GameResult::Unspecified {
        changes.extend(incidents::settled_by_result(state, game.id).map(incidents::closed));
    } else if round.stage() == RoundStage::Closed {
        changes.push(rounds::stage_set(round, RoundStage::Started));
    }
    Ok(changes)
}

pub(super) fn confirm_clear(context: &Context, section: u32) -> Decision {
    let records = &context.state.records;
    if section != 0 {
        context.state.section(section)?;
    }
    let sections = records.sections.iter().filter(|each| section == 0 || each.id == section);
    let games = sections.flat_map(|section| records.unfinished_games(section.id));
    Ok(games.filter_map(|game| Some(result_set(game, records.clear_proposal(game)?))).collect())
}
