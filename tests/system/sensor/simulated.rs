//! Simulated hands, faults and load against a real hall.

use serde_json::Value;

use super::*;
use crate::support::flagfall;
use crate::support::hall::words;

/// A one-round event of six games, once the simulator has played it, and its report.
fn played(options: &str) -> (Served, Value) {
    let hall = Served::with_section(12, "--rounds 1 --first-colour white --time-control 25+10");
    hall.done("pair");
    hall.done("publish --start");
    let sim = format!("sim --data '{}' --seed 7 --report - {options}", hall.data());
    let report = serde_json::from_str(&flagfall(words(&sim)).success()).unwrap();
    (hall, report)
}

fn games(hall: &Served) -> Vec<String> {
    (1..=6).map(|board| hall.moves(board)).collect()
}

async fn signals(hall: &Served) -> Vec<i32> {
    hall.records_when(|_| true).await.readings.iter().map(|reading| reading.signalled).collect()
}

#[tokio::test]
async fn messy_hands_on_faulty_devices_give_the_same_games_and_results() {
    let (plain, _) = played("--speed max");
    let (messy, report) = played("--speed max --sensor --faults");
    assert_eq!(games(&messy), games(&plain));
    assert_eq!(signals(&messy).await, signals(&plain).await);
    assert!(report["acknowledged"].as_u64() > Some(1_000), "{report}");
}

#[tokio::test]
async fn every_mishap_is_brought_to_the_arbiter() {
    let (plain, _) = played("--speed max");
    let (hall, _) = played("--speed max --sensor --mishaps");
    let records = hall.records_when(|_| true).await;
    for game in 3..=6 {
        assert!(records.open_incidents().any(|incident| incident.game == game), "game {game}");
    }
    let before_the_gap = hall.moves(6);
    assert!(plain.moves(6).starts_with(&before_the_gap), "a gap was guessed: {before_the_gap}");
    assert_eq!(hall.moves(3), plain.moves(3));
    let openings =
        |hall| games(hall)[..2].iter().map(|game| game[..40].to_owned()).collect::<Vec<_>>();
    assert_ne!(openings(&hall), openings(&plain));
    hall.done("swap-games 1 2");
    assert_eq!(openings(&hall), openings(&plain));
}

#[test]
fn a_paced_load_is_counted_and_can_be_cut_short() {
    let (hall, report) = played("--pace 2 --plies 150");
    assert_eq!(hall.column("boards", "plies"), ["150"; 6]);
    assert_eq!((&report["moves"], &report["reports"]), (&900.into(), &report["acknowledged"]));
    assert!(hall.has_no_alert());

    let (_, report) = played("--pace 100 --plies 4000 --for 1");
    assert_eq!((&report["games"], &report["reports"]), (&0.into(), &report["acknowledged"]));
    assert!((1..=66).contains(&report["moves"].as_u64().unwrap()), "{report}");
}
