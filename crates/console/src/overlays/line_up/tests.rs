use flagfall_proto::v1::{RefusalCode, teams_action};
use insta::assert_snapshot;

use crate::app::Job;
use crate::testing::teams::{action, after, in_play, published};
use crate::testing::{answer, app_of, done, jobs, press, screen};

/// The team and its players.
fn handed_in(job: &Job) -> (u32, Vec<u32>) {
    let teams_action::Action::SetLineUp(set) = action(job) else { panic!() };
    (set.team, set.line_up.unwrap().players)
}

#[test]
fn it_opens_on_the_line_up_that_is_still_to_come() {
    for (keys, players) in [
        ("\r", [21, 22, 23, 24]),
        ("↓ \r", [21, 23, 24, 25]),
        ("↓↓↓⌦\r", [21, 22, 23, 0]),
        (">\r", [22, 21, 23, 24]),
        ("↓↓↓↓3\r", [21, 22, 25, 24]),
        (" ⌦u\r", [21, 22, 23, 24]),
    ] {
        let [job] = &jobs(press(&mut after(published(), "\r"), keys))[..] else { panic!("{keys}") };
        assert_eq!(handed_in(job), (2, players.into()), "{keys}");
    }
}

#[test]
fn a_line_up_that_is_challenged_goes_in_only_with_a_reason() {
    let mut app = after(published(), "\r>");
    let job = jobs(press(&mut app, "\r")).remove(0);
    let refusal = RefusalCode::NeedsReason
        .status("Pawn Stars, board 1: Pawn, Bo may not sit above Pawn, Ada");
    answer(&mut app, job, Err(refusal.into()));
    assert_snapshot!("challenged", screen(&app, 80, 24));
    assert!(jobs(press(&mut app, "\r")).is_empty());
    let job = jobs(press(&mut app, "agreed\r")).remove(0);
    assert_eq!((job.reason.as_str(), handed_in(&job).1), ("agreed", vec![22, 21, 23, 24]));
    answer(&mut app, job, done());
    assert!(app.overlay.is_none());
}

#[test]
fn changes_to_the_other_line_up_are_not_lost() {
    let mut app = app_of(in_play());
    let job = jobs(press(&mut app, "↓L \t↓ \r")).remove(0);
    assert_eq!(handed_in(&job), (2, vec![21, 23, 24, 25]));
    answer(&mut app, job, done());
    assert_eq!(handed_in(&jobs(press(&mut app, "\r"))[0]), (1, vec![12, 13, 14, 15]));
}
