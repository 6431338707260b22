//! A journal that is behind something else in its folder.

use std::fs;

use super::{backup_of, results};
use crate::support::flagfall;
use crate::support::hall::{Served, wait_for};

const MISSING: &str = "changes that were acknowledged are missing";

#[track_caller]
fn assert_refused(hall: &Served) {
    let journal = hall.journal();
    // Twice, since a refusal must not use up its evidence.
    for _ in 0..2 {
        hall.verb("status").fails(3, MISSING);
    }
    flagfall(["export", "--data", hall.data(), "trf"]).fails(3, MISSING);
    let verified = hall.on_folder("verify");
    assert!(verified.code == Some(1) && verified.stdout.contains(MISSING), "{}", verified.stdout);
    assert_eq!(hall.journal(), journal);
}

#[test]
fn whatever_goes_further_stops_the_journal_from_passing_for_whole() {
    let copies = ["backups/late.zip", "old/late.zip", "journal (conflicted copy)", "a/b/kept"];
    for evidence in ["store", "unmarked store"].into_iter().chain(copies) {
        let mut hall = Served::in_play(4);
        hall.kill();
        let older = hall.journal();
        hall.done("result 1 1-0");
        let ((_drive, backup), file) = (backup_of(&hall), hall.path().join(evidence));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        match evidence {
            "store" => {}
            "unmarked store" => fs::remove_file(hall.path().join("store/reached")).unwrap(),
            "backups/late.zip" | "old/late.zip" => drop(fs::copy(backup, &file).unwrap()),
            _ => fs::write(&file, hall.journal()).unwrap(),
        }
        let is_a_copy = file.is_file();
        if is_a_copy {
            fs::remove_dir_all(hall.path().join("store")).unwrap();
        }
        fs::write(hall.path().join("journal"), older).unwrap();
        assert_refused(&hall);

        let (way_on, first) = match is_a_copy {
            true => (format!("restore '{}'", file.display()), "1-0"),
            false => (format!("restore --replace '{}'", hall.data()), "null"),
        };
        hall.on_folder(&way_on).success();
        assert_eq!(results(&hall), [first, "null"], "{evidence}");
        hall.on_folder("verify").success();
    }
}

#[test]
fn a_journal_that_is_overwritten_under_the_hall_stops_it_and_is_refused_afterwards() {
    let mut hall = Served::in_play(4);
    let older = hall.journal();
    hall.done("result 1 1-0");
    fs::write(hall.path().join("journal"), older).unwrap();
    wait_for("the hall to stop", || hall.done("safety").contains("overwritten").then_some(()));
    flagfall(["export", "--data", hall.data(), "trf"]).fails(3, MISSING);
    hall.kill();
    assert_refused(&hall);
}

#[test]
fn a_mended_journal_that_is_still_behind_is_not_called_whole() {
    let mut hall = Served::in_play(4);
    hall.kill();
    let (_drive, file) = backup_of(&hall);
    let mut damaged = hall.journal();
    hall.done("result 1 1-0");
    damaged[60] ^= 1;
    fs::write(hall.path().join("journal"), damaged).unwrap();
    assert!(hall.on_folder(&format!("restore '{file}'")).success().contains("Enter again"));
    assert_eq!(results(&hall), ["null", "null"]);
}

#[test]
fn a_restore_that_was_tried_out_inside_the_folder_does_not_stop_the_event() {
    let mut hall = Served::in_play(4);
    let (_drive, file) = backup_of(&hall);
    hall.kill();
    flagfall(["restore", &file, &format!("{}/trial", hall.data())]).success();
    hall.done("result 1 1-0");
    hall.on_folder("verify").success();
}
