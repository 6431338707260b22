//! The games as PGN, and a section as TRF.

use std::path::PathBuf;

use clap::ValueEnum;
use flagfall_model::SectionId;
use flagfall_proto::v1::{ExportFormat, ExportRequest};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Desk, Period, files};

verbs! {
    /// Write the games as PGN, or the section as TRF, to a file
    #[example("save trf riverside.trf")]
    #[facts(Kind::Change, Scope::Section)]
    Save {
        /// The kind of file
        kind: FileKind,
        /// Where to write it
        file: PathBuf,
        /// For PGN this round alone, for TRF up to this round
        #[arg(long = "round", value_name = "ROUND")]
        only_round: Option<u32>,
        #[command(flatten)]
        period: Period,
        /// Replace the file if it exists
        #[arg(long)]
        replace: bool,
    },
}

/// A kind of file that the hall writes.
#[derive(Clone, Copy, ValueEnum)]
pub enum FileKind {
    /// The games, with clock times
    Pgn,
    /// The tournament report, TRF-2026
    Trf,
    /// The tournament report, TRF-16
    Trf16,
}

impl From<FileKind> for ExportFormat {
    fn from(kind: FileKind) -> Self {
        match kind {
            FileKind::Pgn => Self::Pgn,
            FileKind::Trf => Self::Trf,
            FileKind::Trf16 => Self::Trf16,
        }
    }
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let Self::Save { kind, file, only_round, period, replace } = self;
        let (section, round) = (SectionId::or_zero(desk.section), only_round.unwrap_or(0));
        let request = ExportRequest {
            format: ExportFormat::from(kind).into(),
            section,
            round,
            ..period.request()
        };
        files::write(desk, &file, &desk.session.export(request).await?, replace)
    }
}
