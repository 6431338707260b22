//! The demo's captains, who hand in their line-ups once a round is published.

use flagfall_model::{PlayerId, Records, Section, Team};
use flagfall_pairing::teams::TeamSystem;
use flagfall_proto::v1::{LineUp, SetLineUp};

use super::field::{BOARDS, SQUAD};

/// The line-ups that a section waits for. The same seed always gives the same.
pub(super) fn line_ups_due(records: &Records, section: &Section, seed: u64) -> Vec<SetLineUp> {
    let rounds = records.published_rounds(section.id);
    let missing = rounds
        .flat_map(|round| records.line_ups_missing(round).map(move |team| (team, round.number)));
    let line_ups = missing.map(|(team, round)| {
        // A Scheveningen's table says who sits where.
        let players = match section.team_system() {
            Some(TeamSystem::Scheveningen { .. }) => {
                records.default_line_up(team, round).into_iter().map(PlayerId::or_zero).collect()
            }
            _ => with_one_resting(team, round, seed),
        };
        SetLineUp { team: team.id.0, round, line_up: Some(LineUp { players }) }
    });
    line_ups.collect()
}

/// The players take turns to rest, and the others close up.
fn with_one_resting(team: &Team, round: u32, seed: u64) -> Vec<u32> {
    let resting = seed.wrapping_add(u64::from(team.id.0 + 2 * round)) % SQUAD as u64;
    let playing = team.squad.iter().zip(0..).filter(|&(_, place)| place != resting);
    playing.map(|(player, _)| player.0).take(BOARDS).collect()
}
