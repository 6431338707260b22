//! The file that a federation gets when an event is over.

use flagfall_formats::trf::{self, Edition, Standing};

use crate::sheets::SheetBuilder;
use crate::{Error, Printout, Request, SectionData, Sheet, render};

/// The files that a federation gets.
#[derive(Clone, Debug)]
pub struct ClosingFile {
    /// Each file's name and contents.
    pub files: Vec<(&'static str, Vec<u8>)>,
    /// Reasons not to send it yet.
    pub warnings: Vec<String>,
}

impl SectionData {
    /// Every paper in one page to print, their tables in one workbook, and the rating report.
    pub fn closing_file(&self) -> Result<ClosingFile, Error> {
        let builder = SheetBuilder::new(self);
        let parts = self.parts(&builder)?;
        let sheets: Vec<_> = parts.iter().flat_map(|(_, sheets)| sheets).cloned().collect();
        let mut report = self.rating_report();
        if report.teams.is_some() {
            report.team_ranks = self.team_outcomes().iter().map(|team| team.rank as u32).collect();
        } else {
            report.standings = vec![Standing::default(); report.tournament.players.len()];
            let rows = builder.standings().rows();
            rows.iter().for_each(|row| report.standings[row.player.0].rank = Some(row.rank as u32));
            report.left_early =
                rows.iter().filter(|row| row.annulled).map(|row| row.player).collect();
        }
        report.stated_edition = None;
        let edition = Some(self.standings.edition);
        report.stated_edition =
            edition.filter(|&it| it != report.tie_break_edition().unwrap_or_default());
        report.national.retain(|record| record.federation.len() == 3);
        let text = trf::write(&report, Edition::Trf2026).map_err(Error::new)?;
        let head = render::Letterhead::of(self);
        let files = vec![
            ("closing-file.html", render::html(&head, "Closing file", &sheets)?),
            ("closing-file.xlsx", render::xlsx(&head, &parts)?),
            ("rating-report.trf", text.into_bytes()),
        ];
        let objections = self.objections(Edition::Trf2026).into_iter();
        let rejections = objections.filter(|objection| objection.rejects);
        let rejections =
            rejections.map(|o| format!("the rating report would be rejected: {}", o.message));
        Ok(ClosingFile {
            files,
            warnings: builder.provisional().into_iter().chain(rejections).collect(),
        })
    }

    fn parts(&self, builder: &SheetBuilder) -> Result<Vec<(&'static str, Vec<Sheet>)>, Error> {
        use Printout::{
            ArbiterReport, BestByBoard, Card, Categories, Certificates, ClubStandings, Entries,
            FinalCrosstable, Incidents, Norms, Prizes, Ratings, Results, SquadResults, Squads,
            Standings, StartList,
        };
        let has_teams = self.trf.teams.is_some();
        let wanted = [
            (ArbiterReport, true),
            (Entries, true),
            (StartList, true),
            (Squads, has_teams),
            (Standings, has_teams),
            (FinalCrosstable, true),
            (ClubStandings, !has_teams && !self.group_rankings.is_empty()),
            (Results, true),
            (SquadResults, has_teams),
            (BestByBoard, has_teams),
            (Card, true),
            (Ratings, true),
            (Norms, true),
            (Categories, self.national.is_some()),
            (Certificates, true),
            (Prizes, self.prizes.is_some()),
            (Incidents, true),
        ];
        let part = |printout| match printout {
            Results => (1..=builder.round_of(self.paired_rounds()).max(1))
                .map(|round| {
                    builder.sheets(&Request { round: Some(round), ..Request::new(Results) })
                })
                .collect::<Result<Vec<_>, _>>()
                .map(|rounds| rounds.concat()),
            _ => builder.sheets(&Request::new(printout)),
        };
        let wanted = wanted.into_iter().filter(|&(_, wanted)| wanted);
        wanted.map(|(printout, _)| Ok((printout.name(), part(printout)?))).collect()
    }
}
