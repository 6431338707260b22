//! Looking into a working store without changing it. sled writes even to read, so it gets a copy.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io, panic};

use flagfall_event::state::SecretHash;
use flagfall_proto::v1::{Record, record};
use prost::Message;
use tempfile::TempDir;

use super::store::StoreHead;

pub(crate) struct StoreCopy(TempDir);

impl StoreCopy {
    pub(crate) fn of(store: &Path) -> io::Result<Self> {
        let scratch = tempfile::tempdir()?;
        copy_folder(store, scratch.path()).map(|()| Self(scratch))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn revision(&self) -> Option<u64> {
        self.read(|db| Some(StoreHead::decode(&*db.get("head").ok()??).ok()?.revision))
    }

    /// The hashes of the join codes that it has as revoked.
    pub(crate) fn revoked(&self) -> Option<Vec<Vec<u8>>> {
        self.read(|db| {
            let rows = |table: &str| db.scan_prefix(table).values().map_while(Result::ok);
            let records = rows("credentials/").filter_map(|row| Record::decode(&*row).ok()?.record);
            let revoked = records.filter_map(|record| match record {
                record::Record::Credential(credential) if credential.revoked => Some(credential.id),
                _ => None,
            });
            let revoked: BTreeSet<_> = revoked.collect();
            let secrets = rows("secrets/").filter_map(|row| SecretHash::decode(&*row).ok());
            Some(secrets.filter(|it| revoked.contains(&it.id)).map(|it| it.sha256).collect())
        })
    }

    /// Reads rows that are the same in every release's layout.
    fn read<T>(&self, look: fn(&sled::Db) -> Option<T>) -> Option<T> {
        // It ended the last process that opened it.
        if self.path().join(crate::storage::recovery::OPENING).exists() {
            return None;
        }
        let path = self.path();
        let open = || sled::Config::new().path(path).flush_every_ms(None).open().ok();
        panic::catch_unwind(|| look(&open()?)).ok()?
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    from.read_dir()?.try_for_each(|entry| {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            return copy_folder(&entry.path(), &target);
        }
        // `fs::copy` would make the copy of a read-only file read-only.
        io::copy(&mut fs::File::open(entry.path())?, &mut fs::File::create(target)?).map(drop)
    })
}
