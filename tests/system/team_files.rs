//! The commands that read a team event's TRF, or a squad list.

use crate::pairing::{directory_with, run_in, text_of, trf};
use crate::support::{Run, flagfall_with_input};

const ROUND_ONE: [&str; 10] = [
    "1.0|5 w 1",
    "0.5|6 b =",
    "1.0|7 b 1",
    "1.0|8 w 1",
    "0.0|1 b 0",
    "0.5|2 w =",
    "0.0|3 w 0",
    "0.0|4 b 0",
    "0.0",
    "0.0",
];

/// Teams of two players each.
fn teams(heading: &str, players: &[&str]) -> String {
    let names =
        ["Rooks", "Pawns", "Kings", "Queens", "Knights"].into_iter().take(players.len() / 2);
    let line = |(number, name)| {
        format!("310 {number:>3} {name:65}{:>4} {:>4}\n", 2 * number - 1, 2 * number)
    };
    trf(&format!("352 WB\n{heading}"), players) + &(1..).zip(names).map(line).collect::<String>()
}

/// Five teams after 1-3, 4-2 and a bye for 5.
fn swiss(more: &str) -> String {
    teams(&format!("142 4\n192 FIDE_TEAM\n212 MPTS,GPTS\n320  1.0  1.0   5\n{more}"), &ROUND_ONE)
}

fn run(words: &str, input: &str) -> Run {
    flagfall_with_input(words.split(' '), input.as_bytes())
}

#[test]
fn pair_prints_matches_in_team_numbers() {
    let start = teams("142 4\n152 W\n192 FIDE_TEAM", &["0.0"; 10]);
    assert_eq!(run("pair -", &start).success(), "3\n1 3\n4 2\n5 0\n");
    assert_eq!(
        run("pair -", &(start.clone() + "### Teams withdrawn: 1")).success(),
        "2\n4 2\n3 5\n"
    );
    let rows = run("pair - --format csv", &start).success();
    assert!(rows.ends_with("1,2,4,Queens,2,Pawns\n1,,5,Knights,,bye\n"), "{rows}");
    assert_eq!(
        run("pair - --system team-round-robin --schedule", &start).success().lines().count(),
        1 + 5 * 3
    );
    run("pair - --schedule", &start).fails(3, "no fixed schedule");
}

#[test]
fn a_team_file_is_never_paired_as_individuals() {
    let folder = directory_with(&[("teams.trf", &swiss(""))]);
    for command in [
        "pair @/teams.trf --system dutch",
        "check @/teams.trf --system rr",
        "--dutch @/teams.trf -p",
    ] {
        run_in(&folder, command).fails(3, "not paired as individuals");
    }
    run_in(&folder, "@/teams.trf -g -o @/random.trf").fails(3, "no team events");
    run("pair -", &trf("142 3\n192 FIDE_TEAM", &["0.0"; 4])).fails(3, "no team lines");
    run("pair - --system olympiad", &trf("142 3", &["0.0"; 4])).fails(3, "no team event");
}

#[test]
fn a_custom_swiss_is_paired_only_by_rules_that_are_asked_for() {
    let custom = swiss("192 CUSTOM_TEAM_SWISS_MP");
    run("pair -", &custom).fails(3, "--system team-swiss");
    assert_eq!(
        run("pair - --system team-swiss", &custom).success(),
        run("pair -", &swiss("")).success()
    );
}

#[test]
fn an_unfinished_board_stops_a_team_swiss_unless_it_is_to_count_as_a_draw() {
    let open = swiss("").replace("6 b =", "6 b  ").replace("2 w =", "2 w  ").replace("0.5", "0.0");
    run("pair -", &open).fails(3, "no result for board 2 of teams 1-3 in round 1");
    assert_eq!(
        run("pair - --unfinished-as-draws", &open).success(),
        run("pair -", &swiss("")).success()
    );
}

#[test]
fn check_and_the_engine_show_the_matches_that_differ() {
    assert_eq!(run("check -", &swiss("152 W")).success(), "1 rounds checked, 0 differ\n");
    let other_lot = run("check -", &swiss("152 B"));
    assert!(
        other_lot.stdout.contains("in the file:  1-3 4-2\n  by the rules: 3-1 2-4"),
        "{}",
        other_lot.stdout
    );
    let folder = directory_with(&[("teams.trf", &swiss("152 B"))]);
    assert!(
        run_in(&folder, "--team @/teams.trf -c")
            .success()
            .contains("  3 -   1                  1 -   3")
    );
    run_in(&folder, "@/teams.trf -p @/next.txt").success();
    assert_eq!(text_of(&folder, "next.txt"), run_in(&folder, "pair @/teams.trf").success());
}

#[test]
fn typed_fixtures_are_the_pairing_of_a_league() {
    let league = teams("192 CUSTOM_TEAM_ROUNDROBIN", &ROUND_ONE);
    run("pair -", &league).fails(3, "### Fixtures");
    let typed = league + "### Fixtures: round 1 1-3 2-4\n### Fixtures: round 2 5-1 3-2 bye 4\n";
    assert_eq!(run("pair -", &typed).success(), "3\n5 1\n3 2\n4 0\n");
    assert!(run("check -", &typed).stdout.contains("in the file:  4-2\n  by the rules: 2-4"));
}

