//! `flagfall demo --headless`.

use std::collections::HashSet;
use std::path::Path;
use std::process::Stdio;

use crate::support::hall::{Running, Served, wait_for, words};
use crate::support::{command, flagfall, flagfall_with_input};

fn demo(options: &str, data: &Path) -> Vec<String> {
    words(&format!("demo --headless {options} --data '{}'", data.display()))
}

/// Without the days, which differ if midnight falls between two runs.
fn export(data: &Path, kind: &str) -> String {
    let text = flagfall(["export", "--data", data.to_str().unwrap(), kind]).success();
    text.split_inclusive('\n')
        .filter(|line| !line.starts_with("[Date") && !line.starts_with("132"))
        .collect()
}

fn journal_bytes(data: &Path) -> u64 {
    data.join("journal").metadata().map_or(0, |metadata| metadata.len())
}

#[test]
fn a_demo_killed_again_and_again_ends_as_an_undisturbed_one() {
    const OPTIONS: &str = "--players 101 --rounds 9 --seed 5";
    let (calm, killed) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let standings = flagfall(demo(OPTIONS, calm.path())).success();
    assert_eq!(standings.lines().count(), 102);

    // The moments are drawn as sizes of the journal, so they fall all through the event on any machine.
    let mut rng = fastrand::Rng::with_seed(1);
    let mut moments: Vec<u64> = (0..9)
        .map(|_| rng.u64(..journal_bytes(calm.path()) * 2 / 3))
        .chain([1, 200, 3_000])
        .collect();
    moments.sort_unstable();
    for moment in moments {
        let mut run = Running(
            command(demo(OPTIONS, killed.path()))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        wait_for("the moment", || {
            assert_eq!(run.0.try_wait().unwrap(), None, "the demo ended before byte {moment}");
            (journal_bytes(killed.path()) >= moment).then_some(())
        });
    }

    assert_eq!(flagfall(demo(OPTIONS, killed.path())).success(), standings);
    assert_eq!(
        flagfall(demo("", killed.path())).success(),
        standings,
        "a finished demo only prints"
    );
    assert!(export(killed.path(), "pgn") == export(calm.path(), "pgn"), "the games differ");
    let trf = export(killed.path(), "trf");
    assert_eq!(trf, export(calm.path(), "trf"));
    assert!(
        flagfall_with_input(["check", "-"], trf.as_bytes())
            .success()
            .ends_with("9 rounds checked, 0 differ\n")
    );
}

#[test]
fn a_files_games_are_played_in_order_and_wrap_round() {
    let games = [
        "1. e4 {[%clk 0:00:00]} e5 {[%clk 1:29:59]} 2. Nf3 1-0",
        "0-1",
        "1. f3 e5 2. g4 Qh4# 1/2-1/2",
    ];
    let folder = tempfile::tempdir().unwrap();
    let (pgn, entries, data) = (
        folder.path().join("games.pgn"),
        folder.path().join("entries.csv"),
        folder.path().join("event"),
    );
    let file: String = games
        .map(|game| format!("[Result \"{}\"]\n\n{game}\n\n", game.rsplit(' ').next().unwrap()))
        .concat();
    std::fs::write(&pgn, file).unwrap();
    std::fs::write(&entries, "Name;Elo\nAda;2100\nBen;2000\nCem;1900\nDana;1800\n").unwrap();
    let options =
        format!("--rounds 2 --games '{}' --entries '{}'", pgn.display(), entries.display());
    assert!(flagfall(demo(&options, &data)).success().contains("Dana"));

    let exported = export(&data, "pgn");
    let played: Vec<_> =
        exported.lines().filter(|line| !line.is_empty() && !line.starts_with('[')).collect();
    assert_eq!(played, [games[0], games[1], games[2], games[0]]);
}

#[test]
fn a_demo_that_cannot_be_played_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (junk, data) = (folder.path().join("junk"), folder.path().join("event"));
    std::fs::write(&junk, [0, 1, 2, 0, 0, 3, 0xFF, 0]).unwrap();
    let cases = [
        (&*format!("--games '{}'", junk.display()), 3, "junk"),
        (&*format!("--entries '{}'", junk.display()), 3, "junk"),
        ("--games /no/such.pgn", 5, "/no/such.pgn"),
        ("--players 1", 3, "at least 2 players"),
        ("--players 10000", 4, "limit of 9999"),
        ("--players 4 --rounds 4", 3, "at most 3 rounds"),
        ("--system knockout --players 5 --rounds 4", 3, "has 3 rounds, not 4"),
        ("--teams 1", 3, "at least 2 teams"),
        ("--teams 1000", 4, "limit of 999"),
        ("--teams 4 --system dutch", 3, "dutch is for individuals"),
        ("--players 8 --system olympiad", 3, "give --teams"),
        ("--teams 3 --system scheveningen", 3, "has 2 teams, not 3"),
        ("--players 200 --system round-robin", 4, "would play 199 rounds"),
    ];
    for (options, code, cause) in cases {
        flagfall(demo(options, &data)).fails(code, cause);
        assert!(!data.exists(), "{options}");
    }
    flagfall(["demo"]).fails(3, "add --headless");
}

