//! Server-sent events.

use serde_json::{Value, json};

use super::outlet_when;
use super::spectator::ask;
use crate::support::hall::Served;

/// Each event in a few words.
fn gist(batch: Vec<(String, Value)>) -> Vec<String> {
    let words = |(name, data): (String, Value)| match &*name {
        "game" => format!("board {} at {}", data["board"], data["plies"]),
        "selection" => data.to_string(),
        _ => name,
    };
    batch.into_iter().map(words).collect()
}

#[test]
fn a_stream_brings_its_own_boards_and_resumes_where_it_was_cut() {
    const REQUEST: &str = "GET /api/stream?section=1&boards=1,3-9";
    let mut hall = Served::in_play(6);
    let mut stream = ask(&hall, REQUEST, &[]);
    assert_eq!(gist(stream.batch()), ["event", "[1,3]", "board 1 at 0", "board 3 at 0"]);
    outlet_when(&hall, "web", |row| row["detail"].as_str().unwrap().contains("1 watching live"));
    hall.done("moves 2 d4");
    hall.done("moves 1 e4");
    assert_eq!(gist(stream.batch()), ["board 1 at 1"]);

    let cut_at = stream.last_id.clone();
    drop(stream);
    hall.done("moves 3 c4");
    hall.done("moves 3 e5");
    let resumed = |hall| gist(ask(hall, REQUEST, &[("Last-Event-ID", &cut_at)]).batch());
    assert_eq!(resumed(&hall), ["board 3 at 2"]);

    hall.restart();
    let afresh = gist(ask(&hall, REQUEST, &[("Last-Event-ID", &cut_at)]).batch());
    assert_eq!(afresh, ["event", "[1,3]", "board 1 at 1", "board 3 at 2"]);
}

#[test]
fn a_stream_sends_the_last_result_and_goes_on_into_the_next_round() {
    let hall = Served::in_play(4);
    hall.done("result 2 1-0");
    let mut stream = ask(&hall, "GET /api/stream?boards=1&moves", &[]);
    stream.batch();
    hall.done("result 1 0-1");
    assert!(stream.batch().iter().any(|(_, game)| game["result"] == "0-1"));
    hall.done("pair");
    hall.done("publish");
    let (_, game) = stream.batch().pop().unwrap();
    assert_eq!((&game["round"], &game["moves"]), (&json!(2), &json!([])));
}
