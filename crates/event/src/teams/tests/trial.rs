//! What a team arbiter meets, step by step. Step 15 is `tests/system/teams/report.rs`. Step 18 is
//! `tests/conformance/team_hall.rs` for Chennai's rounds, and `tests/system/broadcast/teams.rs` for Lichess.

use flagfall_model::{PlayerId, Step};
use flagfall_pairing::teams::prizes::{BoardPrizeRules, best_players};
use flagfall_pairing::teams::{self, explain};
use flagfall_pairing::{Bye, Colour};

use super::*;
use crate::crosstable::groups;
use crate::teams::publishing::at_the_deadline;
use crate::testing::{MINUTE_MS, assert_has};

#[test]
fn step_1_teams_are_seeded_by_their_best_four_then_the_fifth_and_can_be_moved() {
    let mut event = Event::with_teams(team_swiss(), 11);
    let level = [
        entrant("Ash", &[2300, 2300, 2300, 2300, 1500]),
        entrant("Elm", &[1600, 2400, 2300, 2300, 2200]),
    ];
    event.done(enter_teams(level));
    let order =
        |event: &Event| TeamId::numbers(&event.state().section(OPEN).unwrap().team_list.teams);
    assert_eq!(order(&event), [1, 13, 12, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);

    event.done(number_teams([1, 12, 13, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])).says("2 Ash / 3 Elm");
    event.done(event.change_player(player(11, 1), |it| it.rating = 3000));
    assert_eq!(order(&event), [1, 12, 13, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    event.done(number_teams([]));
    assert_eq!(order(&event)[..2], [11, 1]);
}

#[test]
fn step_2_round_1_has_the_top_half_against_the_bottom_and_a_drawn_match_for_the_bye() {
    let event = Event::before_line_ups(13);
    assert_eq!(event.matches(1), "1-7 8-2 3-9 10-4 5-11 12-6 (13)");
    assert_eq!(event.team_points(13), "1.0 2.0");
    assert_eq!(event.next_step(), Step::LineUps(1, 12));
}

#[test]
fn step_3_line_ups_close_up_default_or_are_challenged_and_come_out_at_the_deadline() {
    let mut event = Event::with_teams(
        of_teams(
            PairingSystem::TeamSwiss,
            TeamSettings { line_up_minutes: Some(30), ..Default::default() },
        ),
        4,
    );
    let starts = flagfall_reports::local_time(event.wall_ms + 90 * MINUTE_MS, "%Y-%m-%d %H:%M");
    let rules = Some(ResultRules { schedule: vec![starts], ..Default::default() });
    event.done(results_action::Action::SetRules(SetResultRules { section: 1, rules }));
    event.all([pair(1), publish(1), line_up(1, 1, &[1, 3, 4, 5]).into()]);
    let swapped =
        "Team 02, board 1: Team 02 no. 2 sits above Team 02 no. 1, against the squad's board order";
    event.refuses(line_up(2, 1, &[2, 1, 3, 4]), RefusalCode::NeedsReason, swapped);

    event.pass(59);
    event.refuses(publish_line_ups(1), RefusalCode::NeedsReason, "secret until");
    event.refuses(start(1), RefusalCode::NeedsReason, "secret until");
    event.core.time_passed(event.wall_ms);
    assert!(event.state().records.games.is_empty() && event.seated(1, 1).is_empty());

    event.pass(1);
    event.core.time_passed(event.wall_ms);
    assert_eq!(
        [1, 2, 3].map(|team| event.seated(1, team)),
        [[1, 3, 4, 5], [1, 2, 3, 4], [1, 2, 3, 4]]
    );
    assert_eq!(
        (event.next_step(), at_the_deadline(event.state(), i64::MAX)),
        (Step::Start(1), None)
    );
}

#[test]
fn step_4_the_boards_follow_a_line_up_that_is_changed_after_publication() {
    let mut event = Event::teams_in_play(4);
    let (game, board) = (event.game_on(1, 1, 4), event.board(4));
    assert_has(&event.asks_a_reason(line_up(1, 1, &[1, 2, 3, 5])).unwrap(), "is published");
    let told = event.state().assignment(event.state().records.devices.last_id());
    assert_eq!((told.game, told.black.unwrap().name), (game.0, "Team 01 no. 5".into()));
    assert_eq!(event.team_round(1).amendments, 1);

    event.play(board, "e2e4");
    let emptied = event.send(crate::testing::CHIEF, line_up(1, 1, &[1, 2, 3]), "a test");
    crate::testing::assert_refused(emptied, RefusalCode::NotNow, "board 1.4");
}

#[test]
fn step_5_results_are_typed_from_the_first_named_teams_side() {
    let mut event = Event::teams_in_play(4);
    event.done(results(1, 1, "1=01")).says("Team 01 2½-1½ Team 03.");
    assert_eq!(
        [1, 2, 3, 4].map(|board| event.game_result(1, 1, board)),
        ["1-0", "1/2-1/2", "0-1", "0-1"]
    );
    assert_eq!([1, 3].map(|team| event.team_points(team)), ["2.0 2.5", "0.0 1.5"]);
    event.done(results(1, 2, "11")).says("2-0 Team 02 so far");
    assert_eq!(event.team_points(4), "0.0 2.0");
}

#[test]
fn step_6_a_board_that_both_leave_empty_still_leaves_a_draw_a_meeting_and_a_colour() {
    let mut event = Event::before_line_ups(4);
    event.all([
        line_up(1, 1, &[1, 2, 3]).into(),
        line_up(3, 1, &[1, 2, 3]).into(),
        start(1),
        results(1, 1, "1=0").into(),
    ]);
    assert_eq!([1, 3].map(|team| event.team_points(team)), ["1.0 1.5", "1.0 1.5"]);
    event.done(results(1, 2, "1111"));
    event.done(pair(2));
    // Team 03 is due White after its Black.
    assert_eq!(event.matches(2), "1-4 3-2");
    event.done_with_reason(pair_by_hand(2, &[[1, 3], [2, 4]])).says("met in round 1");
}

#[test]
fn step_7_a_match_that_is_forfeited_is_no_meeting_and_bars_the_bye() {
    let mut event = Event::before_line_ups(5);
    event.done(forfeit(1, 1, [false, true])).says("forfeited by Team 03");
    event.done(forfeit(1, 2, [true, true])).says("forfeited by both");
    assert_eq!(
        [1, 3, 2, 4].map(|team| event.team_points(team)),
        ["2.0 4.0", "0.0 0.0", "0.0 0.0", "0.0 0.0"]
    );
    assert_eq!((event.next_step(), event.state().records.games.len()), (Step::Pair(2), 0));

    let tournament = event.team_crosstable().tournament;
    let [one, two, three, four, five] = [0, 1, 2, 3, 4].map(teams::TeamIndex);
    let again = teams::TeamPairing { matches: vec![[one, three], [five, two]], bye: Some(four) };
    assert!(!teams::review(&tournament, 2, &again).concat().contains("met"));
    let second_gift =
        teams::TeamPairing { matches: vec![[five, two], [three, four]], bye: Some(one) };
    assert_has(&teams::review(&tournament, 2, &second_gift).concat(), "bye");
}

#[test]
fn step_8_a_match_played_with_colours_reversed_keeps_its_score_and_changes_the_next_colours() {
    let next_round = |is_reversed| {
        let mut event = Event::teams_in_play(4);
        event.all([results(1, 1, "111=").into(), results(1, 2, "0000").into()]);
        if is_reversed {
            event.done_with_reason(record_matches(1, &[[3, 1]]));
            assert_eq!(
                (event.game_result(1, 1, 1), event.team_points(1)),
                ("0-1", "2.0 3.5".into())
            );
            assert_eq!(
                event.state().game(event.game_on(1, 1, 1)).unwrap().white,
                PlayerId(player(3, 1))
            );
        }
        event.done(pair(2));
        event.matches(2)
    };
    assert_eq!(next_round(false), "2-1 3-4");
    assert_eq!(next_round(true), "2-1 4-3");
}

#[test]
fn step_9_teams_enter_late_take_byes_and_withdraw_and_those_of_a_club_wait_to_meet() {
    let mut event = Event::with_teams(
        of_teams(
            PairingSystem::TeamSwiss,
            TeamSettings { clubs_apart_rounds: 2, ..Default::default() },
        ),
        8,
    );
    for team in [1, 5] {
        let details = Some(TeamDetails {
            club: "Riverside".into(),
            ..event.state().team(team).unwrap().details.clone()
        });
        event.done(Teams::ChangeTeam(ChangeTeam { team, details, squad: None }));
    }
    event.play_round(1);
    event.play_round(2);
    assert!(!event.teams_meet(1, [1, 5]) && !event.teams_meet(2, [1, 5]));

    event.done(enter_teams([entrant("Late", &[2260; 4])])).says("paired from round 3");
    assert_eq!(event.state().section(OPEN).unwrap().team_list.number_of(TeamId(9)), Some(4));
    event.done(Teams::SetBye(SetTeamBye { team: 7, round: 3, kind: ByeKind::Half.into() }));
    event.done(set_withdrawn(8, true));
    let before = event.row(7).points;
    assert!(
        event.done_with_reason(pair_by_hand(3, &[[1, 5]])).text().contains("forced")
            && event.team_round(3).draft().unwrap().warnings.is_empty()
    );
    event.done(publish(3));
    let is_paired = |team| event.team_round(3).has_paired_team(TeamId(team));
    assert_eq!([7, 8, 9].map(is_paired), [false, false, true]);
    assert_eq!(
        event.row(7).points - before,
        event.team_crosstable().tournament.bye_points(Bye::Half)
    );
}

#[test]
fn step_10_a_round_is_paired_with_a_game_unfinished_and_a_float_is_explained() {
    let mut event = Event::teams_in_play(6);
    event.all([
        results(1, 1, "111.").into(),
        results(1, 2, "0000").into(),
        results(1, 3, "1111").into(),
    ]);
    event.refuses(pair(2), RefusalCode::ResultsMissing, "board 1.4");
    event
        .done(Action::PairRound(PairRound {
            section: 1,
            round: 2,
            unfinished_as_draws: true,
            constraints: None,
        }))
        .says("count as draws");

    let crosstable = event.team_crosstable();
    let floater =
        (4..=6).find(|&team| (1..=3).any(|winner| event.teams_meet(2, [team, winner]))).unwrap();
    let answer =
        explain::team(&crosstable.tournament, 2, crosstable.index(TeamId(floater)).unwrap())
            .unwrap()
            .join(" ");
    assert!(
        answer.contains("float") && answer.contains("C4") && answer.contains("4.3."),
        "{answer}"
    );
}

#[test]
fn step_11_an_ineligible_player_turns_the_match_and_the_game_is_rated_as_played() {
    let mut event = Event::teams_in_play(8);
    event.done(results(1, 1, "1=01"));
    event.finish_matches(1);
    event.play_round(2);
    event.play_round(3);
    event.done(pair(4));
    let (before, drafted) = ([1, 5].map(|team| event.row(team).points), event.matches(4));

    let declare = Teams::DeclareIneligible(DeclareIneligible { player: player(1, 1), round: 1 });
    event.done_with_reason(declare).says("Team 01 1½-2½ Team 05");
    let gained = |team, at: usize| event.row(team).points - before[at];
    assert_eq!(
        [gained(1, 0), gained(5, 1)].map(|it| (it.matches.hundredths(), it.games.hundredths())),
        [(-200, -100), (200, 100)]
    );
    assert_eq!((event.game_result(1, 1, 1), event.next_step()), ("1-0", Step::PairAgain(4)));
    event.done(pair(4));
    assert_ne!(event.matches(4), drafted);

    let (before, points) =
        (event.row(2).points, Some(TeamPoints { match_points: -100, game_points: 0 }));
    event.done_with_reason(Teams::AdjustPoints(AdjustTeamPoints { team: 2, round: 3, points }));
    assert_eq!((event.row(2).points - before).matches.hundredths(), -100);
}

#[test]
fn step_12_with_no_legal_pairing_the_hall_says_why_and_takes_one_by_hand() {
    let mut event = Event::with_teams(team_swiss(), 6);
    for (round, matches) in
        (1..).zip([[[1, 4], [2, 5], [3, 6]], [[1, 5], [2, 6], [3, 4]], [[1, 6], [2, 4], [3, 5]]])
    {
        event.done_with_reason(pair_by_hand(round, &matches));
        event.done(publish_and_start(round));
        event.finish_matches(round);
    }
    event.refuses(pair(4), RefusalCode::NoLegalPairing, "Team 01");
    event.done_with_reason(pair_by_hand(4, &[[1, 2], [4, 5], [3, 6]])).says("met in round 1");
    event.done(publish(4));
    assert!(event.teams_meet(4, [3, 6]));
}

#[test]
fn step_13_a_tie_is_broken_with_each_term_shown_and_the_one_dropped() {
    let mut event = Event::with_teams(
        SectionSettings { tie_breaks: vec!["EMGSB/C1".into()], rounds: 3, ..team_swiss() },
        4,
    );
    let rounds = [([1, 2], "111=", [3, 4]), ([2, 3], "1110", [1, 4]), ([3, 1], "11=0", [2, 4])];
    for (round, (teams, boards, others)) in (1..).zip(rounds) {
        event.done_with_reason(pair_by_hand(round, &[teams, others]));
        event.done(publish_and_start(round));
        event.done_with_reason(record_matches(round, &[teams]));
        event.done(results(round, event.match_number(round, teams[0]), boards));
        event.finish_matches(round);
    }
    let ranked = [1, 2, 3]
        .map(|team| event.row(team))
        .map(|row| (row.rank, row.points.matches.hundredths(), row.values[0].to_string()));
    assert_eq!(
        ranked.map(|it| (it.0, it.1, it.2.parse::<f32>().unwrap())),
        [(1, 400, 20.0), (2, 400, 14.0), (2, 400, 14.0)]
    );
    let working =
        event.table().explain(&event.team_crosstable().tournament, teams::TeamIndex(0)).to_string();
    let dropped = working.lines().rfind(|line| line.contains("Team 04")).unwrap_or_default();
    assert!(
        working.contains("Team 02") && working.contains("Team 03") && dropped.contains("left out"),
        "{working}"
    );
}

#[test]
fn step_14_a_board_prize_takes_enough_games_and_a_reserve_competes_as_board_5() {
    let mut event = Event::with_teams(team_swiss(), 4);
    for round in 1..=3 {
        event.done(line_up(1, round, if round == 1 { &[1, 2, 3, 5] } else { &[1, 2, 4, 5] }));
        event.play_round(round);
    }
    let crosstable = event.team_crosstable();
    let rows = best_players(
        &crosstable.tournament,
        3,
        &BoardPrizeRules { least_games: 3, ..Default::default() },
    );
    let of = |place| {
        rows.iter().find(|row| crosstable.players.id(row.player).0 == player(1, place)).unwrap()
    };
    assert_eq!(
        [1, 4, 5].map(|place| (of(place).board, of(place).games, of(place).qualifies)),
        [(1, 3, true), (4, 2, false), (5, 3, true)]
    );
}

#[test]
fn step_16_a_league_postpones_a_match_past_the_next_round_and_loses_a_team() {
    let mut event = Event::with_teams(league(), 9);
    event.all([number_teams(1..=9).into(), pair(1), publish(1)]);
    assert_eq!(
        (event.matches(1), event.state().section(OPEN).unwrap().planned_rounds()),
        ("2-9 3-8 4-7 5-6 (1)".into(), 18)
    );
    event.done(Teams::PostponeMatch(PostponeMatch {
        of: the_match(1, 2),
        date: "2027-02-20".into(),
    }));
    event.done(start(1));
    event.finish_matches(1);
    event.play_round(2);
    event.refuses(close(1), RefusalCode::NotNow, "match 2 (Team 03 - Team 08) has not been played");

    event.done(Teams::PlayMatch(PlayMatch {
        of: the_match(1, 2),
        date: "2027-02-20".into(),
        table: 0,
    }));
    event.all([
        line_up(3, 1, &[2, 3, 4, 5]).into(),
        publish_line_ups(1).into(),
        results(1, 2, "1111").into(),
        close(1),
    ]);
    assert_eq!(
        event.state().game(event.game_on(1, 2, 1)).unwrap().date.unwrap().to_string(),
        "2027-02-20"
    );

    event.play_round(3);
    event.done(set_withdrawn(9, true));
    event.play_round(4);
    assert!(event.team_round(4).match_of_team(TeamId(9)).unwrap().forfeited_by_leaving);
    // Nothing won against a team that leaves so early counts, though the games stay for rating.
    assert!(event.row(9).annulled && event.row(9).rank == 9);
    assert_eq!((event.row(2).played, event.game_result(1, 1, 1)), (2, "1-0"));
}

#[test]
fn step_17_in_a_scheveningen_everybody_meets_all_of_the_other_team_once() {
    let mut event = Event::empty();
    event.done(Action::AddSection(of_teams(
        PairingSystem::Scheveningen,
        TeamSettings { boards: 6, ..Default::default() },
    )));
    event.done(enter_teams([entrant("Ash", &[2200; 6]), entrant("Elm", &[2100; 6])]));
    event.refuses(
        enter_teams([entrant("Oak", &[2000; 6])]),
        RefusalCode::Invalid,
        "only two teams",
    );
    (1..=6).for_each(|round| event.play_round(round));

    let games: Vec<_> = event.state().records.games.iter().collect();
    let meetings: std::collections::BTreeSet<_> =
        games.iter().map(|it| (it.white.min(it.black), it.white.max(it.black))).collect();
    assert_eq!((games.len(), meetings.len(), event.next_step()), (36, 36, Step::Close(6)));
    assert!((1..=12).all(|id| games.iter().filter(|game| game.white == PlayerId(id)).count() == 3));
    let colours = event.team_crosstable().tournament.rounds[0].matches[0]
        .boards
        .iter()
        .filter(|it| it.colour == Colour::White)
        .count();
    assert_eq!((colours, event.row(1).points.games.hundredths()), (3, 3600));
}

#[test]
fn step_17_a_school_open_is_ranked_by_the_best_four_with_a_girl_and_keeps_schoolmates_apart() {
    let mut event = Event::empty();
    event.done(Action::AddSection(SectionSettings {
        apart: Some(KeepApart::default()),
        ..swiss("15+5")
    }));
    // Without the rule, 1 would meet 6, and so on. Only Birch School has a girl.
    let pupil = |number: u32| PlayerDetails {
        club: if [1, 2, 3, 6, 7].contains(&number) { "Alder School" } else { "Birch School" }
            .into(),
        sex: if number == 10 { "w" } else { "m" }.into(),
        ..rated(&format!("Pupil {number:02}"), 2000 - number)
    };
    event.done(enter_all(1, (1..=10).map(pupil)));
    let rules = Some(ResultRules {
        group_rankings: vec![GroupRanking { girls: 1, ..Default::default() }],
        ..Default::default()
    });
    event.done(results_action::Action::SetRules(SetResultRules { section: 1, rules }));
    event.next_round();
    let is_of_alder = |id: u32| [1, 2, 3, 6, 7].contains(&id);
    assert!(event.boards().iter().all(|&(white, black)| is_of_alder(white) != is_of_alder(black)));
    assert_eq!(event.latest_round().play().unwrap().kept_apart.len(), 2);

    event.all((1..=5).map(|game| result(game, GameResult::Draw)));
    let rankings = groups::rankings(event.state(), event.state().section(OPEN).unwrap(), 0);
    let rows: Vec<_> = rankings[0]
        .standings
        .rows()
        .iter()
        .map(|row| (&*row.name, row.points.hundredths(), row.empty))
        .collect();
    assert_eq!(rows, [("Birch School", 200, 0), ("Alder School", 150, 1)]);
}
