//! Readers and writers of files.

use std::fs;

use flagfall_formats::pgn::{self, FaultKind};
use flagfall_formats::trf::{self, Edition};
use flagfall_pairing::{Entry, Score};

use crate::{data, files};

/// The rows of a folder's `expected.csv`.
fn expected(folder: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(data(folder).join("expected.csv")).unwrap();
    let rows: Vec<Vec<_>> =
        text.lines().skip(1).map(|row| row.split(',').map(Into::into).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn real_reports_have_the_expected_players_rounds_and_points() {
    for row in expected("trf-real") {
        let name = &row[0];
        let trf = trf::read(&fs::read(data("trf-real").join(name)).unwrap())
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        let tournament = &trf.tournament;
        let stated: Score = trf.standings.iter().filter_map(|standing| standing.points).sum();
        let counts = [tournament.players.len(), tournament.paired_rounds()].map(|n| n.to_string());
        assert_eq!((&counts[..], &stated.to_string()), (&row[1..3], &row[3]), "{name}");

        let warned = |of: &str| trf.warnings.iter().any(|warning| warning.message.contains(of));
        let earned = |player| tournament.points(player, tournament[player].rounds.len());
        // A team event's games leave out the boards won without an opponent.
        if trf.teams.is_none() && tournament.indices().map(earned).sum::<Score>() != stated {
            assert!(warned("points column"), "{name}");
        }
        assert_eq!(trf.teams.is_some(), name.contains("team"), "{name}");
    }
}

#[test]
fn every_report_survives_export_and_import() {
    let folders = ["trf-real", "dutch", "dutch/next-round", "tiebreaks"];
    for path in folders.into_iter().flat_map(|folder| files(folder, "trf")) {
        let original = trf::read(&fs::read(&path).unwrap()).unwrap();
        for edition in [Edition::Trf2026, Edition::Trf16] {
            let text = trf::write(&original, edition).unwrap();
            let again = trf::read(text.as_bytes()).unwrap();
            assert_eq!(trf::write(&again, edition).unwrap(), text, "{}", path.display());
            assert_eq!(again.warnings, [], "{}", path.display());
            let (before, after) = (&original.tournament, &again.tournament);
            assert_eq!((before.scoring, before.system), (after.scoring, after.system));
            for player in before.indices() {
                let mut rounds = after[player].rounds.clone();
                // A forfeit that had no colour is written with one.
                for (old, new) in before[player].rounds.iter().zip(&mut rounds) {
                    if let (None, Entry::Forfeit { colour, .. }) = (old.colour(), new) {
                        assert!(colour.take().is_some(), "{}", path.display());
                    }
                }
                assert_eq!(before[player].rounds, rounds, "{}", path.display());
                for round in 1..=original.next_round().min(before.planned_rounds.unwrap_or(0)) {
                    let carried = [before, after].map(|t| t.virtual_points(player, round));
                    assert_eq!(carried[0], carried[1], "{}", path.display());
                }
            }
        }
    }
}

#[test]
fn real_games_have_the_expected_moves_and_clocks() {
    for row in expected("games") {
        let name = &row[0];
        let games = pgn::read(&fs::read(data("games").join(name)).unwrap()).unwrap();
        let plies = || games.iter().flat_map(|game| &game.moves);
        let faults = || games.iter().filter_map(|game| game.fault.as_ref());
        let counts = [
            plies().count(),
            plies().filter(|ply| ply.clock.is_some()).count(),
            faults().filter(|fault| fault.kind != FaultKind::Null).count(),
            games.len(),
        ];
        let mut wanted = [2, 3, 4, 5].map(|column| row[column].parse::<usize>().unwrap());
        // The expected counts run on past a null move, where a game stops being chess.
        if let Some(null) = faults().find(|fault| fault.kind == FaultKind::Null) {
            wanted[0] = 2 * (null.move_number as usize - 1) + usize::from(null.side.is_black());
        }
        assert_eq!(counts, wanted, "{name}");
        assert_eq!(faults().any(|f| f.kind == FaultKind::Null), name.contains("null"), "{name}");
    }
}
