//! What the hall does with a board's reports.

use flagfall_model::GameId;
use flagfall_proto::v1::Report;
use flagfall_proto::v1::report::Seen;
use tonic::Code;

use crate::support::hall::{Board, Running, Served, moved, wait_for};
use crate::support::{command, flagfall};

fn report(number: u64, game: u32, uci: &str) -> Report {
    Report { number, game, device_time_ms: 0, seen: Some(moved(uci, None)) }
}

#[tokio::test]
async fn a_mate_is_a_proposal_until_an_arbiter_confirms_it() {
    let hall = Served::in_play(4);
    let mut board = hall.board(1).await;
    assert_eq!(board.assignment.white.as_ref().unwrap().name, "Player 01");
    assert_eq!(board.assignment.time_control, "5400+30");
    board.report(moved("f2f3", Some(5_424_000))).await;
    board.play("e7e5 g2g4 d8h4").await;

    assert_eq!(hall.column("boards", "state")[0], "0-1? checkmate");
    assert!(hall.get("/round/1.pgn").contains("1. f3 {[%clk 1:30:24]} e5 2. g4 Qh4# *"));
    hall.verb("result 1 1/2-1/2").fails(3, "ended 0-1 (checkmate, Art. 5.1.1), not 1/2-1/2");
    hall.done("confirm");
    assert_eq!(hall.column("pairings", "result"), ["0-1", "null"]);
    assert!(hall.get("/round/1.pgn").contains("Qh4# 0-1"));
}

#[tokio::test]
async fn an_illegal_move_is_acknowledged_raises_an_alert_and_leaves_the_position() {
    let mut hall = Served::in_play(4);
    let mut board = hall.board(1).await;
    board.play("e2e4 e7e5").await;
    let before = hall.records_when(|_| true).await.readings.get(GameId(1)).unwrap().fen.clone();
    board.play("e1e3").await;

    hall.restart();
    let records = hall.records_when(|_| true).await;
    assert_eq!(
        (
            &records.readings.get(GameId(1)).unwrap().fen,
            records.readings.get(GameId(1)).unwrap().reports
        ),
        (&before, 3)
    );
    assert_eq!(hall.column("alerts", "table"), ["1"]);
    assert!(hall.done("alerts").contains("e1e3"));
    assert!(!hall.get("/round/1.pgn").contains("e3"));
}

#[tokio::test]
async fn a_report_that_makes_no_sense_is_still_journalled_and_acknowledged() {
    let hall = Served::in_play(4);
    let mut board = hall.board(1).await;
    let nonsense = [
        None,
        Some(Seen::Flag(77)),
        Some(Seen::StartPosition("no FEN".into())),
        Some(moved("\u{1b}[2J♞", None)),
    ];
    let mut reports: Vec<_> = nonsense
        .into_iter()
        .zip(1..)
        .map(|(seen, number)| Report { seen, ..report(number, 1, "") })
        .collect();
    reports.extend([report(5, 999, "e2e4"), report(6, 2, "e2e4")]);
    assert_eq!(board.send(reports).await.unwrap(), 6);

    assert_eq!(hall.column("boards", "plies"), ["0", "0"]);
    let alerts = hall.done("alerts --format csv");
    assert!(
        alerts.contains("not at its table") && alerts.contains("could not be read"),
        "{alerts}"
    );
    assert!(!alerts.contains('\u{1b}'), "{alerts}");
}

