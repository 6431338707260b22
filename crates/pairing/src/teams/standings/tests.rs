use super::*;
use crate::Score;
use crate::standings::Edition;
use crate::teams::{TeamAdjustment, TeamSystem};
use crate::working::fixtures::{LEAGUE, team_event};

fn rules(list: &str) -> TeamRules {
    TeamRules::new(TeamTieBreak::parse_list(list).unwrap())
}

/// `team:rank`, in the order of the table.
fn order(event: &TeamTournament, rules: &TeamRules) -> String {
    let standings = TeamStandings::current(event, rules);
    let rows = standings.rows().iter().map(|row| format!("{}:{}", row.team.0 + 1, row.rank));
    rows.collect::<Vec<_>>().join(" ")
}

/// The last column, in team order.
fn column(event: &TeamTournament, rules: &TeamRules) -> String {
    let mut rows = TeamStandings::current(event, rules).rows().to_vec();
    rows.sort_by_key(|row| row.team);
    rows.iter().map(|row| row.values.last().unwrap().to_string()).collect::<Vec<_>>().join(" ")
}

/// Match points 5, 1, 3, 1, 4 and game points 7.5, 5, 6, 2.5, 7. Team 4 leaves after a forfeit.
fn swiss() -> TeamTournament {
    let rounds = ["1-3:11=0 4-2:==== 5:U", "2-1:0=01 5-4:++++ 3:U", "1-5:==10 3-2:1=10"];
    let mut event = team_event(TeamSystem::default(), 5, 4, &rounds);
    let points = Points { matches: Score::ZERO, games: Score::HALF };
    event.adjustments.push(TeamAdjustment { team: TeamIndex(0), round: 1, points });
    event.adjustments.push(TeamAdjustment { team: TeamIndex(3), round: 1, points });
    let points = Points { matches: Score::ZERO, games: Score::ZERO - Score::ONE };
    event.adjustments.push(TeamAdjustment { team: TeamIndex(4), round: 3, points });
    event
}

