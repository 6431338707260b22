//! The whole way: `sim --sensor`, gRPC, the hall's reading and alerts, and the exported PGN.

use flagfall_model::GameId;
use flagfall_proto::v1::{self, IncidentKind, Urgency};

use super::*;
use crate::support::flagfall;
use crate::support::hall::{Served, words};

/// Plays the files' games as one round, and adds what became of each.
async fn play(files: &[&str], seed: u64, tally: &mut Tally) {
    let (games, hall) = (games(files), Served::start());
    let (list, record) = (hall.path().join("entries.csv"), hall.path().join("games.pgn"));
    let names: String = (0..2 * games.len()).map(|n| format!("Player {n:04}\n")).collect();
    fs::write(&list, format!("name\n{names}")).unwrap();
    let texts: Vec<_> = files.iter().map(|it| fs::read(data("games").join(it)).unwrap()).collect();
    fs::write(&record, texts.join(&b"\n\n"[..])).unwrap();
    hall.done("add-section Open --rounds 1 --time-control 90+30");
    hall.done(&format!("import '{}'", list.display()));
    hall.done("pair");
    hall.done("publish --start");
    let options = format!("--sensor --speed max --seed {seed} --games '{}'", record.display());
    flagfall(words(&format!("sim --data '{}' {options}", hall.data()))).success();

    let records = hall.records_when(|_| true).await;
    let exported = pgn::read(hall.export("pgn").as_bytes()).unwrap();
    assert_eq!(exported.len(), games.len());
    for ((game, read), id) in games.iter().zip(&exported).zip(1..) {
        let proposal =
            records.readings.get(GameId(id)).and_then(|reading| reading.proposal.as_ref());
        let result = match proposal.map(v1::Proposal::result) {
            Some(v1::GameResult::WhiteWins) => "1-0",
            Some(v1::GameResult::BlackWins) => "0-1",
            Some(v1::GameResult::Draw) => "1/2-1/2",
            _ => "*",
        };
        let of_the_squares = [IncidentKind::BoardUnclear, IncidentKind::IllegalMove];
        let open = || records.open_incidents().filter(|it| it.game == id);
        let open = || open().filter(|it| of_the_squares.contains(&it.kind()));
        let is_held = open()
            .any(|it| it.kind() == IncidentKind::BoardUnclear && it.urgency() == Urgency::Soon);
        let alerts = open().map(|it| it.summary.clone()).collect();
        let outcome = Outcome { row: row(read, result), alerts, is_held };
        tally.add(&format!("game {id} seed {seed}"), game, outcome);
    }
}

#[tokio::test]
async fn a_round_played_by_hand_is_exported_as_it_was_played() {
    let mut tally = Tally::default();
    play(&REAL_GAMES[2..], 1, &mut tally).await;
    tally.report();
    // In one game a rook lands unsensed, and nothing that follows tells where.
    assert!(tally.wrong.len() <= 1);
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn all_the_real_games_come_out_right_or_raise_an_incident() {
    let mut tally = Tally::default();
    for seed in seeds() {
        play(&REAL_GAMES, seed, &mut tally).await;
    }
    tally.report();
    assert!(tally.meets_the_aim());
}
