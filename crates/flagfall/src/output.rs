//! Rows on standard output, in the format asked for.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use flagfall_formats::table::{write_csv, write_json};
use flagfall_text::Table;

use crate::exit::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

impl Format {
    pub(crate) fn print(self, table: &Table) -> Outcome {
        let mut out = BufWriter::new(io::stdout().lock());
        match self {
            Self::Table => table.lines().iter().try_for_each(|line| writeln!(out, "{line}")),
            Self::Csv => write_csv(table, &mut out),
            Self::Json => write_json(table, &mut out),
        }?;
        Ok(out.flush()?)
    }
}
