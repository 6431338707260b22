//! Pushing to Lichess, against the stand-in.

mod inspected;

use std::time::Duration;

use serde_json::{Value, json};

use super::outlet_when;
use super::stand_in::{Game, PUSHES_A_MINUTE, StandIn, TOKEN, give_token};
use crate::backup::copy_of;
use crate::support::hall::{Served, wait_for};

const ROUND: &str = "round001";

/// Round 1 is on the stand-in.
fn sending(hall: Served) -> (Served, StandIn) {
    let lichess = StandIn::start();
    hall.done("delay 0 --reason 'a test'");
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
    let rest = "visibility=unlisted&info.fideTC=standard&info.fideTc=standard";
    let created = ["Open", "Open+%7C+games+101-200"].map(|name| format!("name={name}&{rest}"));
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

/// Round 1 of a section made with these options. On board 1 a titled player has White, against an
/// unrated child with no id, who has the name of a grandmaster.
fn master_and_namesake(options: &str) -> Served {
    let hall = Served::with_section(4, &format!("--rounds 3 --first-colour white {options}"));
    hall.done("pair");
    hall.done("publish --start");
    hall.done("change-player 'Player 01' --name 'Rookery, Ada' --title IM --fide-id 99000001");
    hall.done("change-player 'Player 03' --name 'Pawnley, Ben' --rating ''");
    hall
}

/// A player's id, title and rating.
fn details<'a>(game: &'a Game, side: &str) -> [Option<&'a str>; 3] {
    ["FideId", "Title", "Elo"].map(|tag| game.tags.get(&format!("{side}{tag}")).map(|it| &**it))
}

const NOT_ON_THE_LIST: [Option<&str>; 3] = [Some("0"), None, None];

#[test]
fn a_player_with_no_id_is_not_taken_for_a_namesake_and_ratings_are_for_the_rate_of_play() {
    for (control, rating, seconds) in
        [("90+30", "2401", 5400), ("15+10", "2302", 900), ("3+2", "2203", 180)]
    {
        let (_hall, lichess) = sending(master_and_namesake(&format!("--time-control {control}")));
        let game = lichess.tags(ROUND, 1, "Black", "Pawnley, Ben");
        assert_eq!(details(&game, "Black"), NOT_ON_THE_LIST);
        assert_eq!(details(&game, "White"), [Some("99000001"), Some("IM"), Some(rating)]);
        assert_eq!(game.starting_time(), Some(seconds));
    }
}

#[test]
fn a_change_of_players_leaves_nothing_of_the_last_even_across_a_restart() {
    let (mut hall, lichess) = sending(master_and_namesake(""));
    hall.done("moves 1 e4");
    lichess.shows(ROUND, 1, "e4");
    hall.done("colours-played 1 --reason 'they sat the other way round'");
    let game = lichess.tags(ROUND, 1, "White", "Pawnley, Ben");
    assert_eq!((details(&game, "White"), &*game.moves.concat()), (NOT_ON_THE_LIST, "e4"));

    hall.done("lichess off");
    hall.done("change-player Rookery --name 'Ada R.' --title '' --fide-id '' --rating ''");
    hall.restart();
    hall.done("lichess unlisted");
    assert_eq!(details(&lichess.tags(ROUND, 1, "Black", "Ada R."), "Black"), NOT_ON_THE_LIST);
    assert_eq!(lichess.site().resets, 2);
}

#[test]
fn a_forfeit_or_a_last_move_that_is_taken_back_leaves_no_trace() {
    let (hall, lichess) = sending(Served::in_play(4));
    hall.done("result 2 +/-");
    lichess.tags(ROUND, 2, "Termination", "unplayed");
    assert_eq!(lichess.site().resets, 0);
    hall.done("undo --reason 'the player has come'");
    assert_eq!(lichess.tags(ROUND, 2, "Result", "*").tags.get("Termination"), None);

    hall.done("moves 1 'e4 e5 Ke2'");
    lichess.shows(ROUND, 1, "e4 e5 Ke2");
    hall.done("decide 1 --back-to 2 --reason 'not on the scoresheets'");
    hall.done("result 1 0-1");
    lichess.shows(ROUND, 1, "e4 e5");
    assert_eq!(lichess.site().resets, 2);
}

