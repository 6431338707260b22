//! Bad input, permissions, fixtures, the finer points of scoring, and undoing.

use flagfall_model::Step;

use super::*;
use crate::testing::{CHIEF, DEPUTY, MINUTE_MS, assert_has, assert_refused};

#[test]
fn a_bad_squad_list_names_each_team_board_and_rule() {
    let mut event = Event::with_teams(
        of_teams(PairingSystem::TeamSwiss, TeamSettings { squad_size: 5, ..Default::default() }),
        1,
    );
    let mut poaching = entrant("Elm", &[2000, 9000]);
    poaching.squad.push(SquadMember { player: player(1, 2), ..Default::default() });
    let refusal = event
        .send(
            CHIEF,
            enter_teams([entrant("Ash", &[2000; 6]), poaching, entrant("team 01", &[])]),
            "",
        )
        .unwrap_err();
    for fault in [
        "no team was entered",
        "Ash, board 6: a squad has at most 5 players",
        "Elm, board 2: the rating is 9000",
        "Elm, board 3: Team 01 no. 2 is already in the squad of Team 01",
        "there is already a team called team 01",
    ] {
        assert_has(&refusal.to_string(), fault);
    }
}

#[test]
fn an_impossible_line_up_is_refused_even_with_a_reason() {
    let mut event = Event::before_line_ups(5);
    event.done(withdraw(player(1, 5)));
    let cases: [(&[u32], &str); 5] = [
        (&[1, 2, 6], "Team 01, board 3: Team 02 no. 1 is not in its squad"),
        (&[1, 2, 1], "Team 01, board 3: Team 01 no. 1 is already on board 1"),
        (&[1, 2, 3, 4, 5], "Team 01, board 5: a match has only 4 boards"),
        (&[1, 5], "Team 01, board 2: Team 01 no. 5 has withdrawn"),
        (&[0, 0], "forfeit the match"),
    ];
    for (places, cause) in cases {
        assert_refused(
            event.send(CHIEF, line_up(1, 1, places), "a test"),
            RefusalCode::Invalid,
            cause,
        );
    }
    event.refuses(line_up(5, 1, &[1]), RefusalCode::NotNow, "has no match in round 1");
}

#[test]
fn only_the_chief_allows_a_line_up_against_the_rules() {
    let required = vec![RequiredPlayers { category: "U2200".into(), count: 1 }];
    let rules = TeamSettings {
        board_order: BoardOrder::Rating.into(),
        rating_tolerance: 50,
        required,
        ..Default::default()
    };
    let mut event = Event::with_teams(of_teams(PairingSystem::TeamSwiss, rules), 2);
    event.send(DEPUTY, line_up(1, 1, &[2, 1, 3, 5]), "").unwrap();
    let cases: [(&[u32], &str); 3] = [
        (
            &[3, 1, 2, 5],
            "Team 01, board 1: Team 01 no. 3 sits above Team 01 no. 1, who is rated more than 50 points higher",
        ),
        (&[1, 0, 2, 5], "Team 01, board 2: only the last boards may be left empty"),
        (&[1, 2, 3, 4], "Team 01, boards 1 to 4: a line-up needs 1 of U2200, and this one has 0"),
    ];
    for (places, cause) in cases {
        assert_refused(
            event.send(DEPUTY, line_up(1, 1, places), "a test"),
            RefusalCode::Forbidden,
            cause,
        );
        assert_has(&event.asks_a_reason(line_up(1, 1, places)).unwrap(), cause);
    }
}

#[test]
fn a_deputy_of_another_section_changes_no_line_up() {
    let mut event = Event::teams_in_play(4);
    event.start_juniors();
    let deputy =
        event.invite("Juniors' desk", Role::Deputy, Post { section: 2, ..Default::default() });
    for change in [line_up(1, 2, &[2, 3, 4, 5]), line_up(1, 1, &[1, 2, 3]), results(1, 1, "1")] {
        assert_refused(event.send(deputy, change, "a test"), RefusalCode::Forbidden, "and not for");
    }
}