#[test]
fn a_scheveningen_is_shown_by_its_boards_and_checked_for_who_meets_twice() {
    let twice = ["2.0|3 w 1|3 b 1", "1.0|4 b =|4 w =", "0.0|1 b 0|1 w 0", "1.0|2 w =|2 b ="];
    let text = teams("192 FIDE_SCHEVENINGEN", &twice);
    assert_eq!(run("pair - --schedule --format csv", &text).success().lines().count(), 1 + 4);
    assert!(
        run("check -", &text)
            .stdout
            .contains("round 2 differs\n  these players meet once too often")
    );
}

#[test]
fn explain_speaks_of_teams() {
    let text = swiss("");
    assert!(run("explain - --team 2", &text).success().contains("Pawns"));
    assert!(run("explain - --why-not 1 3", &text).success().contains("already met in round 1"));
    assert!(
        run("explain - --match 1 --format csv", &text)
            .success()
            .starts_with("round,kind,sentence\n2,match,")
    );
    run("explain - --player 2", &text).fails(3, "--team or --match");
}

#[test]
fn standings_rank_teams_with_the_options_that_players_have() {
    let text = swiss("");
    let csv = |options: &str| run(&format!("standings - --format csv{options}"), &text).success();
    assert_eq!(
        csv(""),
        "start,rank,MPTS,GPTS\n1,2,2.0,1.5\n2,1,2.0,2.0\n3,4,0.0,0.5\n4,5,0.0,0.0\n5,3,1.0,1.0\n"
    );
    assert!(csv(" --tiebreaks MPTS").starts_with("start,rank,MPTS\n1,1,2.0\n2,1,2.0\n"));
    assert!(csv(" --tiebreaks MPTS --play-off 1,2").contains("\n2,2,2.0,"));
    assert!(csv(" --round 0").contains("\n2,1,0.0,0.0\n"));
    assert!(run("standings - --format json", &text).success().contains("\"Pawns\""));
    assert!(run("standings - --explain pawns", &text).success().contains("GPTS"));
    run("standings - --lots 1,9", &text).fails(3, "no team \"9\"");
    run("standings -", &trf("192 FIDE_TEAM", &["0.0"; 4])).fails(3, "no team lines");
}

#[test]
fn a_team_that_left_a_league_early_stands_last_unless_the_file_keeps_it() {
    let league = teams("192 BERGER_TEAM_ROUNDROBIN\n212 MPTS,GPTS", &ROUND_ONE);
    let ranks = |text: &str| run("standings - --withdrawn 2 --format csv", text).success();
    assert!(ranks(&league).contains("\n2,5,"));
    assert!(
        ranks(&(league + "### Teams that left early stay in the ranks: yes")).contains("\n2,1,")
    );
}

#[test]
fn games_are_rated_as_played_however_their_boards_are_scored() {
    let text = swiss("")
        .replace(&format!("{:34}    ", "Test 1"), &format!("{:34}2000", "Test 1"))
        .replace(&format!("{:34}    ", "Test 5"), &format!("{:34}2000", "Test 5"));
    let overturned = text.clone()
        + "### Board as scored: round 1 team 1 board 1 players 1 5 colour w results - +";
    let [rated, ranked] = ["rate - --k 20 --format csv", "standings - --format csv"]
        .map(|it| [&text, &overturned].map(|text| run(it, text).success()));
    assert!(rated[0] == rated[1] && rated[0].contains("-10"), "{}", rated[1]);
    assert!(ranked[1].contains("\n3,2,2.0,1.5\n"), "{}", ranked[1]);
}

#[test]
fn a_league_reports_each_game_in_the_month_that_it_was_played() {
    let dates =
        "042 2027/03/01\n132 27/03/28\n### On a day of its own: round 1 players 1 5 day 2027/04/02";
    let folder = directory_with(&[("league.trf", &swiss(dates))]);
    for (part, games) in [("--month 2027-03", 3), ("--month 2027-04", 1), ("--rounds 1-2", 4)] {
        run_in(&folder, &format!("rating-report @/league.trf {part} -o @/part.trf --replace"));
        let report = flagfall_formats::trf::read(text_of(&folder, "part.trf").as_bytes()).unwrap();
        let players = report.teams.unwrap().games.players;
        assert_eq!(
            players.iter().filter(|it| it.entry(1).opponent().is_some()).count(),
            2 * games,
            "{part}"
        );
    }
    run("rating-report - --month 2027-03", &swiss("")).fails(3, "round 1 has no date");
}

#[test]
fn entries_shows_squads_in_board_order() {
    let list = "Team,Board,Name,Captain\nRooks,R,Bo Sample,\nRooks,1,Ada Example,x\n";
    let shown = run("entries - --teams --format csv", list);
    assert!(
        shown.stderr.contains("1 team, 2 players\nread: team from \"Team\""),
        "{}",
        shown.stderr
    );
    assert!(shown.success().ends_with(
        "Rooks,1,Ada Example,,,,,,,,,Ada Example\nRooks,2,Bo Sample,,,,,,,,,Ada Example\n"
    ));
    run("entries - --teams", &list.replace(",R,", ",1,"))
        .fails(3, "line 3: team \"Rooks\", board 1");
}
