//! PGN, JSON and the pages as plain HTTP gives them.

use std::io::Read;

use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Clocks, Side};
use serde_json::json;

use super::spectator::{ask, json, text};
use crate::support::hall::{Served, moved};

#[tokio::test]
async fn a_round_is_whole_from_its_pairing_and_in_the_shape_that_sites_take() {
    let hall = Served::with_section(4, "--rounds 5 --first-colour white");
    hall.done("event --name 'Riverside \"Open\"' --city Riverside --federation NZL");
    hall.done("change-player 1 --name 'Møller, Anna' --title WFM --fide-id 99000001");
    hall.done("pair");
    hall.done("publish --start");
    let mut board = hall.board(1).await;
    board.report(moved("e2e4", Some(5_424_000))).await;
    board.report(moved("c7c5", Some(330_000))).await;

    let pgn = text(&hall, "round/1.pgn");
    let [tags, moves, unstarted, no_moves] = pgn.trim_end().split("\n\n").collect::<Vec<_>>()[..]
    else {
        panic!("{pgn}")
    };
    assert_eq!((moves, no_moves), ("1. e4 {[%clk 1:30:24]} c5 {[%clk 0:05:30]} *", "*"));
    let expected = r#"[Event "Riverside \"Open\""]
[Site "Riverside, NZL"]
[Round "1.1"]
[White "Møller, Anna"]
[Result "*"]
[Board "1"]
[WhiteTitle "WFM"]
[WhiteFideId "99000001"]
[TimeControl "5400+30"]
[GameId "r1-000001"]
[BlackClock "00:05:30"]"#;
    assert!(expected.lines().all(|tag| tags.lines().any(|line| line == tag)), "{tags}");
    assert!(!tags.contains("BlackFideId") && !pgn.contains('\r'), "{tags}");
    assert_eq!(text(&hall, "section/1/round/1/2-100.pgn").trim_end(), format!("{unstarted}\n\n*"));
}

#[test]
fn a_score_that_pgn_lacks_is_a_star_only_in_strict_mode() {
    let hall = Served::in_play(4);
    hall.done("result 1 +/-");
    hall.done("result 2 0-0");
    let pgn = text(&hall, "round/1.pgn");
    assert!(
        pgn.contains("[Termination \"unplayed\"]\n\n1-0\n") && pgn.contains("[Result \"0-0\"]")
    );
    assert!(text(&hall, "round/1/2-2.pgn?strict").contains("[Result \"*\"]"));
    assert_eq!(json(&hall, "api/game/1.json")["result"], "+/-");
    assert_eq!(json(&hall, "livechess/1/round-1/game-1.json")["result"], "WHITEFORFAIT");
}

#[test]
fn a_feed_has_a_strong_tag_a_charset_compression_and_cors() {
    let hall = Served::in_play(4);
    let get = |headers: &[(&str, &str)]| ask(&hall, "GET /round/1.pgn", headers);
    let plain = get(&[]);
    assert_eq!(plain.headers["content-type"], "application/x-chess-pgn; charset=utf-8");
    assert_eq!(plain.headers["access-control-allow-origin"], "*");
    let tag = plain.headers["etag"].clone();
    assert!(tag.starts_with('"'), "{tag}");

    let packed = get(&[("Accept-Encoding", "gzip")]);
    assert!(packed.headers["content-encoding"] == "gzip" && packed.headers["etag"] != tag);
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&*packed.bytes()).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.text());

    assert_eq!(get(&[("If-None-Match", &tag)]).status, 304);
    hall.done("moves 1 e4");
    assert_eq!(get(&[("If-None-Match", &tag)]).status, 200);
}

#[test]
fn every_route_answers_head_and_a_preflight_and_refuses_to_write() {
    let hall = Served::in_play(4);
    for path in ["/", "/round/1.pgn", "/api/stream"] {
        let answers = ["HEAD", "OPTIONS", "PUT"].map(|it| ask(&hall, &format!("{it} {path}"), &[]));
        assert_eq!(answers.each_ref().map(|it| it.status), [200, 204, 405], "{path}");
        assert!(answers.iter().all(|it| it.headers["access-control-allow-origin"] == "*"));
        assert_eq!(answers[1].headers["access-control-max-age"], "86400");
        assert_eq!(answers[2].headers["allow"], "GET, HEAD, OPTIONS");
    }
}

