//! `flagfall norms`.

use clap::{Args, ValueEnum};
use flagfall_pairing::norms::{EventKind, Norms, Rules, Status, Verdict};

use super::event::{Common, Event, sixty_moves};
use super::print;
use crate::exit::Outcome;
use crate::output::{Cell, Format, Rows};

/// List the GM, IM, WGM and WIM norms of a TRF, and from round 7 what candidates still need
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall norms open.trf
  flagfall norms final.trf --event national --host ROU
  flagfall norms open.trf --explain 14")]
pub(crate) struct Arguments {
    #[command(flatten)]
    common: Common,
    /// The kind of event, where the regulations make concessions to it
    #[arg(long, value_enum, default_value = "ordinary")]
    event: Kind,
    /// The host federation [default: the file's]
    #[arg(long, value_name = "FED")]
    host: Option<String>,
    /// How many rounds the event has in all [default: what the file says, or has]
    #[arg(long)]
    rounds: Option<u8>,
    /// List the norms that were missed too, each with the reason
    #[arg(long)]
    all: bool,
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
        let mut event = self.common.open()?;
        let planned = &mut event.trf.tournament.planned_rounds;
        *planned = self.rounds.map(usize::from).or(*planned);
        let mut rules = Rules::default();
        rules.kind = match self.event {
            Kind::Ordinary => EventKind::Ordinary,
            Kind::National => EventKind::NationalChampionship,
            Kind::Zonal => EventKind::Zonal,
            Kind::TeamChampionship => EventKind::TeamChampionship,
            Kind::WorldCup => EventKind::WorldCup,
        };
        // A country's full name would make every player a foreigner.
        let host = self.host.unwrap_or_else(|| event.trf.info.federation.clone());
        rules.host = Some(host).filter(|host| host.trim().len() == 3).unwrap_or_default();
        if rules.host.is_empty() && rules.kind == EventKind::NationalChampionship {
            return Err(event.refusal("give the host federation's three letters with --host"));
        }
        rules.sixty_moves = event.time_control().as_ref().map(sixty_moves);
        rules.rounds_a_day = event.most_rounds_a_day();
        let tournament = &event.trf.tournament;
        let norms = Norms::of(tournament, &rules);
        if let Some(player) = event.explain {
            return print(norms.explain(tournament, player));
        }
        let alive =
            |verdict: &&Verdict| matches!(verdict.status, Status::Made(_) | Status::Possible(_));
        let verdicts: Vec<_> = norms.verdicts().iter().filter(|v| self.all || alive(v)).collect();
        if event.format != Format::Table {
            eprint!("{}", norms.event(tournament));
            return rows(&event, &verdicts).print(event.format);
        }
        if verdicts.is_empty() {
            print("Nobody has made a norm or is close to one; --all gives the reasons.\n")?;
        } else {
            rows(&event, &verdicts).print(event.format)?;
        }
        print(format!("\n{}", norms.event(tournament)))
    }
}

fn rows(event: &Event, verdicts: &[&Verdict]) -> Rows {
    let figures = ["status", "games", "score", "required", "average", "performance", "counts_for"];
    let figures = if event.format == Format::Table { &[] } else { &figures[..] };
    let mut rows = Rows::new(["start", "name", "title", "verdict"].iter().chain(figures).copied());
    for verdict in verdicts {
        let (status, norm) = match &verdict.status {
            Status::Made(norm) => ("made", Some(norm)),
            Status::Possible(_) => ("possible", None),
            Status::Missed(_) => ("missed", None),
            _ => ("open", None),
        };
        let cells = event.cells(verdict.player).into_iter().chain([
            Cell::code(verdict.title),
            Cell::code(&verdict.status),
            Cell::code(status),
            Cell::optional_number(norm.map(|norm| norm.rounds.len())),
            Cell::optional_number(norm.map(|norm| norm.score)),
            Cell::optional_number(norm.map(|norm| norm.required)),
            Cell::optional_number(norm.map(|norm| norm.average)),
            Cell::optional_number(norm.map(|norm| norm.performance)),
            Cell::optional_number(norm.map(|norm| norm.length)),
        ]);
        rows.push(cells.take(4 + figures.len()));
    }
    rows
}
