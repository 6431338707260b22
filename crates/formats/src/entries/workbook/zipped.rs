//! Opening the workbooks that are zip files, once it is certain that they fit in memory.

use std::io::{Cursor, Read};

use super::{Budget, CELL_BYTES, Workbook, ods, unreadable};
use crate::ReadError;

/// What the library keeps of each element of the styles.
const ELEMENT_BYTES: u64 = 128;
/// The memory that one cell format takes, with its font, fill and borders.
const FORMAT_BYTES: u64 = 1024;

pub(super) fn open(bytes: &[u8]) -> Result<Workbook<'_>, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut unpacked, mut memory) = (Budget::new(), Budget::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        // By unpacking, since the sizes that an archive states may be false.
        let mut content = Vec::new();
        part.take(unpacked.0 + 1).read_to_end(&mut content).map_err(unreadable)?;
        unpacked.spend(1, content.len() as u64)?;
        if name.ends_with("content.xml") {
            ods::weigh(&content, &mut memory)?;
        } else if name.ends_with("styles.xml") {
            weigh_styles(&content, &mut memory)?;
        } else if name.ends_with("sharedstrings.bin") {
            // An empty string takes seven bytes there, and more than three times that in memory.
            memory.spend(2, content.len() as u64)?;
        } else if ["sharedstrings.xml", "workbook.xml", ".rels"].iter().any(|it| name.ends_with(it))
        {
            memory.spend(tags(&content).count() as u64, CELL_BYTES)?;
        }
    }
    calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)
}

fn tags(xml: &[u8]) -> impl Iterator<Item = &[u8]> {
    xml.split(|&byte| byte == b'<')
}

/// Each cell format (`xf`) gets its own copy of a font's name and of a number format.
fn weigh_styles(xml: &[u8], memory: &mut Budget) -> Result<(), ReadError> {
    let is_format = |tag: &&[u8]| {
        let name = tag.split(|byte| b" \t\r\n/>".contains(byte)).next().unwrap_or_default();
        name.ends_with(b"xf")
    };
    let longest = tags(xml).map(<[u8]>::len).max().unwrap_or(0);
    memory.spend(tags(xml).count() as u64, ELEMENT_BYTES)?;
    memory.spend(tags(xml).filter(is_format).count() as u64, FORMAT_BYTES + longest as u64)
}
