//! Rows on standard output, in the format asked for.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
pub(crate) use flagfall_formats::table::{Cell, Table};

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
            Self::Table => table.write_text(&mut out),
            Self::Csv => table.write_csv(&mut out),
            Self::Json => table.write_json(&mut out),
        }?;
        Ok(out.flush()?)
    }
}
