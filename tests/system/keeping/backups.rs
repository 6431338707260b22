//! `backup`, `verify` and `restore`.

use std::fs;

use super::results;
use crate::support::hall::{Board, Served, wait_for};
use crate::support::{files_under, flagfall};

/// The backup is in a folder that lasts as long as the value returned.
fn backup_of(hall: &Served) -> (tempfile::TempDir, String) {
    let drive = tempfile::tempdir().unwrap();
    let file = drive.path().join("event.zip").to_str().unwrap().to_owned();
    flagfall(["backup", "--data", hall.data(), &file]).success();
    (drive, file)
}

#[tokio::test]
async fn a_backup_of_a_running_hall_comes_back_whole_and_its_codes_still_work() {
    let hall = Served::in_play(6);
    let device = hall.done("invite device 'Row 1'");
    hall.board(2).await.play("e2e4 c7c5").await;
    hall.done("result 1 1-0");
    let (_drive, file) = backup_of(&hall);
    flagfall(["backup", "--data", hall.data(), &file]).fails(5, "--replace");
    assert!(flagfall(["verify", &file]).success().contains("players 6, games 3, results 1"));

    let mut restored = Served::unstarted();
    restored.on_folder(&format!("restore '{file}'")).success();
    restored.restart();
    assert_eq!(
        (restored.export("pgn"), restored.export("trf")),
        (hall.export("pgn"), hall.export("trf"))
    );
    let code =
        flagfall_proto::JoinCode { address: restored.grpc.clone(), ..device.parse().unwrap() };
    assert_eq!(Board::connect(&code, 2, 1).await.unwrap().next_number, 3);
}

#[test]
fn a_damaged_journal_is_named_and_mended_from_an_older_backup_with_nothing_lost() {
    let mut hall = Served::in_play(6);
    hall.done("result 1 1-0");
    let (_drive, file) = backup_of(&hall);
    hall.done("result 2 0-1");
    hall.kill();
    assert!(hall.on_folder("verify").success().contains("The journal is sound"));

    let mut damaged = hall.journal();
    damaged[200] ^= 4;
    fs::write(hall.path().join("journal"), &damaged).unwrap();
    let verified = hall.on_folder("verify");
    assert!(
        verified.code == Some(1) && verified.stdout.contains("damaged at byte"),
        "{}",
        verified.stdout
    );
    hall.verb("status").fails(3, "flagfall restore");

    assert!(hall.on_folder(&format!("restore '{file}'")).success().contains("nothing is lost"));
    assert_eq!(results(&hall), ["1-0", "0-1", "null"]);
    assert_eq!(fs::read(hall.path().join("journal.before-restore")).unwrap(), damaged);
}

#[test]
fn restoring_gives_up_nothing_unless_it_is_told_to() {
    let mut hall = Served::in_play(4);
    let (drive, file) = backup_of(&hall);
    let restore = format!("restore '{file}'");
    hall.done("result 1 1-0");
    hall.on_folder(&restore).fails(5, "another hall is already running");
    hall.kill();
    hall.on_folder(&restore).fails(3, "--replace");

    let (cut, bytes) = (drive.path().join("cut.zip"), fs::read(&file).unwrap());
    fs::write(&cut, &bytes[..bytes.len() / 2]).unwrap();
    hall.on_folder(&format!("restore --replace '{}'", cut.display())).fails(3, "no sound backup");
    assert_eq!(results(&hall), ["1-0", "null"]);

    hall.on_folder(&format!("{restore} --replace")).success();
    assert_eq!(results(&hall), ["null", "null"]);
}

#[test]
fn a_rounds_end_is_backed_up_to_both_drives_and_a_missing_drive_is_shown() {
    let (hall, drive) = (Served::in_play(4), tempfile::tempdir().unwrap());
    hall.done(&format!("backup-to '{}'", drive.path().display()));
    hall.done("result 1 1-0");
    hall.done("result 2 0-1");
    let copy = wait_for("the second copy", || {
        files_under(drive.path()).into_iter().find(|file| file.ends_with("1-open-round-01.zip"))
    });
    assert!(flagfall(["verify".as_ref(), copy.as_os_str()]).success().contains("results 2"));
    assert!(hall.on_folder("verify").success().contains("1-open-round-01.zip is sound"));

    drive.close().unwrap();
    hall.done("result 2 1-0 --reason misread");
    wait_for("the warning", || hall.done("safety").contains("backup failed").then_some(()));
}

#[test]
fn a_later_format_is_refused_by_name() {
    let mut hall = Served::in_play(4);
    hall.kill();
    let mut journal = hall.journal();
    journal[8] = 2;
    let checksum = crc32fast::hash(&journal[..12]);
    journal[12..16].copy_from_slice(&checksum.to_le_bytes());
    fs::write(hall.path().join("journal"), &journal).unwrap();
    hall.verb("status").fails(3, "format 2");
    assert_eq!(hall.journal(), journal);
}
