//! The bridge against what a real LiveChess and a real board sent.

#[cfg(unix)]
mod serial;

use flagfall_model::GameId;
use flagfall_proto::v1::Device;
use serde_json::Value;
use tokio_tungstenite::tungstenite::Message;

use crate::data;
use crate::support::bridge::{Bridge, Socket};
use crate::support::hall::Served;

#[tokio::test]
async fn the_livechess_capture_is_asked_for_as_it_was_and_reads_as_three_plies() {
    let capture = std::fs::read_to_string(data("dgt/livechess-websocket.jsonl")).unwrap();
    let (hall, server) = (Served::in_play(2), Socket::listen());
    let mut bridge = Bridge::start(&hall, &server.option());
    let (mut socket, mut positions) = (server.accept(), 0);
    for line in capture.lines() {
        let frame: Value = serde_json::from_str(line).unwrap();
        if frame.get("call").is_some() {
            let asked: Value = serde_json::from_slice(&socket.read().unwrap().into_data()).unwrap();
            assert_eq!(asked, frame);
            continue;
        }
        socket.send(Message::text(line)).unwrap();
        positions += u32::from(frame["response"] == "feed");
        if positions == 1 {
            bridge.logs("dgt-23946 has no table yet", 1);
            hall.done("place dgt-23946 1");
            bridge.logs("dgt-23946 is at table 1", 1);
        }
    }
    assert_eq!(positions, 7);
    let in_the_air = "r1bqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R";
    let shows = |it: &Device| it.sight.as_ref().is_some_and(|it| it.placement == in_the_air);
    let records = hall.records_when(|records| records.devices.iter().any(shows)).await;
    assert_eq!(hall.column("game 1", "uci"), ["e2e4", "e7e5"]);
    // With no clock, only Black's reply will confirm it.
    assert_eq!(
        records.readings.get(GameId(1)).unwrap().sensor.as_ref().unwrap().provisional,
        "2.Nf3"
    );
    let sight = records.devices.get(1).unwrap().sight.as_ref().unwrap();
    assert_eq!(sight.health.as_ref().unwrap().battery_percent, Some(84));
    assert_eq!(sight.face.unwrap().left_ms, None);
}
