//! Entering, confirming and correcting results.

use std::collections::HashSet;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::{RatingResultSet, SecondEntered};
use flagfall_proto::v1::{
    EnterResult, EnterResults, Game, GameResult, Reach, RefusalCode, ResultOfGame, ResultSet,
    RoundStage, SecondEntry,
};

use crate::context::{Context, Decision, note};
use crate::history::wording::game_label;
use crate::incidents::assess::Board;
use crate::incidents::reaction;
use crate::rounds::stages;
use crate::state::State;
use crate::{Refusal, checks};

pub fn result_set(game: &Game, result: GameResult) -> Change {
    Change::ResultSet(ResultSet { game: game.id, result: result.into(), unrated: false })
}

pub fn enter(context: &Context, enter: &EnterResult) -> Decision {
    let EnterResult { game, result, unrated } = *enter;
    enter_one(context, ResultOfGame { game, result, unrated }, Reach::Unspecified)
}

pub fn enter_several(context: &Context, enter: &EnterResults) -> Decision {
    let reach = checks::known("a reach", enter.reach)?;
    let (mut changes, mut named) = (Vec::new(), HashSet::new());
    for &entry in &enter.results {
        if !named.insert(entry.game) {
            let label = game_label(context.state, context.state.game(entry.game)?);
            return Err(Refusal::invalid(format!("{label} is given two results")));
        }
        changes.extend(enter_one(context, entry, reach)?);
    }
    Ok(changes)
}

/// Whether a correction comes too late for the standings of a Swiss (C.04.2, 4.3).
fn is_too_late(state: &State, game: &Game) -> Result<bool, Refusal> {
    let is_swiss = state.section(game.section)?.is_swiss();
    Ok(is_swiss && game.is_finished() && state.rounds_published(game.section) >= game.round + 2)
}

fn for_the_report(
    context: &Context,
    game: &Game,
    (result, unrated): (GameResult, bool),
) -> Decision {
    let label = game_label(context.state, game);
    context.need_chief("correct the rating report")?;
    if !game.is_finished() {
        return Err(Refusal::not_now(format!("{label} has no result to correct")));
    }
    if result == GameResult::Unspecified {
        return Err(Refusal::not_now(format!(
            "{label} keeps {} in the standings; give the right result for the rating report, \
             or let the correction reach the standings",
            game.result()
        )));
    }
    context.need_reason(format!(
        "{label} keeps {} in the standings, and {result} goes into the rating report only \
         (C.04.2, 4.3)",
        game.result()
    ))?;
    let differs = (result, unrated) != (game.result(), game.unrated);
    let (result, unrated) = if differs { (result.into(), unrated) } else { (0, false) };
    Ok(vec![RatingResultSet(ResultOfGame { game: game.id, result, unrated }).into()])
}

fn enter_one(context: &Context, enter: ResultOfGame, reach: Reach) -> Decision {
    let state = context.state;
    let game = state.game(enter.game)?;
    let result: GameResult = checks::known("a result", enter.result)?;
    let unrated = enter.unrated && result.is_played();
    let report_only = match reach {
        Reach::Unspecified => is_too_late(state, game)?,
        reach => reach == Reach::RatingReport,
    };
    let scored = (result, unrated);
    if game.as_rated() == scored && (report_only || (game.result(), game.unrated) == scored) {
        return Ok(Vec::new());
    }
    let (label, round) = (game_label(state, game), state.round(game.section, game.round)?);
    if game.revision > context.command.seen_revision {
        if !game.entered_by.is_empty() {
            let (other, theirs) = (&game.entered_by, game.as_rated().0);
            return Err(Refusal::conflict(format!(
                "{label}: {other} has just entered {theirs}, and you {result}; check the scoresheet"
            )));
        }
        // Its players or colours have been changed since it came to its table.
        if game.revision > game.seated_revision {
            context.need_seen(game.revision)?;
        }
    }
    if report_only {
        return for_the_report(context, game, scored);
    }
    if round.stage() == RoundStage::Closed {
        context.need_chief("change a result in a closed round")?;
    }
    if game.is_finished() {
        let stands = format!("{label} already has the result {}", game.result());
        context.need_reason_as(RefusalCode::ResultStands, stands)?;
    }
    if let Some(ending) = state.records.ending_against(game, result) {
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
        changes.extend(reaction::settled_by_result(state, game.id).map(reaction::closed));
    } else if round.stage() == RoundStage::Closed {
        changes.push(stages::stage_set(round, RoundStage::Started));
    }
    let is_swiss = state.section(game.section)?.is_swiss();
    let latest = state.rounds_published(game.section);
    if is_swiss && game.is_finished() && latest > game.round {
        changes.push(note(format!(
            "The pairing of round {latest} stands; later rounds are paired from this result \
             (C.04.2, 4.3)."
        )));
    }
    Ok(changes)
}

pub fn enter_again(context: &Context, entry: &SecondEntry) -> Decision {
    let game = context.state.game(entry.game)?;
    checks::known::<GameResult>("a result", entry.result)?;
    let changed = game.second_result != entry.result;
    Ok(changed.then(|| SecondEntered(*entry).into()).into_iter().collect())
}

pub fn confirm_clear(context: &Context, section: u32) -> Decision {
    let records = &context.state.records;
    if section != 0 {
        context.state.section(section)?;
    }
    let sections = records.sections.iter().filter(|each| section == 0 || each.id == section);
    let games = sections.flat_map(|section| records.unfinished_games(section.id));
    Ok(games.filter_map(|game| Some(result_set(game, records.clear_proposal(game)?))).collect())
}
