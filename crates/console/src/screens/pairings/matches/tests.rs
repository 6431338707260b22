use flagfall_commands::VerbName;
use flagfall_model::{GameId, Play, Records, Round, RoundId, Stage, TeamId};
use flagfall_proto::v1::{GameResult, Incident, Proposal, Reading, teams_action};
use flagfall_rules::Award::{BlackByForfeit, BlackWins, Draw, WhiteWins};
use insta::assert_snapshot;

use crate::app::{Message, Task};
use crate::testing::teams::{action, after, drafted, half_played, in_play, published, team_match};
use crate::testing::{answer, app_of, done, jobs, press, results, screen, show};

#[test]
fn a_round_shows_its_matches_at_each_stage() {
    assert_snapshot!("draft", screen(&app_of(drafted()), 80, 24));
    assert_snapshot!("before_the_line_ups", screen(&app_of(published()), 80, 24));
    let mut records = half_played();
    team_match(&mut records, 1).boards[0].scored = Some(BlackByForfeit);
    assert_snapshot!("in_play", screen(&after(records, "↓↓"), 80, 24));
}

#[test]
fn results_are_typed_from_the_first_named_teams_side_and_skip_what_has_no_game() {
    assert_eq!(
        results(press(&mut app_of(in_play()), "1501013")),
        [
            (1, WhiteWins),
            (2, Draw),
            (3, BlackWins),
            (4, BlackWins),
            (5, BlackWins),
            (7, WhiteWins),
            (8, BlackByForfeit)
        ]
    );
}

#[test]
fn a_result_is_echoed_as_it_was_typed() {
    let mut app = app_of(in_play());
    let job = jobs(press(&mut app, "↓↓1")).remove(0);
    answer(&mut app, job, done());
    assert_eq!(app.notice, "1-0 on board 1.2 of round 1: Rook, Bo [B] - Pawn, Bo [W]");
}

#[test]
fn the_hall_and_an_open_game_take_the_same_side() {
    for keys in ["h/2\r1", "/1.2\r\r1"] {
        assert_eq!(results(press(&mut app_of(in_play()), keys)), [(2, BlackWins)], "{keys}");
    }
}

#[test]
fn what_an_e_board_proposes_is_shown_turned_and_confirmed_as_it_is() {
    let mut records = in_play();
    let proposal = Proposal {
        result: GameResult::WhiteWins.into(),
        reason: "mate".into(),
        ..Default::default()
    };
    records.readings.put(Reading { id: 2, proposal: Some(proposal), ..Default::default() });
    let mut app = after(records, "↓↓");
    assert!(screen(&app, 80, 24).to_string().contains("0-1? mate"));
    assert_eq!(results(press(&mut app, "c")), [(2, WhiteWins)]);
}

#[test]
fn by_number_takes_one_board_or_a_whole_match() {
    let mut app = app_of(in_play());
    assert_eq!(
        results(press(&mut app, "b1.4+2\r5011.2-1+2.2+")),
        [(4, BlackWins), (5, Draw), (7, BlackWins), (8, BlackWins), (2, WhiteWins)]
    );
    let remarks: Vec<_> = app.remarks.iter().map(|it| it.text()).collect();
    assert!(
        remarks[0].starts_with("1 names no board")
            && remarks[1].starts_with("There is no board 2.2"),
        "{remarks:?}"
    );
}

#[test]
fn a_team_that_is_found_takes_its_matchs_results() {
    for keys in ["/bishops of\r15", "b/bishops of\r15"] {
        assert_eq!(
            results(press(&mut app_of(in_play()), keys)),
            [(5, WhiteWins), (7, Draw)],
            "{keys}"
        );
    }
}

#[test]
fn a_correction_is_asked_about_with_names_and_colours() {
    let [job] = &jobs(press(&mut app_of(half_played()), "/1.4\r0"))[..] else { panic!() };
    assert_eq!(
        job.asking.as_ref().unwrap().obstacle.as_ref().unwrap().words,
        "Round 1, board 1.4 (Rook, Dana [B] - Pawn, Dana [W]) has 1-0. Change it to 0-1?"
    );
}

