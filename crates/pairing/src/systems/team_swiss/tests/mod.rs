mod literal;

use super::TeamSwiss;
use crate::Colour::{self, Black, White};
use crate::teams::Preferences::{self, TypeA, TypeB};
use crate::teams::pairing::testing::{
    banning, event, next_round, play_at_random, team, with_colours,
};
use crate::teams::pairing::{Field, History, SwissSystem};
use crate::teams::{Measure, SwissRules, TeamSystem, TeamTournament, baku_points, explain};
use crate::{Bye, Score};

fn swiss(preferences: Preferences) -> TeamSystem {
    TeamSystem::Swiss(SwissRules { preferences, ..SwissRules::default() })
}

fn why_not(event: &TeamTournament, teams: [usize; 2]) -> String {
    explain::why_not(event, event.rounds.len() + 1, teams.map(team)).unwrap().join(" ")
}

#[test]
fn the_engine_pairs_as_the_literal_text_does() {
    let (mut paired, mut impossible) = (0, 0);
    for seed in 0..900 {
        let rules = SwissRules {
            primary: if seed % 5 == 0 { Measure::GamePoints } else { Measure::MatchPoints },
            uses_secondary: seed % 2 == 0,
            preferences: [TypeA, TypeB, Preferences::None][seed % 3],
        };
        play_at_random(TeamSystem::Swiss(rules), seed as u64, |event, round| {
            let history = History::before(event, round).unwrap();
            let system = TeamSwiss::new(&history, rules).unwrap();
            let pairing = system.pair(&Field::new(&history, system.ranking())).ok();
            assert_eq!(pairing, literal::pair(&system), "seed {seed}, round {round}");
            *(if pairing.is_some() { &mut paired } else { &mut impossible }) += 1;
        });
    }
    assert!(paired > 3000 && impossible > 100, "{paired} and {impossible}");
}

#[test]
fn round_one_is_top_half_against_bottom_half() {
    assert_eq!(next_round(&event(swiss(TypeA), 6, &[])), "1-4 5-2 3-6");
    assert_eq!(next_round(&event(swiss(TypeA), 5, &[])), "1-3 4-2 5");
}

#[test]
fn an_absent_team_keeps_its_number() {
    let mut event = event(swiss(TypeA), 5, &[]);
    event.teams[0].byes.insert(1, Bye::Zero);
    assert_eq!(next_round(&event), "4-2 3-5");
}

#[test]
fn baku_splits_round_one_into_two_brackets() {
    let mut event = event(swiss(TypeA), 8, &[]);
    event.acceleration = baku_points(4, 9, &event.scoring);
    assert_eq!(next_round(&event), "1-3 4-2 5-7 8-6");
}

#[test]
fn article_3_4_the_bye_passes_over_those_who_may_not_have_it() {
    let after = |round| next_round(&event(swiss(TypeA), 5, &[round])).pop().unwrap();
    assert_eq!(after("1>3 4<2 5"), '4', "the lowest score, then the largest number");
    assert_eq!(after("1=3 4=2 5"), '4', "not twice");
    assert_eq!(after("1>3 2+4 5"), '3', "the most matches played");
}

#[test]
fn article_3_5_the_upfloater_is_the_first_that_leaves_the_rest_pairable() {
    let event = event(swiss(TypeA), 6, &["1>4 5<2 3>6"]);
    assert_eq!(next_round(&event), "3-1 2-4 6-5");
    assert!(why_not(&event, [3, 5]).ends_with("the smaller numbers come first (3.5.4)."));

    let event = banning(event, &[[5, 6]]);
    assert_eq!(next_round(&event), "2-3 5-1 4-6");
    let told = explain::team(&event, 2, team(5)).unwrap();
    let reason = "If Team 4 floated up, the bracket on 2.0 match points would need 3 upfloaters \
                  instead of 1 (C4).";
    assert!(told.iter().any(|sentence| sentence == reason), "{told:#?}");
}

