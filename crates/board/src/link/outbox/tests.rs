use std::fs;

use flagfall_proto::v1::report::Seen;
use tempfile::TempDir;

use super::*;

/// Records a report for each game named. Its time is its serial, to know it by.
fn record(outbox: &mut Outbox, games: &[u32]) {
    for &game in games {
        let device_time_ms = outbox.kept.end().serial;
        outbox.record(Report { number: 0, game, device_time_ms, seen: Some(Seen::Flag(1)) });
    }
}

/// The next batch, as numbers and serials.
fn batch(outbox: &mut Outbox) -> Vec<(u64, u64)> {
    outbox.batch().iter().map(|report| (report.number, report.device_time_ms)).collect()
}

#[test]
fn a_report_is_resent_until_it_is_acknowledged() {
    let mut outbox = Outbox::new();
    record(&mut outbox, &[1, 1, 1]);
    assert_eq!(batch(&mut outbox), [(1, 1), (2, 2), (3, 3)]);
    outbox.acknowledge(2);
    outbox.acknowledge(1);
    record(&mut outbox, &[1]);
    assert_eq!(batch(&mut outbox), [(3, 3), (4, 4)]);
    outbox.repeat();
    assert_eq!([batch(&mut outbox).len(), batch(&mut outbox).len()], [4, 2]);
}

#[test]
fn a_backlog_goes_in_batches_that_the_hall_takes() {
    let mut outbox = Outbox::new();
    record(&mut outbox, &[1; 300]);
    assert_eq!(outbox.batch().len(), 256);
    outbox.acknowledge(300);
    for _ in 0..100 {
        outbox
            .record(Report { seen: Some(Seen::Placement("8".repeat(1000))), ..Report::default() });
    }
    assert_eq!(outbox.batch().len(), 49);
}

#[test]
fn a_hall_that_fell_behind_gets_this_game_and_the_last_again() {
    let mut outbox = Outbox::new();
    record(&mut outbox, &[1, 1, 2, 0, 2, 3]);
    outbox.acknowledge(6);
    assert_eq!(outbox.resume(3, 2), Resumption::Resumed);
    assert_eq!(batch(&mut outbox), [(3, 3), (4, 4), (5, 5), (6, 6)]);
}

#[test]
fn a_hall_that_lacks_more_than_is_kept_gets_the_rest_under_a_new_log() {
    let mut outbox = Outbox::new();
    record(&mut outbox, &[1, 1, 2, 3]);
    outbox.acknowledge(4);
    let log = outbox.log();
    assert_eq!(outbox.resume(2, 1), Resumption::NewLog);
    assert_ne!(outbox.log(), log);
    assert_eq!(outbox.resume(1, 1), Resumption::Resumed);
    assert_eq!(batch(&mut outbox), [(1, 3), (2, 4)]);
    outbox.acknowledge(2);
    assert_eq!((outbox.acknowledged(), outbox.waiting()), (4, 0));
}

#[test]
fn only_acknowledged_reports_are_ever_dropped() {
    let mut outbox = Outbox::new();
    record(&mut outbox, &[1, 2, 3, 4]);
    outbox.acknowledge(1);
    assert_eq!(batch(&mut outbox), [(2, 2), (3, 3), (4, 4)]);
    record(&mut outbox, &vec![0; 21_000]);
    outbox.acknowledge(21_000);
    assert_eq!((outbox.kept().count(), outbox.waiting()), (10_004, 4));
}

#[test]
fn a_restart_keeps_the_log_the_epoch_the_assignment_and_the_backlog() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("board");
    let mut outbox = Outbox::open(&path).unwrap();
    let assignment = Assignment { table: 7, game: 3, ..Assignment::default() };
    outbox.resume(1, 4);
    outbox.assign(&assignment);
    outbox.keep_addresses(vec!["standby:7640".into()]);
    record(&mut outbox, &[1, 2, 3, 3]);
    outbox.acknowledge(2);
    outbox.acknowledge(3);
    record(&mut outbox, &[3]);
    let log = outbox.log();
    drop(outbox);

    let mut outbox = Outbox::open(&path).unwrap();
    assert_eq!((outbox.log(), outbox.epoch(), outbox.assignment()), (log, 4, assignment));
    assert!(outbox.addresses().eq(["standby:7640"]));
    assert_eq!(batch(&mut outbox), [(4, 4), (5, 5)]);
    assert_eq!(outbox.resume(2, 4), Resumption::Resumed);
}

#[test]
fn wherever_the_file_is_cut_or_damaged_nothing_new_passes_for_a_duplicate() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("board");
    let mut outbox = Outbox::open(&path).unwrap();
    outbox.resume(1, 1);
    record(&mut outbox, &[1, 1, 1]);
    let (log, whole) = (outbox.log(), fs::read(&path).unwrap());
    drop(outbox);

    let mut survivors = std::collections::BTreeSet::new();
    for place in (0..whole.len()).step_by(3) {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x80;
        for bytes in [&whole[..place], &flipped] {
            fs::write(&path, bytes).unwrap();
            let mut outbox = Outbox::open(&path).unwrap();
            survivors.insert(outbox.kept().count());
            record(&mut outbox, &[2]);
            drop(outbox);

            // The hall had all three.
            let mut outbox = Outbox::open(&path).unwrap();
            let next = |outbox: &Outbox| if outbox.log() == log { 4 } else { 1 };
            while outbox.resume(next(&outbox), 1) == Resumption::NewLog {}
            let sent: Vec<_> = outbox.batch().iter().map(|it| (it.number, it.game)).collect();
            assert_eq!(sent, [(next(&outbox), 2)], "at byte {place}");
        }
    }
    assert_eq!(Vec::from_iter(survivors), [0, 1, 2]);
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("board");
    fs::write(&path, b"flagfall outbox 2\n").unwrap();
    assert!(Outbox::open(&path).unwrap_err().to_string().contains("newer release"));
    assert_eq!(fs::read(&path).unwrap(), b"flagfall outbox 2\n");
}
