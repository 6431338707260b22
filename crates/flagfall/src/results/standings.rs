//! `flagfall standings`.

use std::ops::Range;

use clap::Args;
use flagfall_pairing::Score;
use flagfall_pairing::standings::Category;
use flagfall_pairing::teams::standings::TeamRules;
use flagfall_reports::{Printout, Request};
use flagfall_text::{Cell, Table};

use super::categories::Clubs;
use super::event::{Showing, Source};
use super::order::Order;
use crate::exit::Outcome;
use crate::output::Format;

const LEFT_OUT: [&str; 2] = ["title", "federation"];
/// After rank, start number, name, title, rating and federation.
const FIRST_SCORE: usize = 6;

/// Rank the players or the teams of a TRF by points and tie-breaks
///
/// The table and JSON are in rank order. CSV is in start order: start,rank,PTS and the tie-breaks,
/// for teams with MPTS or GPTS first.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall standings open.trf --tiebreaks BH/C1,BH,SB,DE
  flagfall standings open.trf --round 5 --category 'women U18'
    flagfall standings open.trf --explain 12
  flagfall standings teams.trf --tiebreaks MPTS,GPTS,EDE,BC")]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    order: Order,
    /// Count only the rounds up to this one [default: the last that has a result]
    #[arg(long)]
    round: Option<usize>,
    /// Rank only these players: women, U18, S50, U1800, 1600-1799, unrated, fed:ROU
    #[arg(long, value_name = "WORDS")]
    category: Option<Category>,
    #[command(flatten)]
    clubs: Clubs,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut event = self.source.open()?;
        self.order.apply(&mut event)?;
        self.clubs.apply(&mut event)?;
        let mut request = Request::new(Printout::Standings);
        request.round = self.round;
        request.category = self.category;
        self.showing.show(&event, request, |grid| match self.showing.format {
            Format::Table | Format::Json => grid.without(&LEFT_OUT),
            Format::Csv if event.data.trf.teams.is_some() => {
                in_start_order(grid, team_scores(grid, &event.data.teams.standings))
            }
            Format::Csv => in_start_order(grid, FIRST_SCORE..grid.keys().count()),
        })
    }
}

/// The start number, the rank and the scores.
fn in_start_order(grid: &Table, scores: Range<usize>) -> Table {
    let keys: Vec<_> = grid.keys().collect();
    let mut table = Table::new(["start", "rank"].iter().chain(&keys[scores.clone()]).copied());
    let mut rows: Vec<&Vec<Cell>> = grid.rows().iter().collect();
    rows.sort_by_cached_key(|row| row[1].as_str().parse::<u32>().ok());
    for row in rows {
        // On paper, whole match points have no decimal.
        let score = |column: usize| match row[column].as_str().parse::<Score>() {
            Ok(points) if keys[column] == "MPTS" => Cell::number(points),
            _ => row[column].clone(),
        };
        table.push([row[1].clone(), row[0].clone()].into_iter().chain(scores.clone().map(score)));
    }
    table
}

/// The columns that rank the teams. Without tie-breaks, the other score is given too.
fn team_scores(grid: &Table, rules: &TeamRules) -> Range<usize> {
    let all = grid.keys().count();
    let first = grid.keys().position(|key| matches!(key, "MPTS" | "GPTS")).unwrap_or(all);
    first
        ..all.min(
            first + rules.ranking_order().len().max(1 + usize::from(rules.tie_breaks.is_empty())),
        )
}
