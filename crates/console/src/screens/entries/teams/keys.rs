//! What the entries' keys do to teams and squads.

use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{PlayerId, TeamId};
use flagfall_proto::v1::{
    ChangeTeam, NumberTeams, SetTeamWithdrawn, Squad, SquadMember, teams_action,
};

use crate::app::{App, Task};

/// Moves the team under the cursor among the teams, or the player in the squad, by one place.
pub(crate) fn shift(app: &mut App, by: isize) {
    let Some((section, team)) = app.shown_section().zip(app.focused_team()) else { return };
    let action = match app.focused_player() {
        Some(player) => shifted(&team.squad, player.id, by).map(|squad| {
            let member = |id: PlayerId| SquadMember { player: id.0, ..Default::default() };
            let squad = Some(Squad { members: squad.into_iter().map(member).collect() });
            teams_action::Action::ChangeTeam(ChangeTeam { team: team.id.0, details: None, squad })
        }),
        None => shifted(&section.team_list.teams, team.id, by).map(|order| {
            let order = TeamId::numbers(&order);
            teams_action::Action::NumberTeams(NumberTeams {
                section: section.id.0,
                order,
                seed: None,
            })
        }),
    };
    app.point_at(app.cursor().key);
    match action {
        Some(action) => app.send(app.job(Task::Action(action.into()))),
        None => {
            app.notice = format!("That is already the {}.", if by < 0 { "first" } else { "last" })
        }
    }
}

fn shifted<T: Copy + PartialEq>(order: &[T], moved: T, by: isize) -> Option<Vec<T>> {
    let from = order.iter().position(|&each| each == moved)?;
    let to = from.checked_add_signed(by).filter(|&to| to < order.len())?;
    let mut order = order.to_vec();
    order.swap(from, to);
    Some(order)
}

/// Withdraws the team, or brings it back.
pub(crate) fn withdraw(app: &mut App) {
    let Some(team) = app.focused_team() else { return };
    if !team.withdrawn {
        return app.submit(app.verb_job(VerbName::WithdrawTeam));
    }
    let set = SetTeamWithdrawn { team: team.id.0, withdrawn: false };
    app.send(app.job(Task::Action(teams_action::Action::SetWithdrawn(set).into())));
}

/// Opens the form of `squad` on the field for a new player.
pub(crate) fn add_player(app: &mut App) {
    let mut form = app.form(VerbName::Squad);
    form.fields.iter_mut().filter(|it| it.is(FieldName::Add)).for_each(|it| it.optional = false);
    app.edit_form(form);
}
