//! `flagfall standings`.

use clap::Args;
use flagfall_pairing::standings::{Category, Standings};

use super::event::{Common, Event};
use super::order::Order;
use super::{print, warn};
use crate::exit::Outcome;
use crate::output::{Cell, Format, Rows};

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
    common: Common,
    #[command(flatten)]
    order: Order,
    /// Rank only these players: women, U18, S50, U1800, 1600-1799, unrated, fed:ROU
    #[arg(long, value_name = "WORDS")]
    category: Option<Category>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let event = self.common.open()?;
        let tournament = &event.trf.tournament;
        let mut standings = self.order.standings(&event)?;
        if event.trf.foreign_scoring.is_some() {
            warn("not all of the file's points can be counted, so these standings may be wrong");
        }
        if let Some(player) = event.explain {
            return print(standings.explain(tournament, player));
        }
        if let Some(category) = self.category {
            let year = event.year_for_ages(category.depends_on_age())?;
            standings = standings.only(|player| category.contains(&tournament[player], year));
        }
        rows(&event, &standings).print(event.format)
    }
}

fn rows(event: &Event, standings: &Standings) -> Rows {
    let csv = event.format == Format::Csv;
    let points_first = !standings.columns().iter().any(|column| column.is_points());
    let fixed: &[&str] =
        if csv { &["start", "rank"] } else { &["rank", "start", "name", "rating"] };
    let mut headers: Vec<_> = fixed.iter().map(ToString::to_string).collect();
    headers.extend(points_first.then(|| "PTS".to_owned()));
    for column in standings.columns().iter().map(ToString::to_string) {
        // Direct encounter may come twice, and a JSON key may not.
        let repeated = event.format == Format::Json && headers.contains(&column);
        headers.push(if repeated { format!("{column}#{}", headers.len() + 1) } else { column });
    }
    let mut lines: Vec<_> = standings.rows().iter().collect();
    if csv {
        lines.sort_by_key(|row| event.trf.tournament[row.player].start_number);
    }
    let mut rows = Rows::new(headers);
    for row in lines {
        let ([start, name], rank) = (event.cells(row.player), Cell::number(row.rank));
        let rating = Cell::optional_number(event.trf.tournament[row.player].rating);
        let fixed = if csv { vec![start, rank] } else { vec![rank, start, name, rating] };
        let values = row.values.iter().map(|value| Cell::optional_number(value.get()));
        rows.push(
            fixed.into_iter().chain(points_first.then(|| Cell::number(row.points))).chain(values),
        );
    }
    rows
}
