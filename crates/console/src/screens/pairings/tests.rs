use flagfall_model::{Game, GameId, Play, Round, RoundId, Stage};
use flagfall_proto::v1::RefusalCode;
use flagfall_rules::Award::{BlackByForfeit, BlackWins, Draw, WhiteWins};
use insta::assert_snapshot;

use crate::overlays::Overlay;
use crate::screens::Screen;
use crate::testing::*;

#[test]
fn pairings_keep_their_columns_in_any_script() {
    assert_snapshot!("pairings", screen(&after("pb2"), 80, 24));
}

#[test]
fn results_typed_ahead_go_to_one_board_after_another() {
    let entered = results(press(&mut app(), "p1c4"));
    assert_eq!(entered, [(1, WhiteWins), (2, Draw), (3, BlackByForfeit)]);
}

#[test]
fn results_come_in_any_order_by_number() {
    let mut app = app();
    assert_eq!(
        results(press(&mut app, "pb3+77-2*1\r4")),
        [(3, WhiteWins), (2, Draw), (1, BlackByForfeit)]
    );
    assert_eq!(app.remarks[0].text(), "There is no board 77, so 0-1 was not entered");
}

#[test]
fn a_board_that_is_found_takes_the_next_digit_as_its_result() {
    let entered = results(press(&mut app(), "pb/zwi\r0/3\r*1+"));
    assert_eq!(entered, [(2, BlackWins), (3, Draw), (1, WhiteWins)]);
}

#[test]
fn a_correction_is_only_previewed_until_it_is_answered() {
    let [job] = &jobs(press(&mut app(), "p/4\r1\r1"))[..] else { panic!() };
    assert!(
        job.asking
            .as_ref()
            .unwrap()
            .obstacle
            .as_ref()
            .unwrap()
            .words
            .ends_with("has 0-1. Change it to 1-0?")
    );
}

#[test]
fn a_question_says_once_why_a_reason_is_needed() {
    for (code, is_repeated) in
        [(RefusalCode::ResultStands, false), (RefusalCode::NeedsReason, true)]
    {
        let mut app = app();
        let job = jobs(press(&mut app, "p/4\r1")).remove(0);
        answer(&mut app, job, preview_needing(code));
        assert!(matches!(app.overlay, Some(Overlay::Question(_))));
        assert_eq!(screen(&app, 80, 24).to_string().contains("This needs a reason"), is_repeated);
        assert!(jobs(press(&mut app, "\r")).is_empty());
        assert_eq!(jobs(press(&mut app, "slip\r"))[0].reason, "slip");
    }
}

#[test]
fn a_number_typed_in_one_round_gives_no_result_in_the_next() {
    let mut app = app();
    press(&mut app, "pb2");
    let mut later = records();
    later.games.put(Game {
        id: GameId(5),
        round: 2,
        ..later.games.get(GameId(2)).unwrap().clone()
    });
    let stage = Stage::Started(Play::default());
    later.rounds.put(Round {
        id: RoundId(2),
        number: 2,
        stage,
        ..*later.rounds.get(RoundId(1)).unwrap()
    });
    later.regroup(RoundId(2), [GameId(5)]);
    show(&mut app, later);
    assert_eq!(results(press(&mut app, "-")), []);
    assert_eq!(results(press(&mut app, "2-")), [(5, BlackWins)]);
}

#[test]
fn a_missing_board_that_another_desk_fills_stays_under_the_cursor() {
    let mut app = app();
    press(&mut app, "pM");
    let mut later = records();
    score(&mut later, 1, BlackWins);
    show(&mut app, later);
    assert_eq!(results(press(&mut app, "0")), [(1, BlackWins)]);
    assert_eq!(app.cursor().key, 2);
}

#[test]
fn undo_goes_back_to_the_board_that_it_cleared() {
    let mut app = app();
    let job = jobs(press(&mut app, "pu")).remove(0);
    let mut later = app.records.clone();
    later.games.get_mut(GameId(4)).unwrap().finish = None;
    show(&mut app, later);
    answer(&mut app, job, done());
    assert_eq!(results(press(&mut app, "5")), [(4, Draw)]);
}

#[test]
fn a_click_chooses_the_board_while_results_go_by_number() {
    let mut app = app();
    press(&mut app, "pb/zwi\r");
    click(&mut app, "Пешка");
    assert_eq!(results(press(&mut app, "1")), [(3, WhiteWins)]);
    click(&mut app, "Rookery");
    assert_eq!(results(click(&mut app, "5 draw")), [(1, Draw)]);
}

#[test]
fn finding_a_player_with_no_game_does_not_leave_the_results() {
    let mut records = records();
    unpair(&mut records, 4);
    let mut app = app_of(records);
    assert_eq!(results(press(&mut app, "pb/outp\r+")), []);
    assert!(app.screen == Screen::Pairings && app.overlay.is_none());
    assert_eq!(app.remarks[0].text(), "Outpost, Zoë has no game in this round");
}

#[test]
fn forcing_is_offered_only_where_no_pairing_is_legal() {
    for (code, is_offered) in [(RefusalCode::NoLegalPairing, true), (RefusalCode::NotNow, false)] {
        let mut app = app();
        let job = jobs(press(&mut app, "mpair\r\r")).remove(0);
        answer(&mut app, job, Err(code.status("no").into()));
        assert_eq!(screen(&app, 80, 24).to_string().contains("force a pairing"), is_offered);
    }
}
