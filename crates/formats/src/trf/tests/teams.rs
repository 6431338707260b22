//! Reading team events.

use flagfall_pairing::teams::{
    BoardResult, Measure, Points, Preferences, RankKey, SwissRules, TeamIndex, TeamSystem,
    TeamTournament,
};

use super::*;

/// Five teams on two boards. Round 1 is 1-3 and 4-2, and the first team has a reserve.
pub(super) fn league(extra: &str) -> String {
    let cells = [
        ("1.0", "5 w 1"),
        ("0.5", "6 b ="),
        ("1.0", "7 b 1"),
        ("1.0", "8 w 1"),
        ("0.0", "1 b 0"),
        ("0.5", "2 w ="),
        ("0.0", "3 w 0"),
        ("0.0", "4 b 0"),
        ("0.0", "0000 - Z"),
        ("0.0", "0000 - Z"),
        ("0.0", "0000 - Z"),
    ];
    let players = (1..).zip(cells).map(|(n, (points, cell))| player(n, "Test", points, &[cell]));
    let squads = ["   1    2   11", "   3    4", "   5    6", "   7    8", "   9   10"];
    let teams = (1..)
        .zip(squads)
        .map(|(n, squad)| format!("310 {n:>3} {:65}{squad}\n", format!("Team {n}")));
    let rules = "192 FIDE_TEAM_TYPEA_MP_GP\n352 WB\n142 3\n320  1.0  1.0   5\n".to_owned();
    players.chain(teams).chain([rules, extra.to_owned()]).collect()
}

pub(super) fn teams_of(text: &str) -> TeamTournament {
    parsed(text).teams.unwrap()
}

/// Match points and game points, like `2.0/1.5`.
fn totals(event: &TeamTournament) -> String {
    let each = event.totals(event.rounds.len()).into_iter();
    each.map(|it| format!("{}/{}", it.matches, it.games)).collect::<Vec<_>>().join(" ")
}