#[test]
fn the_players_of_a_team_section_are_never_treated_as_individuals() {
    let mut event = Event::teams_in_play(4);
    let cases = [
        (bye(1, 2, ByeKind::Half), "only a team has a bye"),
        (adjust(1, 1, 100), "is the team's"),
        (split(1, &[1]), "is a team section"),
        (played(1, player(1, 1), player(3, 2)), "change the line-up"),
        (draw_lots(&[]), "is a team section"),
        (event.change_section(|it| it.system = PairingSystem::Dutch.into()), "has teams"),
        (
            event.change_section(|it| it.teams.as_mut().unwrap().boards = 3),
            "cannot change once round 1",
        ),
    ];
    for (action, cause) in cases {
        assert_refused(event.send(CHIEF, action, "a test"), RefusalCode::NotNow, cause);
    }
}

#[test]
fn one_game_played_with_the_wrong_colours_keeps_them_and_its_score() {
    let mut event = Event::teams_in_play(2);
    event.done(results(1, 1, "1"));
    event.done_with_reason(played(1, player(2, 1), player(1, 1)));
    event.done_with_reason(line_up(1, 1, &[1, 2, 3, 5]));
    assert_eq!((event.game_result(1, 1, 1), event.team_points(1)), ("0-1", "0.0 1.0".into()));
}

#[test]
fn a_squad_keeps_those_who_have_sat_and_its_order_takes_a_reason() {
    let mut event = Event::teams_in_play(2);
    let squad = |places: &[u32]| {
        let members = places
            .iter()
            .map(|&place| SquadMember { player: player(1, place), ..Default::default() });
        Teams::ChangeTeam(ChangeTeam {
            team: 1,
            details: None,
            squad: Some(Squad { members: members.collect() }),
        })
    };
    event.refuses(squad(&[1, 2, 3, 5]), RefusalCode::NotNow, "has sat for Team 01 in round 1");
    assert_has(&event.asks_a_reason(squad(&[2, 1, 3, 4, 5])).unwrap(), "board order");
    assert_eq!(event.seated(1, 1), [1, 2, 3, 4]);
    event.done(remove(player(1, 5)));
    assert_eq!(event.state().team(1).unwrap().squad.len(), 4);
    event.refuses(Teams::RemoveTeam(1), RefusalCode::NotNow, "withdraw it instead");
}

#[test]
fn the_regulations_say_what_a_default_and_an_ineligible_player_cost() {
    let scoring = Some(MatchScoring { win: 300, draw: 100, ..Default::default() });
    let rules = TeamSettings {
        scoring,
        default_penalty: 50,
        ineligible_penalty: IneligiblePenalty::Match.into(),
        ..Default::default()
    };
    let mut event = Event::with_teams(of_teams(PairingSystem::TeamSwiss, rules), 4);
    event.all([
        line_up(1, 1, &[1, 2, 3]).into(),
        pair(1),
        publish_and_start(1),
        results(1, 1, "1110").into(),
        results(1, 2, "111=").into(),
    ]);
    assert_eq!([1, 3].map(|team| event.team_points(team)), ["3.0 2.5", "0.0 1.0"]);
    event.refuses(results(1, 1, "...1"), RefusalCode::Invalid, "board 4: a seat is empty");

    event.done_with_reason(Teams::DeclareIneligible(DeclareIneligible {
        player: player(4, 3),
        round: 0,
    }));
    assert_eq!([4, 2].map(|team| event.team_points(team)), ["0.0 0.0", "3.0 4.0"]);
    assert!(event.team_crosstable().tournament.rounds[0].matches[1].is_played());
}

#[test]
fn a_team_that_leaves_forfeits_its_match_and_its_bye_and_has_the_match_again_on_coming_back() {
    let mut event = Event::before_line_ups(4);
    event.done(Teams::SetBye(SetTeamBye { team: 3, round: 2, kind: ByeKind::Full.into() }));
    event.done(set_withdrawn(3, true)).says("forfeited by Team 03");
    event.done(set_withdrawn(3, false)).says("waits for its line-ups");
    assert_eq!(event.next_step(), Step::LineUps(1, 4));

    event.all([set_withdrawn(3, true).into(), start(1)]);
    event.finish_matches(1);
    event.play_round(2);
    event.done(set_withdrawn(3, false));
    assert_eq!(
        (event.team_points(3), event.team_round(1).team_matches()[0].is_forfeited()),
        ("0.0 0.0".into(), true)
    );
}

