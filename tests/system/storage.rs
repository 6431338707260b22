//! The event's folder: one hall at a time, and nothing acknowledged lost.

use std::fs;

use crate::support::flagfall;
use crate::support::hall::Served;

/// A hall that has been killed in round 1, whose store is up to date but for one result.
async fn stopped() -> Served {
    let mut hall = Served::in_play(6);
    hall.board(3).await.play("e2e4 c7c5").await;
    hall.done("result 1 1-0");
    hall.kill();
    hall.done("status");
    hall.restart();
    hall.done("result 2 0-1");
    hall.kill();
    hall
}

#[track_caller]
fn assert_whole(hall: &Served) {
    assert_eq!(hall.column("pairings", "result"), ["1-0", "0-1", "null"]);
    assert_eq!(hall.column("game 3", "uci"), ["e2e4", "c7c5"]);
}

#[test]
fn a_second_hall_on_the_folder_is_refused() {
    let hall = Served::in_play(4);
    let (journal, code) = (hall.journal(), hall.code());
    let second = flagfall([
        "serve",
        "--data",
        hall.data(),
        "--grpc",
        "127.0.0.1:0",
        "--http",
        "127.0.0.1:0",
    ]);
    second.fails(5, &format!("another hall is already running on {}", hall.data()));
    assert_eq!((hall.journal(), hall.code()), (journal, code));
    hall.done("result 1 1-0");
}

#[test]
fn a_folder_without_an_event_is_named_and_not_made() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("typo");
    let data = folder.to_str().unwrap();
    flagfall(["export", "--data", data, "pgn"]).fails(5, "there is no event in");
    flagfall(["hall", "--data", data, "status"]).fails(5, "there is no event in");
    flagfall([data]).fails(3, "neither a command nor an event's folder");
    flagfall(["standngs", data]).fails(3, "standings");
    assert!(!folder.exists());
}

#[tokio::test]
async fn the_store_and_the_journals_tail_give_what_the_journal_gives() {
    let mut hall = stopped().await;
    hall.restart();
    let from_store = (hall.wire_records().await, hall.done("history"));
    hall.kill();
    fs::remove_dir_all(hall.path().join("store")).unwrap();
    hall.restart();
    assert_eq!((hall.wire_records().await, hall.done("history")), from_store);
    assert_whole(&hall);
}

#[tokio::test]
async fn a_store_from_another_event_is_rebuilt() {
    let (hall, mut other) = (stopped().await, Served::with_section(2, "--rounds 1"));
    other.kill();
    other.done("status");
    fs::remove_dir_all(hall.path().join("store")).unwrap();
    fs::rename(other.path().join("store"), hall.path().join("store")).unwrap();
    assert!(hall.verb("status").stderr.contains("rebuilt from the journal"));
    assert_whole(&hall);
}

#[tokio::test]
async fn a_damaged_store_costs_nothing() {
    let hall = stopped().await;
    let path = hall.path().join("store/db");
    let mut bytes = fs::read(&path).unwrap();
    bytes.iter_mut().step_by(97).for_each(|byte| *byte ^= 0x55);
    fs::write(path, bytes).unwrap();
    assert_whole(&hall);
}

#[tokio::test]
async fn a_torn_write_is_cut_off_kept_and_reported() {
    let hall = stopped().await;
    let whole = hall.journal();
    fs::write(hall.path().join("journal"), [&whole[..], &whole[16..40]].concat()).unwrap();
    assert!(hall.verb("status").stderr.contains("last write was incomplete"));
    assert_eq!(hall.journal(), whole);
    assert_eq!(
        fs::read(hall.path().join(format!("journal.torn-at-{}", whole.len()))).unwrap(),
        whole[16..40]
    );
    assert_whole(&hall);
}

#[tokio::test]
async fn a_journal_that_has_lost_acknowledged_entries_says_so() {
    let hall = stopped().await;
    hall.done("status");
    let whole = hall.journal();
    fs::write(hall.path().join("journal"), &whole[..whole.len() - 1]).unwrap();
    assert!(hall.verb("status").stderr.contains("changes that were acknowledged are missing"));
}

#[tokio::test]
async fn damage_inside_the_journal_is_named_and_left_alone() {
    let hall = stopped().await;
    let mut damaged = hall.journal();
    damaged[60] ^= 1;
    fs::write(hall.path().join("journal"), &damaged).unwrap();
    hall.verb("status").fails(3, "damaged at byte 16, after entry 0");
    flagfall(["export", "--data", hall.data(), "pgn"]).fails(3, "damaged at byte 16");
    assert_eq!(hall.journal(), damaged);
}

#[test]
fn no_export_replaces_a_file_of_the_event() {
    let hall = Served::in_play(2);
    hall.done("result 1 1-0");
    let files = crate::support::files_under(hall.path());
    let own = files.iter().filter(|file| {
        !file.ends_with("entries.csv") && file.extension().is_none_or(|it| it != "new")
    });
    for file in own {
        hall.verb(&format!("save trf '{}' --replace", file.display()))
            .fails(5, "an event's own files");
    }
    hall.done("result 1 0-1 --reason 'the hall goes on'");
}

#[test]
fn a_closed_standard_error_costs_only_the_notes() {
    let hall = Served::in_play(2);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut standings = crate::support::command(["hall", "--data", hall.data(), "standings"]);
    let output = standings.stderr(writer).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Player 02")
    );
}
