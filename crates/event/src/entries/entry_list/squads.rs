//! The teams of a list, once their players are entered.

use flagfall_model::{PlayerId, Team, convert};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    ChangeTeam, Command, ListedSquad, Squad, SquadMember, TeamDetails, TeamEntrant,
};

use crate::Refusal;
use crate::context::{Context, Decision};
use crate::state::State;
use crate::teams::squads;

/// `ids` has the player of each line. Who is no longer listed stays at the end of their squad.
pub(super) fn take(
    context: &Context,
    earlier: &[Change],
    teams: &[ListedSquad],
    ids: &[PlayerId],
) -> Decision {
    if teams.is_empty() {
        return Ok(Vec::new());
    }
    // What this command has changed itself is no news to its sender.
    let command = Command {
        seen_revision: u64::MAX,
        reason: context.command.reason.clone(),
        ..Default::default()
    };
    let (mut state, mut changes) = (context.state.after(earlier), Vec::new());
    let mut step = |decide: &dyn Fn(&Context) -> Decision| -> Result<(), Refusal> {
        let decided = decide(&Context { state: &state, command: &command, ..*context })?;
        state = state.after(&decided);
        changes.extend(decided);
        Ok(())
    };
    let listed = |team: &ListedSquad| -> Result<Vec<PlayerId>, Refusal> {
        let id = |&place: &u32| {
            ids.get(place as usize)
                .copied()
                .ok_or_else(|| Refusal::invalid("a squad names a line that the list lacks"))
        };
        team.entrants.iter().map(id).collect()
    };
    // Those who change teams leave first, since nobody may be in two.
    for team in teams {
        let own = listed(team)?;
        step(&|context| match entered(context.state, team) {
            Some(old) => set(
                context,
                old,
                None,
                old.squad.iter().copied().filter(|id| own.contains(id) || !ids.contains(id)),
            ),
            None => Ok(Vec::new()),
        })?;
    }
    for team in teams {
        let own = listed(team)?;
        step(&|context| match entered(context.state, team) {
            Some(old) => {
                let unlisted = old.squad.iter().filter(|id| !own.contains(id));
                set(context, old, team.details.clone(), own.iter().chain(unlisted).copied())
            }
            None => {
                let entrant = TeamEntrant {
                    section: team.section,
                    details: team.details.clone(),
                    squad: members(own.iter().copied()),
                };
                squads::enter(context, &[entrant])
            }
        })?;
    }
    Ok(changes)
}

fn entered<'a>(state: &'a State, team: &ListedSquad) -> Option<&'a Team> {
    let name = team.details.as_ref()?.name.to_lowercase();
    state
        .records
        .teams
        .iter()
        .find(|it| it.section.0 == team.section && it.name().to_lowercase() == name)
}

fn members(players: impl Iterator<Item = PlayerId>) -> Vec<SquadMember> {
    players.map(|id| SquadMember { player: id.0, ..Default::default() }).collect()
}

fn set(
    context: &Context,
    old: &Team,
    listed: Option<TeamDetails>,
    squad: impl Iterator<Item = PlayerId>,
) -> Decision {
    let captain = listed
        .and_then(|it| convert::unless_zero(it.captain))
        .unwrap_or(old.details.captain.clone());
    let details = Some(TeamDetails { captain, ..old.details.clone() });
    squads::change(
        context,
        &ChangeTeam { team: old.id.0, details, squad: Some(Squad { members: members(squad) }) },
    )
}
