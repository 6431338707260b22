//! Sections whose players come from standings: play-offs and finals.

use std::ops::RangeInclusive;

use flagfall_model::Records;
use flagfall_proto::v1::knockout_action::Action;
use flagfall_proto::v1::{FillSection, PairingSystem, StartPlayOff};

use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::{self, one_of};
use crate::verbs::Prefill;
use crate::verbs::sections::stages::{self, Stages};
use crate::{Desk, Focus, find};

verbs! {
    /// Add a section in which a tie is played off; its outcome goes back into the standings
    #[example("start-play-off --stages '2 x 15+10'")]
    #[facts(Kind::AsksFirst, Scope::Section)]
    StartPlayOff {
        /// Any place that the tie covers
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        place: u32,
        /// A match's stages, or the control of a round robin; empty for rapid, blitz and sudden death
        #[arg(long, value_parser = stages::read)]
        stages: Option<Stages>,
        /// How they play; two play a match and more a round robin, unless you choose
        #[arg(long, value_parser = one_of::<PairingSystem>(&["knockout", "round-robin", "double-round-robin"]))]
        system: Option<PairingSystem>,
        /// Only the best so many by tie-break play; empty for all who are tied
        #[arg(long, value_name = "PLAYERS", value_parser = clap::value_parser!(u32).range(2..))]
        best: Option<u32>,
        /// How many of the section's tie-breaks come before the play-off, if not as its list has it
        #[arg(long, value_name = "NUMBER")]
        after_tie_breaks: Option<u32>,
        /// What the new section is called
        #[arg(long)]
        name: Option<String>,
    },
    /// Enter the qualifiers of other sections in this one, which has not begun
    #[example("fill-section A B --places 1-2 --section Cup")]
    #[facts(Kind::AsksFirst, Scope::Section)]
    #[prefill(the_others)]
    FillSection {
        /// The sections that they come from
        #[arg(required = true)]
        groups: Vec<String>,
        /// The places of each that go on, like 1-2
        #[arg(long, value_parser = values::range)]
        places: RangeInclusive<u32>,
    },
}

fn the_others(records: &Records, focus: Focus) -> Option<Prefill> {
    let groups = records.sections.iter().filter(|it| {
        Some(it.id) != focus.section
            && it.reckoning.play_off_of.is_none()
            && records.rounds_published(it.id) > 0
    });
    Some(vec![("groups", groups.map(|it| it.name()).collect::<Vec<_>>().join("; "))])
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let section = desk.section()?.id.0;
        let action = match self {
            Self::StartPlayOff { place, stages, system, best, after_tie_breaks, name } => {
                Action::StartPlayOff(StartPlayOff {
                    section,
                    place,
                    after_tie_breaks,
                    players: best.unwrap_or(0),
                    system: system.unwrap_or_default().into(),
                    stages: stages.unwrap_or_default(),
                    name: name.unwrap_or_default(),
                })
            }
            Self::FillSection { groups, places } => {
                let from = groups.iter().map(|name| Ok(find::section(&desk.records, name)?.id.0));
                let (first_place, last_place) = places.into_inner();
                let from = from.collect::<Outcome<_>>()?;
                Action::FillSection(FillSection { section, from, first_place, last_place })
            }
        };
        desk.execute(action.into()).await
    }
}
