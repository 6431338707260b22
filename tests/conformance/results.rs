//! `standings` and `rate`.

use std::ffi::OsStr;
use std::path::Path;

use crate::files;
use crate::support::flagfall;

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
        let report = flagfall_formats::trf::read(&std::fs::read(&path).unwrap()).unwrap();
        let rows = csv("rate", &path).lines().count() - 1;
        assert_eq!(rows, report.tournament.players.len(), "{}", path.display());
    }
}
