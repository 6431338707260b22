//! `flagfall standings`.

use clap::Args;
use flagfall_pairing::standings::Category;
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

/// Rank the players of a TRF by points and tie-breaks
///
/// The table and JSON are in rank order. CSV is in start order: start,rank,PTS and the tie-breaks.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall standings open.trf --tiebreaks BH/C1,BH,SB,DE
  flagfall standings open.trf --round 5 --category 'women U18'
  flagfall standings open.trf --explain 12")]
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
            Format::Csv => in_start_order(grid),
        })
    }
}

/// The start number, the rank and the scores.
fn in_start_order(grid: &Table) -> Table {
    let mut table = Table::new(["start", "rank"].into_iter().chain(grid.keys().skip(FIRST_SCORE)));
    let mut rows: Vec<&Vec<Cell>> = grid.rows().iter().collect();
    rows.sort_by_cached_key(|row| row[1].as_str().parse::<u32>().ok());
    for row in rows {
        table.push([&row[1], &row[0]].into_iter().chain(&row[FIRST_SCORE..]).cloned());
    }
    table
}
