//! Pushing to Lichess, against the stand-in.

use std::time::Duration;

use serde_json::{Value, json};

use super::outlet_when;
use super::stand_in::{PUSHES_A_MINUTE, StandIn, TOKEN, give_token};
use crate::support::hall::{Served, wait_for};

const ROUND: &str = "round001";

/// Round 1 is on the stand-in.
fn sending(hall: Served) -> (Served, StandIn) {
    let lichess = StandIn::start();
    lichess.take_from(&hall);
    hall.done("lichess unlisted");
    lichess.shows(ROUND, 1, "");
    (hall, lichess)
}

#[track_caller]
fn failing_with(hall: &Served, cause: &str) -> Value {
    outlet_when(hall, "lichess", |row| {
        row["last_error"].as_str().is_some_and(|it| it.contains(cause))
    })
}

#[test]
fn a_large_round_is_split_at_100_games_and_each_move_lands_on_its_own_board() {
    let (mut hall, lichess) = sending(Served::in_play(204));
    hall.done("moves 7 e4");
    hall.done("moves 102 e4");
    lichess.shows(ROUND, 7, "e4");
    lichess.shows("round002", 2, "e4");

    hall.restart();
    hall.done("moves 1 e4");
    lichess.shows(ROUND, 1, "e4");
    let site = lichess.site();
    let boards = site.rounds.values().flatten().map(|game| game.tags["Board"].parse().ok());
    assert!(boards.eq((1..=102).map(Some)));
    let created =
        ["name=Open&visibility=unlisted", "name=Open+%7C+games+101-200&visibility=unlisted"];
    assert_eq!(site.tournaments, created);
}

#[tokio::test]
async fn pushes_are_coalesced_and_keep_to_the_rate() {
    let (hall, lichess) = sending(Served::in_play(4));
    let mut board = hall.board(1).await;
    let files = ["a", "b", "c", "d", "e", "f", "g", "h"];
    for file in files {
        board.play(&format!("{file}2{file}4 {file}7{file}5")).await;
    }
    lichess.shows(ROUND, 1, &files.map(|file| format!("{file}4 {file}5")).join(" "));

    let site = lichess.site();
    // The first of any three may have arrived late, which brings the second closer.
    let gap = Duration::from_secs(60) / PUSHES_A_MINUTE;
    assert!(site.requests.windows(3).all(|three| three[2] - three[0] >= gap));
    assert!(site.pushes.windows(2).all(|two| two[0] != two[1]));
}

#[test]
fn the_next_round_is_created_and_a_retracted_one_is_emptied() {
    let (hall, lichess) = sending(Served::in_play(4));
    for verb in ["result 1 1-0", "result 2 0-1", "pair", "publish"] {
        hall.done(verb);
    }
    lichess.shows("round002", 2, "");
    lichess.when(|site| (site.rounds[ROUND][1].tags["Result"] == "0-1").then_some(()));
    let white = lichess.site().rounds["round002"][0].tags["White"].clone();

    hall.done("retract --reason 'wrong colours'");
    lichess.when(|site| site.rounds["round002"].is_empty().then_some(()));
    hall.done("swap-colours 1 --reason 'wrong colours'");
    hall.done("publish");
    lichess.shows("round002", 2, "");
    let site = lichess.site();
    assert_eq!((site.rounds.len(), site.rounds["round002"].len()), (2, 2));
    assert_eq!(site.rounds["round002"][0].tags["Black"], white);
}

#[test]
fn a_game_that_is_refused_is_shown_against_its_board_until_it_is_taken() {
    let (hall, lichess) = sending(Served::in_play(4));
    lichess.site().refusals.insert("2".into(), "Game is too long".into());
    hall.done("moves 1 e4");
    let is_shown = || {
        hall.done("outlets --format csv")
            .contains("lichess Open,refused,,round 1 board 2,,Game is too long")
    };
    wait_for("the refusal", || is_shown().then_some(()));
    lichess.site().refusals.clear();
    hall.done("moves 1 e5");
    wait_for("the refusal to go", || (!is_shown()).then_some(()));
}

#[test]
fn each_status_gets_its_own_action() {
    let (hall, lichess) = sending(Served::in_play(4));
    let trouble = |status, answer: Value, then: &str| {
        lichess.site().troubles.push_back((status, answer.to_string()));
        hall.done(&format!("moves 1 {then}"));
    };

    trouble(503, Value::Null, "e4");
    lichess.shows(ROUND, 1, "e4");
    failing_with(&hall, "Lichess is in trouble (503)");

    trouble(400, json!({ "error": "Invalid PGN" }), "e5");
    assert_eq!(failing_with(&hall, "400: Invalid PGN")["state"], "stopped");
    hall.done("moves 1 Nf3");
    lichess.shows(ROUND, 1, "e4 e5 Nf3");
    assert!(!lichess.site().pushes.iter().any(|pgn| pgn.contains("e5 *")), "it was sent again");

    let has_a_source = json!({ "games": [{ "tags": {}, "error": "this round has a source URL" }] });
    let for_the_operator = [
        (403, Value::Null, "Nc6", "study:write"),
        (404, Value::Null, "Bb5", "no such round"),
        (413, Value::Null, "a6", "send fewer boards"),
        (200, has_a_source, "Ba4", "takes no pushes: this round has a source URL"),
    ];
    let mut moves = "e4 e5 Nf3".to_owned();
    for (status, answer, then, cause) in for_the_operator {
        trouble(status, answer, then);
        assert_eq!(failing_with(&hall, cause)["state"], "stopped");
        lichess.shows(ROUND, 1, &moves);
        hall.done("lichess-reset");
        moves = format!("{moves} {then}");
        lichess.shows(ROUND, 1, &moves);
    }

    trouble(429, Value::Null, "Nf6");
    assert_eq!(failing_with(&hall, "waiting a minute")["state"], "retrying");
    outlet_when(&hall, "lichess", |row| row["lag_ms"].as_u64() > Some(200));
    lichess.shows(ROUND, 1, &moves);
}

#[test]
fn the_token_stays_in_its_own_file_even_when_lichess_repeats_it() {
    const WRONG: &str = "lip_InventedAndRevoked02";
    let (hall, lichess) = sending(Served::in_play(4));
    give_token(&hall, WRONG);
    wait_for("the wrong token to be used", || {
        hall.done("lichess-reset");
        hall.done("outlets").find("refuses the token")
    });
    assert_eq!(failing_with(&hall, "No such token: Bearer [the token]")["state"], "stopped");
    give_token(&hall, TOKEN);
    hall.done("moves 1 e4");
    lichess.shows(ROUND, 1, "e4");

    let mistyped = hall.verb(&format!("lichess-token {TOKEN}"));
    mistyped.fails(3, "save it in a file");
    let journal = String::from_utf8_lossy(&hall.journal()).into_owned();
    for shown in [journal, mistyped.stderr, hall.done("history"), hall.done("outlets")] {
        assert!(!shown.contains("lip_"), "{shown}");
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(hall.path().join("lichess.token").metadata().unwrap().mode() & 0o077, 0);
    }
}

#[test]
fn a_token_is_never_sent_in_the_clear() {
    let hall = Served::start();
    hall.verb("lichess-server --address http://lichess.example").fails(3, "must begin with https");
}
