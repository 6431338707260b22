//! The Laws in a running hall: from a board to a ruling to the standings.

use std::process::Stdio;

use flagfall_model::GameId;
use serde_json::Value;

use crate::support::hall::{Running, Served, wait_for, words};
use crate::support::{command, flagfall};

/// Each kind in the order staged, its article, how the ruling begins, and any result it gives.
const STAGED: [(&str, &str, &str, &str); 31] = [
    ("checkmate", "5.1.1", "The game ended after 2...Qh4# by checkmate", "0-1"),
    ("stalemate", "5.2.1", "The game ended after 58.Qg6 by stalemate", "1/2-1/2"),
    ("dead-position", "5.2.2", "The game ended after 47...g5 by dead position", "1/2-1/2"),
    ("five-fold", "9.6.1", "The game ended after 8...Ng8 by five-fold", "1/2-1/2"),
    ("75-moves", "9.6.2", "The game ended after 130...Rb2 by 75-move rule", "1/2-1/2"),
    ("resignation", "5.1.2", "White resigned. Black cannot mate", "1/2-1/2"),
    ("agreement", "5.2.3", "The agreement has no effect", ""),
    ("flag", "6.9", "Black overstepped the time. White wins", "1-0"),
    ("both-flags", "III.3.1", "This is not the last period; play goes on", ""),
    ("absence", "6.7.1", "White loses by default", "-/+"),
    ("clock-setting", "6.10.2", "Stop the clock and set it to", ""),
    ("period-time", "6.3", "Look for a flag on the clock", ""),
    ("defective-clock", "6.10.1", "Replace the clock", ""),
    ("pause", "6.11", "Pause the clock", ""),
    ("disturbance", "12.5", "Play goes on. White gets 1 minute", ""),
    ("repetition-claim", "9.2.1", "The claim is correct", "1/2-1/2"),
    ("50-move-claim", "9.3.2", "The claim is correct", "1/2-1/2"),
    ("quickplay-claim", "III.2.2", "The claim is refused", ""),
    ("illegal-move", "7.5.5", "Go back to the position after 2.Qh5", ""),
    ("illegal-position", "A.5.4", "Play goes on", ""),
    ("board-report", "7.6", "Compare the board with the record", ""),
    ("touch-move", "4.3.1", "White must move the knight on g1: Ne2, Nf3 or Nh3", ""),
    ("wrong-set-up", "7.2.1", "The game is cancelled", ""),
    ("board-turned", "7.2.2", "Copy the position", ""),
    ("colours-reversed", "7.3", "The game stands, and the colours are recorded as played", ""),
    ("displaced-piece", "7.6", "Go back to the position after 1...e5", ""),
    ("misconduct", "11.3.2.2", "Black loses the game", "1-0"),
    ("forfeits", "Regulations", "White is expelled", "-/+"),
    ("adjournment", "I.1", "The game is adjourned", ""),
    ("sealed-move", "I.8", "The sealed move cannot be played", "0-1"),
    ("dispute", "11.10", "The protest is dismissed", ""),
];

fn text<'a>(row: &'a Value, column: &str) -> &'a str {
    row[column].as_str().unwrap_or_default()
}

fn table_of(kind: &str) -> usize {
    1 + STAGED.iter().position(|staged| staged.0 == kind).unwrap()
}

/// An alert may have been settled since it was listed, so a refusal is no failure here.
fn rule_on_every_alert(hall: &Served) {
    for alert in hall.rows("alerts") {
        let nobody_came = [table_of("absence"), table_of("forfeits")].map(Value::from);
        match text(&alert, "subject") {
            "absence" if !nobody_came.contains(&alert["table"]) => continue,
            "dispute" => hall.verb(&format!("overrule {} 2 --reason unproven", alert["alert"])),
            _ => hall.verb(&format!("accept {}", alert["alert"])),
        };
    }
}

