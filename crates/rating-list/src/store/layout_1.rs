//! The migration from layout 1, which held one FIDE list in a sled store. The file `current` names its folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::{About, FIDE, Rows};
use crate::Error;
use crate::row::Packed;

const POINTER: &str = "current";

fn current(directory: &Path) -> Option<PathBuf> {
    let name = fs::read_to_string(directory.join(POINTER)).ok()?;
    let is_ours =
        name.strip_prefix("list1-").is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
    Some(directory.join(name)).filter(|path| is_ours && path.is_dir())
}

pub(super) fn migrate(directory: &Path) -> Result<(), Error> {
    let Some(path) = current(directory) else { return Ok(()) };
    // sled can answer a damaged file with a panic.
    let read = std::panic::catch_unwind(|| read(&path));
    let (source, rows) =
        read.unwrap_or_else(|_| Err(Error::Damaged("it cannot be read".into())))?;
    let about = About { name: FIDE.into(), source, players: rows.len(), ..About::default() };
    rows.write(&about.path_in(directory), &about, |_| {}).map_err(Error::file(directory))?;
    discard(directory);
    Ok(())
}

/// The name of the file that it was imported from, and its rows.
fn read(path: &Path) -> Result<(String, Rows), Error> {
    let damaged = |error: sled::Error| Error::Damaged(error.to_string());
    let (db, mut rows) = (
        sled::Config::new().path(path).cache_capacity(16 << 20).open().map_err(damaged)?,
        Rows::default(),
    );
    for block in db.scan_prefix(b"b").values() {
        let block = block.map_err(damaged)?;
        let mut rest = &block[..];
        while let Some((row, after)) = Packed::split_after_name(rest) {
            rows.push(&row.unpack())?;
            rest = after;
        }
    }
    let summary = db.get(b"s").map_err(damaged)?.unwrap_or_default();
    match String::from_utf8_lossy(&summary).split_once(' ') {
        Some((players, source)) if players.parse() == Ok(rows.len()) => {
            Ok((source.to_owned(), rows))
        }
        _ => Err(Error::Damaged("it is not whole".into())),
    }
}

/// What cannot be removed only wastes space.
pub(super) fn discard(directory: &Path) {
    if let Some(path) = current(directory) {
        fs::remove_file(directory.join(POINTER)).and_then(|()| fs::remove_dir_all(path)).ok();
    }
}
