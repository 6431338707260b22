//! Knockouts, play-offs and finals on the site and in the feeds, and what the delay keeps of them.

use std::collections::BTreeMap;

use flagfall_proto::v1::GetEventRequest;
use flagfall_proto::v1::public_service_client::PublicServiceClient;
use serde_json::{Value, json};

use super::delay::everything;
use super::spectator::{ask, json, site_in_a_folder, text};
use super::stand_in::StandIn;
use crate::support::hall::Served;

const STAGES: &str = "1 game at 90+30, then 1 game at 15+10, then Armageddon by bids at 4+2";

/// The semi-finals have been started. Player 01 has White against Player 04 on board 1.
fn cup(options: &str) -> Served {
    let system = format!("--system knockout --first-colour white --stages '{STAGES}' {options}");
    let hall = Served::with_section(4, &system);
    hall.all(&["pair", "publish --start"]);
    hall
}

/// Player 04 goes through with a draw in Armageddon, and Black wins on board 2.
const SEMI_FINALS: [&str; 5] = [
    "result 1 1/2-1/2 --game 1",
    "result 2 0-1 --game 1",
    "result 1 1/2-1/2 --game 2",
    "bids 'Player 01' 3:30 'Player 04' 2:45",
    "result 1 1/2-1/2 --game 3",
];

#[track_caller]
fn assert_same(now: &BTreeMap<String, String>, before: &BTreeMap<String, String>) {
    assert_eq!(Vec::from_iter(now.keys()), Vec::from_iter(before.keys()));
    for (place, text) in now {
        assert_eq!(*text, before[place], "{place}");
    }
}

fn tags<'a>(pgn: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("[{name} \"");
    pgn.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]")).collect()
}

#[test]
fn the_bracket_and_the_feeds_follow_a_match_through_its_stages() {
    let (hall, lichess) = (cup("--third-place"), StandIn::start());
    lichess.take_from(&hall);
    hall.done("lichess unlisted");
    lichess.shows("round001", 2, "");
    hall.all(&SEMI_FINALS[..3]);
    let semi_final =
        || json(&hall, "api/section/1/bracket.json")["rounds"][0]["matches"][0].clone();
    assert_eq!(semi_final()["awaits_bids"], true);
    hall.all(&SEMI_FINALS[3..]);

    let (tie, bracket) = (semi_final(), json(&hall, "api/section/1/bracket.json"));
    assert_eq!((&tie["games"], &tie["winner"]), (&json!([1, 3, 4]), &json!(4)));
    assert_eq!(
        (&tie["second"]["seed"], &tie["second"]["scores"]),
        (&json!(4), &json!([0.5, 0.5, 0.5]))
    );
    assert_eq!(bracket["rounds"][1]["matches"][0]["first"]["name"], "Player 04");
    assert!(["first", "second"].iter().any(|side| bracket["third_place"][side]["id"] == 1));
    let stage = &json(&hall, "api/game/4.json")["stage"];
    assert_eq!((&stage["kind"], &stage["black_bid_s"]), (&json!("armageddon"), &json!(165)));
    let page = text(&hall, "section/1/round/1.html");
    for words in ["Semi-finals", "White bid 3:30, Black 2:45", "a draw sends Black through"] {
        assert!(page.contains(words), "{words}");
    }

    // New games go to the end of every feed, so that nothing there changes its place.
    let pgn = text(&hall, "round/1.pgn");
    assert_eq!(tags(&pgn, "Round"), ["1.1.1", "1.2.1", "1.1.2", "1.1.3"]);
    assert_eq!(tags(&pgn, "TimeControl"), ["5400+30", "5400+30", "900+10", "W240+2-B165+2"]);
    let index = json(&hall, "livechess/1/round-1/index.json");
    assert_eq!(index["pairings"][1]["result"], "0-1");
    assert_eq!(json(&hall, "livechess/1/round-1/game-2.json")["result"], "BLACKWIN");
    let armageddon = lichess.tags("round001", 4, "Result", "1/2-1/2");
    assert_eq!((armageddon.starting_time(), lichess.site().resets), (None, 0));
    assert_eq!(lichess.tags("round001", 3, "Round", "1.1.2").starting_time(), Some(900));

    hall.all(&["pair", "publish --start", "result 1 1-0 --game 1", "result 2 1-0 --game 1"]);
    let standings = json(&hall, "api/section/1/standings.json");
    let reached: Value =
        standings["rows"].as_array().unwrap().iter().map(|it| it["reached"].clone()).collect();
    assert_eq!(reached, json!(["Winner", "Final", "Third", "Fourth"]));
    assert_eq!(json(&hall, "api/event.json")["sections"][0]["knockout"]["over"], true);
}

