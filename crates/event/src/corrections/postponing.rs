//! Games that are played on another day than their round's.

use std::collections::{BTreeMap, BTreeSet};

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::day_change::Change::GameMoved as Moved;
use flagfall_proto::v1::{Game, GameMoved, Pairing, PlayPostponed, Postpone};

use crate::context::{Context, Decision, note};
use crate::history::wording::game_label;
use crate::rounds::stages;
use crate::state::State;
use crate::{Refusal, checks, limits};

fn moved(game: &Game, table: u32, date: &str) -> Change {
    Moved(GameMoved { game: game.id, table, date: date.to_owned() }).into()
}

/// The games named, and the other game of a double round if it is still to be played.
fn unfinished<'a>(state: &'a State, ids: &[u32]) -> Result<Vec<&'a Game>, Refusal> {
    let mut all = BTreeSet::new();
    for &id in ids {
        let game = state.game(id)?;
        if game.is_finished() {
            return Err(Refusal::not_now(format!("{} has a result", game_label(state, game))));
        }
        let other = state.records.other_leg(game).filter(|other| !other.is_finished());
        all.extend([id].into_iter().chain(other.map(|other| other.id)));
    }
    all.into_iter().map(|id| state.game(id)).collect()
}

pub fn postpone(context: &Context, postpone: &Postpone) -> Decision {
    let state = context.state;
    let date = checks::date("the new date", &postpone.date)?;
    let mut changes = Vec::new();
    for game in unfinished(state, &postpone.games)? {
        if stages::has_moves(state, game) {
            let label = game_label(state, game);
            return Err(Refusal::not_now(format!("{label} has begun; adjourn it instead")));
        }
        changes.extend((!game.postponed || game.date != date).then(|| moved(game, 0, &date)));
    }
    let section = postpone.games.first().and_then(|&id| state.records.games.get(id));
    let section = section.and_then(|game| state.records.sections.get(game.section));
    if !changes.is_empty() && section.is_some_and(|it| !it.settings().system().is_round_robin()) {
        changes.push(note(
            "Until it has a result, a postponed game is paired as a draw (C.04.2, 3.1).",
        ));
    }
    Ok(changes)
}

pub fn play(context: &Context, play: &PlayPostponed) -> Decision {
    let state = context.state;
    let date = Some(checks::date("the day of play", &play.date)?).filter(|date| !date.is_empty());
    let date = date.unwrap_or_else(|| context.prepared.today.clone());
    let games = unfinished(state, &play.games)?;
    let Some(first) = games.first() else { return Ok(Vec::new()) };
    let mut boards = BTreeMap::new();
    for game in &games {
        if !game.postponed || game.section != first.section {
            let (label, section) = (game_label(state, game), state.section(first.section)?);
            return Err(Refusal::not_now(format!(
                "{label} is no postponed game of {}",
                section.settings().name
            )));
        }
        let pairing = Pairing { white: game.white, black: game.black, table: 0 };
        boards.insert((game.round, game.board), pairing);
    }
    let section = state.section(first.section)?;
    let mut pairings: Vec<_> = boards.values().copied().collect();
    if play.table == 0 {
        state.seat(section, &mut pairings);
    } else {
        checks::at_most("the table", play.table, limits::TABLES)?;
        let is_free = |table: &u32| state.game_at(*table).is_none_or(Game::is_finished);
        let free = (play.table..).filter(is_free);
        pairings.iter_mut().zip(free).for_each(|(pairing, table)| pairing.table = table);
    }
    let tables: BTreeMap<_, _> = boards.into_keys().zip(pairings).collect();
    let seated =
        |game: &&Game| Some(moved(game, tables.get(&(game.round, game.board))?.table, &date));
    Ok(games.iter().filter_map(seated).collect())
}
