//! Replacing a file in one step: a draft is written, then renamed over the file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The permission bits of a file that only its owner may read.
pub const PRIVATE: u32 = 0o600;
/// The permission bits of an ordinary file, which the umask then narrows.
#[cfg(unix)]
const ORDINARY: u32 = 0o666;

/// What must be on the disk when a write returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Durability {
    /// Nothing, which suits a file that can be made again.
    None,
    /// The contents. After a power cut the file is the old one or the new one, whole.
    #[default]
    Contents,
    /// The contents and the rename. After a power cut the file is the new one.
    ContentsAndName,
}

/// A write that no reader sees half of, and that leaves the old file as it was if it fails.
///
/// It replaces anything. For a path that a user gave, [`write`](super::write) checks it first.
#[derive(Clone, Copy, Debug, Default)]
pub struct AtomicWrite<'a> {
    /// Where the draft goes, if not under a random name beside the file. With a fixed name, the
    /// next write clears away what a crash has left, but only one writer may be at work.
    pub draft: Option<&'a Path>,
    /// The permission bits on Unix, if not those of an ordinary file.
    pub mode: Option<u32>,
    /// What must be on the disk when the write returns.
    pub durability: Durability,
}

impl AtomicWrite<'_> {
    /// Puts what `fill` writes at `path`.
    pub fn write(
        self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<()> {
        let folder =
            path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (mut file, draft) = self.create_draft(folder)?;
        let finish = || {
            fill(&mut file)?;
            if self.durability != Durability::None {
                file.sync_all()?;
            }
            fs::rename(&draft, path)
        };
        finish().inspect_err(|_| drop(fs::remove_file(&draft)))?;
        // Windows cannot open a folder, and its renames need no help.
        if cfg!(unix) && self.durability == Durability::ContentsAndName {
            File::open(folder)?.sync_all()?;
        }
        Ok(())
    }

    fn create_draft(self, folder: &Path) -> io::Result<(File, PathBuf)> {
        let mut options = File::options();
        options.write(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.mode.unwrap_or(ORDINARY));
        if let Some(draft) = self.draft {
            return Ok((options.create(true).truncate(true).open(draft)?, draft.to_owned()));
        }
        let create = |path: &Path| options.create_new(true).open(path);
        Ok(tempfile::Builder::new().prefix(".flagfall-").make_in(folder, create)?.keep()?)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let (path, fixed) = (folder.path().join("file"), folder.path().join("draft"));
        for draft in [None, Some(&*fixed)] {
            let write = AtomicWrite { draft, ..AtomicWrite::default() };
            write.write(&path, |file| file.write_all(b"old")).unwrap();
            let half = |file: &mut File| file.write_all(b"n").and(Err(io::Error::other("full")));
            assert!(write.write(&path, half).is_err());
            assert_eq!(fs::read(&path).unwrap(), b"old");
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
