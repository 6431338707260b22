//! `flagfall prizes`.

use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_reports::{Printout, Request};
use flagfall_text::Table;

use super::categories::Clubs;
use super::event::{Event, Showing, Source, add_named};
use super::order::Order;
use super::rankings::Rankings;
use crate::exit::Outcome;
use crate::input;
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
    source: Source,
    #[command(flatten)]
    showing: Showing,
    /// The prize file
    prizes: PathBuf,
    #[command(flatten)]
    order: Order,
    /// Count only the rounds up to this one
    #[arg(long)]
    round: Option<usize>,
    #[command(flatten)]
    winners: Winners,
    #[command(flatten)]
    clubs: Clubs,
    #[command(flatten)]
    rankings: Rankings,
    /// Show the working for one team, given by number or part of the name
    #[arg(long, value_name = "TEAM", conflicts_with = "explain")]
    explain_team: Option<String>,
}

#[derive(Args)]
pub(super) struct Winners {
    /// Start numbers of those who may win nothing, besides those that the file names
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    ineligible: Vec<u32>,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut event = self.source.open()?;
        self.winners.apply(&mut event, &self.prizes)?;
        self.order.apply(&mut event)?;
        self.clubs.apply(&mut event)?;
        self.rankings.apply(&mut event)?;
        let mut request = Request::new(Printout::Prizes);
        request.round = self.round;
        request.team = self.explain_team.map(|team| event.team(&team)).transpose()?;
        self.showing.show(&event, request, Table::clone)
    }
}

impl Winners {
    pub(super) fn apply(&self, event: &mut Event, prizes: &Path) -> Outcome {
        let rules = flagfall_formats::prizes::read(&input::read(prizes)?)
            .map_err(|error| refusal(prizes, &error))?;
        let barred = event.players(&self.ineligible)?;
        add_named(&mut event.data.trf.decisions.ineligible, barred);
        event.data.prizes = Some(rules);
        event.data.follow_decisions();
        Ok(())
    }
}
