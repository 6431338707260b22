//! `standings`, `rate`, `closing-file` and `import-trf`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;

use flagfall_formats::trf;
use flagfall_pairing::{Bye, Colour, Entry, PlayerIndex};

use crate::files;
use crate::support::flagfall;
use crate::support::hall::Served;

fn csv(command: &str, path: &Path) -> String {
    flagfall([OsStr::new(command), path.as_os_str(), OsStr::new("--format=csv")]).success()
}

#[test]
fn every_tie_break_value_and_rank_equals_the_reference() {
    for path in [files("tiebreaks", "trf"), files("tiebreaks/tec", "trf")].concat() {
        let expected = std::fs::read_to_string(path.with_extension("csv")).unwrap();
        assert_eq!(csv("standings", &path), expected.replace('\r', ""), "{}", path.display());
    }
}

#[test]
fn every_real_report_is_rated_with_a_row_a_player() {
    for path in files("trf-real", "trf") {
        let report = trf::read(&std::fs::read(&path).unwrap()).unwrap();
        let rows = csv("rate", &path).lines().count() - 1;
        assert_eq!(rows, report.tournament.players.len(), "{}", path.display());
    }
}

#[test]
fn an_imported_event_is_paired_as_the_reference_pairs_its_file() {
    for path in files("dutch/next-round", "trf") {
        let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
        let hall = Served::start();
        hall.done(&format!("import-trf '{}'", path.display()));
        if expected.trim() == "NONE" {
            hall.verb("pair").fails(1, "");
            continue;
        }
        hall.done("pair");
        hall.done("publish");
        let carried_on = trf::read(hall.export("trf").as_bytes()).unwrap().tournament;
        let numbers = trf::read(&std::fs::read(&path).unwrap()).unwrap().tournament;
        let number = |player: PlayerIndex| numbers[player].start_number;
        let round = carried_on.paired_rounds();
        let board = |player: PlayerIndex| match carried_on[player].entry(round) {
            Entry::Pending { opponent, colour: Colour::White } => {
                Some(format!("{} {}", number(player), number(opponent)))
            }
            Entry::Bye(Bye::Pairing) => Some(format!("{} 0", number(player))),
            _ => None,
        };
        let boards: BTreeSet<_> = carried_on.indices().filter_map(board).collect();
        let expected: BTreeSet<_> = expected.lines().skip(1).map(String::from).collect();
        assert_eq!(boards, expected, "{}", path.display());
    }
}

#[test]
fn every_real_report_has_a_closing_file() {
    for path in files("trf-real", "trf") {
        let folder = tempfile::tempdir().unwrap();
        let paths = [path.as_os_str(), folder.path().as_os_str()];
        flagfall(
            [OsStr::new("closing-file")]
                .into_iter()
                .chain(paths)
                .chain([OsStr::new("--tiebreaks=BH")]),
        )
        .success();
        let games = |path: &Path| {
            let event = trf::read(&std::fs::read(path).unwrap()).unwrap().tournament;
            let entries = event.players.iter().flat_map(|player| &player.rounds);
            entries
                .map(|&entry| (entry.opponent(), event.scoring.points(entry)))
                .collect::<Vec<_>>()
        };
        let written = folder.path().join("rating-report.trf");
        assert_eq!(games(&written), games(&path), "{}", path.display());
    }
}
