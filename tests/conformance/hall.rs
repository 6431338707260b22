//! Real games through the hall's gRPC and out again.

use std::path::Path;

use flagfall_formats::pgn;

use crate::data;
use crate::support::flagfall;

/// Replays one round of `file`, checks that it all comes back, and returns the plies and clock times.
fn round_trip(file: &Path, folder: &Path) -> (usize, usize) {
    let recorded = pgn::read(&std::fs::read(file).unwrap()).unwrap();
    let (players, games, folder) =
        ((2 * recorded.len()).to_string(), file.to_str().unwrap(), folder.to_str().unwrap());
    flagfall([
        "demo",
        "--headless",
        "--players",
        &players,
        "--rounds",
        "1",
        "--games",
        games,
        "--data",
        folder,
    ])
    .success();
    let text = flagfall(["export", "--data", folder, "pgn"]).success();
    let exported = pgn::read(text.as_bytes()).unwrap();
    assert_eq!(exported.len(), recorded.len());
    for ((exported, recorded), number) in exported.iter().zip(&recorded).zip(1..) {
        assert_eq!((&exported.start, &exported.fault), (&recorded.start, &None), "game {number}");
        // The demo's players agree a game drawn that the file leaves without a result.
        let unfinished = recorded.result == pgn::GameResult::Unknown;
        let result = if unfinished { pgn::GameResult::Draw } else { recorded.result };
        assert_eq!((&exported.moves, exported.result), (&recorded.moves, result), "game {number}");
    }
    (exported.iter().map(|game| game.moves.len()).sum(), text.matches("[%clk ").count())
}

#[test]
fn the_olympiad_round_comes_back_whole_with_no_flag_invented() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        round_trip(&data("games/olympiad-2016-round3.pgn"), folder.path()),
        (53_407, 52_788)
    );
    let archive = flagfall_hall::Archive::read(&flagfall_hall::Folder::new(folder.path())).unwrap();
    let records = archive.records();
    let proposals = records.readings.iter().filter_map(|reading| reading.proposal.as_ref());
    let reasons: Vec<_> = proposals.map(|proposal| proposal.reason.as_str()).collect();
    assert_eq!(reasons.iter().filter(|reason| **reason == "checkmate").count(), 34);
    assert_eq!(reasons.iter().filter(|reason| reason.contains("flag")).count(), 0);
}

#[test]
fn other_writers_games_come_back_too() {
    let cases = [
        ("worldcup-2025-round4.pgn", (6_303, 6_267)),
        ("worldcup-2025-round5.pgn", (2_957, 2_944)),
        ("livechess-folder/played/round-1/games.pgn", (846, 836)),
        ("formats/chess960-rapid-2009.pgn", (1_692, 0)),
        ("formats/longest-269-moves.pgn", (538, 0)),
    ];
    for (file, expected) in cases {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(round_trip(&data(&format!("games/{file}")), folder.path()), expected, "{file}");
    }
}
