use std::collections::BTreeSet;

use super::testing::{banning, event, next_round, play_at_random, team, written};
use super::*;
use crate::Bye;
use crate::teams::{Points, Preferences, RankKey, SwissRules, TeamAdjustment};

fn swiss(teams: u32, rounds: &[&str]) -> TeamTournament {
    event(TeamSystem::default(), teams, rounds)
}

fn league(teams: u32, cycles: u32, swaps_last_rounds: bool) -> TeamTournament {
    event(TeamSystem::RoundRobin { cycles, swaps_last_rounds }, teams, &[])
}

fn by_hand(matches: &[[usize; 2]], bye: Option<usize>) -> TeamPairing {
    TeamPairing { matches: matches.iter().map(|it| it.map(team)).collect(), bye: bye.map(team) }
}

#[test]
fn every_swiss_round_is_legal_and_every_choice_has_its_reason() {
    let systems = [
        TeamSystem::default(),
        TeamSystem::Swiss(SwissRules { preferences: Preferences::TypeB, ..SwissRules::default() }),
        TeamSystem::Olympiad(RankKey::Number),
        TeamSystem::Olympiad(RankKey::SonnebornBerger),
    ];
    let mut cited = BTreeSet::new();
    for seed in 0..120 {
        play_at_random(systems[seed % 4], seed as u64, |event, round| {
            let pairing = match pair(event, round) {
                Err(TeamPairingError::NoLegalPairing(_)) => return,
                other => other.unwrap(),
            };
            let is_about_colours =
                |fault: &String| fault.contains("White") || fault.contains("Black");
            assert!(review(event, round, &pairing).iter().all(is_about_colours), "seed {seed}");
            assert!(!explain::round(event, round).unwrap().is_empty());
            for a in event.indices() {
                assert!(!explain::team(event, round, a).unwrap().is_empty());
                for b in event.indices().take(a.0) {
                    let told = explain::why_not(event, round, [a, b]).unwrap().swap_remove(0);
                    let meet = pairing.matches.iter().any(|it| it.contains(&a) && it.contains(&b));
                    assert_eq!(told.contains("do meet"), meet, "seed {seed}: {told}");
                    cited.extend(told.split(['(', ')']).nth(1).map(str::to_owned));
                }
            }
        });
    }
    for rule in "C3 C4 C5 C6 C7 C8 C10 3.5.4 3.6 4 7.3 8 8.4 9.3 9.5".split(' ') {
        assert!(cited.contains(rule), "{rule} is not among {cited:?}");
    }
}

#[test]
fn a_forfeited_match_is_no_meeting() {
    assert_eq!(next_round(&swiss(2, &["1+2"])), "1-2");
    assert!(pair(&swiss(2, &["1?2"]), 2).is_err());
}

#[test]
fn a_match_in_which_each_team_forfeits_a_board_is_a_meeting() {
    let mut event = swiss(2, &["1+2"]);
    event.rounds[0].matches[0].boards[1].result.as_mut().unwrap().reverse();
    let told = explain::why_not(&event, 2, [team(1), team(2)]).unwrap();
    assert_eq!(told, ["Team 1 and Team 2 already met in round 1, and no teams meet twice."]);
}

#[test]
fn a_match_without_results_counts_as_drawn() {
    assert_eq!(next_round(&swiss(6, &["1?4 5>2 3=6"])), next_round(&swiss(6, &["1=4 5>2 3=6"])));
}

#[test]
fn a_penalty_counts_from_the_round_after_its_own() {
    let mut event = swiss(4, &["1>3 4<2"]);
    let points = Points::default() - event.bye_points(Bye::Full);
    event.adjustments.push(TeamAdjustment { team: team(1), round: 2, points });
    assert_eq!(next_round(&event), "2-1 3-4");
    event.adjustments[0].round = 1;
    assert_eq!(
        explain::team(&event, 2, team(1)).unwrap()[0],
        "Team 1 is paired on 0.0 match points."
    );
}

#[test]
fn a_deadlock_names_the_teams_and_the_causes() {
    let event = banning(swiss(4, &["1>3 4<2", "2=1 3=4"]), &[[1, 4]]);
    assert_eq!(
        pair(&event, 3).unwrap_err().to_string(),
        "no legal pairing exists: Team 1 has nobody left to meet. Team 1 has already met Team 2 and \
         Team 3; is kept apart from Team 4."
    );
    let message = pair(&swiss(3, &["1+2 3", "2+3 1"]), 3).unwrap_err().to_string();
    assert!(message.contains("none of them may take the bye"), "{message}");
    assert!(message.contains("Team 1 won by forfeit in round 1."), "{message}");
}

