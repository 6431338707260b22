//! Which folders the public site may be written to.

use std::path::{self, Path};
use std::{fs, io};

use super::PublicView;
use crate::folder::BACKUPS;

/// Says whose the folder is to fill and to tidy.
const MARK: &str = ".flagfall-site";

impl PublicView {
    /// Makes the folder this event's, and says whether it was so already.
    #[doc(hidden)]
    pub fn claim_folder(&self, folder: &Path) -> io::Result<bool> {
        let is_ours = self.check_folder(folder)?;
        if !is_ours {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(MARK), self.mark())?;
        }
        Ok(is_ours)
    }

    /// Whether the folder is this event's already. Someone's own pages must not be overwritten, nor
    /// an event's secrets end up in an upload.
    pub(crate) fn check_folder(&self, folder: &Path) -> io::Result<bool> {
        let refuse = |why| Err(io::Error::other(format!("{why}; choose an empty or a new folder")));
        let mark = fs::read_to_string(folder.join(MARK)).unwrap_or_default();
        if mark == self.mark() {
            return Ok(true);
        } else if !mark.is_empty() {
            return refuse("it holds the site of another event");
        } else if folder.starts_with(path::absolute(self.0.folder.file(BACKUPS))?) {
            return refuse("backups go there, with the hall's key");
        } else if folder.ancestors().any(Path::is_file) {
            return refuse("it is a file, or inside one");
        } else if !folder.exists() {
            return Ok(false);
        }
        let mut names = fs::read_dir(folder)?.flatten().map(|it| it.file_name());
        if names.any(|name| !name.as_encoded_bytes().starts_with(b".")) {
            return refuse("it holds other files");
        }
        Ok(false)
    }

    fn mark(&self) -> String {
        let event = self.0.event_tag();
        format!("A Flagfall hall writes the public site of event {event} to this folder.\n")
    }
}
