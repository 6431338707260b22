//! Keeping a hidden player's surname and FIDE id out of what is public.

use flagfall_event::broadcast::names::short_name;
use flagfall_event::state::State;
use flagfall_model::{PlayerId, SectionId};
use flagfall_proto::v1::{PublicGame, PublicPlayer, Standings};

use crate::views;

pub(super) fn player(state: &State, id: PlayerId) -> Option<PublicPlayer> {
    let player = views::public_player(state, id)?;
    Some(match state.is_hidden(id) {
        true => PublicPlayer { name: short_name(&player.name), fide_id: 0, ..player },
        false => player,
    })
}

pub(super) fn hide_in_game(state: &State, game: &mut PublicGame) {
    for seat in [&mut game.white, &mut game.black] {
        if let Some(id) = seat.as_ref().map(|it| PlayerId(it.id)).filter(|&id| state.is_hidden(id))
        {
            *seat = player(state, id);
        }
    }
}

pub(super) fn hide_in_standings(state: &State, standings: &mut Standings) {
    if !state.has_public_players(SectionId(standings.section)) {
        standings.rows.clear();
        standings.teams.clear();
        standings.ladder.clear();
    }
    // A ranking of clubs may pool a section whose players are not public yet.
    let is_public = |&id: &u32| {
        state
            .records
            .players
            .get(PlayerId(id))
            .is_some_and(|it| state.has_public_players(it.section))
    };
    standings.groups.retain(|group| group.rows.iter().flat_map(|row| &row.players).all(is_public));
    for row in standings.rows.iter_mut().filter(|row| state.is_hidden(PlayerId(row.player))) {
        row.name = short_name(&row.name);
    }
    // A hidden player's club is not public.
    for row in standings.groups.iter_mut().flat_map(|group| &mut group.rows) {
        row.players.retain(|&id| !state.is_hidden(PlayerId(id)));
    }
}
