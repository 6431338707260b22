//! Stopping a hall whose delay still holds something back.

use crate::support::hall::Served;
use crate::support::terminal::Terminal;

const LOOPBACK: &str = "--grpc 127.0.0.1:0 --http 127.0.0.1:0";

/// A classical event under default settings, whose one game is in play. No hall serves it.
fn in_play() -> Served {
    let hall = Served::unstarted();
    hall.all(&["new-event Match --rounds 1", "enter Ash", "enter Elm", "pair", "publish --start"]);
    hall.all(&["moves 1 'f3 e5 g4'", &format!("site-folder '{}/site'", hall.data())]);
    hall
}

fn just_ended() -> Served {
    let hall = in_play();
    hall.all(&["moves 1 Qh4", "confirm"]);
    hall
}

fn site_pgn(hall: &Served) -> String {
    std::fs::read_to_string(hall.path().join("site/round/1.pgn")).unwrap()
}

fn site_has_the_game(hall: &Served) -> bool {
    let pgn = site_pgn(hall);
    assert_eq!(pgn.contains("1. f3"), pgn.contains("Qh4# 0-1"));
    pgn.contains("1. f3")
}

#[test]
fn serve_says_what_is_held_back_and_offers_to_release_it() {
    let hall = just_ended();
    for (answer, is_released) in [("\r", false), ("y\r", true)] {
        let mut serve = Terminal::run(&format!("serve --data '{}' {LOOPBACK}", hall.data()));
        serve.prints("to let boards").press("\x03");
        serve.prints("The delay still holds back 1 game.").prints("[y/N]").press(answer).ends();
        assert_eq!(site_has_the_game(&hall), is_released);
    }
}

#[test]
fn the_console_offers_the_same_as_it_is_left() {
    let hall = just_ended();
    let mut console = Terminal::run(&format!("'{}' {LOOPBACK}", hall.data()));
    console.see("close round 1").press("T").see("Broadcast: delay 15:00").see("folder: working");
    console.press("q").see("release and leave").press("r").ends();
    assert!(site_has_the_game(&hall));
}

#[test]
fn serve_lets_out_a_game_in_play_only_with_a_reason() {
    let hall = in_play();
    for (reason, is_released) in [("\r", false), ("flood\r", true)] {
        let mut serve = Terminal::run(&format!("serve --data '{}' {LOOPBACK}", hall.data()));
        serve.prints("to let boards").press("\x03").prints("[y/N]").press("y\r");
        serve.prints("still in play in Open: give a reason").press(reason).ends();
        assert_eq!(site_pgn(&hall).contains("1. f3"), is_released);
    }
    assert_eq!(hall.column("history", "reason")[0], "flood");
}

#[test]
fn so_does_the_console() {
    let hall = in_play();
    let mut console = Terminal::run(&format!("'{}' {LOOPBACK}", hall.data()));
    console.see("1 result to come").press("T").see("folder: working");
    console.press("q").see("release and leave").press("r").see("Reason (needed");
    assert!(!site_pgn(&hall).contains("1. f3"));
    console.press("flood\r").ends();
    assert!(site_pgn(&hall).contains("1. f3"));
    assert_eq!(hall.column("history", "reason")[0], "flood");
}
