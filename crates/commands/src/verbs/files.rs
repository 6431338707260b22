//! Files in and out. They are read and written where the arbiter is, not where the hall is.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use flagfall_formats::{ReadError, file};
use flagfall_proto::v1::{ExportFormat, ExportRequest, Receipt};

use super::import_entries::Import;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Answer, Desk, DeskError};

/// Past what any reader takes, so that the reader is the one to state its limit.
const MOST_BYTES_READ: u64 = 300 << 20;

verbs! {
    /// Enter all the players of a CSV file or spreadsheet, or none if a line is bad
    #[example("import entries.xlsx --preview")]
    #[facts(Kind::Change, Scope::Section)]
    Import(Import),
    /// Write the games as PGN, or the section as TRF, to a file
    #[example("save trf riverside.trf")]
    #[facts(Kind::Change, Scope::Section)]
    Save {
        /// The kind of file
        kind: Kind,
        /// Where to write it
        file: PathBuf,
        /// For PGN this round alone, for TRF up to this round
        #[arg(long = "round", value_name = "ROUND")]
        only_round: Option<u32>,
        /// Replace the file if it exists
        #[arg(long)]
        replace: bool,
    },
}

/// A kind of file that the hall writes.
#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    /// The games, with clock times
    Pgn,
    /// The tournament report, TRF-2026
    Trf,
    /// The tournament report, TRF-16
    Trf16,
}

impl From<Kind> for ExportFormat {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Pgn => Self::Pgn,
            Kind::Trf => Self::Trf,
            Kind::Trf16 => Self::Trf16,
        }
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Import(import) => import.run(desk).await,
            Self::Save { kind, file, only_round, replace } => {
                let (section, round) = (desk.section.unwrap_or(0), only_round.unwrap_or(0));
                let request =
                    ExportRequest { format: ExportFormat::from(kind).into(), section, round };
                write(desk, &file, &desk.session.export(request).await?, replace)
            }
        }
    }
}

pub(super) fn read(path: &Path) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut bytes))
        .map_err(DeskError::file(path))?;
    Ok(bytes)
}

pub(super) fn refusal(path: &Path) -> impl Fn(ReadError) -> DeskError {
    |error| match format!("{}: {error}", path.display()) {
        message if error.is_too_large() => DeskError::TooLarge(message),
        message => DeskError::Input(message),
    }
}

/// Refuses to write over a file.
pub fn need_free(path: &Path) -> Result<(), DeskError> {
    if path.exists() {
        let advice = "it exists; choose another name, or add --replace";
        return Err(DeskError::file(path)(io::Error::new(io::ErrorKind::AlreadyExists, advice)));
    }
    Ok(())
}

pub(super) fn write(desk: &Desk, path: &Path, bytes: &[u8], replace: bool) -> Outcome {
    if !replace {
        need_free(path)?;
    }
    if desk.preview {
        return Ok(Answer::would(format!("It would write {}", path.display())));
    }
    file::write(path, bytes).map_err(DeskError::file(path))?;
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (revision, summary) = (desk.records.revision, format!("Wrote {}", path.display()));
    Ok(Answer::Wrote { path, receipt: Receipt { revision, summary, ..Default::default() } })
}
