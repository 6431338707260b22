use flagfall_proto::v1::{GroupStanding, GroupStandings, Standing, Standings, TeamStanding};
use insta::assert_snapshot;

use crate::app::Message;
use crate::testing::*;

#[test]
fn standings_line_up_their_halves() {
    let mut app = after("s");
    let row = |(player, points): (u32, i32)| Standing {
        rank: player,
        player,
        start_number: player,
        name: NAMES[player as usize - 1].into(),
        points,
        tie_breaks: vec!["4.5".into()],
        ..Default::default()
    };
    let rows = (1..).zip([1000, 950, 50, 0]).map(row).collect();
    let tie_breaks = vec!["BH/C1".into()];
    app.update(Message::Standings(Standings {
        section: 1,
        round: 1,
        games_in_play: 3,
        tie_breaks,
        rows,
        ..Default::default()
    }));
    assert_snapshot!("standings", screen(&app, 80, 16));
}

#[test]
fn a_team_section_has_its_teams_table_and_its_players() {
    let mut app = teams::after(teams::half_played(), "s");
    let team = |team, match_points, game_points| TeamStanding {
        rank: team,
        team,
        number: team,
        name: app.records.team_name(team).into(),
        played: 1,
        won: 2 - team,
        lost: team - 1,
        match_points,
        game_points,
        tie_breaks: vec![(game_points / 100).to_string(), (game_points / 25).to_string()],
        ..Default::default()
    };
    let player = Standing {
        rank: 1,
        player: 24,
        name: "Pawn, Dana".into(),
        points: 100,
        ..Default::default()
    };
    let standings = Standings {
        section: 1,
        round: 1,
        teams: vec![team(1, 200, 250), team(2, 0, 150)],
        team_tie_breaks: vec!["GPTS".into(), "EMGSB/C1".into()],
        rows: vec![player],
        ..Default::default()
    };
    app.update(Message::Standings(standings));
    assert_snapshot!("teams", screen(&app, 80, 16));
    press(&mut app, "g");
    assert_snapshot!("players_of_teams", screen(&app, 80, 16));
    press(&mut app, "/pawn stars\r");
    let job = jobs(press(&mut app, "\r")).remove(0);
    assert_eq!(field(&job, "explain"), "2");
    answer(&mut app, job, done());
    assert_eq!(field(&jobs(press(&mut app, "W"))[0], "by board"), "yes");
}

#[test]
fn an_individual_section_has_its_club_rankings() {
    let mut app = after("s");
    let club =
        GroupStanding { rank: 1, name: "Hill School".into(), points: 750, players: vec![1, 6, 7] };
    let groups = vec![GroupStandings { title: "Clubs, by their best 3".into(), rows: vec![club] }];
    app.update(Message::Standings(Standings {
        section: 1,
        round: 1,
        groups,
        ..Default::default()
    }));
    press(&mut app, "g");
    assert_snapshot!("clubs", screen(&app, 80, 16));
}
