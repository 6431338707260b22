//! Writing a file whole or not at all, and never over an event's own or a backup.

mod atomic;

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

pub use self::atomic::{AtomicWrite, Durability, PRIVATE};
use crate::backup;

/// What a hall keeps in an event's folder, or takes as a signal there. A name may go on after a dot
/// or a space, as those of the journals and stores that were put aside do.
const EVENT_FILES: [&str; 11] = [
    "journal",
    "store",
    "hall.pem",
    "chief.code",
    "standby.code",
    "lichess.token",
    "address",
    "lock",
    "replaced",
    "reached",
    "demo.json",
];
/// The folders of an event in which a new file does no harm.
const EVENT_FOLDERS: [&str; 2] = ["backups", "logs"];

/// Puts `bytes` at `path`. If that fails, a file that was there is as it was.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_with_mode(path, bytes.as_ref(), None, check_target)
}

/// Like [`write()`], for a file that only this user may read.
pub fn write_private(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    write_with_mode(path, bytes.as_ref(), Some(PRIVATE), check_target)
}

/// Like [`write_private`], for a backup. It may replace a backup that holds no more than it does.
pub fn write_backup(path: &Path, zip: &[u8]) -> io::Result<()> {
    write_with_mode(path, zip, Some(PRIVATE), |path| match backup::holds_more(path, zip) {
        true => Err(io::Error::other("it holds what this backup lacks; choose another name")),
        false => outside_events(path),
    })
}

fn write_with_mode(
    path: &Path,
    bytes: &[u8],
    mode: Option<u32>,
    check: impl FnOnce(&Path) -> io::Result<PathBuf>,
) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A terminal or a pipe cannot be replaced, and a folder gives its own error.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let target = check(path)?;
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    #[cfg(unix)]
    let mode = mode.or(old.map(|old| std::os::unix::fs::PermissionsExt::mode(&old.permissions())));
    AtomicWrite { mode, ..AtomicWrite::default() }.write(&target, |file| file.write_all(bytes))
}

/// Where `path` leads, unless that is a backup or one of an event's own files, or its folder is missing.
pub fn check_target(path: &Path) -> io::Result<PathBuf> {
    let target = outside_events(path)?;
    if target.is_file() && backup::is_one(&target) {
        return Err(io::Error::other("it is a backup of an event; choose another name"));
    }
    Ok(target)
}

fn outside_events(path: &Path) -> io::Result<PathBuf> {
    let whole = path::absolute(path)?;
    let target = match (whole.canonicalize(), whole.parent(), whole.file_name()) {
        (Err(_), Some(folder), Some(name)) => folder.canonicalize()?.join(name),
        (existing, ..) => existing?,
    };
    let is_an_event_s = |part: &Path| {
        let name = part.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named = |own: &&str| {
            name.strip_prefix(own).is_some_and(|rest| {
                rest.is_empty() || part.exists() && rest.starts_with(['.', ' '])
            })
        };
        part.with_file_name("journal").is_file()
            && (EVENT_FILES.iter().any(is_named)
                || EVENT_FOLDERS.contains(&&*name) && target.exists())
    };
    if target.ancestors().any(is_an_event_s) {
        return Err(io::Error::other("it is one of an event's own files; choose another name"));
    }
    Ok(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_s_own_files_are_refused_by_any_path_and_others_beside_them_are_not() {
        let root = tempfile::tempdir().unwrap();
        let at = |path: &str| root.path().join(path);
        for file in
            ["ev/journal", "ev/journal.torn-at-9", "ev/store/db", "ev/backups/1.zip", "ev/open.trf"]
        {
            fs::create_dir_all(at(file).parent().unwrap()).unwrap();
            fs::write(at(file), "kept").unwrap();
        }
        let mut own = vec![
            "ev/journal",
            "ev/store/../journal.torn-at-9",
            "ev/store/new",
            "ev/backups/1.zip",
            "ev/replaced",
        ];
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink(at("ev/journal"), at("link")).unwrap();
            own.push("link");
        }
        for path in own {
            assert!(
                write(&at(path), "lost").unwrap_err().to_string().contains("own files"),
                "{path}"
            );
        }
        assert_eq!(fs::read_to_string(at("ev/journal")).unwrap(), "kept");
        for path in ["ev/open.trf", "ev/backups/2.zip", "ev/addresses.csv", "store"] {
            write(&at(path), "new").unwrap();
            assert_eq!(fs::read_to_string(at(path)).unwrap(), "new");
        }
    }

    #[test]
    fn a_backup_gives_way_only_to_one_that_holds_all_it_does() {
        let zip = |members: &[(&str, &str)]| {
            let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
            for (name, text) in members {
                zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
            zip.finish().unwrap().into_inner()
        };
        let journal = |frames: &str| format!("FLAGFALL\x02\0\0\0sums{frames}");
        let backup = |key, frames| zip(&[("hall.pem", key), ("journal", &journal(frames))]);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("copy");
        let repacked = zip(&[("journal", &journal("ab")), ("hall.pem", "key")]);
        for old in [backup("key", "ab")[..50].to_vec(), journal("ab").into_bytes(), repacked] {
            fs::write(&path, &old).unwrap();
            assert!(write(&path, "games").unwrap_err().to_string().contains("is a backup"));
            assert_eq!(fs::read(&path).unwrap(), old);
        }
        for less in [backup("key", "a"), backup("key", "xyz"), backup("other", "abc"), Vec::new()] {
            assert!(write_backup(&path, &less).is_err());
        }
        write_backup(&path, &backup("key", "abc")).unwrap();
        for other in [zip(&[("xl/workbook.xml", "")]), b"FLAGFALL OPEN".to_vec()] {
            fs::write(&path, other).unwrap();
            write(&path, "games").unwrap();
        }
    }

    #[test]
    fn the_old_file_is_replaced_and_never_written_into() {
        let folder = tempfile::tempdir().unwrap();
        let [path, same_file] = ["games.pgn", "held"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();
        fs::hard_link(&path, &same_file).unwrap();
        write(&path, "new").unwrap();
        assert_eq!([path, same_file].map(|it| fs::read_to_string(it).unwrap()), ["new", "old"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
