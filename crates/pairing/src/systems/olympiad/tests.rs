use super::Olympiad;
use crate::Bye;
use crate::Colour::{Black, White};
use crate::teams::pairing::testing::{banning, event, next_round, team, with_colours};
use crate::teams::pairing::{History, SwissSystem};
use crate::teams::{RankKey, TeamSystem, explain, pair, review};

const OLYMPIAD: TeamSystem = TeamSystem::Olympiad(RankKey::Number);

#[test]
fn article_3_2_ranks_by_match_points_and_then_the_key() {
    let cases = [
        (RankKey::Number, [1, 2, 3, 4, 6, 5]),
        (RankKey::GamePoints, [1, 2, 3, 6, 4, 5]),
        (RankKey::SonnebornBerger, [2, 1, 3, 6, 4, 5]),
    ];
    for (key, ranking) in cases {
        let event = event(TeamSystem::Olympiad(key), 6, &["1>>4 2>5 3>6", "1>5 2>3 4?6"]);
        let history = History::before(&event, 3).unwrap();
        assert_eq!(Olympiad::new(&history, key).unwrap().ranking(), ranking.map(team), "{key:?}");
    }
}

#[test]
fn article_4_gives_no_bye_to_a_late_entry() {
    let event = event(OLYMPIAD, 5, &["1>3 4<2"]);
    assert_eq!(pair(&event, 2).unwrap().bye, Some(team(4)));
    let told = explain::team(&event, 2, team(4)).unwrap();
    assert_eq!(told[2], "Team 5 entered after round 1, and so may not take the bye.");
}

#[test]
fn round_one_alternates_colours_among_those_present() {
    let mut event = event(OLYMPIAD, 7, &[]);
    event.teams[1].byes.insert(1, Bye::Zero);
    assert_eq!(next_round(&event), "1-5 6-3 4-7");
}

#[test]
fn article_9_3_orders_the_pairings_of_six_teams() {
    let cases: [(&[[usize; 2]], _); 4] = [
        (&[], "1-4 5-2 3-6"),
        (&[[2, 5]], "1-4 6-2 3-5"),
        (&[[2, 5], [2, 6]], "1-4 3-2 5-6"),
        (&[[1, 4]], "1-5 4-2 3-6"),
    ];
    for (bans, expected) in cases {
        assert_eq!(next_round(&banning(event(OLYMPIAD, 6, &[]), bans)), expected);
    }
}

#[test]
fn article_8_floats_towards_the_median() {
    let event = event(OLYMPIAD, 10, &["1=6 7=2 3>8 9<4 5>10"]);
    assert_eq!(next_round(&event), "4-3 1-5 2-6 8-7 10-9");
    let told = explain::team(&event, 2, team(8)).unwrap().join(" ");
    assert!(told.contains("Team 8 floats up: the floater is the highest-ranked"), "{told}");
    assert!(told.contains("Team 8 meets Team 7: a floater is paired first"), "{told}");
}

#[test]
fn article_8_passes_over_a_floater_that_cannot_meet_the_next_group() {
    let event = event(OLYMPIAD, 8, &["1>6 7<2 3>8 4=5"]);
    assert!(next_round(&event).starts_with("2-1 4-3"), "{}", next_round(&event));
    let event = banning(event, &[[3, 4], [3, 5]]);
    assert!(next_round(&event).starts_with("3-1 2-4"), "{}", next_round(&event));
    let told = explain::team(&event, 2, team(2)).unwrap();
    assert_eq!(told[3], "Team 3 stays: it has met, or may not meet, the whole next group.");
}

#[test]
fn article_8_4_chooses_another_floater_if_the_round_would_be_impossible() {
    let event = banning(event(OLYMPIAD, 6, &["1>4 5<2 3>6"]), &[[4, 6], [5, 6]]);
    assert_eq!(next_round(&event), "3-1 2-6 4-5");
}

#[test]
fn article_7_4_lifts_the_colour_limits_only_to_save_floaters() {
    let event = event(OLYMPIAD, 8, &["1>5 3>7 6<2 8<4", "1>7 3>5 8<2 6<4"]);
    assert_eq!(next_round(&event), "4-1 2-3 5-8 7-6");
    let told = explain::why_not(&event, 3, [team(1), team(3)]).unwrap().concat();
    assert!(told.ends_with("as Team 1 and Team 3 both need Black (7.3)."), "{told}");

    let event = banning(event, &[[1, 4], [1, 2]]);
    assert_eq!(next_round(&event), "3-1 2-4 5-8 7-6");
    let warnings = review(&event, 3, &pair(&event, 3).unwrap());
    assert_eq!(warnings[1], "Team 3 would have White for the third time running.");
}

#[test]
fn article_7_gives_the_colours() {
    let cases = [
        ("the limits come before the difference", ["BWB", "WBWBB"], Black),
        ("White to the lower difference", ["W", "B"], Black),
        ("the latest difference is swapped", ["WBWB", "BWWB"], White),
        ("the higher-ranked team evens out", ["BBW", "BBW"], White),
        ("and alternates only when it is level", ["BW", "BW"], Black),
    ];
    for (why, histories, colour) in cases {
        let event = with_colours(OLYMPIAD, histories);
        let history = History::before(&event, event.rounds.len() + 1).unwrap();
        let given = Olympiad::new(&history, RankKey::Number).unwrap().colours([team(2), team(1)]);
        assert_eq!(given.teams[0] == team(1), colour == White, "{why}");
    }
}
