//! A team section's entries: its teams by number, each with its squad under it.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use flagfall_model::{Player, Section, Team};

use crate::app::{App, RowKey};

pub(super) use draw::draw;
pub(crate) use keys::{add_player, shift, withdraw};

/// A line of a team section's entries.
#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// A team, with its pairing number.
    Team(u32, &'a Team),
    /// A player, with their place in the squad, from 1. `None`: they are in no team.
    Player(Option<u32>, &'a Player),
}

impl Row<'_> {
    pub(super) fn key(&self) -> u32 {
        match self {
            Self::Team(_, team) => RowKey::Team(team.id).into(),
            Self::Player(_, player) => player.id.0,
        }
    }
}

/// The players who are in no team come last.
pub(super) fn rows<'a>(app: &'a App, section: &'a Section) -> Vec<Row<'a>> {
    let (records, mut rows, mut in_a_team) = (&app.records, Vec::new(), HashSet::new());
    for (team, number) in records.teams_of(section).zip(1..) {
        rows.push(Row::Team(number, team));
        in_a_team.extend(team.squad.iter().copied());
        if !app.screens.entries.teams_only {
            let squad = team.squad.iter().zip(1..);
            rows.extend(squad.filter_map(|(&id, place)| {
                Some(Row::Player(Some(place), records.players.get(id)?))
            }));
        }
    }
    let spare = records.players_of(section).filter(|player| !in_a_team.contains(&player.id));
    rows.extend(spare.map(|player| Row::Player(None, player)));
    rows
}
