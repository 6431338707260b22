//! The options that decide the order of the standings.

use clap::{Args, ValueEnum};
use flagfall_pairing::standings::{Edition, TieBreak};

use super::event::{Event, add_players};
use crate::exit::{Exit, Outcome};

#[derive(Args)]
pub(super) struct Order {
    /// The tie-breaks in order, like BH/C1,SB,DE [default: the file's]
    #[arg(long, alias = "tie-breaks", value_name = "LIST")]
    tiebreaks: Option<String>,
    /// The edition of FIDE's tie-break rules [default: the one in force on the start date]
    #[arg(long, value_enum)]
    edition: Option<EditionName>,
    /// Start numbers in the order that a play-off put them, for OTHER_PLAYOFF [default: the file's]
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    play_off: Vec<u32>,
    /// Start numbers in the order that they were drawn, for OTHER_LOTS [default: the file's]
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    lots: Vec<u32>,
    /// Start numbers of those who left a round robin, besides those that the file names
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    withdrawn: Vec<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum EditionName {
    #[value(name = "2024")]
    August2024,
    #[value(name = "2026")]
    March2026,
}

impl Order {
    /// The same regulations, without what names this file's players or teams.
    pub(super) fn for_another_section(&self) -> Self {
        let (play_off, lots, withdrawn) = Default::default();
        Self { tiebreaks: self.tiebreaks.clone(), edition: self.edition, play_off, lots, withdrawn }
    }

    pub(super) fn apply(&self, event: &mut Event) -> Outcome {
        if event.data.trf.teams.is_some() {
            return Err(
                event.refusal("it is a team event, and its players are not ranked as individuals")
            );
        }
        if !self.withdrawn.is_empty() && !event.data.trf.tournament.system.is_round_robin() {
            return Err(event.refusal("--withdrawn is for round robins, and this is a Swiss"));
        }
        let mut rules = event.data.standings.clone();
        rules.tie_breaks = match &self.tiebreaks {
            Some(list) => TieBreak::parse_list(list).map_err(|error| Exit::BadInput.because(error)),
            None => TieBreak::parse_list(&event.data.trf.info.tie_breaks.join(","))
                .map_err(|error| event.refusal(format!("{error}; give a list with --tiebreaks"))),
        }?;
        match self.edition {
            Some(EditionName::August2024) => rules.edition = Edition::August2024,
            Some(EditionName::March2026) => rules.edition = Edition::March2026,
            None => {}
        }
        let [play_off, lots, withdrawn] =
            [&self.play_off, &self.lots, &self.withdrawn].map(|numbers| event.players(numbers));
        let data = &mut event.data;
        let decisions = &mut data.trf.decisions;
        for (own, given) in [(&mut decisions.play_off, play_off?), (&mut decisions.lots, lots?)] {
            if !given.is_empty() {
                *own = given;
            }
        }
        add_players(&mut decisions.withdrawn, withdrawn?);
        data.standings = rules;
        data.follow_decisions();
        data.trf.info.tie_breaks = data.standings.ranking_order();
        Ok(())
    }
}
