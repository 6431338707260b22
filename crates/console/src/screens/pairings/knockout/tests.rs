use flagfall_commands::{FieldName, VerbName};
use flagfall_rules::Award::{Draw, WhiteWins};
use insta::assert_snapshot;

use crate::app::{App, Message};
use crate::testing::knockout::{add_game, in_play};
use crate::testing::{answer, app_of, done, jobs, press, results, score, screen, show};

fn after(keys: &str) -> App {
    let mut app = app_of(in_play());
    press(&mut app, keys);
    app
}

#[test]
fn a_match_has_one_line_until_all_its_games_are_asked_for() {
    assert_snapshot!("matches", screen(&after("p"), 80, 16));
    assert_snapshot!("all_games", screen(&after("p↓g"), 80, 16));
}

#[test]
fn a_second_press_does_not_score_the_game_that_the_first_has_made() {
    for (before, keys) in [("p", "1"), ("pb", "1+"), ("h/1\r", "1")] {
        let mut app = after(before);
        let job = jobs(press(&mut app, keys)).remove(0);
        let mut later = in_play();
        score(&mut later, 1, WhiteWins);
        let next = add_game(&mut later, 1, [7, 2]);
        show(&mut app, later);
        answer(&mut app, job, done());
        app.point_at(next);
        assert_eq!(results(press(&mut app, keys)), [], "{before}");
        assert!(app.remarks[0].text().starts_with("Board 1 went on to game 2"));

        app.update(Message::Tick(app.now_ms + 1000));
        assert_eq!(results(press(&mut app, keys)), [(next, WhiteWins)], "{before}");
    }
}

#[test]
fn the_cursor_passes_over_matches_that_need_no_result() {
    let mut app = after("p");
    assert_eq!(results(press(&mut app, "55")), [(1, Draw), (1, Draw)]);
}

#[test]
fn each_bid_is_typed_beside_its_players_name() {
    let mut app = after("p↓↓\r3:10\r2:45");
    assert_snapshot!("bids", screen(&app, 80, 20));
    let job = jobs(press(&mut app, "\r")).remove(0);
    let form = job.task.form().unwrap();
    let values = [FieldName::Player, FieldName::Bid, FieldName::Other, FieldName::OtherBid];
    assert_eq!(form.verb, VerbName::Bids);
    assert_eq!(values.map(|it| form.value(it).unwrap()), ["5", "3:10", "4", "2:45"]);
}
