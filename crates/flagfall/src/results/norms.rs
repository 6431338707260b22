//! `flagfall norms`.

use clap::{Args, ValueEnum};
use flagfall_pairing::norms::EventKind;
use flagfall_reports::{Printout, Request};
use flagfall_text::Table;

use super::event::{Event, Showing, Source};
use super::rate::Approval;
use crate::exit::Outcome;

/// List the GM, IM, WGM and WIM norms of a TRF, and from round 7 what candidates still need
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall norms open.trf
  flagfall norms final.trf --event national --host ROU
  flagfall norms open.trf --explain 14")]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    rules: NormRules,
    #[command(flatten)]
    approval: Approval,
    /// List the norms that were missed too, each with the reason
    #[arg(long)]
    all: bool,
}

#[derive(Args)]
pub(super) struct NormRules {
    /// The kind of event, where the regulations make concessions to it [default: the file's, or ordinary]
    #[arg(long, value_enum)]
    event: Option<Kind>,
    /// The host federation [default: the file's]
    #[arg(long, value_name = "FED")]
    host: Option<String>,
    /// How many rounds the event has in all [default: what the file says, or has]
    #[arg(long)]
    rounds: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// No concessions
    Ordinary,
    /// A national championship final or team championship
    National,
    /// A zonal or sub-zonal
    Zonal,
    /// A World or Continental team or club championship
    TeamChampionship,
    /// The World Cup or Women's World Cup
    WorldCup,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut event = self.source.open()?;
        self.rules.apply(&mut event);
        self.approval.apply(&mut event.data);
        let mut request = Request::new(Printout::Norms);
        request.missed = self.all;
        self.showing.show(&event, request, Table::clone)
    }
}

impl NormRules {
    pub(super) fn apply(&self, event: &mut Event) {
        let data = &mut event.data;
        let planned = &mut data.trf.tournament.planned_rounds;
        *planned = self.rounds.map(usize::from).or(*planned);
        if let Some(kind) = self.event {
            data.trf.decisions.norm_event = match kind {
                Kind::Ordinary => EventKind::Ordinary,
                Kind::National => EventKind::NationalChampionship,
                Kind::Zonal => EventKind::Zonal,
                Kind::TeamChampionship => EventKind::TeamChampionship,
                Kind::WorldCup => EventKind::WorldCup,
            };
            data.follow_decisions();
        }
        if let Some(host) = &self.host {
            data.set_host(host);
        }
    }
}
