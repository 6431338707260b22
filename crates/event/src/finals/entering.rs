//! Entering in one section the players and teams of another.

use flagfall_model::{Player, PlayerId, Section, Team, TeamId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{HidePlayer, PlayerRecord, broadcast_action};
use flagfall_text::message;

use super::table::Competitor;
use crate::Refusal;
use crate::context::Decision;
use crate::entries::players::{self, Roster};
use crate::entries::{attendance, player_records};
use crate::sections::{changes, start_list};
use crate::state::State;
use crate::teams::{squad_changes, squads};

/// `before` are the changes so far, which are returned with the new ones.
pub(super) fn enter_again(
    state: &State,
    before: Vec<Change>,
    section: &Section,
    all: &[Competitor],
) -> Decision {
    let (so_far, mut changes) = (state.after(&before), before);
    let (mut players, mut team_id) = (Vec::new(), so_far.last_ids.team);
    for &competitor in all {
        match competitor {
            Competitor::Player(player) => players.push(player),
            Competitor::Team(team) => {
                check_team(&so_far, section, team)?;
                let first = so_far.last_ids.player + players.len() as u32 + 1;
                players.extend(team.squad.iter().filter_map(|&id| state.records.players.get(id)));
                let squad =
                    (first..=so_far.last_ids.player + players.len() as u32).map(PlayerId).collect();
                team_id += 1;
                let details = team.details.clone();
                changes.push(squad_changes::described(&Team {
                    details,
                    squad,
                    ..Team::new(TeamId(team_id), section.id)
                }));
            }
        }
    }
    if let Some(settings) = &section.settings.teams {
        let teams = so_far.records.teams.iter().filter(|it| it.section == section.id);
        squads::check_field(section.name(), settings, teams.count() + all.len())?;
    }
    changes.extend(enter_players(&so_far, section, &players)?);
    Ok(start_list::renumber(state, changes, [section.id]))
}

fn check_team(state: &State, section: &Section, team: &Team) -> Result<(), Refusal> {
    let (name, mut entered) =
        (team.name(), state.records.teams.iter().filter(|it| it.section == section.id));
    if team.squad.is_empty() {
        return Err(Refusal::not_now(message!("{name} has no players")));
    }
    if entered.any(|it| it.name().to_lowercase() == name.to_lowercase()) {
        return Err(Refusal::invalid(message!(
            "{} already has a team called {name}",
            section.name()
        )));
    }
    section
        .settings
        .teams
        .as_ref()
        .map_or(Ok(()), |it| squads::check_size(name, it, team.squad.len()))
}

fn enter_players(state: &State, section: &Section, players: &[&Player]) -> Decision {
    let (mut roster, mut changes) = (Roster::of(state, None), Vec::new());
    let checks_in = state.records.uses_check_in(section);
    for (player, id) in players.iter().zip(state.last_ids.player + 1..) {
        let details = roster.admit(section.id, player.details.clone())?;
        changes.push(players::described(PlayerId(id), section.id, &details));
        let (came_from, listed) = (player.id.0, Default::default());
        let record =
            PlayerRecord { came_from, fee: None, paid: 0, listed, ..player.record.clone() };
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

/// Seeds a knockout in the order of `qualifiers`. Who else is in it, such as a champion, keeps the top seeds.
pub(super) fn seeded(
    state: &State,
    changes: &[Change],
    section: &Section,
    qualifiers: &[Competitor],
) -> Option<Change> {
    let state = &state.after(changes);
    let section = state.records.sections.get(section.id).filter(|it| it.traits().eliminates)?;
    let mut players = Competitor::all(state, section);
    players
        .sort_by_cached_key(|player| qualifiers.iter().position(|&it| player.came_from(state, it)));
    let order: Vec<_> = players.iter().map(|it| PlayerId(it.id())).collect();
    (order != section.start_list || !section.start_list_drawn)
        .then(|| changes::numbered(section.id, &order, true))
}
