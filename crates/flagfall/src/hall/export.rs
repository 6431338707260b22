//! `flagfall export`.

use flagfall_commands::ReadEvent;
use std::io::{self, Write};

use clap::Args;
use flagfall_commands::{FileKind, Period};
use flagfall_hall::Archive;
use flagfall_model::{Records, SectionId};
use flagfall_proto::v1::{ExportFormat, ExportRequest};

use super::address::{HallAddress, Place};
use crate::exit::Outcome;

/// Write an event's games as PGN, or a section as TRF, to stdout; the hall need not be running
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall export --data riverside pgn --round 3 > round3.pgn")]
pub(crate) struct Arguments {
    #[command(flatten)]
    hall: HallAddress,
    /// The kind of file
    kind: FileKind,
    /// The section's name; a TRF needs it where there are several
    #[arg(long, value_name = "S")]
    section: Option<String>,
    /// For PGN this round alone, for TRF up to this round
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u32).range(1..))]
    round: Option<u32>,
    #[command(flatten)]
    period: Period,
}

impl Arguments {
    pub(super) async fn run(self) -> Outcome {
        let request = |records: &Records| -> Outcome<ExportRequest> {
            let section = self
                .section
                .as_ref()
                .map(|name| flagfall_commands::section(records, name))
                .transpose()?;
            Ok(ExportRequest {
                format: ExportFormat::from(self.kind).into(),
                section: SectionId::or_zero(section.map(|section| section.id)),
                round: self.round.unwrap_or(0),
                ..self.period.request()
            })
        };
        let file = match self.hall.place()? {
            // The journal is the record whether or not a hall is running, and reading it changes nothing.
            Place::Folder(folder) => {
                let archive = Archive::read(&folder)?;
                archive.notice().into_iter().for_each(|notice| tell!("warning: {notice}"));
                archive.export(&request(archive.records())?)?
            }
            remote @ Place::Code(_) => {
                let (_, session) = remote.connect().await?;
                session.export(request(session.watch_into().await?.records())?).await?
            }
        };
        Ok(io::stdout().lock().write_all(&file)?)
    }
}

/// How verbs read other events on this machine.
pub(super) const READ_EVENT: ReadEvent =
    ReadEvent { records: read_records, results: crate::season::read_results };

fn read_records(folder: &std::path::Path) -> Result<flagfall_model::Records, String> {
    let archive =
        Archive::read(&flagfall_hall::Folder::new(folder)).map_err(|error| error.to_string())?;
    Ok(archive.records().clone())
}
