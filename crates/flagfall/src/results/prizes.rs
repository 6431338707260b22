//! `flagfall prizes`.

use std::path::PathBuf;

use clap::Args;
use flagfall_pairing::Entry;
use flagfall_pairing::prizes::{Money, PrizeList, Rules};

use super::event::{Common, Event};
use super::order::Order;
use super::{print, warn};
use crate::exit::Outcome;
use crate::input;
use crate::output::{Cell, Format, Rows};
use crate::pairing::refusal;

/// Make the prize list of a TRF from a prize file
#[derive(Args)]
#[command(after_help = "Example:
  flagfall prizes open.trf prizes.txt

A prize file:
  sharing = Hort      # or equal, or tie-break
  [Main]
  1 = 1000 + Cup
  2 = 600
  3-5 = 200
  [Best girls]
  who = women U18
  1 = 150")]
pub(crate) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// The prize file
    prizes: PathBuf,
    #[command(flatten)]
    order: Order,
    /// Start numbers of those who may win nothing
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    ineligible: Vec<u32>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let event = self.common.open()?;
        let tournament = &event.trf.tournament;
        if event.trf.foreign_scoring.is_some() {
            return Err(event.refusal("not all of its points can be counted, so no prize is safe"));
        }
        let mut rules = flagfall_formats::prizes::read(&input::read(&self.prizes)?)
            .map_err(|error| refusal(&self.prizes, &error))?;
        rules.ineligible = event.players(&self.ineligible)?;
        let mut categories = rules.funds.iter().flat_map(|fund| &fund.category);
        let year = event.year_for_ages(categories.any(|category| category.depends_on_age()))?;
        let standings = self.order.standings(&event)?;
        let mut entries = tournament.players.iter().flat_map(|player| &player.rounds);
        if tournament.planned_rounds > Some(standings.rounds())
            || entries.any(|entry| matches!(entry, Entry::Pending { .. }))
        {
            warn("the event is not over, so this list is provisional");
        }
        let list = PrizeList::award(tournament, &standings, &rules, year);
        list.warnings(tournament).iter().for_each(warn);
        if let Some(player) = event.explain {
            return print(list.explain(tournament, player));
        }
        rows(&event, &rules, &list).print(event.format)?;
        if event.format == Format::Table {
            let paid = list.awards().iter().filter(|award| award.player.is_some());
            let paid: Money = paid.map(|award| award.amount).sum();
            print(format!("\nAwarded: {paid} of {}\n", rules.total()))?;
        }
        Ok(())
    }
}

fn rows(event: &Event, rules: &Rules, list: &PrizeList) -> Rows {
    let mut rows = Rows::new(["fund", "place", "start", "name", "amount", "trophy"]);
    for award in list.awards() {
        let nobody = [Cell::Empty, Cell::code("not awarded")];
        let [start, name] = award.player.map_or(nobody, |player| event.cells(player));
        let (fund, place) = (Cell::text(&rules.funds[award.fund].name), Cell::number(award.place));
        rows.push([
            fund,
            place,
            start,
            name,
            Cell::number(award.amount),
            Cell::text(&award.trophy),
        ]);
    }
    rows
}
