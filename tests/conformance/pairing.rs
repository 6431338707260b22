//! `pair`, `check` and the engine command lines.

use std::fs;
use std::path::{Path, PathBuf};

use flagfall_formats::trf;

use crate::files;
use crate::support::{Run, flagfall};

fn check(paths: &[PathBuf]) -> String {
    flagfall([Path::new("check")].into_iter().chain(paths.iter().map(PathBuf::as_path))).success()
}

/// Runs `command` on every case of a folder, and hands over the case, the output and the answer.
fn each_case(folder: &str, command: fn(&str) -> Run, compare: fn(&Path, String, String)) {
    for path in files(folder, "trf") {
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        let run = command(path.to_str().unwrap());
        assert_eq!(run.code, Some(i32::from(expected == "NONE\n")), "{path:?}: {}", run.stderr);
        compare(&path, run.stdout, expected);
    }
}

/// Under acceleration FIDE orders the boards by other scores than the expected files do.
fn same_boards(path: &Path, found: String, expected: String) {
    let [mut found, mut expected] =
        [&found, &expected].map(|text| text.lines().collect::<Vec<_>>());
    if !trf::read(&fs::read(path).unwrap()).unwrap().tournament.acceleration.is_empty() {
        found.sort_unstable();
        expected.sort_unstable();
    }
    assert_eq!(found, expected, "{path:?}");
}

#[test]
fn no_round_of_a_whole_tournament_differs() {
    assert_eq!(check(&files("dutch", "trf")), "3170 rounds checked, 0 differ\n");
}

#[test]
fn every_next_round_has_the_expected_boards() {
    each_case("dutch/next-round", |path| flagfall(["pair", path]), same_boards);
}

#[test]
fn round_robins_follow_the_berger_tables() {
    let mut paths = files("tiebreaks", "trf");
    paths.retain(|path| path.file_name().unwrap().to_str().unwrap().contains("rr-"));
    assert!(check(&paths).ends_with(" rounds checked, 0 differ\n"));
}

#[test]
fn the_engine_gives_every_expected_file_exactly() {
    for folder in ["dutch/next-round", "dutch/large"] {
        let engine = |path: &str| flagfall(["--dutch", path, "-p"]);
        each_case(folder, engine, |path, found, expected| assert_eq!(found, expected, "{path:?}"));
    }
}

#[test]
fn no_round_of_a_hard_tournament_differs() {
    assert!(check(&files("dutch/hard", "trf")).ends_with(" rounds checked, 0 differ\n"));
}

#[test]
fn no_dubov_or_burstein_round_differs() {
    let folders =
        [("dubov", 207), ("burstein", 192), ("systems/dubov", 294), ("systems/burstein", 289)];
    for (folder, rounds) in folders {
        assert_eq!(check(&files(folder, "trf")), format!("{rounds} rounds checked, 0 differ\n"));
    }
}

#[test]
fn a_dubov_or_burstein_round_without_a_legal_pairing_is_not_paired() {
    each_case("systems/dubov/next-round", |path| flagfall(["pair", path]), same_boards);
    each_case("systems/dubov/next-round", |path| flagfall(["--dubov", path, "-p"]), same_boards);
    each_case("systems/burstein/next-round", |path| flagfall(["pair", path]), same_boards);
    each_case(
        "systems/burstein/next-round",
        |path| flagfall(["--burstein", path, "-p"]),
        same_boards,
    );
}