#[test]
fn what_cannot_be_paired_is_refused() {
    let mut event = swiss(4, &[]);
    assert_eq!(pair(&event, 0), Err(TeamPairingError::NoSuchRound { round: 0, planned: 9 }));
    assert_eq!(
        pair(&event, 3),
        Err(TeamPairingError::EarlierRoundMissing { round: 3, missing: 1 })
    );
    assert_eq!(pair(&swiss(2, &["1=7"]), 2), Err(TeamPairingError::UnknownTeam(team(7))));
    event.games.initial_colour = None;
    assert_eq!(pair(&event, 1), Err(TeamPairingError::UnknownInitialColour));
    event.games.planned_rounds = None;
    assert_eq!(pair(&event, 1), Err(TeamPairingError::UnknownRoundCount));
    event.system = TeamSystem::Fixtures;
    assert_eq!(pair(&event, 1), Err(TeamPairingError::TypedFixtures));
    assert_eq!(explain::round(&event, 1), Err(TeamPairingError::FixedSchedule));
    event.system = TeamSystem::Scheveningen { cycles: 1 };
    assert_eq!(pair(&event, 1), Err(TeamPairingError::NotTwoTeams(4)));
}

#[test]
fn the_arbiters_choices_hold_even_against_the_rules() {
    let event = swiss(7, &["1>4 5<2 3>6 7"]);
    let with = |constraints| pair_with(&event, 2, &constraints).map(|it| written(&it));
    let constraints = TeamConstraints {
        forced: vec![[team(1), team(4)]],
        forbidden: vec![[team(2), team(3)]],
        bye: Some(team(7)),
    };
    assert_eq!(with(constraints.clone()).unwrap(), "4-1 2-6 5-3 7");
    let twice = with(TeamConstraints { bye: Some(team(4)), ..constraints }).unwrap_err();
    assert_eq!(twice.to_string(), "Team 4 is named twice among the forced matches and the bye");
    let bye = TeamConstraints { bye: Some(team(1)), ..TeamConstraints::default() };
    assert!(pair_with(&swiss(4, &[]), 1, &bye).unwrap_err().to_string().contains("no bye to give"));
    assert_eq!(pair_with(&league(5, 1, false), 1, &bye), Err(TeamPairingError::FixedSchedule));
}

#[test]
fn a_review_lists_what_a_pairing_breaks() {
    let mut event = banning(swiss(7, &["1>4 5<2 3>6 7"]), &[[2, 3]]);
    event.teams[4].byes.insert(2, Bye::Half);
    assert_eq!(
        review(&event, 2, &by_hand(&[[4, 1], [3, 2], [5, 1]], Some(7))),
        [
            "Team 1 is in the pairing 2 times.",
            "Team 5 is to sit out round 2.",
            "Team 6 has neither an opponent nor the bye.",
            "Team 4 and Team 1 already met in round 1.",
            "Team 3 and Team 2 are not allowed to meet.",
            "Team 3 and Team 2 would have the other colours by the rules: White goes to the lower \
             colour difference (4.3.5).",
            "Team 7 had the bye in round 1, and so may not take the bye.",
        ]
    );
    assert!(review(&event, 2, &by_hand(&[[1, 8]], None))[0].contains("not in the tournament"));
}

#[test]
fn a_check_compares_matches_colours_and_bye_but_not_their_order() {
    let mut event = swiss(5, &["4=2 1=3 5"]);
    event.games.initial_colour = None;
    assert_eq!(check_round(&event, 1), Ok(None));
    let difference = check_round(&swiss(5, &["1=3 2=5 4"]), 1).unwrap().unwrap();
    assert_eq!(
        [difference.expected, difference.recorded].map(|it| written(&it)),
        ["4-2 5", "2-5 4"]
    );
    assert!(check_round(&swiss(4, &["1=3 2=4"]), 1).unwrap().is_some());
}

#[test]
fn a_league_follows_the_berger_tables_cycle_after_cycle() {
    let table = |event: TeamTournament| {
        let rounds = scheduled_rounds(event.system, event.teams.len(), event.boards()).unwrap();
        assert!(pair(&event, rounds + 1).is_err());
        Vec::from_iter((1..=rounds).map(|round| written(&pair(&event, round).unwrap()))).join(" / ")
    };
    assert_eq!(table(league(3, 1, true)), "2-3 1 / 1-2 3 / 3-1 2");
    assert_eq!(table(league(2, 3, false)), "1-2 / 2-1 / 1-2");
    let second_cycle = "4-1 3-2 / 3-4 2-1 / 4-2 1-3";
    assert_eq!(table(league(4, 2, false)), format!("1-4 2-3 / 4-3 1-2 / 2-4 3-1 / {second_cycle}"));
    assert_eq!(table(league(4, 2, true)), format!("1-4 2-3 / 2-4 3-1 / 4-3 1-2 / {second_cycle}"));
}

#[test]
fn a_leagues_free_round_needs_no_record() {
    let played = |round| event(league(3, 1, false).system, 3, &[round]);
    assert_eq!(check_round(&played("2=3"), 1), Ok(None));
    assert_eq!(check_round(&played("2=3 1"), 1), Ok(None));
    assert!(check_round(&played("3=2"), 1).unwrap().is_some());
}
