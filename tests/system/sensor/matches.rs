//! One board through the games of a knockout's match.

use std::process::Stdio;

use flagfall_model::Step;

use super::*;
use crate::support::command;
use crate::support::hall::{Running, wait_for, words};

const AFTER_FOUR_PLIES: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
const STAGES: &str = "1 game at 25+10, then Armageddon at White 5 min, Black 4 min";

fn one_match() -> Served {
    let hall = Served::with_section(2, &format!("--system knockout --stages '{STAGES}'"));
    hall.all(&["pair", "publish --start"]);
    hall
}

/// As a bridge reports it: the next game begins with the pieces as the last one left them.
#[tokio::test]
async fn the_next_game_is_read_once_the_pieces_and_the_clock_have_been_set_up_again() {
    let hall = one_match();
    let mut board = hall.sensing(1, FOUR_PLIES).await;
    hall.done("result 1 1/2-1/2 --game 1");
    while board.assignment.leg != 2 {
        board.hear().await.unwrap();
    }
    assert_eq!(board.assignment.time_control, "W300-B240");

    let times = |left: u32, right: u32, running: ClockSide| {
        Seen::Face(ClockFace { right_ms: Some(right * 1000), ..face(left, running) })
    };
    board.show(AFTER_FOUR_PLIES).await;
    board.sense("-c6 @15000 nb8 -f3 @40000 Ng1 -e5 pe7 -e4 @70000 Pe2").await;
    board.report(times(300, 240, ClockSide::Unspecified)).await;
    assert_eq!(hall.column("readiness", "problems"), [""]);
    board.report(times(300, 240, ClockSide::Left)).await;
    board.sense("-d2 Pd4").await;
    board.press(ClockSide::Left, 297).await;
    board.sense("-d7 pd5").await;
    board.press(ClockSide::Right, 238).await;

    assert_eq!(hall.moves(1), "d2d4 d7d5");
    assert_eq!(hall.rows("alerts"), [] as [serde_json::Value; 0]);
    let records = hall.records_when(|_| true).await;
    let clocks = records.readings.get(GameId(2)).unwrap().clocks.unwrap();
    assert_eq!((clocks.white_ms, clocks.black_ms), (Some(297_000), Some(238_000)));
}

#[tokio::test]
async fn a_game_keeps_its_moves_and_its_signal_while_the_next_is_begun_on_its_board() {
    let hall = one_match();
    let mut board = hall.sensing(1, &format!("{FOUR_PLIES} -e1 Kd4 -e8 kd5")).await;
    let is_clear = |records: &Records| {
        records.games.get(GameId(1)).and_then(|it| records.clear_proposal(it)).is_some()
    };
    hall.records_when(is_clear).await;
    board.sense("@9000 -d4 Ke1 -d5 ke8 -c6 nb8 -f3 Ng1 -e5 pe7 -e4 Pe2 @30000 -d2 Pd4 | -d7 pd5 | -c2 Pc4 |").await;
    assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6");
    hall.done("confirm 1");
    assert!(hall.has_no_alert() && hall.export("pgn").contains("Nc6 1/2-1/2"));
}

#[tokio::test]
async fn the_simulator_plays_each_game_as_it_falls_due_and_ends_with_the_match() {
    let hall = one_match();
    let draw = hall.path().join("draw.pgn");
    std::fs::write(&draw, "[Result \"1/2-1/2\"]\n\n1. e4 e5 2. Nf3 Nc6 1/2-1/2\n").unwrap();
    let options =
        format!("--data '{}' --games '{}' --sensor --speed max", hall.data(), draw.display());
    let mut sim = command(words(&format!("sim {options}")));
    let mut sim = Running(sim.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    for id in [1, 2].map(GameId) {
        let is_clear = |records: &Records| {
            records.games.get(id).and_then(|it| records.clear_proposal(it)).is_some()
        };
        hall.records_when(is_clear).await;
        assert_eq!(hall.moves(1), "e2e4 e7e5 g1f3 b8c6");
        hall.done("confirm 1");
    }
    assert!(wait_for("the simulator to end", || sim.0.try_wait().unwrap()).success());
    let records = hall.records_when(|_| true).await;
    assert_eq!(records.next_step(records.only_section().unwrap()), Step::Close(1));
}
