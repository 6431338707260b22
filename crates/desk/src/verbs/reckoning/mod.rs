//! What follows from the results: standings, ratings, norms, prizes and paperwork.

use clap::Subcommand;
use flagfall_formats::table::{Cell, Table};
use flagfall_pairing::Score;
use flagfall_proto::v1::{GetStandingsRequest, Player, Section, Standings};

use super::{Prefill, example};
use crate::answer::Outcome;
use crate::{Desk, Report, words};

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Show the standings
    #[command(after_help = example!("standings --round 5 --format csv"))]
    Standings {
        /// After this round, if not as they stand now
        #[arg(long)]
        round: Option<u32>,
    },
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let Self::Standings { round } = self;
        let request =
            GetStandingsRequest { section: desk.section()?.id, round: round.unwrap_or(0) };
        let standings = desk.session.client().get_standings(request).await?.into_inner();
        Ok(standings_report(&standings).into())
    }
}

pub(super) fn present(
    _verb: &str,
    _section: Option<&Section>,
    _player: Option<&Player>,
) -> Prefill {
    Vec::new()
}

/// Standings as rows to print.
pub fn standings_report(standings: &Standings) -> Report {
    let columns =
        ["rank", "start", "name", "title", "rating", "federation", "PTS"].map(String::from);
    let mut table = Table::new(columns.into_iter().chain(standings.tie_breaks.iter().cloned()));
    for row in &standings.rows {
        let player = [
            Cell::number(row.rank),
            Cell::number(row.start_number),
            Cell::text(&row.name),
            Cell::code(&row.title),
            Cell::optional_number(Some(row.rating).filter(|&rating| rating != 0)),
            Cell::text(&row.federation),
            Cell::number(Score::from_hundredths(row.points)),
        ];
        let values = row
            .tie_breaks
            .iter()
            .map(|value| Cell::optional_number(Some(value).filter(|value| !value.is_empty())));
        table.push(player.into_iter().chain(values));
    }
    let missing = Some(standings.games_in_play).filter(|&games| games > 0);
    Report::table(words::standings_title(standings), table)
        .with_notes(missing.map(|games| format!("Results still missing: {games}.")))
}
