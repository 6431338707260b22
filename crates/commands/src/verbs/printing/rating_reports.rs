//! Sending games to the rating officer, each of them once.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_proto::v1::club_action::Action;
use flagfall_proto::v1::{ForgetReport, GetRatingReportsRequest, MarkSent, RatingReport};
use flagfall_text::plural;

use crate::answer::Outcome;
use crate::verbs::standings::client;
use crate::{Answer, CommandError, Desk, Report, files};

#[derive(Clone, Args)]
pub(crate) struct ReportRatings {
    /// The folder for the files, which is made if need be
    #[arg(default_value = "rating-reports")]
    folder: PathBuf,
    /// The edition of TRF that the rating officer takes
    #[arg(long, default_value = "2026", value_parser = ["2026", "16"])]
    edition: String,
    /// Also the games of a month, or of an event, that is not over
    #[arg(long)]
    early: bool,
    /// Even if FIDE would reject a report, as for an officer who needs no FIDE ids
    #[arg(long)]
    despite_faults: bool,
    /// Only write a report that was sent once more, like 2027-01
    #[arg(long, value_name = "REPORT", conflicts_with = "early")]
    again: Option<String>,
    /// Replace the files if they exist
    #[arg(long)]
    replace: bool,
}

impl ReportRatings {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let section = desk.section()?.id.0;
        let again = self.again.clone().unwrap_or_default();
        let request = GetRatingReportsRequest {
            section,
            trf16: self.edition == "16",
            early: self.early,
            again,
        };
        let due = client(desk).get_rating_reports(request).await?.into_inner();
        let faults = due.reports.iter().flat_map(|report| {
            report.rejections.iter().map(|fault| format!("{}: {fault}", report.name))
        });
        let faults: Vec<_> = faults.collect();
        if !faults.is_empty() && !self.despite_faults && self.again.is_none() {
            return Err(CommandError::NotNow(format!(
                "nothing is written, as FIDE would reject it; mend this, or add --despite-faults\n  {}",
                faults.join("\n  ")
            )));
        }
        let stem =
            super::file_stem(&format!("{} {}", desk.records.event.name, desk.section()?.name()));
        let path = |report: &RatingReport| {
            let ending = if report.games.is_empty() { "txt" } else { "trf" };
            self.folder.join(format!("{stem}-{}.{ending}", super::file_stem(&report.name)))
        };
        if !self.replace {
            due.reports.iter().try_for_each(|report| files::need_free(&path(report)))?;
        }
        let mut lines = Vec::new();
        for report in &due.reports {
            lines.push(self.send(desk, report, &path(report)).await?);
        }
        lines.extend(due.reports.is_empty().then(|| "No report is due.".to_owned()));
        let notes = faults.iter().chain(&due.waiting).map(|note| format!("Note: {note}."));
        let report = Report::prose("Rating reports", lines).with_notes(notes);
        Ok(if desk.preview { Answer::preview(report) } else { report.into() })
    }

    /// Writes the file and then marks its games as sent. A file whose games could not be marked
    /// does not stay, since they will be in the next one.
    async fn send(&self, desk: &Desk, report: &RatingReport, path: &Path) -> Outcome<String> {
        let count = report.games.len().max(report.corrections.len());
        let what =
            format!("{}, with {}", path.display(), plural!(count, "1 game", "{count} games"));
        if desk.preview {
            return Ok(format!("It would write {what}."));
        }
        fs::create_dir_all(&self.folder).map_err(CommandError::file(&self.folder))?;
        files::write(desk, path, &report.file, self.replace)?;
        if self.again.is_some() {
            return Ok(format!(
                "Wrote {what}. It replaces the one that was sent, and is not to be rated besides."
            ));
        }
        let RatingReport { name, games, corrections, .. } = report.clone();
        let mark =
            Action::MarkSent(MarkSent { section: desk.section()?.id.0, name, games, corrections });
        desk.execute(mark.into()).await.inspect_err(|_| drop(fs::remove_file(path)))?;
        Ok(format!("Wrote {what}. Send it to the rating officer: it is marked as sent."))
    }
}

pub(super) async fn forget(desk: &Desk, name: String) -> Outcome {
    desk.execute(Action::ForgetReport(ForgetReport { section: desk.section()?.id.0, name }).into())
        .await
}
