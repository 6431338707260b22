//! Which folders the public site may be written to, and by which copy of the event.

use std::path::{Path, PathBuf};
use std::{fs, io};

use flagfall_formats::file;
use flagfall_formats::site_folder::{SITE_MARK, resolve};
use zip::ZipArchive;

use super::PublicView;
use crate::storage::backup_file::second_folder_name;
use crate::storage::folder::{BACKUPS, IDENTITY};
use crate::storage::site_mark::{SiteWriter, WRITER};

const BACKUPS_GO_THERE: &str = "backups go there, with the hall's key";

fn refuse<T>(why: &str) -> io::Result<T> {
    Err(io::Error::other(format!("{why}; choose an empty or a new folder")))
}

impl PublicView {
    /// Makes the folder this hall's, and says whether it was so already. Of the copies of an event,
    /// only one that has taken over gets it from another.
    pub fn claim_folder(&self, folder: &Path) -> io::Result<bool> {
        let own = self.as_writer();
        match self.check_folder(folder)?.then(|| SiteWriter::of(folder)).flatten() {
            Some(writer) if writer == own => Ok(true),
            Some(writer) if writer.epoch >= own.epoch => Err(io::Error::other(
                "another copy of this event writes the site there; if this one should, say so with site-folder",
            )),
            _ => self.take_folder(folder).map(|()| false),
        }
    }

    /// Marks a folder that has passed [`Self::check_new_folder`] as this hall's.
    pub(crate) fn take_folder(&self, folder: &Path) -> io::Result<()> {
        let SiteWriter { epoch, place } = self.as_writer();
        fs::create_dir_all(folder)?;
        file::write(&folder.join(SITE_MARK), format!("{}\n{WRITER}{epoch} {place}\n", self.mark()))
    }

    /// For a folder that the chief has just named, which is worth searching.
    pub(crate) fn check_new_folder(&self, folder: &Path) -> io::Result<()> {
        self.check_folder(folder)?;
        let site = resolve(folder);
        if self.backup_folders().any(|backups| resolve(&backups).starts_with(&site)) {
            return refuse(BACKUPS_GO_THERE);
        }
        match key_under(&site) {
            Some(file) => refuse(&format!("{} holds a hall's key", file.display())),
            None => Ok(()),
        }
    }

    /// Whether the folder is this event's already. Someone's own pages must not be overwritten, nor
    /// an event's secrets end up in an upload.
    fn check_folder(&self, folder: &Path) -> io::Result<bool> {
        let mark = fs::read_to_string(folder.join(SITE_MARK)).unwrap_or_default();
        if mark.lines().next() == Some(&self.mark()) {
            return Ok(true);
        } else if !mark.is_empty() {
            return refuse("it holds the site of another event");
        } else if folder.ancestors().any(Path::is_file) {
            return refuse("it is a file, or inside one");
        }
        let site = resolve(folder);
        let mut names = site.exists().then(|| site.read_dir()).transpose()?.into_iter().flatten();
        if self.backup_folders().any(|backups| site.starts_with(resolve(&backups))) {
            return refuse(BACKUPS_GO_THERE);
        } else if names
            .any(|it| it.is_ok_and(|it| !it.file_name().as_encoded_bytes().starts_with(b".")))
        {
            return refuse("it holds other files");
        }
        Ok(false)
    }

    fn backup_folders(&self) -> impl Iterator<Item = PathBuf> {
        let drive = self.event.writer.snapshot().records.keeping.second_folder.clone();
        let second = Path::new(&drive).join(second_folder_name(self.event.fingerprint));
        [self.event.folder.file(BACKUPS)].into_iter().chain((!drive.is_empty()).then_some(second))
    }

    fn as_writer(&self) -> SiteWriter {
        SiteWriter {
            epoch: self.event.writer.snapshot().records.epoch(),
            place: self.event.folder.place(),
        }
    }

    fn mark(&self) -> String {
        let event = self.event.event_tag();
        format!("A Flagfall hall writes the public site of event {event} to this folder.")
    }
}

/// A hall's key or a backup, at any depth, also among hidden files.
fn key_under(folder: &Path) -> Option<PathBuf> {
    let is_a_backup = |file: &Path| {
        let zip = fs::File::open(file).ok().and_then(|file| ZipArchive::new(file).ok());
        zip.is_some_and(|zip| zip.index_for_name(IDENTITY).is_some())
    };
    folder.read_dir().ok()?.flatten().find_map(|entry| match entry.path() {
        path if entry.file_type().is_ok_and(|it| it.is_dir()) => key_under(&path),
        path => Some(path).filter(|it| it.is_file() && (it.ends_with(IDENTITY) || is_a_backup(it))),
    })
}
