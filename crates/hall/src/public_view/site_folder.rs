//! Which folders the public site may be written to.

use std::path::Path;
use std::{fs, io};

/// Says that the folder is the hall's to fill and to tidy.
pub const SITE_MARK: &str = ".flagfall-site";

/// Someone's own pages must not be overwritten, nor an event's secrets end up in an upload.
pub fn check_site_folder(folder: &Path) -> io::Result<()> {
    if !folder.exists() || folder.join(SITE_MARK).exists() {
        return Ok(());
    }
    let refuse = |why| Err(io::Error::other(format!("{why}; choose an empty or a new folder")));
    if !folder.is_dir() {
        return refuse("it is a file");
    }
    let mut names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    if names.any(|name| !name.as_encoded_bytes().starts_with(b".")) {
        return refuse("it holds other files");
    }
    Ok(())
}
