use flagfall_model::{PlayerId, TeamId};
use flagfall_pairing::Bye;
use flagfall_proto::v1::teams_action::Action;
use insta::assert_snapshot;

use crate::testing::teams::{action, after, entered};
use crate::testing::{app_of, jobs, press, screen};

#[test]
fn teams_stand_by_number_with_their_squads_under_them() {
    let mut records = entered();
    let team = records.teams.get_mut(TeamId(1)).unwrap();
    team.details.captain = "Tempo, Cem".into();
    team.byes.insert(3, Bye::Half);
    records.teams.get_mut(TeamId(2)).unwrap().withdrawn = true;
    records.teams.get_mut(TeamId(7)).unwrap().squad.retain(|&id| id < PlayerId(74));
    assert_snapshot!("squads", screen(&app_of(records.clone()), 80, 24));
    assert_snapshot!("teams_only", screen(&after(records, "↓g"), 80, 24));
}

#[test]
fn a_team_moves_among_the_teams_and_a_player_in_the_squad() {
    let sent =
        |keys| jobs(press(&mut app_of(entered()), keys)).iter().map(action).collect::<Vec<_>>();
    let [Action::NumberTeams(numbered)] = &sent("/3\r<")[..] else { panic!() };
    assert_eq!(numbered.order, [1, 3, 2, 4, 5, 6, 7]);
    let [Action::ChangeTeam(changed)] = &sent("/pawn bo\r>")[..] else { panic!() };
    let squad: Vec<_> =
        changed.squad.iter().flat_map(|it| &it.members).map(|it| it.player).collect();
    assert_eq!((changed.team, squad), (2, vec![21, 23, 22, 24, 25]));
    assert!(sent("<").is_empty() && sent("/pawn eli\r>").is_empty());
}
