//! Sheets as files.

mod html;
mod xlsx;

pub(crate) use html::html;
pub(crate) use xlsx::xlsx;

use flagfall_formats::table::write_csv;
use flagfall_text::{Cell, Table};

use crate::sheet::Block;
use crate::{Error, FileFormat, SectionData, Sheet};

/// Without it, Excel reads a CSV file in the machine's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// What stands at the top of every page.
pub(crate) struct Letterhead {
    pub(crate) event: String,
    pub(crate) stamp: String,
}

impl Letterhead {
    pub(crate) fn of(data: &SectionData) -> Self {
        Self { event: event_line(data), stamp: stamp(data) }
    }
}

/// The sheets of the printout of that name, as a file.
pub(crate) fn file(
    head: &Letterhead,
    name: &str,
    sheets: Vec<Sheet>,
    format: FileFormat,
) -> Result<Vec<u8>, Error> {
    if format != FileFormat::Html && tables(&sheets).is_empty() {
        return Err(Error(format!("{name} has no table; write it as .html")));
    }
    match format {
        FileFormat::Html => html(head, &sheets[0].title, &sheets),
        FileFormat::Csv => csv(&sheets),
        FileFormat::Xlsx => xlsx(head, &[(name, sheets)]),
    }
}

/// Several tables follow one another, each under its title.
fn csv(sheets: &[Sheet]) -> Result<Vec<u8>, Error> {
    let tables = tables(sheets);
    let mut bytes = Vec::from(BYTE_ORDER_MARK);
    for (title, table) in &tables {
        if tables.len() > 1 {
            let mut heading = Table::new(["table"]);
            heading.push([Cell::text(title)]);
            write_csv(&heading, &mut bytes).map_err(Error::new)?;
        }
        write_csv(table, &mut bytes).map_err(Error::new)?;
    }
    Ok(bytes)
}

/// Every table, with the nearest title above it.
pub(crate) fn tables(sheets: &[Sheet]) -> Vec<(String, &Table)> {
    fn gather<'a>(blocks: &'a [Block], mut title: String, found: &mut Vec<(String, &'a Table)>) {
        for block in blocks {
            match block {
                Block::Heading(heading) => title.clone_from(heading),

                Block::Slips(slips) => slips.iter().for_each(|s| gather(s, title.clone(), found)),
                _ => found.extend(block.table().map(|table| (title.clone(), table))),
            }
        }
    }
    let mut found = Vec::new();
    sheets.iter().for_each(|sheet| gather(&sheet.blocks, full_title(sheet), &mut found));
    found
}

fn full_title(sheet: &Sheet) -> String {
    match sheet.round {
        Some(round) => format!("{}, round {round}", sheet.title),
        None => sheet.title.clone(),
    }
}

/// The event, and the section unless the event's name has it.
fn event_line(data: &SectionData) -> String {
    let (event, section) = (&data.trf.info.name, &data.section);
    match event.as_str() {
        "" => section.clone(),
        _ if event.ends_with(section.as_str()) => event.clone(),
        _ => format!("{event} · {section}"),
    }
}

/// Which copy this is, so that two on a wall can be told apart.
fn stamp(data: &SectionData) -> String {
    let revision = data.revision.map(|revision| format!("revision {revision}"));
    let printed = Some(data.printed.clone()).filter(|time| !time.is_empty());
    revision.into_iter().chain(printed).collect::<Vec<_>>().join(" · ")
}