#[test]
fn a_request_that_cannot_be_met_is_told_why() {
    let hall = Served::in_play(4);
    let cases = [
        ("GET /round/2.pgn", 404, "round 2 has not been published"),
        ("GET /round/1/9-3.pgn", 400, "the lower board first"),
        ("GET /section/7/standings.html", 404, "no section with id 7"),
        ("GET /api/game/99.json", 404, "no game with id 99"),
        ("GET /../journal", 404, "no such page"),
        ("GET /api/stream?boards=1-x", 400, "boards takes whole numbers"),
        ("GET /api/stream?bord=1", 400, "not \"bord\""),
        ("POST /round/1.pgn", 405, "only read"),
    ];
    for (request, status, cause) in cases {
        let answer = ask(&hall, request, &[]);
        assert_eq!(answer.status, status, "{request}");
        assert!(answer.text().contains(cause), "{request}");
    }
}

#[tokio::test]
async fn the_json_and_the_livechess_copy_agree_on_a_game() {
    let hall = Served::in_play(5);
    let mut board = hall.board(1).await;
    board.report(moved("g1f3", Some(5_391_000))).await;
    let (white_ms, black_ms) = (Some(5_391_000), Some(5_400_000));
    board.report(Seen::Clocks(Clocks { white_ms, black_ms, running: Side::Black.into() })).await;
    hall.done("result 2 1/2-1/2");

    let game = json(&hall, "api/game/1.json");
    assert_eq!(game["moves"], json!([{ "san": "Nf3", "uci": "g1f3", "clock_ms": 5_391_000 }]));
    assert_eq!(game["clock"]["running"], "black");
    let round = json(&hall, "api/section/1/round/1.json");
    assert_eq!(round["games"][0]["fen"], game["fen"]);
    assert_eq!(round["bye"]["name"], "Player 05");
    assert_eq!(
        json(&hall, "api/section/1/crosstable.json")["rows"][0]["rounds"][0]["absence"],
        "bye"
    );

    let copy = json(&hall, "livechess/1/round-1/game-1.json");
    assert_eq!((&copy["moves"], &copy["chess960"]), (&json!(["Nf3 5391"]), &json!(518)));
    let clock =
        json!({ "white": 5391, "black": 5400, "run": false, "time": game["clock"]["at_ms"] });
    assert_eq!(copy["clock"], clock);
    assert_eq!(json(&hall, "livechess/1/round-1/index.json")["pairings"][1]["result"], "1/2-1/2");
    assert_eq!(
        json(&hall, "livechess/1/tournament.json")["rounds"][0],
        json!({ "count": 2, "live": 1 })
    );
}

#[test]
fn a_chess960_game_shows_its_start_from_publication() {
    let hall = Served::with_section(4, "--rounds 5");
    hall.done("set-laws --chess960 0");
    hall.done("pair");
    hall.done("publish");
    let shows = |number: u32, array: &str| {
        let fen = format!("{array}/pppppppp/8/8/8/8/PPPPPPPP/{} w", array.to_uppercase());
        let tags = format!("[Variant \"Chess960\"]\n[SetUp \"1\"]\n[FEN \"{fen}");
        for pgn in [text(&hall, "round/1.pgn"), hall.export("pgn")] {
            assert_eq!(pgn.matches(&tags).count(), 2, "{pgn}");
        }
        assert!(json(&hall, "api/game/1.json")["fen"].as_str().unwrap().starts_with(&fen));
        assert_eq!(json(&hall, "livechess/1/round-1/game-1.json")["chess960"], number);
    };
    shows(0, "bbqnnrkr");
    // The kings and rooks of this one stand as usual, so its FEN alone does not say Chess960.
    hall.done("set-laws --chess960 454 --reason redrawn");
    shows(454, "rnbnkbqr");

    for verb in ["result 1 1-0", "result 2 1-0", "pair", "publish"] {
        hall.done(verb);
    }
    let start = || json(&hall, "api/game/1.json")["fen"].as_str().unwrap()[..8].to_owned();
    assert_eq!(start(), "rnbnkbqr");
    hall.done("set-laws --chess960 0 --reason redrawn");
    assert_eq!(start(), "bbqnnrkr", "an earlier round must not be served from a stale cache");
}
