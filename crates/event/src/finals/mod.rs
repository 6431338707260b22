//! Sections whose players come from other sections' standings: finals, and play-offs for a tied place.
//!
//! Such a player is entered again, under a new id, so that each section has its own games and report.

pub(crate) mod filling;
pub(crate) mod play_offs;
#[cfg(test)]
mod tests;

use flagfall_model::{Player, PlayerId, Section, Step};
use flagfall_pairing::standings::Standings;
use flagfall_proto::v1::{HidePlayer, PlayerRecord, broadcast_action};

use crate::context::Decision;
use crate::crosstable::{Crosstable, ranking};
use crate::entries::players::{self, Roster};
use crate::entries::{attendance, player_records};
use crate::state::State;

/// Whether every round of a section has been played.
fn is_over(state: &State, section: &Section) -> bool {
    matches!(state.records.next_step(section), Step::Close(_) | Step::Finished)
}

/// A section's players in the order of its standings, each with their rank.
fn ranked<'a>(state: &'a State, section: &Section) -> Vec<(usize, &'a Player)> {
    let rounds = state.rounds_published(section.id);
    let crosstable = Crosstable::new(state, section, rounds);
    with_players(state, &crosstable, &ranking::rank(state, &crosstable, rounds))
}

fn with_players<'a>(
    state: &'a State,
    crosstable: &Crosstable,
    standings: &Standings,
) -> Vec<(usize, &'a Player)> {
    let absent = state.records.never_came(crosstable.section);
    let standings = standings.only(|player| !absent.contains(&crosstable.id(player)));
    let rows = standings.rows().iter();
    rows.filter_map(|row| Some((row.rank, state.records.players.get(crosstable.id(row.player))?)))
        .collect()
}

/// Enters these players of other sections in `section` too, under the ids that follow the last.
fn enter_again(state: &State, section: &Section, players: &[&Player]) -> Decision {
    let (mut roster, mut changes) = (Roster::of(state, None), Vec::new());
    let checks_in = state.records.uses_check_in(section);
    for (player, id) in players.iter().zip(state.last_ids.player + 1..) {
        let details = roster.admit(section.id, player.details.clone())?;
        changes.push(players::described(PlayerId(id), section.id, &details));
        let record = PlayerRecord {
            came_from: player.id.0,
            fee: None,
            paid: 0,
            listed: Default::default(),
            ..player.record.clone()
        };
        changes.push(player_records::record_set(PlayerId(id), record));
        changes.extend(checks_in.then(|| attendance::checked_in(PlayerId(id), true)));
        if state.is_hidden(player.id) && !section.settings.hide_names {
            changes.push(
                broadcast_action::Action::HidePlayer(HidePlayer { player: id, hidden: true })
                    .into(),
            );
        }
    }
    roster.check_size(section.id)?;
    Ok(changes)
}
