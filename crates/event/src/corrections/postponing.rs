//! Games that are played on another day than their round's.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_model::{Game, GameId, Pairing, convert};
use flagfall_proto::v1::{PlayPostponed, Postpone};
use flagfall_text::message;

use super::changes::moved;
use crate::change::game_label;
use crate::context::{Context, Decision, note};
use crate::state::State;
use crate::{Refusal, checks, limits};

/// The games named, and the other games of their matches that are still to be played.
fn unfinished<'a>(state: &'a State, ids: &[u32]) -> Result<Vec<&'a Game>, Refusal> {
    let mut all = BTreeSet::new();
    for &id in ids {
        let game = state.game(id)?;
        if game.is_finished() {
            return Err(Refusal::not_now(message!("{} has a result", game_label(state, game))));
        }
        all.extend(state.records.legs_with(game).filter(|it| !it.is_finished()).map(|it| it.id));
    }
    all.into_iter().map(|id| state.game(id)).collect()
}

pub(crate) fn postpone(context: &Context, postpone: &Postpone) -> Decision {
    let state = context.state;
    let date = convert::day(&checks::date("the new date", &postpone.date)?);
    let mut changes = Vec::new();
    for game in unfinished(state, &postpone.games)? {
        if state.records.has_moves(game) {
            let label = game_label(state, game);
            return Err(Refusal::not_now(message!("{label} has begun; adjourn it instead")));
        }
        changes
            .extend((!game.is_postponed() || game.date != date).then(|| moved(game, None, date)));
    }
    let section = postpone.games.first().and_then(|&id| state.records.games.get(GameId(id)));
    let section = section.and_then(|game| state.records.sections.get(game.section));
    if !changes.is_empty()
        && section.is_some_and(|it| it.traits().pairs_by_results && !it.traits().eliminates)
    {
        changes.push(note(
            "Until it has a result, a postponed game is paired as a draw (C.04.2, 3.1).",
        ));
    }
    Ok(changes)
}

pub(crate) fn play(context: &Context, play: &PlayPostponed) -> Decision {
    let state = context.state;
    let date = convert::day(&checks::date("the day of play", &play.date)?);
    let date = date.or_else(|| convert::day(&context.prepared.today));
    let games = unfinished(state, &play.games)?;
    let Some(first) = games.first() else { return Ok(Vec::new()) };
    let mut boards = BTreeMap::new();
    for game in &games {
        if !game.is_postponed() || game.section != first.section {
            let (label, section) = (game_label(state, game), state.section(first.section)?);
            return Err(Refusal::not_now(message!(
                "{label} is no postponed game of {}",
                section.name()
            )));
        }
        boards.insert((game.round, game.board), Pairing::unseated(game.players()));
    }
    let section = state.section(first.section)?;
    let mut pairings: Vec<_> = boards.values().copied().collect();
    if play.table == 0 {
        state.seat(section, &mut pairings);
    } else {
        checks::at_most("the table", play.table, limits::TABLES)?;
        let is_free = |table: &u32| state.game_at(*table).is_none_or(Game::is_finished);
        let free = (play.table..).filter(is_free);
        pairings.iter_mut().zip(free).for_each(|(pairing, table)| pairing.table = Some(table));
    }
    let tables: BTreeMap<_, _> = boards.into_keys().zip(pairings).collect();
    let seated =
        |game: &&Game| Some(moved(game, tables.get(&(game.round, game.board))?.table, date));
    Ok(games.iter().filter_map(seated).collect())
}
