//! `flagfall rate`.

use clap::{Args, ValueEnum};
use flagfall_pairing::Score;
use flagfall_pairing::rating::{Edition, List, Ratings, Rules};
use flagfall_rules::{Color, TimeControl};

use super::event::{Common, Event, sixty_moves};
use super::{print, warn};
use crate::exit::Outcome;
use crate::output::{Cell, Format, Rows};

/// Work out FIDE rating changes, first ratings and performances from a TRF
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall rate open.trf --k 7=10 --k 31=40
  flagfall rate club.trf --rules 2012
  flagfall rate open.trf --explain 7")]
pub(crate) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// The rating regulations
    #[arg(long, value_enum, default_value = "current")]
    rules: RulesName,
    /// The rating list [default: by the file's time control, or standard]
    #[arg(long, value_enum)]
    list: Option<ListName>,
    /// K for everybody, or for one start number as in 7=10; may be repeated
    #[arg(long, value_name = "[START=]K", value_delimiter = ',', value_parser = k_factor)]
    k: Vec<(Option<u32>, u16)>,
    /// Under the rules of 2012, what each half point above 50% adds to a first rating [default: 15]
    #[arg(long, value_name = "POINTS")]
    bonus: Option<Score>,
}

#[derive(Clone, Copy, ValueEnum)]
enum RulesName {
    #[value(aliases = ["2024", "2025", "2026"])]
    Current,
    #[value(name = "2012")]
    Of2012,
}

#[derive(Clone, Copy, ValueEnum)]
enum ListName {
    Standard,
    Rapid,
    Blitz,
}

fn k_factor(text: &str) -> Result<(Option<u32>, u16), &'static str> {
    let (start, k) = text.split_once('=').map_or((None, text), |(start, k)| (Some(start), k));
    let start = start.map(|start| start.trim().parse()).transpose().ok();
    let k = k.trim().parse().ok().filter(|k| (1..=700).contains(k));
    start.zip(k).ok_or("write a K from 1 to 700, or a start number and a K like 7=10")
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let event = self.common.open()?;
        let mut rules = Rules::default();
        rules.edition = match self.rules {
            RulesName::Current => Edition::October2025,
            RulesName::Of2012 => Edition::Of2012,
        };
        rules.year = event.year;
        rules.half_point_bonus = self.bonus.unwrap_or(rules.half_point_bonus);
        match (self.list, event.time_control()) {
            (Some(ListName::Rapid), _) => rules.list = List::Rapid,
            (Some(ListName::Blitz), _) => rules.list = List::Blitz,
            (None, Some(control)) => follow(&control, &mut rules),
            (Some(ListName::Standard), _) | (None, None) => {}
        }
        for (start, k) in self.k {
            match start {
                Some(start) => {
                    rules.records.entry(event.player(&start.to_string())?).or_default().k = Some(k);
                }
                None => rules.k = Some(k),
            }
        }
        let ratings = Ratings::of(&event.trf.tournament, &rules);
        if let Some(player) = event.explain {
            return print(ratings.explain(&event.trf.tournament, player));
        }
        rows(&event, &ratings).print(event.format)?;
        match ratings.passes(&event.trf.tournament) {
            Some(passes) if event.format == Format::Table => print(format!("\n{passes}")),
            _ => Ok(()),
        }
    }
}

/// Takes the list from the time control, and says where FIDE would not rate the games.
fn follow(control: &TimeControl, rules: &mut Rules) {
    let time = sixty_moves(control);
    let (list, periods) = (List::for_time(time), control.periods(Color::White));
    (rules.list, rules.sixty_moves) = (list.unwrap_or(List::Blitz), Some(time));
    let short_period = periods.first().and_then(|period| period.moves).is_some_and(|n| n < 30);
    let faults = [
        (list.is_none(), "three minutes or less for 60 moves"),
        (periods != control.periods(Color::Black), "unequal times"),
        (short_period && list == Some(List::Standard), "a first period of under 30 moves"),
    ];
    for (_, fault) in faults.iter().filter(|fault| fault.0) {
        warn(format!("FIDE does not rate games with {fault}"));
    }
    if list == Some(List::Standard) && time.as_secs() < 2 * 3600 {
        warn(
            "games are left out that are too fast for their players: 1800 takes 90 minutes, 2400 takes 120",
        );
    }
}

fn rows(event: &Event, ratings: &Ratings) -> Rows {
    let headers =
        ["start", "name", "rating", "games", "score", "expected", "k", "change", "first_rating"];
    let more = ["new_rating", "average", "performance"];
    let more = if event.format == Format::Csv { &[] } else { &more[..] };
    let mut rows = Rows::new(headers.iter().chain(more).copied());
    for row in ratings.rows() {
        let signed = |points| match event.format {
            Format::Table => format!("{points:+}"),
            _ => format!("{points}"),
        };
        let cells = event.cells(row.player).into_iter().chain([
            Cell::optional_number(row.rating),
            Cell::number(row.games),
            Cell::number(row.score),
            Cell::optional_number(row.change.map(|change| change.expected)),
            Cell::optional_number(row.change.map(|change| change.k)),
            Cell::optional_number(row.change.map(|change| signed(change.points))),
            Cell::optional_number(row.first_rating),
            Cell::optional_number(row.change.and_then(|change| change.new_rating)),
            Cell::optional_number(row.average_opponent),
            Cell::optional_number(row.performance),
        ]);
        rows.push(cells.take(headers.len() + more.len()));
    }
    rows
}
