//! What follows from the results: standings, ratings, norms, prizes and paperwork.

mod figures;
mod import;
mod printing;
mod rating_list;
mod rules;

use clap::Subcommand;
use flagfall_proto::v1::{Player, Section};

use super::Prefill;
use crate::Desk;
use crate::answer::Outcome;

pub(super) use rating_list::pace;

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    #[command(flatten)]
    Figures(figures::Verb),
    #[command(flatten)]
    Rules(rules::Verb),
    #[command(flatten)]
    RatingList(rating_list::Verb),
    #[command(flatten)]
    Import(import::Verb),
    #[command(flatten)]
    Printing(printing::Verb),
}

impl Verb {
    pub(super) fn standings() -> Self {
        let working = figures::Working::default();
        Self::Figures(figures::Verb::Standings { round: None, category: None, working })
    }

    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        match self {
            Self::Figures(verb) => verb.run(desk).await,
            Self::Rules(verb) => verb.run(desk).await,
            Self::RatingList(verb) => verb.run(desk).await,
            Self::Import(verb) => verb.run(desk).await,
            Self::Printing(verb) => verb.run(desk).await,
        }
    }
}

pub(super) fn present(verb: &str, section: Option<&Section>, player: Option<&Player>) -> Prefill {
    match (verb, section, player) {
        ("result-rules", Some(section), _) => rules::present(section.reckoning().rules()),
        ("player-record", _, Some(player)) => rules::present_record(player.record()),
        _ => Vec::new(),
    }
}
