//! Results that are typed while the hall is out of reach.

use flagfall_model::{GameId, PlayerId, Records};
use flagfall_rules::Award::{BlackWins, Draw, WhiteWins};
use tonic::Status;

use super::unsent;
use crate::app::{App, Message, Task};
use crate::testing::*;

const CHANGED: &str = "Not sent, because its game or player has changed: \
    Open round 1 board 1 (Rookery, Ada - لاله کیش\u{200c}مات): 1-0";

fn lose_the_hall(app: &mut App) {
    app.update(Message::Lost("the hall is out of reach".into()));
}

fn typed_offline(keys: &str) -> App {
    let mut app = app();
    lose_the_hall(&mut app);
    assert!(jobs(press(&mut app, keys)).is_empty());
    app
}

/// Also with the result sent just before the hall was lost, and refused once it is back.
fn after_white_won_board_1(later: &Records, refusal: Status) -> [App; 2] {
    let mut kept = typed_offline("p1");
    assert_eq!(results(show(&mut kept, later.clone())), []);
    let mut sent = app();
    let job = jobs(press(&mut sent, "p1")).remove(0);
    show(&mut sent, later.clone());
    answer(&mut sent, job, Err(refusal.into()));
    [kept, sent]
}

#[test]
fn a_slip_is_replaced_cleared_or_taken_back() {
    for (keys, sent) in [
        ("p1↑05", &[(1, BlackWins), (2, Draw)][..]),
        ("p1↑95", &[(2, Draw)]),
        ("p15u0", &[(1, WhiteWins), (2, BlackWins)]),
        ("p15uu", &[]),
    ] {
        let mut app = typed_offline(keys);
        assert_eq!(unsent(&app).len(), sent.len(), "{keys}");
        assert_eq!(results(show(&mut app, records())), sent, "{keys}");
        assert!(app.remarks.is_empty(), "{keys}");
    }
}

#[test]
fn a_result_that_may_have_reached_the_hall_is_corrected_and_not_replaced() {
    let mut app = app();
    press(&mut app, "p1");
    lose_the_hall(&mut app);
    press(&mut app, "u\x1b↑0↑5");
    let [stopped] = &app.remarks[..] else { panic!() };
    assert!(stopped.is_stopped());
    assert!(
        stopped.text().ends_with("sent as 1-0 before the hall was lost. Change it to 1/2-1/2?")
    );
    assert_eq!(app.unanswered.len(), 1);
}

#[test]
fn a_result_whose_board_was_paired_again_is_named_in_full() {
    let mut later = records();
    unpair(&mut later, 1);
    for app in after_white_won_board_1(&later, Status::not_found("there is no game with id 1")) {
        assert_eq!(app.remarks[0].text(), CHANGED);
    }
}

#[test]
fn a_stopped_result_is_never_offered_for_other_players() {
    let mut later = records();
    later.games.get_mut(GameId(1)).unwrap().white = PlayerId(8);
    let [_, mut app] = after_white_won_board_1(&later, Status::aborted("changed first"));
    assert!(jobs(press(&mut app, "!")).is_empty());
    assert_eq!(app.remarks[0].text(), CHANGED);
}

#[test]
fn a_win_stays_with_its_player_when_the_colours_are_reversed() {
    let mut later = records();
    let game = game(&mut later, 1);
    (game.white, game.black) = (game.black, game.white);
    for mut app in after_white_won_board_1(&later, Status::aborted("changed first")) {
        let [job] = &jobs(press(&mut app, "!"))[..] else { panic!() };
        assert!(matches!(job.task, Task::Result { game: GameId(1), result: Some(BlackWins) }));
        assert!(
            job.asking
                .as_ref()
                .unwrap()
                .obstacle
                .as_ref()
                .unwrap()
                .words
                .contains("1-0, a win for Rookery, Ada.")
        );
    }
}

#[test]
fn what_is_left_over_is_thrown_away_only_after_a_question() {
    let mut app = app();
    app.update(Message::LeftOver(unsent(&typed_offline("p15"))));
    press(&mut app, "⌦⌦\r\x1b");
    assert_eq!(unsent(&app).len(), 2);
    press(&mut app, "!⌦y");
    assert_eq!((unsent(&app).len(), app.notice.as_str()), (0, "Threw away 2 unsent changes."));
}

#[test]
fn what_is_left_over_is_sent_by_its_players_and_not_by_its_words() {
    let mut stored = serde_json::to_value(unsent(&typed_offline("p1"))).unwrap();
    let mut of_0_1_0 = stored.clone();
    stored[0]["words"] = "Tabla 1: 1-0".into();
    of_0_1_0[0].as_object_mut().unwrap().remove("meant").unwrap();
    for file in [stored, of_0_1_0] {
        let mut app = app();
        app.update(Message::LeftOver(serde_json::from_value(file).unwrap()));
        assert_eq!(results(press(&mut app, "\r")), [(1, WhiteWins)]);
    }
}

#[test]
fn what_an_earlier_console_could_not_send_is_offered() {
    let mut earlier = app();
    earlier.update(Message::Lost("the hall is out of reach".into()));
    press(&mut earlier, "p150");

    let mut later = records();
    later.revision = 9;
    score(&mut later, 1, WhiteWins);
    later.games.get_mut(GameId(3)).unwrap().black = PlayerId(8);
    let mut app = app_of(later);
    app.update(Message::LeftOver(unsent(&earlier)));
    assert!(jobs(press(&mut app, "\x1b\x1bn")).is_empty());
    assert_eq!(unsent(&app), unsent(&earlier)[1..]);

    let [job] = &jobs(press(&mut app, "\r"))[..] else { panic!() };
    assert!(
        matches!(job.task, Task::Result { game: GameId(2), result: Some(Draw) })
            && job.seen.revision == 0
    );
    assert!(app.remarks[0].text().starts_with("Not sent, because its game or player has changed"));
}
