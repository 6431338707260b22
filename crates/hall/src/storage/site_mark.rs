//! Which copy of an event writes a public site's folder.

use std::fs;
use std::path::Path;

use flagfall_formats::site_folder::{SITE_MARK, resolve};

use super::folder::Folder;

/// The mark's second line says which copy of the event writes the site.
pub(crate) const WRITER: &str = "Writer ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SiteWriter {
    pub(crate) epoch: u32,
    /// A checksum of the path of its folder, since the mark is uploaded too.
    pub(crate) place: u32,
}

impl SiteWriter {
    pub(crate) fn of(site: &Path) -> Option<Self> {
        let mark = fs::read_to_string(site.join(SITE_MARK)).ok()?;
        let (epoch, place) = mark.lines().nth(1)?.strip_prefix(WRITER)?.split_once(' ')?;
        Some(Self { epoch: epoch.parse().ok()?, place: place.parse().ok()? })
    }
}

impl Folder {
    pub(crate) fn place(&self) -> u32 {
        crc32fast::hash(resolve(self.path()).as_os_str().as_encoded_bytes())
    }

    /// Whether the site there was last written by a hall on this very folder.
    pub(crate) fn writes_site_in(&self, site: &Path) -> bool {
        SiteWriter::of(site).is_some_and(|writer| writer.place == self.place())
    }
}