#[test]
fn a_second_entry_is_turned_too_and_is_not_shown_the_score() {
    let mut app = after(half_played(), "S");
    assert!(!screen(&app, 80, 24).to_string().contains("2½-1½"));
    let [job] = &jobs(press(&mut app, "/1.4\r1"))[..] else { panic!() };
    assert!(matches!(job.task, Task::SecondEntry { game: GameId(4), result: Some(BlackWins) }));
}

#[test]
fn results_typed_offline_read_as_they_were_typed() {
    let mut app = app_of(in_play());
    app.update(Message::Lost("the hall is out of reach".into()));
    press(&mut app, "51u");
    assert!(app.notice.ends_with("board 1.2 (Rook, Bo [B] - Pawn, Bo [W]): 1-0"), "{}", app.notice);
    press(&mut app, "0");
    assert_eq!(results(show(&mut app, in_play())), [(1, Draw), (2, WhiteWins)]);
}

#[test]
fn missing_only_keeps_the_matches_that_lack_a_result() {
    let shown = screen(&after(half_played(), "M"), 80, 24).to_string();
    assert!(!shown.contains("Rook Club") && !shown.contains("(nobody)"), "{shown}");
    assert!(shown.contains("No result (3): 2.1 2.3 2.4") && shown.contains("postponed"), "{shown}");
}

#[test]
fn reversing_a_match_is_previewed_first() {
    let [job] = &jobs(press(&mut app_of(in_play()), "/2.3\rV"))[..] else { panic!() };
    let teams_action::Action::RecordMatches(record) = action(job) else { panic!() };
    assert_eq!((record.matches[0].first, record.matches[0].second), (4, 3));
    assert!(job.asking.is_some());
}

#[test]
fn the_next_step_asks_before_it_gives_a_team_the_default_line_up() {
    let mut all_in = published();
    for id in (2..=4).map(TeamId) {
        let line_up = all_in.default_line_up(all_in.teams.get(id).unwrap(), 1);
        all_in.teams.get_mut(id).unwrap().line_ups.insert(1, line_up);
    }
    for (records, verb, asks) in
        [(published(), VerbName::PublishLineUps, true), (all_in, VerbName::Next, false)]
    {
        let [job] = &jobs(press(&mut app_of(records), "n"))[..] else { panic!() };
        assert_eq!((job.task.verb(), job.asking.is_some()), (Some(verb), asks));
    }
}

#[test]
fn results_begin_at_the_first_board_once_the_line_ups_are_out() {
    let mut app = after(published(), "↓");
    show(&mut app, in_play());
    assert_eq!(results(press(&mut app, "1")), [(1, WhiteWins)]);
}

#[test]
fn a_postponed_matchs_results_go_to_its_own_round() {
    let with_round_2 = |mut records: Records| {
        let stage = Stage::Started(Play::default());
        records.rounds.put(Round {
            id: RoundId(2),
            number: 2,
            stage,
            ..*records.rounds.get(RoundId(1)).unwrap()
        });
        records
    };
    let mut app = app_of(with_round_2(published()));
    let job = jobs(press(&mut app, "n")).remove(0);
    show(&mut app, with_round_2(in_play()));
    answer(&mut app, job, done());
    assert_eq!(results(press(&mut app, "1")), [(1, WhiteWins)]);
}

#[test]
fn the_hall_a_game_and_an_alert_name_the_match() {
    let mut records = half_played();
    records.incidents.put(Incident {
        id: 1,
        game: 8,
        table: 8,
        summary: "illegal move".into(),
        ..Default::default()
    });
    assert_snapshot!("hall", screen(&after(records.clone(), "h"), 80, 24));
    assert_snapshot!("game", screen(&after(records.clone(), "/1.4\r\r"), 80, 24));
    assert_snapshot!("alert", screen(&after(records, "a"), 80, 24));
}
