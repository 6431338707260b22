//! Backups, damage and the standby.

mod backups;
mod formats;
mod mishaps;
mod privacy;
mod stale;
mod standby;

use crate::support::hall::Served;
use crate::support::{files_under, flagfall};

/// The backup is in a folder that lasts as long as the value returned.
fn backup_of(hall: &Served) -> (tempfile::TempDir, String) {
    let drive = tempfile::tempdir().unwrap();
    let file = drive.path().join("event.zip").to_str().unwrap().to_owned();
    flagfall(["backup", "--data", hall.data(), &file]).success();
    (drive, file)
}

/// Another folder with the same files, as `cp -r` makes it, and no process.
pub(crate) fn copy_of(hall: &Served) -> Served {
    let copy = Served::unstarted();
    for file in files_under(hall.path()) {
        let target = copy.path().join(file.strip_prefix(hall.path()).unwrap());
        std::fs::create_dir_all(target.parent().unwrap()).unwrap();
        std::fs::copy(file, target).unwrap();
    }
    copy
}

fn results(hall: &Served) -> Vec<String> {
    hall.column("pairings", "result")
}
