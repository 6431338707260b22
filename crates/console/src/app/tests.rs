use flagfall_commands::{Answer, VerbName};
use flagfall_model::GameId;
use flagfall_proto::v1::Receipt;
use flagfall_rules::Award::{BlackWins, Draw, WhiteWins};
use tonic::Status;

use super::{Effect, Message, Task};
use crate::screens::Screen;
use crate::testing::*;

#[test]
fn another_programs_keys_are_a_setting() {
    let mut app = app();
    let effects = press(&mut app, ",swiss\r\x1b");
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Remember(_))));
    assert_eq!(results(press(&mut app, "p321")), [(1, BlackWins), (2, Draw), (3, WhiteWins)]);
}

#[test]
fn the_next_step_waits_for_the_results_typed_before_it() {
    let mut app = app();
    let sent = jobs(press(&mut app, "p151n"));
    assert_eq!(sent.len(), 3);
    let mut finished = records();
    (1..=3).for_each(|id| score(&mut finished, id, WhiteWins));
    show(&mut app, finished);
    let later: Vec<_> = sent.into_iter().map(|job| jobs(answer(&mut app, job, done()))).collect();
    assert_eq!(later.iter().map(Vec::len).collect::<Vec<_>>(), [0, 0, 1]);
    assert_eq!(later[2][0].task.verb(), Some(VerbName::Next));
}

#[test]
fn a_stopped_result_outlasts_esc_and_holds_up_the_next_step() {
    let mut app = app();
    let job = jobs(press(&mut app, "p1")).remove(0);
    answer(&mut app, job, Err(Status::aborted("Desk 2 has just entered 0-1, and you 1-0").into()));
    press(&mut app, "\x1b");
    assert!(screen(&app, 80, 24).to_string().contains("Desk 2 has just entered 0-1, and you 1-0"));
    let [again] = &jobs(press(&mut app, "n"))[..] else { panic!() };
    assert!(matches!(again.task, Task::Result { game: GameId(1), .. }) && again.asking.is_some());
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    assert!(jobs(app().update(Message::Paste("1500 q".into()))).is_empty());
}

#[test]
fn the_mouse_chooses_a_screen_a_board_and_a_result() {
    let mut app = app();
    click(&mut app, "Pairings");
    click(&mut app, "Пешка");
    assert_eq!(results(click(&mut app, "5 draw")), [(3, Draw)]);
    assert_eq!(app.screen, Screen::Pairings);
}

#[test]
fn what_destroys_is_previewed_first() {
    for keys in ["ex", "u", "ad", "mretract\r", "mremove-section\r"] {
        let sent = jobs(press(&mut app(), keys));
        assert!(sent.len() == 1 && sent[0].asking.is_some(), "{keys}");
    }
}

#[test]
fn a_page_that_was_written_is_opened_whatever_the_receipt_says() {
    let mut app = app();
    let job = jobs(press(&mut app, "P\r\r")).remove(0);
    let wrote = Answer::Wrote { path: "round1.html".into(), receipt: Receipt::default() };
    let effects = answer(&mut app, job, Ok(wrote));
    assert!(
        effects.iter().any(|it| matches!(it, Effect::Open(path) if path.ends_with("round1.html")))
    );
}