#[test]
fn every_kind_goes_from_a_simulated_board_to_a_ruling_to_the_standings() {
    let options = "--rounds 1 --time-control '40/90+30, 30+30'";
    let mut hall = Served::with_section(2 * STAGED.len() as u32, options);
    hall.done("set-laws --expel-at-forfeit 1");
    hall.done("pair");
    hall.done("publish --start");
    let paired = hall.rows("boards");
    let sim = words(&format!("sim --data '{}' --stage all --speed 100000", hall.data()));
    let _sim = Running(command(sim).stderr(Stdio::null()).spawn().unwrap());

    // These two are alerts only once the players play on. A result confirmed before that is right.
    wait_for("the moves after mate and stalemate", || {
        let subjects = hall.column("alerts", "subject");
        ["checkmate", "stalemate"].iter().all(|it| subjects.contains(&it.to_string())).then_some(())
    });
    hall.done("change-section --auto-confirm yes");
    wait_for("every game to be scored", || {
        rule_on_every_alert(&hall);
        hall.done("confirm");
        let is_result = |state: &String| state.parse::<flagfall_proto::v1::GameResult>().is_ok();
        (hall.column("boards", "state").iter().all(is_result)).then_some(())
    });

    // What follows is read from the journal again.
    hall.restart();
    let (alerts, boards) = (hall.rows("alerts --all"), hall.rows("boards"));
    let standings = hall.rows("standings");
    let points =
        |name: &Value| standings.iter().find(|row| row["name"] == *name).unwrap()["PTS"].as_f64();
    for ((kind, article, ruling, result), board) in STAGED.into_iter().zip(&boards) {
        let here: Vec<_> = alerts.iter().filter(|alert| alert["table"] == board["table"]).collect();
        let alert = here.iter().find(|alert| alert["subject"] == kind);
        let alert = alert.unwrap_or_else(|| panic!("no {kind} in {here:#?}"));
        assert_eq!(
            (text(alert, "article"), text(alert, "closed_by")),
            (article, "chief"),
            "{alert}"
        );
        assert!(text(alert, "ruling").starts_with(ruling), "{alert}");
        assert!(result.is_empty() || board["state"] == result, "{kind}: {board}");
        let white = match text(board, "state") {
            "1-0" => 1.0,
            "1/2-1/2" => 0.5,
            _ => 0.0,
        };
        let scores = (points(&board["white"]), points(&board["black"]));
        assert_eq!(scores, (Some(white), Some(1.0 - white)), "{kind}");
    }
    let flag = alerts.iter().find(|alert| alert["table"] == table_of("flag")).unwrap();
    assert!(text(flag, "evidence").contains("White could still mate: 67..."), "{flag}");
    let reversed = table_of("colours-reversed") - 1;
    assert_eq!(boards[reversed]["white"], paired[reversed]["black"]);
    let expelled = text(&boards[table_of("forfeits") - 1], "white");
    assert!(hall.done("history").contains(&format!("Withdrew {expelled}")));
}

#[tokio::test]
async fn article_7_5_5_the_ladder_survives_a_restart() {
    let mut hall = Served::in_play(4);
    hall.board(1).await.play("e2e4 e7e5").await;
    for nth in 1..=2 {
        assert_ne!(hall.column("boards", "state")[0], "0-1");
        hall.restart();
        hall.board(1).await.play("e1e3").await;
        hall.records_when(|it| it.open_incidents().any(|it| it.proposed.is_some())).await;
        hall.done(&format!("accept {nth}"));
    }
    assert_eq!(hall.column("boards", "state")[0], "0-1");
    assert_eq!(hall.column("penalties", "count"), ["1", "2"]);
}

fn files_holding(folder: &std::path::Path, secret: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let holders = entries.flat_map(|path| match std::fs::read(&path) {
        _ if path.is_dir() => files_holding(&path, secret),
        Ok(bytes) if String::from_utf8_lossy(&bytes).contains(secret) => {
            vec![path.file_name().unwrap().to_string_lossy().into_owned()]
        }
        _ => Vec::new(),
    });
    holders.collect()
}