#[test]
fn a_limit_on_creating_holds_up_only_what_has_to_be_created() {
    let (hall, lichess) = sending(Served::in_play(4));
    lichess.site().other_tournaments = 9;
    for verb in [
        "add-section Minor --rounds 1",
        "enter 'Pawnley, Ben' --section Minor",
        "enter 'Rookery, Ada' --section Minor",
        "pair --section Minor",
        "publish --section Minor",
        "lichess unlisted --section Minor",
    ] {
        hall.done(verb);
    }
    let minor = outlet_when(&hall, "lichess Minor", |row| row["state"] == "retrying");
    assert!(minor["last_error"].as_str().unwrap().contains("only so many broadcasts a day"));

    // Rounds have a limit of their own, and pushes go on whatever is refused.
    let open = |verbs: &[&str]| {
        verbs.iter().for_each(|it| drop(hall.done(&format!("{it} --section Open"))))
    };
    open(&["result 1 1-0", "result 2 1-0", "pair", "publish --start"]);
    lichess.shows("round002", 2, "");
    lichess.site().other_rounds = 98;
    open(&["result 1 1-0", "result 2 1-0", "pair", "publish --start"]);
    assert_eq!(failing_with(&hall, "only so many rounds a day")["state"], "retrying");
    open(&["result 1 0-1 --round 2 --reason 'entered wrongly'"]);
    lichess.tags("round002", 1, "Result", "0-1");
    assert!(!hall.done("outlets").contains("going slower"));

    {
        let mut site = lichess.site();
        (site.other_tournaments, site.other_rounds) = (0, 0);
    }
    give_token(&hall, TOKEN);
    lichess.when(|site| (site.rounds.len() == 4).then_some(()));
    outlet_when(&hall, "lichess Minor", |row| row["state"] == "working");
}

#[test]
fn a_game_that_cannot_be_parsed_does_not_stop_a_round_of_one() {
    let hall = Served::with_section(2, "--rounds 1");
    hall.done("pair");
    hall.done("publish --start");
    let (hall, lichess) = sending(hall);
    lichess.site().cannot_parse = true;
    hall.done("moves 1 e4");
    wait_for("the refusal", || hall.done("outlets --format csv").find("board 1,,Cannot parse"));
    lichess.site().cannot_parse = false;
    hall.done("moves 1 e5");
    lichess.shows(ROUND, 1, "e4 e5");
}

#[test]
fn a_result_that_lichess_answers_for_but_does_not_store_is_sent_once_more() {
    let (hall, lichess) = sending(Served::in_play(4));
    for board in [1, 2] {
        let pushes = lichess.site().pushes.len();
        lichess.site().failing_syncs = 1;
        hall.done(&format!("result {board} 1-0"));
        lichess.tags(ROUND, board, "Result", "1-0");
        assert_eq!(lichess.site().pushes.len(), pushes + 2);
    }
}

#[cfg(unix)]
#[test]
fn a_hall_that_is_stopped_first_sends_what_is_left() {
    let (mut hall, lichess) = sending(Served::in_play(4));
    hall.done("lichess-server --pushes 60");
    hall.done("result 1 1-0");
    lichess.tags(ROUND, 1, "Result", "1-0");
    hall.done("result 2 0-1");
    let process = hall.process();
    let mut stop = std::process::Command::new("kill");
    assert!(stop.args(["-TERM", &process.id().to_string()]).status().unwrap().success());
    process.wait().unwrap();
    assert_eq!(lichess.site().rounds[ROUND][1].tags["Result"], "0-1");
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
fn a_copy_of_the_folder_does_not_push_into_the_live_broadcast() {
    let (mut hall, lichess) = sending(Served::in_play(4));
    hall.kill();
    let mut copy = copy_of(&hall);
    copy.restart();
    wait_for("the copy to lack a token", || copy.done("outlets").find("there is no token"));
    hall.restart();
    hall.done("moves 1 e4");
    lichess.shows(ROUND, 1, "e4");
}

#[test]
fn a_token_is_never_sent_in_the_clear() {
    let hall = Served::start();
    hall.verb("lichess-server --address http://lichess.example").fails(3, "must begin with https");
}