#[tokio::test]
async fn under_a_delay_no_later_game_no_award_and_no_later_round_gives_a_result_away() {
    let mut hall = cup("--hide-names yes");
    hall.done("delay 1h");
    let before = everything(&hall, "before").await;
    assert!(before.contains_key("file section/1/bracket.html"));

    hall.all(&SEMI_FINALS);
    hall.done("award-match 'Player 01' --reason 'an appeal'");
    hall.all(&["pair", "publish --start", "result 1 1-0 --game 1"]);
    assert_same(&everything(&hall, "during").await, &before);
    hall.restart();
    assert_eq!(text(&hall, "section/1/bracket.html"), before["http section/1/bracket.html"]);
    assert_eq!(ask(&hall, "GET /api/game/3.json", &[]).status, 404);

    hall.done("release");
    let after = site_in_a_folder(&hall, "after");
    assert!(
        after["section/1/round/1.html"].contains("awarded") && after.contains_key("game/5.html")
    );
    assert!(after.values().all(|text| !text.contains("Player 01")));
}

#[test]
fn a_match_s_next_game_comes_out_by_itself_with_the_result_before_it() {
    let hall = cup("");
    hall.done("delay 1s");
    let mut stream = ask(&hall, "GET /api/stream?boards=1", &[]);
    stream.batch();
    hall.done(SEMI_FINALS[0]);
    let games = stream.batch().into_iter().filter(|(name, _)| name == "game");
    let games: Value = games.map(|(_, game)| json!([game["leg"], game["result"]])).collect();
    assert_eq!(games, json!([[1, "1/2-1/2"], [2, null]]));
}

/// Two players who have yet to play their one game, and a final for the winner and a champion.
fn group_and_final() -> Served {
    let hall = Served::with_section(2, "--system round-robin --time-control 90+30");
    hall.all(&["pair", "publish --start", "add-section Final --preset knockout"]);
    hall.all(&["enter 'Rookery, Ada' --section Final", "publish-start-list --section Final"]);
    hall
}

const PLAY_OFF: [&str; 4] = [
    "result 1 1/2-1/2 --section Open",
    "start-play-off --section Open --stages 'sudden death at 3+2' --name Decider",
    "pair --section Decider",
    "publish --start --section Decider",
];
const FINAL: [&str; 4] = [
    "result 1 0-1 --game 1 --section Decider",
    "fill-section Open --places 1-1 --section Final",
    "pair --section Final",
    "publish --section Final",
];

async fn site_and_event(hall: &Served, name: &str) -> BTreeMap<String, String> {
    let mut grpc = PublicServiceClient::new(hall.session().await.connection());
    let event = grpc.get_event(GetEventRequest {}).await.unwrap().into_inner();
    let mut seen = site_in_a_folder(hall, name);
    seen.insert("grpc".into(), format!("{event:?}"));
    seen
}

#[tokio::test]
async fn a_play_off_its_outcome_and_a_final_s_qualifiers_wait_for_the_results_that_they_follow_from()
 {
    let hall = group_and_final();
    hall.done("delay 1h");
    let before = site_and_event(&hall, "before").await;
    hall.all(&PLAY_OFF);
    assert_same(&site_and_event(&hall, "tied").await, &before);

    hall.done("release");
    let before = site_and_event(&hall, "playing-off").await;
    assert!(before["section/3/round/1.html"].contains("The play-off for first place in"));
    assert!(before["section/1/standings.html"].contains("Play-off for first place:"));
    hall.all(&FINAL);
    assert_same(&site_and_event(&hall, "decided").await, &before);

    hall.done("release");
    let rows = &json(&hall, "api/section/1/standings.json")["rows"];
    assert_eq!((&rows[0]["rank"], &rows[1]["rank"]), (&json!(1), &json!(2)));
    assert_eq!(json(&hall, "api/section/2/players.json")[1]["came_from"], rows[0]["player"]);
    assert!(text(&hall, "section/2/round/1.html").contains("Qualifiers from"));
}

#[test]
fn a_final_stays_public_while_its_group_plays_later_rounds() {
    let hall = Served::in_play(4);
    hall.all(&["result 1 1-0", "result 2 1/2-1/2", "add-section Final --preset knockout"]);
    hall.done("fill-section Open --places 1-3 --section Final --reason 'at the turn of the year'");
    hall.all(&["publish-start-list --section Final", "delay 1h"]);
    for verb in ["pair", "publish --start", "result 1 1-0"] {
        hall.done(&format!("{verb} --section Open"));
    }
    assert_eq!(json(&hall, "api/section/2/players.json").as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_play_off_between_teams_and_their_final_wait_too() {
    let hall = Served::start();
    let league = "--system team-round-robin --boards 1";
    hall.done(&format!("add-section Open {league}"));
    hall.all(&[
        "enter-team Ash 'One, Ann'",
        "enter-team Elm 'One, Eve'",
        "pair",
        "publish",
        "start",
    ]);
    hall.all(&[
        &format!("add-section Final {league}"),
        "publish-start-list --section Final",
        "delay 1h",
    ]);
    let before = site_and_event(&hall, "before").await;
    hall.all(&["match-result 1 1/2 --section Open", "start-play-off --section Open"]);
    hall.done("fill-section Open --places 1-2 --section Final");
    assert_same(&site_and_event(&hall, "tied").await, &before);
    hall.all(&["release", "publish-start-list --section 'Open play-off'"]);
    assert!(text(&hall, "section/1/standings.html").contains("Play-off for first place:"));
    assert_eq!(json(&hall, "api/section/2/teams.json").as_array().unwrap().len(), 2);
}
