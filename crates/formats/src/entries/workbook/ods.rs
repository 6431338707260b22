//! What an ods file takes in memory. The library fills each sheet's whole rectangle as it opens it.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Budget, CELL_BYTES, unreadable};
use crate::ReadError;

/// How far a sheet has been walked, and how far its filled cells reach.
#[derive(Default)]
struct Extent {
    row: u64,
    column: u64,
    height: u64,
    width: u64,
}

pub(super) fn weigh(content: &[u8], memory: &mut Budget) -> Result<(), ReadError> {
    let mut reader = Reader::from_reader(content);
    let config = reader.config_mut();
    (config.check_end_names, config.expand_empty_elements) = (false, true);
    let (mut sheet, mut rows, mut copies) = (Extent::default(), 1, 1_u64);
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) => match tag.name().0 {
                "table:table" => sheet = Extent::default(),
                "table:table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    (sheet.row, sheet.column) = (sheet.row.saturating_add(rows), 0);
                    memory.spend(1, CELL_BYTES)?;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns = count(&tag, "table:number-columns-repeated");
                    sheet.column = sheet.column.saturating_add(columns);
                    copies = rows.saturating_mul(columns);
                    if is_filled(&tag) {
                        // A value and a formula each.
                        memory.spend(sheet.grow(), 2 * CELL_BYTES)?;
                        memory.spend(copies - 1, tag.attributes_raw().len() as u64)?;
                    }
                }
                "text:s" => memory.spend(copies, count(&tag, "text:c"))?,
                _ => memory.spend(copies - 1, 1)?,
            },
            Event::End(tag) if tag.name().0.ends_with("table-cell") => copies = 1,
            Event::Text(text) => memory.spend(copies, text.len() as u64)?,
            Event::GeneralRef(_) => memory.spend(copies, char::MAX.len_utf8() as u64)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Extent {
    /// Takes in the present cell, and says by how many cells that enlarges the rectangle.
    fn grow(&mut self) -> u64 {
        let before = self.height.saturating_mul(self.width);
        (self.height, self.width) = (self.row, self.width.max(self.column));
        self.height.saturating_mul(self.width) - before
    }
}

fn count(tag: &BytesStart, attribute: &str) -> u64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.and_then(|it| it.value.parse().ok()).unwrap_or(1).max(1)
}

fn is_filled(cell: &BytesStart) -> bool {
    let says_something = |key: &str| key.contains("value") || key == "table:formula";
    cell.attributes().flatten().any(|attribute| says_something(attribute.key.0))
}