#[test]
fn a_latecomer_takes_on_the_team_that_had_the_bye() {
    let mut event = Event::teams_in_play(3);
    event.done(enter_teams([usual_entrant(4)]));
    event.done_with_reason(record_matches(1, &[[4, 3]]));
    assert_eq!(
        (event.matches(1), event.team_round(1).team_matches()[1].first_table),
        ("1-2 4-3".into(), Some(5))
    );

    event.done(results(1, 1, "1"));
    assert_refused(
        event.send(CHIEF, record_matches(1, &[[1, 3]]), "a test"),
        RefusalCode::NotNow,
        "has begun",
    );
}

#[test]
fn fixtures_that_are_typed_in_take_the_place_of_the_table() {
    let mut event = Event::with_teams(league(), 4);
    let typed = |round, matches: &[[u32; 2]]| {
        Teams::SetFixtures(SetFixtures {
            section: 1,
            rounds: [(round, Fixtures { matches: fixtures(matches) })].into(),
            clear: false,
        })
    };
    event.refuses(
        typed(1, &[[1, 2], [2, 3]]),
        RefusalCode::Invalid,
        "round 1: Team 02 is named twice",
    );
    event.done(number_teams(1..=4));
    event.done(typed(1, &[[4, 1], [2, 3]]));
    event.play_round(1);
    assert_eq!(
        (event.matches(1), event.state().section(OPEN).unwrap().planned_rounds()),
        ("4-1 2-3".into(), 6)
    );
    assert_refused(
        event.send(CHIEF, typed(1, &[[1, 2]]), "a test"),
        RefusalCode::NotNow,
        "round 1 is published",
    );
    event.done_with_reason(typed(7, &[[1, 2]])).says("do not all have as many matches");
}

#[test]
fn a_round_that_is_taken_back_is_a_draft_of_matches_again() {
    let mut event = Event::before_line_ups(5);
    event.done(publish_line_ups(1));
    event.done_with_reason(retract(1));
    assert_eq!(
        (event.matches(1), event.state().records.games.len(), event.next_step()),
        ("1-3 4-2 (5)".into(), 0, Step::Publish(1))
    );
}

#[test]
fn a_chosen_delay_holds_back_a_teams_penalty() {
    let mut event = Event::teams_in_play(2);
    event.done(broadcast_action::Action::Delay(Delay { section: 1, seconds: 600 }));
    let points = Some(TeamPoints { match_points: -100, game_points: 0 });
    event.done_with_reason(Teams::AdjustPoints(AdjustTeamPoints { team: 2, round: 1, points }));
    let held = |after_ms| {
        event
            .state()
            .held_points(event.steady_ms + after_ms)
            .map(|(held, _)| held.team)
            .collect::<Vec<_>>()
    };
    assert_eq!((held(9 * MINUTE_MS), held(10 * MINUTE_MS)), (vec![2], vec![]));
}

#[test]
fn every_step_of_an_event_is_undone_exactly_and_replays_alike() {
    let mut event = Event::with_teams(team_swiss(), 6);
    let details = Some(TeamDetails { name: "Renamed".into(), ..Default::default() });
    let points = Some(TeamPoints { match_points: 100, game_points: -50 });
    let at = flagfall_reports::local_time(event.wall_ms + 90 * MINUTE_MS, "%Y-%m-%d %H:%M");
    let scored = [(2, GameResult::Draw.into())].into();
    let steps: Vec<Action> = vec![
        enter_teams([usual_entrant(7)]).into(),
        Teams::RemoveTeam(6).into(),
        number_teams([2, 1, 3, 4, 5, 7]).into(),
        Teams::ChangeTeam(ChangeTeam { team: 1, details, squad: None }).into(),
        remove(player(2, 5)),
        Teams::SetBye(SetTeamBye { team: 3, round: 2, kind: ByeKind::Half.into() }).into(),
        pair(1),
        publish(1),
        Teams::SetDeadline(SetLineUpDeadline { section: 1, round: 1, at }).into(),
        Teams::SetDeadline(SetLineUpDeadline { section: 1, round: 1, at: String::new() }).into(),
        line_up(1, 1, &[2, 3, 4]).into(),
        record_matches(1, &[[2, 1], [4, 5]]).into(),
        Teams::PostponeMatch(PostponeMatch { of: the_match(1, 3), date: String::new() }).into(),
        publish_line_ups(1).into(),
        line_up(1, 1, &[1, 2, 3, 4]).into(),
        results(1, 1, "1=0-").into(),
        record_matches(1, &[[1, 2]]).into(),
        Teams::ScoreBoards(ScoreBoards { of: the_match(1, 1), scored }).into(),
        Teams::DeclareIneligible(DeclareIneligible { player: player(1, 3), round: 0 }).into(),
        forfeit(1, 2, [true, false]).into(),
        Teams::PlayMatch(PlayMatch { of: the_match(1, 3), ..Default::default() }).into(),
        set_withdrawn(3, true).into(),
        Teams::AdjustPoints(AdjustTeamPoints { team: 2, round: 1, points }).into(),
    ];
    let mut earlier = Vec::new();
    for step in steps {
        earlier.push(event.team_facts());
        assert!(!event.done_with_reason(step.clone()).lines.is_empty(), "{step:?}");
    }
    let last = event.team_facts();
    event.replay();
    assert_eq!(event.team_facts(), last);
    while let Some(facts) = earlier.pop() {
        let told = event.done_with_reason(undo());
        assert!(event.team_facts() == facts, "step {}: {}", earlier.len() + 1, told.text());
    }
}