fn warnings(text: &str) -> String {
    parsed(text).warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

#[test]
fn matches_come_from_the_games_and_the_colours_say_who_is_named_first() {
    let trf = parsed(&league(""));
    let event = trf.teams.as_ref().unwrap();
    let matches: Vec<_> =
        event.rounds[0].matches.iter().map(|of| of.teams.map(|it| it.0 + 1)).collect();
    assert_eq!((matches, event.rounds[0].bye), (vec![[1, 3], [4, 2]], Some(TeamIndex(4))));
    assert_eq!(totals(event), "2.0/1.5 2.0/2.0 0.0/0.5 0.0/0.0 1.0/1.0");
    assert_eq!((&trf.tournament, trf.next_round(), &trf.warnings[..]), (&event.games, 2, &[][..]));
}

#[test]
fn every_team_code_names_its_system() {
    use {Measure::*, Preferences as P, TeamSystem::*};
    let swiss = |primary, uses_secondary, preferences| {
        Swiss(SwissRules { primary, uses_secondary, preferences })
    };
    let cases = [
        ("FIDE_TEAM", swiss(MatchPoints, true, P::TypeA), false),
        ("FIDE_TEAM_BAKU", swiss(MatchPoints, true, P::TypeA), false),
        ("FIDE_TEAM_MP_GP", swiss(MatchPoints, true, P::None), false),
        ("FIDE_TEAM_TYPEB_GP", swiss(GamePoints, false, P::TypeB), false),
        ("FIDE_TEAM_TYPEA_GP_MP", swiss(GamePoints, true, P::TypeA), false),
        ("CUSTOM_TEAM_SWISS_GP", swiss(GamePoints, true, P::TypeA), true),
        ("CUSTOM_TEAM_SWISS_MP\n092 Team: Olympiad", Olympiad(RankKey::Number), false),
        ("BERGER_TEAM_ROUNDROBIN_G3", RoundRobin { cycles: 3, swaps_last_rounds: false }, false),
        ("FIDE_TEAM_DOUBLEROUNDROBIN", RoundRobin { cycles: 2, swaps_last_rounds: true }, false),
        ("CUSTOM_TEAM_ROUNDROBIN", Fixtures, false),
        ("CUSTOM_TEAM_KNOCKOUT", Fixtures, true),
        ("FIDE_DOUBLESCHEVENINGEN", Scheveningen { cycles: 2 }, false),
    ];
    for (code, system, is_foreign) in cases {
        let trf = parsed(&league(&format!("192 {code}\n")));
        assert_eq!(
            (trf.teams.unwrap().system, trf.foreign_system.is_some()),
            (system, is_foreign),
            "{code}"
        );
    }
}

#[test]
fn clubs_listed_as_teams_leave_an_event_individual() {
    let clubs = format!("013 {:32}   1    3\n", "Riverside");
    assert_eq!(parsed(&event(&format!("092 Individual: Swiss\n{clubs}"))).teams, None);
    assert!(refusal(&event(&clubs)).contains("add the line 092 Individual"));
}

#[test]
fn an_empty_board_keeps_its_place_and_is_no_bye_for_the_winner() {
    let text = league("300   1   3   1 0000    6\n")
        .replace("   5 w 1", "0000 - +")
        .replace("   1 b 0", "0000 - Z");
    let event = teams_of(&text);
    let top = event.rounds[0].matches[0].boards[0];
    assert_eq!(top.players, [Some(PlayerIndex(0)), None]);
    assert_eq!(top.result, Some([BoardResult::ForfeitWin, BoardResult::ForfeitLoss]));
    assert_eq!(event.games.players[0].rounds, [Entry::Bye(Bye::Zero)]);
    assert_eq!(warnings(&text), "");
}

#[test]
fn forfeits_byes_and_penalties_count_for_the_team() {
    let more = "362 TW 3.0   TD 1.0   TL 0.0\n330 -+   2   1   2\n330 --   2   3   4\n240 H   2    5\n\
                299    -1.0  -0.5    2    2\n299 H   0.5\n";
    let event = teams_of(&league(more));
    assert_eq!(totals(&event), "3.0/1.5 5.0/3.5 0.0/0.5 0.0/0.0 1.5/2.0");
    assert!(!event.rounds[1].matches[0].is_played());
}

#[test]
fn virtual_points_in_the_wrong_columns_are_match_points() {
    let text = league("250       2.0   1   2    1    2\n");
    let points = Points { matches: Score::ONE + Score::ONE, games: Score::ZERO };
    assert_eq!(teams_of(&text).acceleration[0].points, points);
    assert!(warnings(&text).contains("taken for match points"));
}

#[test]
fn a_contradiction_names_its_line_round_and_team() {
    let cases = [
        ("240 Z   1    3", "line 21: round 1: team 3 has a bye, but also a match (line 2)"),
        ("240 H   1    5", "round 1: team 5 has two kinds of bye"),
        ("330 +-   1   1   2", "line 21: round 1: team 1 meets team 2, but also team 3 (line 2)"),
        (
            "330 +-   1   1   3",
            "line 21: round 1: teams 1 and 3: the match is forfeited (330), but player 1 played",
        ),
        ("330 +-   2   1   1", "round 2: team 1 is its own opponent"),
        ("330 ++   2   1   2", "none of +-, -+ and --"),
        (
            "300   1   1   3    1    3",
            "line 21: round 1, team 1, board 2: player 3 is not in its squad",
        ),
        ("300   1   1   3    1    1", "board 2: player 1 is already on a higher board"),
        (
            "300   1   1   3    1   11",
            "player 2 has a result, but is not in the line-up (300) of team 1",
        ),
        ("300   1   1   3    2    1\n300   1   3   1    5    6", "do not have both on board 1"),
        ("260   1   2    1    9", "line 21: there is no team 9"),
        ("352 W", "teams 1 and 3: the match takes 2 boards, but the event has 1"),
        ("352 WX", "'X' is no colour"),
        ("310   2 Again", "line 21: team 2 is already on line 13"),
        (&format!("310   6 {:65}   4", "More"), "team 6: player 4 is already in team 2 (line 13)"),
        (&format!("310   6 {:65}  44", "More"), "team 6: there is no player 44"),
    ];
    for (lines, cause) in cases {
        let message = refusal(&league(lines));
        assert!(message.contains(cause), "{lines}: {message}");
    }
}

#[test]
fn a_team_event_past_a_limit_is_refused() {
    let many: String = (6..=257).map(|number| format!("310 {number:>3} More\n")).collect();
    for lines in [
        format!("352 {}", "WB".repeat(101)),
        "192 BERGER_TEAM_ROUNDROBIN_G99".to_owned(),
        format!("192 FIDE_TEAM_ROUNDROBIN\n{many}"),
        format!("352 {}\n{many}", "WB".repeat(20)),
    ] {
        assert!(read(league(&lines).as_bytes()).unwrap_err().is_too_large());
    }
}

#[test]
fn totals_that_disagree_are_a_warning() {
    let text =
        league("").replace(&format!("{:59}", "Team 1"), &format!("{:46}   1.0    1.5", "Team 1"));
    assert!(warnings(&text).contains("line 12: team 1 has 1.0 match points and 1.5 game points"));
}

/// The same event with `013` lines, and nothing else about teams.
fn old(text: &str) -> String {
    let line = |line: &str| match &line[..3] {
        "310" => Some(format!("013 {:32}{}\n", line[8..40].trim(), &line[73..])),
        "001" => Some(format!("{line}\n")),
        _ => None,
    };
    text.lines().filter_map(line).collect::<String>() + "092 Team Swiss\n142 3\n"
}

#[test]
fn an_old_file_gives_the_same_event_and_says_what_was_assumed() {
    let text = old(&league(""));
    assert_eq!(teams_of(&text), teams_of(&league("")));
    for assumed in [
        "numbered in their order",
        "taken for a Swiss",
        "352 WB",
        "team 5 had the pairing-allocated bye in round 1",
    ] {
        assert!(warnings(&text).contains(assumed), "{assumed}");
    }
}

#[test]
fn an_old_file_may_have_a_forfeit_in_the_total_alone() {
    let text = old(&league("")).replace("   8 w 1", "0000 - -").replace("   4 b 0", "0000 - -");
    assert_eq!(totals(&teams_of(&text)), totals(&teams_of(&league(""))));
    assert!(warnings(&text).contains("player 4 has more in the points column"));
}

#[test]
fn a_team_name_may_be_padded_by_letters_or_by_bytes() {
    for text in [league(""), old(&league(""))] {
        for name in ["Τίμ 1 ", "Τί 1"] {
            let event = teams_of(&text.replace("Team 1", name));
            assert_eq!((&*event.teams[0].name, event.teams[0].squad.len()), (name.trim(), 3));
        }
    }
}