#[tokio::test]
async fn guideline_i_a_sealed_move_is_in_the_journal_alone_and_the_game_pairs_as_a_draw() {
    const SEALED: &str = "Cg1-f3";
    let mut hall = Served::in_play(4);
    hall.done("set-laws --language romanian");
    hall.done("moves 1 '1. e4 e5'");
    hall.verb("open-envelope 1").fails(1, "the game is not adjourned");
    let receipt = hall.done(&format!("adjourn 1 'Sunday 9:00' --sealed {SEALED}"));
    hall.done("result 2 1-0");
    hall.done("pair");
    hall.restart();

    let (records, sent) = (hall.records_when(|_| true).await, hall.wire_records().await);
    assert_eq!(records.adjournment(GameId(1)).unwrap().envelope.as_ref().unwrap().move_number, 2);
    let shown =
        ["history", "alerts --all", "game 1", "boards"].map(|verb| hall.done(verb)).concat();
    let everything = [receipt, shown, hall.export("pgn"), format!("{sent:?}")].concat();
    assert!(
        !everything.contains(SEALED) && !everything.contains("Cf3") && !everything.contains("Nf3"),
        "{everything}"
    );
    assert_eq!(files_holding(hall.path(), SEALED), ["journal"]);

    hall.verb("decide 1 --back-to 1... --reason slip").fails(1, "the game is adjourned");
    hall.done("set-laws --language german");
    assert!(hall.done("open-envelope 1").contains("Play 2.Sf3 and start Black's clock"));
    hall.done("accept 2");
    assert!(hall.export("pgn").contains("1. e4 e5 2. Nf3 *"));
}

#[test]
fn appendix_c_typed_moves_feed_claims_and_can_be_corrected() {
    let hall = Served::in_play(4);
    hall.done("set-laws --language romanian");
    hall.verb("moves 1 '1. Cf3 Cf6 2. Nf3'").fails(3, "move 2. “Nf3” is illegal");
    hall.done("moves 1 '1. Cf3 Cf6 2. Cg1 Cg8 3. Cf3 Cf6 4. Cg1'");
    hall.done("claim 1 black repetition --intended Cg8");
    assert!(
        hall.done("alert 1").contains("at the start, after 2...Cg8 and after the intended 4...Cg8")
    );
    hall.done("dismiss 1");

    hall.done("decide 1 --back-to 3 --black-clock 14:30 --reason 'pieces knocked over'");
    assert_eq!(hall.column("boards", "black_clock")[0], "14:30");
    let fools_mate = "moves 1 '1. f3 e5 2. g4 Dd8-h4++'";
    hall.verb(fools_mate).fails(3, "this replaces the record from 1.Cf3 on");
    hall.done(&format!("{fools_mate} --reason 'wrong sheet'"));
    assert_eq!(hall.column("boards", "state")[0], "0-1? checkmate");
}

#[test]
fn a_protest_suspends_its_game_and_a_late_appeal_is_dismissed() {
    let hall = Served::in_play(4);
    let states = || hall.column("boards", "state");
    hall.done("pause-hall");
    assert_eq!(states(), ["paused", "paused"]);
    hall.done("protest 1 white 'Too noisy' --after 5m");
    hall.done("resume-hall");
    assert!(hall.verb("appeal 1 white Still").stderr.contains("has not been decided yet"));
    hall.verb("overrule 1 2").fails(3, "give a reason");
    hall.done("overrule 1 2 --reason 'the same for both'");
    assert_eq!(states(), ["no e-board", "no e-board"]);
    assert!(hall.done("alert 1").contains("An appeal is due by"));

    assert!(hall.done("appeal 1 white Still --after 31m").contains("dismissed. It came too late"));
    hall.done("accept 2 --reason minutes");
    assert!(hall.verb("protest 1 white Again --against 2").stderr.contains("which is final"));
}

#[test]
fn guideline_ii_chess960_is_played_and_exported_from_the_round_s_start() {
    let hall =
        Served::with_section(4, "--rounds 1 --auto-confirm yes --time-control '5 min delay 3 s'");
    hall.verb("set-laws --chess960 960").fails(3, "numbered 0 to 959");
    hall.done("set-laws --chess960 0");
    hall.done("pair");
    hall.done("publish --start");
    flagfall(["sim", "--data", hall.data(), "--speed", "max"]).success();
    assert!(!hall.column("alerts --all", "subject").contains(&"illegal-move".to_owned()));
    let pgn = hall.export("pgn");
    assert_eq!(pgn.matches("[FEN \"bbqnnrkr/pppppppp/").count(), 2, "{pgn}");
    assert!(pgn.contains("[Variant \"Chess960\"]") && pgn.contains("10. "), "{pgn}");
}
