//! Backups and restores beside the public site and revoked join codes.

use std::fs;

use super::{backup_of, copy_of};
use crate::support::flagfall;
use crate::support::hall::{Served, wait_for};

#[test]
fn backups_and_the_site_never_share_a_folder_whichever_comes_first() {
    let (hall, stick) = (Served::in_play(4), tempfile::tempdir().unwrap());
    let at = |path: &str| format!("'{}'", stick.path().join(path).display());
    hall.done(&format!("site-folder {}", at("site")));
    for verb in ["backup-to", "backup"] {
        for path in ["site/x", "site/../site/x"] {
            hall.verb(&format!("{verb} {}", at(path))).fails(3, "folder of a public site");
        }
    }
    let (_drive, file) = backup_of(&hall);
    let inside = stick.path().join("site/event");
    flagfall(["restore", &file, inside.to_str().unwrap()]).fails(3, "folder of a public site");

    hall.done(&format!("backup-to {}", at("later/copies")));
    hall.verb(&format!("site-folder {}", at("later"))).fails(3, "backups go there");
    fs::create_dir(stick.path().join("hidden")).unwrap();
    hall.done(&format!("backup {}", at("hidden/.b.zip")));
    hall.verb(&format!("site-folder {}", at("hidden"))).fails(3, "holds a hall's key");
}

#[test]
fn a_restored_or_copied_event_leaves_the_site_folder_alone_until_it_is_told() {
    let (mut hall, site) = (Served::in_play(4), tempfile::tempdir().unwrap());
    let choose = format!("site-folder '{}'", site.path().display());
    hall.kill();
    hall.done(&choose);
    fs::remove_file(site.path().join("index.html")).unwrap();
    let ((_drive, file), mut copy) = (backup_of(&hall), copy_of(&hall));
    assert!(copy.verb("result 1 1-0").stderr.contains("another copy"));
    let mut restored = Served::unstarted();
    assert!(restored.on_folder(&format!("restore '{file}'")).success().contains("site-folder"));
    restored.restart();
    copy.restart();
    wait_for("the refusal", || copy.verb("outlets").stderr.contains("another copy").then_some(()));
    assert!(!restored.column("outlets", "outlet").contains(&"folder".into()));
    assert!(!site.path().join("index.html").exists());

    copy.done(&choose);
    wait_for("the site", || site.path().join("index.html").exists().then_some(()));
}

#[test]
fn a_restore_keeps_a_revocation_wherever_it_can_see_it() {
    for seen_in in ["journal", "damaged journal", "store", "backups", "the source's folder"] {
        let mut hall = Served::in_play(4);
        let [stolen, kept] = ["Stolen", "Kept"].map(|it| hall.done(&format!("invite chief {it}")));
        let (drive, file) = backup_of(&hall);
        hall.kill();
        let before = hall.journal().len();
        hall.done("result 1 1-0");
        hall.done("revoke Stolen");
        hall.done(&format!("backup '{}'", drive.path().join("later.zip").display()));
        let mut journal = hall.journal();
        journal[before + 40] ^= u8::from(seen_in == "damaged journal");
        fs::write(hall.path().join("journal"), journal).unwrap();
        for name in ["store", "backups"].into_iter().filter(|name| *name != seen_in) {
            fs::remove_dir_all(hall.path().join(name)).unwrap();
        }
        if !seen_in.ends_with("journal") {
            fs::remove_file(hall.path().join("journal")).unwrap();
        }
        if seen_in != "the source's folder" {
            fs::remove_file(drive.path().join("later.zip")).unwrap();
        }
        let said = hall.on_folder(&format!("restore --replace '{file}'")).success();
        assert!(said.contains("Stolen stays revoked"), "{seen_in}: {said}");
        hall.restart();
        flagfall(["hall", "--join", stolen.trim(), "status"]).fails(3, "revoked");
        flagfall(["hall", "--join", kept.trim(), "status"]).success();
    }
}
