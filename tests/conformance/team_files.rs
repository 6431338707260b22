//! `pair`, `check`, `standings` and the engine on team events, and their files written again.

use std::fs;
use std::path::{Path, PathBuf};

use flagfall_formats::trf::{self, Edition};

use crate::support::{Run, flagfall, flagfall_with_input};
use crate::{data, files};

const TO_PAIR: [&str; 3] = ["teams/next-round", "teams/large", "teams/olympiad/next-round"];
const TO_RANK: [&str; 2] = ["teams/standings", "tiebreaks/team"];

fn all_of(folders: &[&str]) -> Vec<PathBuf> {
    folders.iter().flat_map(|folder| files(folder, "trf")).collect()
}

fn run(command: &str, paths: &[PathBuf]) -> Run {
    flagfall(command.split(' ').map(Path::new).chain(paths.iter().map(PathBuf::as_path)))
}

fn answer(path: &Path, extension: &str) -> String {
    fs::read_to_string(path.with_extension(extension)).unwrap().replace('\r', "")
}

#[test]
fn no_round_of_a_team_swiss_differs() {
    assert_eq!(
        run("check", &files("teams/swiss", "trf")).success(),
        "708 rounds checked, 0 differ\n"
    );
}

#[test]
fn team_round_robins_follow_the_berger_tables() {
    let mut paths = all_of(&TO_RANK);
    paths.retain(|path| fs::read_to_string(path).unwrap().contains("ROUNDROBIN"));
    assert!(run("check", &paths).success().ends_with(" rounds checked, 0 differ\n"));
}

#[test]
fn of_the_chennai_olympiad_only_round_1_differs() {
    let run = run("check", &files("teams/olympiad", "trf"));
    assert!(run.stdout.contains("round 1 differs"), "{}", run.stdout);
    assert!(run.stdout.ends_with("7 rounds checked, 1 differ\n"), "{}", run.stdout);
}

#[test]
fn every_next_round_has_the_expected_matches() {
    for path in all_of(&TO_PAIR) {
        let (name, expected) = (path.to_str().unwrap(), answer(&path, "expected"));
        for run in [flagfall(["pair", name]), flagfall([name, "-p"])] {
            assert_eq!(run.code, Some(i32::from(expected == "NONE\n")), "{name}: {}", run.stderr);
            assert_eq!(run.stdout, expected, "{name}");
        }
    }
}

#[test]
fn every_team_tie_break_value_and_rank_equals_the_reference() {
    for path in all_of(&TO_RANK) {
        let expected = answer(&path, "csv");
        assert_eq!(
            run("standings --format=csv", std::slice::from_ref(&path)).success(),
            expected,
            "{path:?}"
        );
    }
}

#[test]
fn the_old_file_of_crete_gives_its_published_table() {
    let old = data("trf-real/swissmanager-team-2024.trf");
    let table = run("standings --format=csv --tiebreaks=MPTS,GPTS,EGGSB,BH:MP", &[old]).success();
    assert_eq!(table, answer(&data("teams/standings/crete-2024.trf"), "csv"));
}

#[test]
fn the_old_file_of_a_league_has_all_its_matches() {
    let file = fs::read(data("trf-real/icu-armstrong-team-2011.trf")).unwrap();
    let league = trf::read(&file).unwrap().teams.unwrap();
    assert_eq!((league.teams.len(), league.boards()), (12, 8));
    assert_eq!(league.rounds.iter().map(|round| round.matches.len()).collect::<Vec<_>>(), [6; 11]);
    let table = flagfall_with_input(["standings", "-", "--format=csv"], &file).success();
    assert_eq!(table.lines().count(), 13);
}

#[test]
fn every_team_file_reads_without_a_doubt_and_comes_back_equal() {
    let real = files("trf-real", "trf")
        .into_iter()
        .filter(|it| it.file_name().unwrap().to_str().unwrap().contains("team"));
    let invented = all_of(&[&TO_PAIR[..], &TO_RANK, &["teams/swiss", "teams/olympiad"]].concat());
    for path in real.chain(invented.clone()) {
        let mut original = trf::read(&fs::read(&path).unwrap()).unwrap();
        if invented.contains(&path) || path.ends_with("tec-team-sample.trf") {
            assert_eq!(original.warnings, [], "{path:?}");
        }
        for edition in [Edition::Trf2026, Edition::Trf16] {
            let again = trf::read(trf::write(&original, edition).unwrap().as_bytes()).unwrap();
            // Players' names are written in ASCII.
            let players = &mut original.teams.as_mut().unwrap().games.players;
            players
                .iter_mut()
                .zip(&again.tournament.players)
                .for_each(|(old, new)| old.name.clone_from(&new.name));
            assert!(again.teams == original.teams && again.warnings.is_empty(), "{path:?}");
        }
    }
}
