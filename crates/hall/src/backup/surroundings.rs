//! What a restore can see of the event beside the copy that it is given.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{KeepingChange, keeping_change};

use crate::storage::backup_file::{self, EventCopy, second_folder_name};
use crate::storage::extent::{self, Extent, Found};
use crate::storage::folder::{BACKUPS, Folder, IDENTITY, JOURNAL, STORE};
use crate::storage::store_copy::StoreCopy;
use crate::storage::{behind, journal};

/// The SHA-256 of a join code's secret. Its id may mean another code after a takeover.
pub(super) type CodeHash = Vec<u8>;

#[derive(Default)]
pub(super) struct Surroundings {
    pub(super) revoked: BTreeSet<CodeHash>,
    /// The highest that the event, or any other in the target folder, is seen to have had.
    pub(super) epoch: u64,
    /// The event's copies, but for the journal that the restore replaces.
    pub(super) copies: Vec<Found>,
}

impl Surroundings {
    /// `target` must be locked, and still as it was.
    pub(super) fn of(source: &Path, copy: &EventCopy, target: &Folder) -> Self {
        let (mut found, own) = (Self::default(), Access::in_journal(&copy.journal));
        let origin = Extent::of(&copy.journal[..]).map_or(0, |it| it.origin);
        found.epoch = behind::marks(target).into_iter().max().unwrap_or_default().0;
        let target_path = resolved(target.path());
        for place in places(source, copy, target) {
            let is_target = place == target_path;
            let journal = place.join(JOURNAL);
            // A journal is looked into however it begins, since its first bytes may be the damage.
            let first =
                journal.is_file().then(|| Some((fs::read(&journal).ok()?, journal.clone())));
            let others = match is_target || journal.is_file() {
                true => extent::files_in_event(&place),
                false => extent::files_beside_journal(&place),
            };
            let others =
                others.into_iter().filter_map(|file| Some((backup_file::journal_in(&file)?, file)));
            for (bytes, file) in first.flatten().into_iter().chain(others) {
                found.revoked.extend(Access::in_journal(&bytes).revoked_of(&own));
                if let Some(extent) = Extent::of(&bytes[..]).ok().filter(|it| it.origin == origin) {
                    found.epoch = found.epoch.max(extent.end.epoch);
                    found
                        .copies
                        .extend((file != target_path.join(JOURNAL)).then_some((file, extent)));
                }
            }
            if is_target || !Folder::new(&place).is_in_use() {
                found.revoked.extend(stores_in(&place).filter_map(|it| it.revoked()).flatten());
            }
        }
        found.copies.sort_by(|(one, _), (other, _)| one.cmp(other));
        found.copies.dedup_by(|(one, _), (other, _)| one == other);
        found
    }

    /// Whether `journal` would let in a join code that is revoked.
    pub(super) fn has_revoked_more_than(&self, journal: &[u8]) -> bool {
        let Access { issued, revoked } = Access::in_journal(journal);
        issued.iter().any(|(id, hash)| !revoked.contains(id) && self.revoked.contains(hash))
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The target, the folder that the source is in, any folder of the event in that, and the second drive.
fn places(source: &Path, copy: &EventCopy, target: &Folder) -> BTreeSet<PathBuf> {
    let source = path::absolute(source).unwrap_or_default();
    let mut places = vec![target.path().to_owned(), source.clone()];
    if let Some(parent) = source.parent() {
        let has_the_key = |it: &PathBuf| {
            let key = it.join(IDENTITY);
            key.is_file() && fs::read(key).is_ok_and(|pem| pem == copy.identity.pem)
        };
        places.push(parent.to_owned());
        places.extend(parent.parent().filter(|_| parent.ends_with(BACKUPS)).map(Path::to_owned));
        places.extend(extent::paths_in(parent).into_iter().filter(has_the_key));
    }
    let own = fs::read(target.file(JOURNAL)).unwrap_or_default();
    let drives = changes(&copy.journal).chain(changes(&own)).filter_map(|change| match change {
        Change::Keeping(KeepingChange {
            change: Some(keeping_change::Change::SecondFolder(drive)),
        }) if !drive.is_empty() => Some(drive),
        _ => None,
    });
    let name = second_folder_name(copy.identity.fingerprint);
    places.extend(drives.map(|drive| Path::new(&drive).join(&name)));
    places.iter().filter(|place| place.is_dir()).map(|place| resolved(place)).collect()
}

/// The working store, and any that was kept aside.
fn stores_in(folder: &Path) -> impl Iterator<Item = StoreCopy> {
    let is_a_store = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        name.starts_with(STORE.as_bytes()) && path.join("db").is_file()
    };
    let stores = extent::paths_in(folder).into_iter().filter(is_a_store);
    stores.filter_map(|store| StoreCopy::of(&store).ok())
}

fn changes(journal: &[u8]) -> impl Iterator<Item = Change> {
    journal::readable_entries(journal).flat_map(|entry| entry.changes).filter_map(|it| it.change)
}

/// The join codes in one journal, by id.
#[derive(Default)]
struct Access {
    issued: BTreeMap<u32, CodeHash>,
    revoked: BTreeSet<u32>,
}

impl Access {
    fn in_journal(journal: &[u8]) -> Self {
        let mut access = Self::default();
        for change in changes(journal) {
            match change {
                Change::CredentialIssued(issued) => {
                    access.issued.extend(issued.credential.map(|it| (it.id, issued.secret_sha256)));
                }
                Change::CredentialRevoked(revoked) => {
                    access.revoked.insert(revoked.credential);
                }
                _ => {}
            }
        }
        access
    }

    /// Where damage has taken the entry that issued a code, the event's other copy supplies it.
    fn revoked_of(&self, event: &Self) -> Vec<CodeHash> {
        let is_same_event = self.issued.iter().any(|(id, it)| event.issued.get(id) == Some(it));
        let hash = |id| self.issued.get(id).or(event.issued.get(id).filter(|_| is_same_event));
        self.revoked.iter().filter_map(hash).cloned().collect()
    }
}