#[tokio::test]
async fn reports_land_exactly_once_across_resends_and_a_killed_hall() {
    let mut hall = Served::in_play(4);
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"];
    let numbered = |range: std::ops::RangeInclusive<u64>| {
        range.map(|n| report(n, 1, moves[n as usize - 1])).collect()
    };
    let mut board = hall.board(1).await;
    assert_eq!(board.send(numbered(1..=2)).await.unwrap(), 2);
    assert_eq!(board.send(numbered(1..=3)).await.unwrap(), 3);

    hall.restart();
    assert!(hall.column("boards", "state")[0].starts_with("silent since"));
    let mut board = hall.board(1).await;
    assert_eq!((board.next_number, board.assignment.reports_held), (4, 3));
    assert_eq!(board.send(numbered(1..=4)).await.unwrap(), 4);
    assert_eq!(hall.column("game 1", "uci"), moves);

    let gap = board.send(vec![report(9, 1, "e2e4")]).await.unwrap_err();
    assert_eq!(
        (gap.code(), gap.message()),
        (Code::InvalidArgument, "report 9 came where 5 was due; resend from 5")
    );
    assert_eq!(
        Board::connect(&hall.code(), 1, 2).await.unwrap().next_number,
        1,
        "a new log starts at 1"
    );
}

#[tokio::test]
async fn a_late_report_goes_to_its_own_round() {
    let hall = Served::in_play(4);
    let mut board = hall.board(1).await;
    for verb in ["result 1 1-0", "result 2 1-0", "pair", "publish --start"] {
        hall.done(verb);
    }
    board.send(vec![report(1, 1, "e2e4")]).await.unwrap();
    assert_eq!(hall.column("game 1 --round 1", "uci"), ["e2e4"]);
    assert!(hall.column("game 1 --round 2", "uci").is_empty());
    while board.assignment.round != 2 {
        board.hear().await.unwrap();
    }
    assert_eq!(board.assignment.game, 3);
}

#[tokio::test]
async fn an_unknown_table_is_named_and_changes_nothing() {
    let hall = Served::in_play(4);
    let journal = hall.journal();
    let refusal = Board::connect(&hall.code(), 3, 1).await.err().unwrap();
    assert_eq!(refusal.code(), Code::NotFound);
    assert!(
        refusal.message().starts_with("the hall has no table 3: its tables are 1 to 2"),
        "{refusal}"
    );
    flagfall(["sim", "--data", hall.data(), "--boards", "5"]).fails(3, "the hall has no table 3");
    assert_eq!(hall.journal(), journal);

    hall.done("event --tables 3");
    assert_eq!(hall.board(3).await.assignment.game, 0);
}

#[tokio::test]
async fn a_device_is_placed_by_the_arbiter_and_replaced_by_its_namesake() {
    let hall = Served::in_play(4);
    let mut first = hall.board(0).await;
    hall.done("place board-0 2");
    first.hear().await.unwrap();
    assert_eq!((first.assignment.table, first.assignment.game), (2, 2));

    let second = hall.board(0).await;
    assert_eq!(second.assignment.table, 2);
    assert_eq!(first.hear().await.unwrap_err().code(), Code::Aborted);
}

/// The games of a one-round event, played by the simulator with these options.
fn simulated(options: &[&str], disturb: impl Fn(&mut Served)) -> String {
    let mut hall = Served::with_section(12, "--rounds 1 --first-colour white --time-control 3+2");
    hall.done("pair");
    hall.done("publish --start");
    let report = hall.path().join("report.json");
    let mut sim = command([
        "sim",
        "--data",
        hall.data(),
        "--seed",
        "7",
        "--report",
        report.to_str().unwrap(),
    ]);
    let mut sim = Running(sim.args(options).stderr(std::process::Stdio::null()).spawn().unwrap());
    disturb(&mut hall);
    assert!(wait_for("the simulator", || sim.0.try_wait().unwrap()).success());
    let report: serde_json::Value =
        serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap();
    assert_eq!((&report["games"], &report["reports"]), (&6.into(), &report["acknowledged"]));
    let pgn = hall.export("pgn");
    pgn.lines().filter(|line| !line.starts_with("[Date")).collect()
}

#[test]
fn simulated_boards_resend_through_dropped_connections_and_a_restart() {
    let calm = simulated(&["--speed", "max"], |_| {});
    let disturbed = simulated(&["--speed", "150", "--faults"], |hall| {
        let size = hall.journal().len();
        wait_for("some moves", || (hall.journal().len() > size + 4_000).then_some(()));
        hall.restart();
    });
    assert!(calm.matches("%clk").count() > 200);
    assert_eq!(disturbed, calm);
}