#[test]
fn c7_spares_a_recent_floater_except_in_the_last_two_rounds() {
    // Teams 2 and 3 are level behind team 1, and only team 2 met another score in round 2.
    let mut event = event(swiss(Preferences::None), 8, &["1>5 2=6 3<7 4>8", "1>4 2=7 3>8 5=6"]);
    event.teams[6].byes.insert(3, Bye::Zero);
    event.teams[7].byes.insert(3, Bye::Zero);
    assert!(next_round(&event).starts_with("3-1"), "{}", next_round(&event));
    assert!(why_not(&event, [1, 2]).ends_with("(C7)."));
    event.games.planned_rounds = Some(4);
    assert!(next_round(&event).starts_with("2-1"), "{}", next_round(&event));
}

#[test]
fn c8_type_b_heeds_mild_preferences() {
    let event = event(swiss(TypeB), 6, &["1>4 5<2 3>6"]);
    assert_eq!(next_round(&event), "2-1 4-3 6-5");
    assert_eq!(
        why_not(&event, [1, 3]),
        "If Team 1 and Team 3 met, the bracket on 2.0 match points would have 2 teams denied a \
         colour preference instead of 0 (C8)."
    );
}

#[test]
fn c9_keeps_strong_preferences_from_each_other() {
    let mut event = event(swiss(TypeB), 8, &["1=5 3=7 6=2 8=4", "1=7 3=5 2=8 4=6"]);
    for team in &mut event.teams[4..] {
        team.byes.insert(3, Bye::Zero);
    }
    assert_eq!(next_round(&event), "4-1 2-3");
    assert!(why_not(&event, [1, 3]).ends_with("a strong colour preference instead of 0 (C9)."));
}

#[test]
fn article_3_6_settles_all_top_members_before_any_opponent() {
    let event = banning(event(swiss(TypeA), 6, &[]), &[[1, 4]]);
    assert_eq!(next_round(&event), "1-5 4-2 3-6");
    assert!(
        why_not(&event, [1, 2])
            .ends_with("Team 2 would meet a smaller number than its own, and need not.")
    );
    assert!(why_not(&event, [1, 6]).ends_with("Team 1 would meet Team 6 instead of Team 5."));
}

#[test]
fn game_points_can_make_the_scoregroups() {
    let rules = SwissRules { primary: Measure::GamePoints, ..SwissRules::default() };
    let round = ["1>>5 2>>6 3>7 4>8"];
    assert_eq!(next_round(&event(swiss(TypeA), 8, &round)), "3-1 4-2 7-5 8-6");
    assert_eq!(next_round(&event(TeamSystem::Swiss(rules), 8, &round)), "2-1 4-3 7-8 5-6");
}

#[test]
fn article_4_3_gives_the_colours() {
    let cases: [(_, _, Colour, _); 10] = [
        (TypeA, ["", ""], White, "(4.3.1)"),
        (TypeA, ["BW", "BB"], Black, "(4.3.2)"),
        (TypeA, ["WW", "BB"], Black, "(4.3.3)"),
        (TypeB, ["BWB", "WBB"], Black, "(4.3.4)"),
        (TypeA, ["W", "B"], Black, "(4.3.5)"),
        (Preferences::None, ["WWBB", "BBWB"], Black, "(4.3.5)"),
        (TypeA, ["WB", "BW"], White, "(4.3.6)"),
        (TypeA, ["WW", "WW"], Black, "(4.3.7)"),
        (TypeA, ["WB", "WB"], White, "(4.3.8)"),
        (TypeA, ["", "BW"], White, "(4.3.9)"),
    ];
    for (preferences, histories, colour, article) in cases {
        let mut event = with_colours(swiss(preferences), histories);
        event.scoring.draw = Score::ZERO;
        let rules = SwissRules { preferences, uses_secondary: false, ..SwissRules::default() };
        let history = History::before(&event, event.rounds.len() + 1).unwrap();
        let given = TeamSwiss::new(&history, rules).unwrap().colours([team(2), team(1)]);
        assert_eq!(given.teams[0] == team(1), colour == White, "{histories:?}");
        assert!(given.rule.ends_with(article), "{histories:?}: {}", given.rule);
    }
}
