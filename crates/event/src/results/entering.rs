//! Entering, confirming and correcting results.

use crate::corrections::changes::moved;
use std::collections::HashSet;

use flagfall_model::{Game, Scored, convert, notation};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::SecondEntered;
use flagfall_proto::v1::{
    EnterResult, EnterResults, Reach, RefusalCode, ResultOfGame, RoundStage, SecondEntry,
};
use flagfall_rules::Award;
use flagfall_text::message;

use super::changes;
use crate::change::game_label;
use crate::context::{Context, Decision, note};
use crate::incidents::assess::Board;
use crate::incidents::reaction;
use crate::rounds::stages;
use crate::state::State;
use crate::{Refusal, checks};

/// Gives a game a rated result, or with `None` clears its result.
pub(crate) fn result_set(game: &Game, result: Option<Award>) -> Change {
    changes::scored(game.id, result.map(|result| Scored::new(result, false)))
}

pub(crate) fn enter(context: &Context, enter: &EnterResult) -> Decision {
    let EnterResult { game, result, unrated } = *enter;
    enter_one(context, ResultOfGame { game, result, unrated }, Reach::Unspecified)
}

pub(crate) fn enter_several(context: &Context, enter: &EnterResults) -> Decision {
    let reach = checks::known("a reach", enter.reach)?;
    let (mut changes, mut named) = (Vec::new(), HashSet::new());
    for &entry in &enter.results {
        if !named.insert(entry.game) {
            let label = game_label(context.state, context.state.game(entry.game)?);
            return Err(Refusal::invalid(message!("{label} is given two results")));
        }
        changes.extend(enter_one(context, entry, reach)?);
    }
    Ok(changes)
}

fn is_paired_by_scores(state: &State, game: &Game) -> Result<bool, Refusal> {
    let traits = state.section(game.section)?.traits();
    Ok(traits.pairs_by_results && !traits.eliminates)
}

/// Whether a correction comes too late for the standings of a Swiss (C.04.2, 4.3).
fn is_too_late(state: &State, game: &Game) -> Result<bool, Refusal> {
    // Keizer scores every round again after each evening.
    if state.section(game.section)?.settings.keizer.is_some() {
        return Ok(false);
    }
    Ok(is_paired_by_scores(state, game)?
        && game.is_finished()
        && state.rounds_published(game.section) >= game.round + 2)
}

fn for_the_report(context: &Context, game: &Game, corrected: Option<Scored>) -> Decision {
    let label = game_label(context.state, game);
    context.need_chief("correct the rating report")?;
    let Some(kept) = game.result() else {
        return Err(Refusal::not_now(message!("{label} has no result to correct")));
    };
    let Some(Scored { result, .. }) = corrected else {
        return Err(Refusal::not_now(message!(
            "{label} keeps {kept} in the standings; give the right result for the rating report, \
             or let the correction reach the standings"
        )));
    };
    context.need_reason(message!(
        "{label} keeps {kept} in the standings, and {result} goes into the rating report only \
         (C.04.2, 4.3)"
    ))?;
    Ok(vec![changes::corrected(game.id, corrected.filter(|_| corrected != game.scored()))])
}

fn enter_one(context: &Context, enter: ResultOfGame, reach: Reach) -> Decision {
    let state = context.state;
    let game = state.game(enter.game)?;
    let scored = convert::scored(checks::known("a result", enter.result)?, enter.unrated);
    let result = scored.map(|it| it.result);
    let report_only = match reach {
        Reach::Unspecified => is_too_late(state, game)?,
        reach => reach == Reach::RatingReport,
    };
    if game.as_rated() == scored && (report_only || game.scored() == scored) {
        return Ok(Vec::new());
    }
    let (label, round) = (game_label(state, game), state.round(game.section, game.round)?);
    if game.revision > context.command.seen_revision {
        if !game.entered_by.is_empty() {
            let (other, own) = (&game.entered_by, notation(result));
            let theirs = notation(game.as_rated().map(|it| it.result));
            return Err(Refusal::conflict(message!(
                "{label}: {other} has just entered {theirs}, and you {own}; check the scoresheet"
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
    if round.is_closed() {
        context.need_chief("change a result in a closed round")?;
    }
    if let Some(old) = game.result() {
        let stands = message!("{label} already has the result {old}");
        context.need_reason_as(RefusalCode::ResultStands, stands)?;
    }
    if let Some(result) = result
        && let Some(ending) = state.records.ending_against(game, result)
    {
        let (cause, due) = (&ending.reason, ending.result());
        context.need_reason(message!(
            "{label} ended {due} ({cause}, Art. {}), not {result}",
            ending.article
        ))?;
    }
    if result == Some(Award::Draw)
        && let Some(bar) = Board::of(state, game.id)?.bar_to_a_draw()
    {
        context.need_reason(bar.trim_end_matches('.').to_owned())?;
    }
    // In a long event the day decides a game's rating period, and the round's is the one day that is wrong.
    let lacks_a_day = game.is_postponed()
        && game.date.is_none()
        && !game.is_finished()
        && result.is_some_and(Award::is_played)
        && state.records.is_long(state.section(game.section)?);
    let dated = lacks_a_day.then(|| moved(game, None, convert::day(&context.prepared.today)));
    let mut changes: Vec<_> = dated.into_iter().chain([changes::scored(game.id, scored)]).collect();
    if result.is_some() {
        changes.extend(reaction::settled_by_result(state, game.id).map(reaction::closed));
    } else if round.is_closed() {
        changes.push(stages::stage_set(round, RoundStage::Started));
    }
    let latest = state.rounds_published(game.section);
    if is_paired_by_scores(state, game)? && game.is_finished() && latest > game.round {
        changes.push(note(message!(
            "The pairing of round {latest} stands; later rounds are paired from this result \
             (C.04.2, 4.3)."
        )));
    }
    Ok(changes)
}

pub(crate) fn enter_again(context: &Context, entry: &SecondEntry) -> Decision {
    let game = context.state.game(entry.game)?;
    let changed = game.second_result != convert::award(checks::known("a result", entry.result)?);
    Ok(changed.then(|| SecondEntered(*entry).into()).into_iter().collect())
}

pub(crate) fn confirm_clear(context: &Context, section: u32) -> Decision {
    let records = &context.state.records;
    let games = context
        .state
        .sections_meant(section)?
        .flat_map(|section| records.unfinished_games(section.id));
    Ok(games
        .filter_map(|game| Some(result_set(game, Some(records.clear_proposal(game)?))))
        .collect())
}
