//! `flagfall rating-report`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use flagfall_event::hints::COMMAND_LINE_HINTS;
use flagfall_formats::trf::{self, Edition};
use flagfall_reports::SectionData;
use flagfall_text::{Cell, Table};

use crate::exit::{Exit, Failure, Outcome};
use crate::output::Format;
use crate::pairing::{need_writable, read_trf};
use crate::results::Approval;

/// List what would get a TRF rejected by the rating officer, and write it out clean
///
/// Exits with 1 if anything would get it rejected; the file is written all the same.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall rating-report open.trf
  flagfall rating-report open.trf --edition 16 --output for-rating.trf")]
pub(crate) struct Arguments {
    /// The tournament, or - for standard input
    trf: PathBuf,
    /// The edition that the rating officer takes
    #[arg(long, default_value = "2026")]
    edition: EditionName,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long, requires = "output")]
    replace: bool,
    #[command(flatten)]
    approval: Approval,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A TRF edition, as the command line spells it.
#[derive(Clone, Copy, ValueEnum)]
enum EditionName {
    /// TRF-2026
    #[value(name = "2026", alias = "26")]
    Trf2026,
    /// TRF-16, with JaVaFo's lines
    #[value(name = "16", alias = "2016")]
    Trf16,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut data = SectionData::new(read_trf(&self.trf)?, None).with_hints(COMMAND_LINE_HINTS);
        self.approval.apply(&mut data);
        let trf = data.rating_report();
        let edition = match self.edition {
            EditionName::Trf2026 => Edition::Trf2026,
            EditionName::Trf16 => Edition::Trf16,
        };
        if let Some(path) = &self.output {
            need_writable(&self.trf, path, self.replace)?;
            let text = trf::write(&trf, edition).map_err(|error| Exit::BadInput.because(error))?;
            flagfall_formats::file::write(path, text)
                .map_err(|error| Failure::file(path, &error))?;
        }
        let objections = data.objections(edition);
        let mut rows = Table::new(["verdict", "finding"]);
        for objection in &objections {
            let verdict = if objection.rejects { "rejected" } else { "doubtful" };
            rows.push([Cell::code(verdict), Cell::text(&objection.message)]);
        }
        if !objections.is_empty() || self.format != Format::Table {
            self.format.print(&rows)?;
        }
        if objections.iter().any(|objection| objection.rejects) {
            return Err(
                Exit::No.because("the report would be rejected as it stands; mend what is listed")
            );
        }
        tell!("nothing found that would get the report rejected");
        Ok(())
    }
}