#[test]
fn a_demo_keeps_out_of_a_real_event_and_out_of_another_demo() {
    let mut hall = Served::in_play(4);
    hall.kill();
    let journal = hall.journal();
    flagfall(demo("", hall.path())).fails(3, "holds a real event");
    assert_eq!(hall.journal(), journal);

    let folder = tempfile::tempdir().unwrap();
    flagfall(demo("--players 2", folder.path())).success();
    flagfall(demo("--seed 9", folder.path())).fails(3, "begun with another --seed");
    flagfall(demo("--teams 2", folder.path())).fails(3, "begun with another --teams");
}

#[test]
fn teams_play_every_round_with_line_ups_that_change_and_a_second_run_only_prints() {
    let folder = tempfile::tempdir().unwrap();
    let run = || flagfall(demo("--teams 7 --rounds 3 --format csv", folder.path())).success();
    let standings = run();
    assert_eq!(standings.lines().count(), 1 + 7, "{standings}");
    assert_eq!(run(), standings);

    let pgn = export(folder.path(), "pgn");
    assert_eq!(pgn.matches("[Result ").count(), 3 * 3 * 4);
    assert!(!pgn.contains("[Result \"*\"]") && !pgn.contains("unplayed"));
    let names =
        pgn.lines().filter_map(|it| it.strip_prefix("[White ").or(it.strip_prefix("[Black ")));
    assert_eq!(names.collect::<HashSet<_>>().len(), 7 * 5, "every reserve has played");
}

#[test]
fn every_system_is_played_to_its_end() {
    let cases = [
        ("dubov --players 6", 3 * 3),
        ("burstein --players 6", 3 * 3),
        ("lim --players 6", 3 * 3),
        ("round-robin --players 4", 3 * 2),
        ("round-robin --players 6 --rounds 2", 2 * 3),
        ("double-round-robin --players 3", 6),
        ("olympiad --teams 4", 2 * 2 * 4),
        ("team-round-robin --teams 3", 3 * 4),
        ("scheveningen", 4 * 4),
    ];
    for (options, games) in cases {
        let folder = tempfile::tempdir().unwrap();
        flagfall(demo(&format!("--system {options}"), folder.path())).success();
        let pgn = export(folder.path(), "pgn");
        assert_eq!(pgn.matches("[Result ").count(), games, "{options}");
        assert!(!pgn.contains("[Result \"*\"]"), "{options}");
    }
}

#[test]
fn a_knockout_goes_through_its_tie_breaks_to_armageddon_and_its_seed_decides_it() {
    let run = || {
        let folder = tempfile::tempdir().unwrap();
        let standings = flagfall(demo("--system knockout", folder.path())).success();
        (standings, export(folder.path(), "pgn"))
    };
    let (standings, pgn) = run();
    for reached in ["Winner", "Third", "Fourth", "Round of 16"] {
        assert!(standings.contains(reached), "{standings}");
    }
    for control in ["180+2", "120+1", "W180+1-B"] {
        assert!(pgn.contains(&format!("[TimeControl \"{control}")), "{control}");
    }
    assert!(!pgn.contains("[Result \"*\"]"));
    assert_eq!(run().0, standings);
}

#[test]
fn a_keizer_club_plays_more_evenings_than_it_has_opponents_and_some_stay_away_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let run = || flagfall(demo("--system keizer --players 7 --rounds 8", folder.path())).success();
    assert_eq!(run(), run());
    let pgn = export(folder.path(), "pgn");
    assert_eq!(pgn.matches("[Result ").count(), 8 * 2, "three of the seven are absent");
    assert!(!pgn.contains("[Result \"*\"]"));
}
