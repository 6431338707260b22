//! `flagfall rate`.

use clap::{Args, ValueEnum};
use flagfall_pairing::Score;
use flagfall_pairing::rating::{Edition, List};
use flagfall_reports::{Printout, Request, SectionData};
use flagfall_text::{Cell, Table};

use super::event::{Event, Showing, Source};
use crate::exit::Outcome;
use crate::output::Format;

/// Work out FIDE rating changes, first ratings and performances from a TRF
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall rate open.trf --k 7=10 --k 31=40
  flagfall rate club.trf --rules 2012
  flagfall rate open.trf --explain 7")]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    rating: RatingRules,
    #[command(flatten)]
    approval: Approval,
}

#[derive(Args)]
pub(crate) struct Approval {
    /// FIDE has approved the event's 45+30 or 60+30 for standard ratings and title norms
    #[arg(long)]
    approved_fast: bool,
}

impl Approval {
    pub(crate) fn apply(&self, data: &mut SectionData) {
        data.trf.decisions.approved_fast |= self.approved_fast;
        data.follow_decisions();
    }
}

#[derive(Args)]
pub(super) struct RatingRules {
    /// The rating regulations; 2012 has the K of the Handbook's example, 30 and 20 [default: the file's, or current]
    #[arg(long, value_enum)]
    rules: Option<RulesName>,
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
    Current,
    #[value(name = "2025", aliases = ["2024", "2026"])]
    Of2025,
    #[value(name = "2012")]
    Of2012,
}

/// A rating list, as the command line spells it.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum ListName {
    #[default]
    Standard,
    Rapid,
    Blitz,
}

impl From<ListName> for List {
    fn from(name: ListName) -> Self {
        [Self::Standard, Self::Rapid, Self::Blitz][name as usize]
    }
}

fn k_factor(text: &str) -> Result<(Option<u32>, u16), &'static str> {
    let (start, k) = text.split_once('=').map_or((None, text), |(start, k)| (Some(start), k));
    let start = start.map(|start| start.trim().parse()).transpose().ok();
    let k = k.trim().parse().ok().filter(|k| (1..=700).contains(k));
    start.zip(k).ok_or("write a K from 1 to 700, or a start number and a K like 7=10")
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut event = self.source.open()?;
        self.rating.apply(&mut event)?;
        self.approval.apply(&mut event.data);
        self.showing.show(&event, Request::new(Printout::Ratings), |grid| {
            match self.showing.format {
                Format::Csv => {
                    unsigned(&grid.without(&["team", "new_rating", "average", "performance"]))
                }
                _ => grid.clone(),
            }
        })
    }
}

/// A gain without its plus sign.
fn unsigned(grid: &Table) -> Table {
    let mut table = Table::new(grid.keys());
    for row in grid.rows() {
        table.push(row.iter().map(|cell| match cell {
            Cell::Number(digits) => Cell::number(digits.trim_start_matches('+')),
            other => other.clone(),
        }));
    }
    table
}

impl RatingRules {
    pub(super) fn apply(&self, event: &mut Event) -> Outcome {
        let mut decisions = event.data.trf.decisions.clone();
        let edition = self.rules.map(|name| match name {
            RulesName::Current => Edition::default(),
            RulesName::Of2025 => Edition::October2025,
            RulesName::Of2012 => Edition::Of2012,
        });
        decisions.rating_rules = edition.or(decisions.rating_rules);
        decisions.rating_list = self.list.map(List::from).or(decisions.rating_list);
        decisions.half_point_bonus = self.bonus.or(decisions.half_point_bonus);
        for &(start, k) in &self.k {
            match start {
                Some(start) => _ = decisions.own_k.insert(event.player(&start.to_string())?, k),
                None => decisions.k = Some(k),
            }
        }
        event.data.trf.decisions = decisions;
        event.data.follow_decisions();
        Ok(())
    }
}