#[test]
fn a_row_has_both_scores_and_the_record_of_matches() {
    let standings = TeamStandings::current(&swiss(), &rules(""));
    let line = |row: &TeamRow| {
        let TeamRow { team, points, played, won, drawn, lost, .. } = row;
        format!(
            "{} {} {} {played} +{won} ={drawn} -{lost}",
            team.0 + 1,
            points.matches,
            points.games
        )
    };
    let expected = [
        "1 5.0 7.5 3 +2 =1 -0",
        "5 4.0 7.0 2 +1 =1 -0",
        "3 3.0 6.0 2 +1 =0 -1",
        "2 1.0 5.0 3 +0 =1 -2",
        "4 1.0 2.5 2 +0 =1 -1",
    ];
    assert_eq!(standings.rows().iter().map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn articles_13_and_16_on_a_swiss_with_byes_and_a_forfeit() {
    // Opponents see team 4 with 2 match points and 4.5 game points: its last round counts as a draw.
    let cases = [
        ("MPVGP", "7.5 5.0 6.0 2.5 7.0"),
        ("BH", "8.0 10.0 9.0 3.0 10.0"),
        ("BH:GP/C1", "13.0 13.5 13.5 7.5 13.5"),
        ("BH/P", "8.0 10.0 9.0 6.0 10.0"),
        ("EMMSB", "12.00 2.00 5.00 1.00 12.00"),
        ("EMGSB", "18.00 16.00 16.00 2.00 24.00"),
        ("EMGSB/C1", "15.50 12.00 13.50 2.00 16.00"),
        ("ESB", "18.00 16.00 16.00 2.00 24.00"),
        ("EGMSB", "29.00 4.50 16.00 5.00 22.50"),
        ("SSSC", "15.50 15.00 15.00 5.50 17.00"),
        ("SSSC/K3", "10.17 8.33 9.00 3.50 10.33"),
        ("WIN", "2 0 1 0 1"),
        ("WON:GP", "5 2 3 0 1"),
        ("REP:GP", "12 12 12 4 12"),
        ("ARO", "2142 2208 2325 2275 2375"),
    ];
    for (tie_break, values) in cases {
        assert_eq!(column(&swiss(), &rules(tie_break)), values, "{tie_break}");
    }
    let uncapped = TeamRules { edition: Edition::August2024, ..rules("BH") };
    assert_eq!(column(&swiss(), &uncapped), "8.0 10.0 9.0 3.0 13.0");
}

#[test]
fn the_olympiad_drops_a_bye_and_credits_unpaired_rounds() {
    // Team 5 drops its bye. Team 4 never played after its default, so that win counts 4 × (1 + 1).
    assert_eq!(column(&swiss(), &rules("OSB")), "15.5 12.0 10.0 2.0 18.0");
    assert_eq!(column(&swiss(), &rules("OBH")), "7.0 8.0 6.0 5.0 7.0");
}

#[test]
fn a_list_that_begins_with_a_score_makes_it_the_primary_one() {
    let event = team_event(LEAGUE, 3, 4, &["1-2:1===", "3-1:0===", "2-3:1111"]);
    assert_eq!(order(&event, &rules("EDE,GPTS")), "1:1 2:2 3:3");
    assert_eq!(order(&event, &rules("GPTS,EDE")), "2:1 1:2 3:3");
    assert_eq!(column(&event, &rules("GPTS,MPVGP")), "4.0 2.0 0.0");
    assert_eq!(rules("EDE").ranking_order(), ["PTS", "EDE"]);
}

#[test]
fn article_13_3_tries_game_points_and_starts_again_with_match_points() {
    // Each beats one other. Game points put 3 last and leave 1 and 2 level, and 2 won their match.
    let event = team_event(LEAGUE, 3, 6, &["2-1:11====", "1-3:111===", "3-2:1====="]);
    assert_eq!(order(&event, &rules("DE")), "1:1 2:1 3:1");
    assert_eq!(order(&event, &rules("EDE")), "2:1 1:2 3:3");
    assert_eq!(column(&event, &rules("EDE")), "2 1 3");
}

#[test]
fn article_12_and_the_berlin_count_weigh_the_boards() {
    let event = team_event(LEAGUE, 2, 6, &["1-2:100110"]);
    assert_eq!(column(&event, &rules("GPTS,BC")), "10.0 11.0");
    assert_eq!(column(&event, &rules("BERLIN")), "11.0 10.0");
    for list in ["BC", "BERLIN", "TBR", "BBE", "EDEBT", "EDEBB", "EDET", "EDEB"] {
        assert_eq!(order(&event, &rules(list)), "1:1 2:2", "{list}");
    }
    assert_eq!(order(&event, &rules("EDE")), "1:1 2:1");

    let event = team_event(LEAGUE, 2, 4, &["1-2:1001"]);
    let cases = [("BC", "1:1 2:1"), ("EDEBT", "1:1 2:2"), ("EDEBB", "2:1 1:2")];
    for (list, expected) in cases {
        assert_eq!(order(&event, &rules(list)), expected, "{list}");
    }
}

#[test]
fn board_count_parts_only_teams_level_on_game_points() {
    assert!(order(&swiss(), &rules("BC")).ends_with("2:4 4:4"));
    assert!(rules("BC").warnings(&swiss())[0].contains("put GPTS before it"));
    assert_eq!(rules("MPVGP,BC").warnings(&swiss()), [""; 0]);
}

#[test]
fn a_play_off_and_lots_count_without_being_listed() {
    let event = team_event(LEAGUE, 4, 2, &["1-2:== 3-4:=="]);
    let (play_off, lots) = (vec![TeamIndex(2)], vec![TeamIndex(3), TeamIndex(0)]);
    let rules = TeamRules { play_off, lots, ..rules("GPTS") };
    assert_eq!(order(&event, &rules), "3:1 4:2 1:3 2:4");
    assert_eq!(rules.ranking_order(), ["GPTS", "OTHER_PLAYOFF", "OTHER_LOTS"]);
}

#[test]
fn a_team_that_leaves_a_league_forfeits_the_rest_or_is_struck_out() {
    let event = team_event(LEAGUE, 4, 2, &["1-4:00 2-3:1=", "4-3:?? 1-2:1="]);
    let mut rules = TeamRules { withdrawn: vec![TeamIndex(3)], ..rules("MPTS,GPTS") };
    assert_eq!(column(&event, &rules), "1.5 2.0 2.5 2.0");
    rules.annuls_early_leavers = true;
    assert_eq!(column(&event, &rules), "1.5 2.0 0.5 ");
    let standings = TeamStandings::current(&event, &rules);
    assert!(standings.rows()[3].annulled && standings.rows()[3].team == TeamIndex(3));
}

#[test]
fn a_match_under_way_has_game_points_and_no_match_points() {
    let event = team_event(LEAGUE, 2, 4, &["1-2:111?", "2-1:????"]);
    let standings = TeamStandings::current(&event, &rules(""));
    let row = &standings.rows()[0];
    assert_eq!((standings.rounds(), row.played), (1, 0));
    assert_eq!((row.points.matches, row.points.games), (Score::ZERO, Score::from_hundredths(300)));
}

#[test]
fn the_working_shows_each_term_and_the_one_dropped() {
    let event = swiss();
    let standings = TeamStandings::current(&event, &rules("EMGSB/C1"));
    let working = standings.explain(&event, TeamIndex(0)).to_string();
    let working = working.split_whitespace().collect::<Vec<_>>().join(" ");
    let terms = "1 Team 3 (3) win, 2.5-1.5 3.0 7.50 2 Team 2 (2) win, 2.5-1.5 1.0 2.50 left out 3";
    assert!(working.contains(terms) && working.ends_with("The total is 15.50."), "{working}");
}

#[test]
fn every_tie_break_is_explained_for_every_team_at_every_stage() {
    let (event, rules) = (swiss(), TeamRules::new(TeamTieBreak::all().skip(8).collect()));
    for rounds in 0..=4 {
        let standings = TeamStandings::after(&event, rounds, &rules);
        for team in event.indices() {
            let working = standings.explain(&event, team).to_string();
            assert!(standings.columns().iter().all(|it| working.contains(&format!("\n{it}: "))));
        }
    }
    assert_eq!(TeamStandings::current(&TeamTournament::default(), &rules).rows(), []);
}
