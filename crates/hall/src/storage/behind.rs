//! Finding that a journal is behind something else in its folder.

use std::cell::LazyCell;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;

use super::backup_file::{self, Label};
use super::error::quoted;
use super::extent::{self, Extent, Found, Work};
use super::folder::{Folder, JOURNAL, REACHED, STORE};
use super::store_copy::StoreCopy;
use super::{OpenError, recovery};

/// Refuses a journal that lacks entries which a copy or a mark in its folder shows were written.
/// `stored` is the working store's revision, where the caller has it.
///
/// The journal is read last, because a running hall may be adding to all of them.
pub(crate) fn need_whole(folder: &Folder, stored: Option<u64>) -> Result<(), OpenError> {
    let marks = marks(folder);
    let (own, copies) = copies_ahead(folder)?;
    let marked = marks.into_iter().filter(|&mark| mark > own.end.progress());
    let stored = stored.filter(|&revision| revision > own.end.revision);
    let reached = marked.map(|(_, revision)| revision).chain(stored).max();
    let (dir, end) = (quoted(folder.path()), own.end.revision);
    let (evidence, best) = match (extent::furthest(copies), reached) {
        (Some((file, copy)), _) => (
            format!(
                "{} goes to entry {} and holds what it lacks",
                file.display(),
                copy.end.revision
            ),
            quoted(&file),
        ),
        (None, Some(reached)) => (format!("the hall had reached {reached}"), "COPY".into()),
        (None, None) => return Ok(()),
    };
    Err(OpenError::Refused(format!(
        "{}: it ends at entry {end}, but {evidence}: changes that were acknowledged are missing; \
         bring them back from a backup or a standby's folder: flagfall restore {best} {dir}; \
         or go on without them: flagfall restore --replace {dir} {dir}",
        folder.file(JOURNAL).display()
    )))
}

/// [`need_whole`] for a caller that does not open the working store.
pub(crate) fn need_whole_unopened(folder: &Folder) -> Result<(), OpenError> {
    need_whole(folder, if folder.is_in_use() { None } else { unmarked_revision(folder) })
}

/// The revision of a working store that has no mark to give it.
pub(crate) fn unmarked_revision(folder: &Folder) -> Option<u64> {
    if folder.file(STORE).join(REACHED).exists() { None } else { stored_revision(folder) }
}

/// The revision of the working store, whichever release wrote it.
pub(crate) fn stored_revision(folder: &Folder) -> Option<u64> {
    StoreCopy::of(&folder.file(STORE)).ok()?.revision()
}

/// The epochs and entries that the hall is known to have reached.
pub(crate) fn marks(folder: &Folder) -> Vec<(u64, u64)> {
    let read = |path| {
        let text = fs::read_to_string(path).ok()?;
        let (epoch, revision) = text.strip_suffix('\n')?.split_once(' ')?;
        Some((epoch.parse().ok()?, revision.parse().ok()?))
    };
    [folder.file(REACHED), folder.file(STORE).join(REACHED)].into_iter().filter_map(read).collect()
}

/// Unpacks only those backups that their labels or lengths do not clear.
fn copies_ahead(folder: &Folder) -> Result<(Extent, Vec<Found>), OpenError> {
    let length = folder.file(JOURNAL).metadata().map_err(folder.failure(JOURNAL))?.len();
    let read = |file: PathBuf| Extent::of_file(&file).map(|it| (file, it));
    let claim = |file: PathBuf| match Label::of(&file) {
        Some(label) => Some((file, label.extent)),
        None if backup_file::journal_length(&file).is_some_and(|bytes| bytes <= length) => None,
        None => read(file),
    };
    let claims = extent::files_in_event(folder.path()).into_iter().filter_map(claim);
    let (own, suspects) = not_held(folder, claims.collect())?;
    if suspects.is_empty() {
        return Ok((own, suspects));
    }
    let unpacked = suspects.into_iter().filter_map(|(file, _)| read(file));
    let (own, mut ahead) = not_held(folder, unpacked.collect())?;
    // A restore that was only tried out in a folder inside this one has taken nothing from the event.
    let work = LazyCell::new(|| Work::of_file(&folder.file(JOURNAL)));
    ahead.retain(|(file, _)| {
        extent::is_beside_journal(file, folder.path()) || !work.holds(&Work::of_file(file))
    });
    Ok((own, ahead))
}

fn not_held(folder: &Folder, mut copies: Vec<Found>) -> Result<(Extent, Vec<Found>), OpenError> {
    let journal = File::open(folder.file(JOURNAL)).map_err(folder.failure(JOURNAL))?;
    let own = extent::drop_held(BufReader::new(journal), &mut copies)
        .map_err(|cause| recovery::journal_error(folder, cause))?;
    copies.retain(|(_, copy)| copy.counts_for(own));
    Ok((own, copies))
}
