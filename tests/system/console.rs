//! The console, by keyboard, on a pseudo-terminal.

use crate::support::hall::Served;
use crate::support::terminal::Terminal;

#[test]
fn an_event_goes_from_an_empty_folder_to_final_standings() {
    let folder = tempfile::tempdir().unwrap();
    let mut console = Terminal::run(&format!(
        "'{}' --grpc 127.0.0.1:0 --http 127.0.0.1:0",
        folder.path().display()
    ));
    console
        .see("This event is empty")
        .press("nOpen\t\t2\r")
        .see("Nobody has been entered")
        .press("+");
    for (name, rating) in [
        ("Rookery, Ada", 2100),
        ("Zugzwang, Björn", 2000),
        ("Tempo, Cem", 1900),
        ("Gambit, Dana", 1800),
    ] {
        console.press(&format!("{name}\t{rating}\r")).see(&format!("Entered {name}"));
    }
    console.press("\x1b").see("+ enter");
    console.press("n").see("DRAFT").press("nn").see("2 results to come");
    console.press("15").see("pair round 2");
    console.press("nnn").see("Round 2 · started");
    console.press("00").see("close round 2").press("n").see("Final standings");
    console.press("q").see("Leaving also stops the hall").press("y").ends();
}

#[test]
fn the_demo_is_played_to_its_end_with_one_key() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn");
    std::fs::write(&pgn, "[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n").unwrap();
    let mut console = Terminal::run(&format!(
        "demo --players 8 --rounds 2 --speed max --games '{}'",
        pgn.display()
    ));
    console.see("round 1 of 2").see("confirm the 4 clear results");
    console.press("\r").see("Qh4#").see("checkmate");
    console.press("n").see("pair round 2").press("nnn").see("confirm the 4 clear results");
    console.press("n").see("close round 2").press("n").see("Final standings");
    console.press("qy").ends();
}

#[tokio::test]
async fn a_console_follows_others_asks_before_correcting_and_outlives_a_restart() {
    let mut hall = Served::in_play(4);
    let mut console = Terminal::run(&format!("console --join {}", hall.code()));
    hall.board(2).await.play("e2e4 c7c5").await;
    console.see("Player 04").press("/2\r\r").see("Table 2").see("c5");

    hall.kill();
    console.see("OFFLINE");
    hall.restart();
    hall.done("result 1 1-0");
    console.press("p").see("Missing: 2").press("0").see("Change it to 0-1?");
    console.press("misread\r").see("0-1, was 1-0").press("q").ends();
    assert_eq!(hall.column("history --limit 1", "reason"), ["misread"]);
}
