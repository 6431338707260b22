//! `backup`, `verify` and `restore`.

use std::fs;

use flagfall_board::{Device, Link};

use super::{backup_of, copy_of, results};
use crate::support::hall::{Board, Served, moved, wait_for};
use crate::support::{files_under, flagfall};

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
    let code = device.parse::<flagfall_proto::JoinCode>().unwrap().at(&restored.grpc);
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

    assert!(hall.on_folder(&format!("{restore} --replace")).success().contains("board 1"));
    assert_eq!(results(&hall), ["null", "null"]);
}

#[test]
fn a_rounds_end_is_backed_up_to_both_drives_and_a_missing_drive_is_shown() {
    let (hall, drive) = (Served::in_play(4), tempfile::tempdir().unwrap());
    let backup_to =
        |folder: &std::path::Path| hall.done(&format!("backup-to '{}'", folder.display()));
    assert!(backup_to(&drive.path().join("typo")).contains("has no folder"));
    assert!(!backup_to(drive.path()).contains("has no folder"));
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
fn correcting_an_earlier_round_renews_the_latest_backup() {
    let mut hall = Served::in_play(6);
    hall.next_round();
    hall.finish_round();
    hall.kill();
    let latest = hall.path().join("backups/1-open-round-02.zip");
    let backup_after = |line: &str| {
        hall.done(line);
        fs::read(&latest).unwrap()
    };
    let before = backup_after("result 1 1/2-1/2 --round 1 --reason misread");
    assert_ne!(backup_after("result 1 0-1 --round 1 --reason misread"), before);
}

#[test]
fn a_dry_run_writes_no_backup_and_no_token() {
    let hall = Served::in_play(4);
    let file = hall.path().join("dry.zip");
    assert!(hall.done(&format!("backup '{}' --dry-run", file.display())).contains("would write"));
    assert!(!file.exists());

    let token = hall.path().join("token.txt");
    fs::write(&token, "lip_invented").unwrap();
    hall.done(&format!("lichess-token '{}' --dry-run", token.display()));
    assert!(!hall.path().join("lichess.token").exists());
}

#[test]
fn a_lost_journal_names_the_backup_that_goes_furthest_whatever_the_files_times() {
    let mut hall = Served::in_play(6);
    let (_drive, early) = backup_of(&hall);
    hall.done("result 1 1-0");
    let (_drive, late) = backup_of(&hall);
    hall.kill();
    let backups = hall.path().join("backups");
    fs::create_dir_all(&backups).unwrap();
    fs::copy(late, backups.join("a late.zip")).unwrap();
    fs::copy(&early, backups.join("b-early.zip")).unwrap();
    fs::write(backups.join("c-torn.zip"), "PK").unwrap();
    fs::remove_file(hall.path().join("journal")).unwrap();
    hall.verb("status").fails(3, "a late.zip\" ");
    flagfall([hall.data()]).fails(3, "a late.zip");

    let restored = hall.on_folder(&format!("restore '{early}'")).success();
    assert!(
        restored.contains("A backup goes further") && restored.contains("a late.zip"),
        "{restored}"
    );
    hall.on_folder(&format!("restore --replace '{}'", backups.join("a late.zip").display()))
        .success();
    assert_eq!(results(&hall), ["1-0", "null", "null"]);
}

#[test]
fn a_later_format_is_refused_by_name() {
    let mut hall = Served::in_play(4);
    let (_drive, file) = backup_of(&hall);
    hall.kill();
    let mut journal = hall.journal();
    journal[8] = 3;
    let checksum = crc32fast::hash(&journal[..12]);
    journal[12..16].copy_from_slice(&checksum.to_le_bytes());
    fs::write(hall.path().join("journal"), &journal).unwrap();
    hall.verb("status").fails(3, "format 3");
    hall.on_folder(&format!("restore '{file}'")).fails(3, "format 3");
    assert_eq!(hall.journal(), journal);
}

#[tokio::test]
async fn a_journal_that_lost_its_end_is_no_mend_and_old_game_ids_are_not_used_again() {
    for length in [None, Some(0), Some(300)] {
        let mut hall = Served::in_play(4);
        let (_drive, file) = backup_of(&hall);
        hall.kill();
        let journal = hall.path().join("journal");
        match length {
            Some(length) => fs::write(&journal, &hall.journal()[..length]).unwrap(),
            None => {
                fs::remove_file(&journal).unwrap();
                hall.verb("status").fails(3, "journal is missing; mend it");
                hall.on_folder("serve --grpc 127.0.0.1:0 --http 127.0.0.1:0 --data")
                    .fails(3, "is missing");
            }
        }
        assert!(hall.on_folder(&format!("restore '{file}'")).success().contains("Enter again"));
        hall.restart();
        for verb in ["result 1 1-0", "result 2 1-0", "close", "pair", "publish"] {
            hall.done(verb);
        }
        assert!(hall.board(1).await.assignment.game > 100_000);
    }
}

#[test]
fn with_no_copy_what_comes_before_the_damage_can_be_kept() {
    let mut hall = Served::in_play(6);
    hall.done("result 1 1-0");
    let sound = hall.journal().len();
    hall.done("result 2 0-1");
    hall.done("pause 3");
    hall.kill();
    let mut damaged = hall.journal();
    damaged[sound + 40] ^= 1;
    fs::write(hall.path().join("journal"), damaged).unwrap();
    hall.verb("status").fails(3, "restore --replace");
    hall.on_folder(&format!("restore --replace '{}'", hall.data())).success();
    assert_eq!(results(&hall), ["1-0", "null", "null"]);
}

#[test]
fn a_lost_key_is_reported_and_a_backup_brings_it_back() {
    let mut hall = Served::in_play(4);
    let code = hall.done("invite deputy Desk");
    let (_drive, file) = backup_of(&hall);
    hall.kill();
    hall.done("status");
    let automatic = || fs::read(hall.path().join("backups/1-open-round-01-paired.zip")).unwrap();
    let with_the_key = automatic();
    fs::remove_file(hall.path().join("hall.pem")).unwrap();
    assert!(hall.verb("result 1 1-0").stderr.contains("no earlier join code works"));
    hall.verb(&format!("backup --replace '{file}'")).fails(3, "that this backup lacks");
    assert_eq!(automatic(), with_the_key);
    assert!(hall.on_folder(&format!("restore '{file}'")).success().contains("nothing is lost"));
    hall.restart();
    flagfall(["hall", "--join", code.trim(), "result", "2", "0-1"]).success();
    assert_eq!(results(&hall), ["1-0", "0-1"]);
}

#[test]
fn nothing_is_acknowledged_into_a_journal_that_another_program_has_replaced() {
    let hall = Served::in_play(4);
    let journal = hall.path().join("journal");
    hall.verb(&format!("backup --replace '{}'", journal.display())).fails(3, "is no backup");
    fs::copy(&journal, hall.path().join("copy")).unwrap();
    fs::rename(hall.path().join("copy"), journal).unwrap();
    hall.verb("result 1 1-0").fails(5, "another program has replaced");
    assert!(hall.verb("status").stderr.contains("accepts nothing more"));
}

#[test]
fn the_latest_backup_holds_each_round_as_it_is_published_amended_or_retracted() {
    let mut hall = Served::in_play(6);
    hall.next_round();
    hall.kill();
    let latest = hall.path().join("backups/1-open-round-02-paired.zip");
    for verb in ["status", "swap-games 1 2", "retract --reason wrong"] {
        hall.verb(verb).success();
        let restored = Served::unstarted();
        restored.on_folder(&format!("restore '{}'", latest.display())).success();
        assert_eq!(restored.rows("pairings"), hall.rows("pairings"), "{verb}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_round_that_is_published_again_after_an_older_backup_gets_its_moves_from_the_boards() {
    let mut hall = Served::in_play(4);
    let (link, board) = Link::new(hall.code(), Device::new("board", 1));
    tokio::spawn(async move { link.run().await });
    hall.finish_round();
    let (_drive, older) = backup_of(&hall);
    let publish = |hall: &Served| ["pair", "publish --start"].map(|verb| hall.done(verb));
    publish(&hall);
    let game = board.assignment().wait_for(|it| it.round == 2).await.unwrap().game;
    let moves = ["e2e4", "c7c5", "g1f3", "d7d6"];
    let have_come = |hall: &Served, count| {
        wait_for("the moves", || (hall.column("game 1", "uci") == moves[..count]).then_some(()))
    };
    board.report(game, moved(moves[0], None)).await;
    board.report(game, moved(moves[1], None)).await;
    have_come(&hall, 2);

    hall.kill();
    hall.on_folder(&format!("restore --replace '{older}'")).success();
    board.report(game, moved(moves[2], None)).await;
    hall.restart();
    wait_for("the board to resend", || (board.waiting() == 0).then_some(()));
    publish(&hall);
    have_come(&hall, 3);
    board.report(game, moved(moves[3], None)).await;
    have_come(&hall, 4);
}

#[test]
fn no_backup_is_overwritten_by_one_that_holds_less() {
    let (mut hall, drive) = (Served::in_play(4), tempfile::tempdir().unwrap());
    hall.kill();
    hall.done(&format!("backup-to '{}'", drive.path().display()));
    let (_manual, file) = backup_of(&hall);
    let (copy, replace) = (copy_of(&hall), format!("backup --replace '{file}'"));
    for verb in ["result 1 1-0", "result 2 1-0", "result 2 0-1 --reason misread", &replace] {
        hall.done(verb);
    }
    let mut backups = files_under(drive.path());
    backups.push(file.into());
    let contents = || backups.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>();
    let before = contents();

    copy.verb(&replace).fails(3, "that this backup lacks");
    copy.finish_round();
    assert_eq!(contents(), before);
    assert!(files_under(drive.path()).iter().any(|file| file.ends_with("1-open-round-01-2.zip")));
}

#[test]
fn a_backup_writes_nothing_into_the_events_folder() {
    let mut hall = Served::in_play(4);
    hall.kill();
    fs::remove_file(hall.path().join("lock")).unwrap();
    let contents = || -> Vec<_> {
        files_under(hall.path()).into_iter().map(|it| (fs::read(&it).unwrap(), it)).collect()
    };
    let before = contents();
    let (_drive, file) = backup_of(&hall);
    hall.done(&format!("backup --replace '{file}'"));
    assert!(contents() == before);
    assert!(flagfall(["verify", &file]).success().contains("players 4"));
}

#[test]
fn a_restore_names_the_copies_with_what_it_lacks_and_none_that_has_only_taken_over() {
    let hall = Served::in_play(6);
    let (drive, early) = backup_of(&hall);
    let at = |name: &str| drive.path().join(name).display().to_string();
    for (board, name) in [(1, "part.zip"), (2, "full.zip")] {
        hall.all(&[&format!("result {board} 1-0"), &format!("backup '{}'", at(name))]);
    }
    let named = |source: &str, folder: &str| {
        let answer = flagfall(["restore", source, &at(folder)]).success();
        let advice = answer.lines().filter(|line| line.contains("To use it instead"));
        let short = |line: &str| {
            let file = line.rsplit(' ').nth(1).unwrap().rsplit(['/', '\\']).next().unwrap();
            (file.to_owned(), line.contains("goes further"))
        };
        advice.map(short).collect::<Vec<_>>()
    };
    for folder in ["r1", "r2"] {
        assert_eq!(named(&early, folder), [("full.zip".into(), true)]);
    }
    assert_eq!(named(&at("full.zip"), "r3"), []);
    flagfall(["hall", "--data", &at("r1"), "result", "3", "0-1"]).success();
    assert!(named(&at("full.zip"), "r4").contains(&("journal".into(), false)));
}

#[test]
fn no_other_output_goes_over_a_backup() {
    let (hall, other) = (Served::in_play(4), Served::in_play(2));
    let (_drive, file) = backup_of(&hall);
    let before = fs::read(&file).unwrap();
    other.verb(&format!("backup --replace '{file}'")).fails(3, "that this backup lacks");
    let (whole, cut_short) = (fs::read(&file).unwrap(), format!("{file}.cut.zip"));
    fs::write(&cut_short, &whole[..whole.len() - 30]).unwrap();
    other.verb(&format!("backup --replace '{cut_short}'")).fails(3, "is damaged");
    hall.verb(&format!("save pgn '{file}' --replace")).fails(5, "it is a backup");
    flagfall(["--dutch", "-g", "-o", &file]).fails(5, "it is a backup");
    assert_eq!(fs::read(&file).unwrap(), before);
}
