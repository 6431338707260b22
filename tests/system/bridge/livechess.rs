//! Boards behind LiveChess's WebSocket API.

use std::io::Write;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use super::{invent_games, random_bytes};
use crate::support::bridge::{
    Bridge, Emulator, Socket, comes_out_as_played, place, plies_reach, slowly,
};
use crate::support::flagfall;
use crate::support::hall::Served;

#[test]
fn games_come_out_as_played_and_a_board_is_silent_while_livechess_is_away() {
    let hall = Served::in_play(8);
    let games = invent_games(hall.path(), 4, 20, 10);
    let options = format!("--games '{}' --speed 100 --listen 127.0.0.1:0", games.display());
    let mut row = Emulator::start(&format!("livechess --boards 4 {options}"));
    row.order("idle 1003");
    row.order("unplug 1004");
    let mut bridge = Bridge::start(&hall, &format!("--livechess {}", row.address));
    bridge.logs("lists dgt-01004 as \"NOTRESPONDING\"", 1);
    row.order("plug 1004");
    place(&hall, &mut bridge, 4);

    let silent =
        || hall.column("boards", "state").iter().filter(|it| it.starts_with("silent")).count();
    let is_amiss = || hall.done("readiness").contains("set up wrongly");
    row.order("lift 1002");
    slowly("a missing piece", &hall, is_amiss);
    row.order("lift 1002");
    slowly("the piece", &hall, || !is_amiss());
    row.order("unplug");
    slowly("silent boards", &hall, || silent() == 4);
    row.order("plug");
    slowly("live boards", &hall, || silent() == 0);

    row.order("go");
    let clocks = comes_out_as_played(&hall, &games);
    assert!(clocks > 0.8, "only {clocks} of the clock times came through");
}

#[test]
fn random_bytes_on_the_socket_make_no_move_and_the_next_real_one_is_read() {
    let (hall, server, rng) =
        (Served::in_play(2), Socket::listen(), &mut fastrand::Rng::with_seed(1));
    let mut bridge = Bridge::start(&hall, &server.option());
    let frame = |response, param: Value| {
        Message::text(json!({ "response": response, "id": 1, "param": param }).to_string())
    };
    let shows = |board: &str, run: bool| {
        let clock = json!({ "white": 5400, "black": 5400, "run": run });
        frame("feed", json!({ "serialnr": "1001", "board": board, "clock": clock }))
    };
    let begin = || {
        let mut socket = server.accept();
        socket.send(frame("call", json!([{ "serialnr": "1001", "state": "ACTIVE" }]))).unwrap();
        socket.send(shows("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", true)).unwrap();
        socket
    };

    // In place of a handshake, then in place of frames, then within frames.
    server.accept_bytes().write_all(&random_bytes(rng, 4096)).ok();
    let mut socket = begin();
    place(&hall, &mut bridge, 1);
    socket.get_mut().write_all(&random_bytes(rng, 1 << 16)).ok();
    let mut socket = begin();
    for length in 0..1_000 {
        let bytes = random_bytes(rng, length);
        socket.write(Message::text(String::from_utf8_lossy(&bytes).into_owned())).unwrap();
        socket.write(Message::binary(bytes)).unwrap();
    }
    socket.send(shows("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", false)).unwrap();

    plies_reach(&hall, 1);
    assert_eq!(hall.column("game 1", "uci"), ["e2e4"]);
    bridge.logs("is open", 2);
}

#[test]
fn a_bridge_says_what_is_wrong_with_its_options() {
    flagfall(["bridge", "--data", "x"]).fails(3, "--serial <PORT>...|--livechess <URL>");
    flagfall(["bridge", "--data", "x", "--livechess", "ftp://x"]).fails(3, "a URL like ws://");
}
