//! The games as PGN, and a section as TRF.

use crate::period::RATES;
use crate::{Answer, Report};
use flagfall_proto::v1::RatingList;
use std::path::Path;
use std::path::PathBuf;
use tonic::Code;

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
        let is_knockout = desk.section().is_ok_and(|section| section.traits().eliminates);
        if is_knockout
            && !matches!(kind, FileKind::Pgn)
            && request.rate() == RatingList::Unspecified
            && let Some(answer) = save_each_rate(desk, &file, &request, replace).await?
        {
            return Ok(answer);
        }
        files::write(desk, &file, &desk.session.export(request).await?, replace)
    }
}

/// The slowest games go to `file`, and those of each other rate to a file beside it. `None` if
/// there are no games.
async fn save_each_rate(
    desk: &Desk,
    file: &Path,
    request: &ExportRequest,
    replace: bool,
) -> Outcome<Option<Answer>> {
    let mut all = Vec::new();
    for rate in RATES {
        let name = format!("{}-{rate}.trf", file.file_stem().unwrap_or_default().display());
        let path = if all.is_empty() { file.to_owned() } else { file.with_file_name(name) };
        match desk.session.export(ExportRequest { rate: rate.into(), ..request.clone() }).await {
            Err(status) if status.code() == Code::NotFound => {}
            exported => all.push((rate, path, exported?)),
        }
    }
    if !replace {
        all.iter().try_for_each(|(_, path, _)| files::need_free(path))?;
    }
    let mut lines = Vec::new();
    for (rate, path, bytes) in &all {
        files::write(desk, path, bytes, replace)?;
        let verb = if desk.preview { "It would write" } else { "Wrote" };
        lines.push(format!("{verb} {}, with the {rate} games", path.display()));
    }
    let report = Report::prose("Rating reports", lines);
    Ok((!all.is_empty())
        .then(|| if desk.preview { Answer::preview(report) } else { report.into() }))
}
