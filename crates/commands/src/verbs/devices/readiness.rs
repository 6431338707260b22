//! What is wrong with the hall's boards and clocks, as a table.

use std::ops::RangeInclusive;

use flagfall_model::Records;
use flagfall_text::{Cell, Table};

use crate::{Report, words};

pub(super) fn report(records: &Records, tables: Option<RangeInclusive<u32>>) -> Report {
    let mut rows = records.readiness();
    rows.retain(|row| {
        row.table.zip(tables.as_ref()).is_none_or(|(table, wanted)| wanted.contains(&table))
    });
    let mut table = Table::new(["table", "device", "port", "problems"]);
    for row in &rows {
        let health = row.device.and_then(|device| device.sight.as_ref()?.health.as_ref());
        table.push([
            Cell::optional_number(row.table),
            Cell::text(row.device.map_or("", |device| &device.name)),
            Cell::text(health.map_or("", |health| &health.port)),
            Cell::text(words::problems(&row.problems)),
        ]);
    }
    let ready = rows.iter().filter(|row| row.problems.is_empty()).count();
    Report::table(format!("Boards: {ready} of {} ready", rows.len()), table)
}
