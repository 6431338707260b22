//! `flagfall export`.

use flagfall_commands::ReadEvent;
use flagfall_event::crosstable::by_rate::rate_of;
use flagfall_model::Section;
use flagfall_proto::v1::RatingList;
use std::collections::BTreeSet;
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
            if !matches!(self.kind, FileKind::Pgn)
                && self.period.request().rate() == RatingList::Unspecified
            {
                section
                    .or(records.only_section())
                    .into_iter()
                    .for_each(|it| tell_of_other_rates(records, it));
            }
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

/// A TRF has the games of one rate of play, and a knockout may have more.
fn tell_of_other_rates(records: &Records, section: &Section) {
    let games = records.published_rounds(section.id).flat_map(|round| records.games_of(round));
    let rates: BTreeSet<_> = games.filter_map(|game| rate_of(section, game)).collect();
    for rate in rates.iter().rev().skip(1) {
        tell!("note: the {rate} games are rated apart; export them with --rate {rate}");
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