#[test]
fn what_a_later_step_builds_on_cannot_be_undone() {
    let mut event = Event::before_line_ups(2);
    event.done(line_up(1, 1, &[2, 3, 4, 5]));
    let handed_in = event.revision();
    event.done(publish_line_ups(1));
    let published = event.revision();
    event.refuses(undo_revision(handed_in), RefusalCode::NotNow, "depends on it");
    event.refuses(undo_revision(published), RefusalCode::NeedsReason, "players have seen");
    event.done(results(1, 1, "1"));
    event.refuses(undo_revision(published), RefusalCode::NotNow, "depends on it");
}

#[test]
fn baku_acceleration_pairs_the_top_half_among_itself_and_is_not_for_three_points_a_win() {
    let scoring = Some(MatchScoring { win: 300, draw: 100, ..Default::default() });
    let three_for_a_win =
        of_teams(PairingSystem::TeamSwiss, TeamSettings { scoring, ..Default::default() });
    Event::empty().refuses(
        Action::AddSection(SectionSettings { baku: true, ..three_for_a_win }),
        RefusalCode::Invalid,
        "two drawn ones",
    );

    let mut event = Event::with_teams(SectionSettings { baku: true, ..team_swiss() }, 8);
    event.all([pair(1), publish(1)]);
    assert_eq!(event.matches(1), "1-3 4-2 5-7 8-6");
    assert_eq!(event.state().section(OPEN).unwrap().team_list.last_accelerated, Some(TeamId(4)));
}

#[test]
fn an_ineligible_player_of_a_match_won_by_forfeit_is_told_as_one_board() {
    let mut event = Event::before_line_ups(4);
    event.done(forfeit(1, 1, [false, true]));
    let declare = Teams::DeclareIneligible(DeclareIneligible { player: player(1, 1), round: 1 });
    event.done_with_reason(declare).says("board 1 counts as -/-");
}

#[test]
fn teams_play_off_a_tie_and_go_on_to_a_final() {
    use flagfall_model::{PlayerId, SectionId};
    use flagfall_proto::v1;
    use flagfall_proto::v1::knockout_action::Action::{FillSection, StartPlayOff};

    let mut event = Event::with_teams(league(), 2);
    event.play_out(1, |_| None);
    event.done(Action::AddSection(SectionSettings { name: "Final".into(), ..league() }));
    let fill = || {
        FillSection(v1::FillSection { section: 2, from: vec![1], first_place: 1, last_place: 1 })
    };
    event.refuses(fill(), v1::RefusalCode::NotNow, "share place 1 of Open");
    let told = event.done(StartPlayOff(v1::StartPlayOff { section: 1, ..Default::default() }));
    assert!(!told.text().contains('?'), "{}", told.text());
    let records = event.state().records.clone();
    let second =
        records.teams.iter().rfind(|it| it.name() == records.team_name(TeamId(2))).unwrap();
    assert_eq!(second.section, SectionId(3));
    event.play_out(3, |players| {
        players.into_iter().find(|&it| second.squad.contains(&PlayerId(it)))
    });
    assert_eq!(event.state().section(1).unwrap().reckoning.team_play_off, [TeamId(2), TeamId(1)]);
    event.done(fill());
    let records = &event.state().records;
    let finalists =
        records.teams_of(event.state().section(2).unwrap()).map(|it| (it.name(), it.squad.len()));
    assert_eq!(finalists.collect::<Vec<_>>(), [(second.name(), second.squad.len())]);
}
