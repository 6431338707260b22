//! The options that decide the order of the standings.

use clap::{Args, ValueEnum};
use flagfall_pairing::standings::{Edition, ParseTieBreakError, TieBreak};
use flagfall_pairing::teams::standings::TeamTieBreak;

use super::event::{Event, add_named};
use crate::exit::{Exit, Outcome};

#[derive(Args)]
pub(super) struct Order {
    /// The tie-breaks in order, like BH/C1,SB,DE [default: the file's]
    #[arg(long, alias = "tie-breaks", value_name = "LIST")]
    tiebreaks: Option<String>,
    /// The edition of FIDE's tie-break rules [default: the one in force on the start date]
    #[arg(long, value_enum)]
    edition: Option<EditionName>,
    /// Start or team numbers in the order that a play-off put them, for OTHER_PLAYOFF [default: the file's]
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    play_off: Vec<u32>,
    /// Start or team numbers in the order that they were drawn, for OTHER_LOTS [default: the file's]
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    lots: Vec<u32>,
    /// Start or team numbers of those who left a round robin, besides those that the file names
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
        let trf = &event.data.trf;
        let traits =
            trf.teams.as_ref().map_or(trf.tournament.system.traits(), |it| it.system.traits());
        if !self.withdrawn.is_empty() && !traits.has_fixed_schedule {
            return Err(event.refusal("--withdrawn is for round robins, and this is a Swiss"));
        }
        let edition = &mut event.data.standings.edition;
        match self.edition {
            Some(EditionName::August2024) => *edition = Edition::August2024,
            Some(EditionName::March2026) => *edition = Edition::March2026,
            None => {}
        }
        if event.data.trf.teams.is_some() {
            self.rank_teams(event)
        } else {
            self.rank_players(event)
        }
    }

    fn list<T>(
        &self,
        event: &Event,
        parse: fn(&str) -> Result<Vec<T>, ParseTieBreakError>,
    ) -> Outcome<Vec<T>> {
        match &self.tiebreaks {
            Some(list) => parse(list).map_err(|error| Exit::BadInput.because(error)),
            None => parse(&event.data.trf.info.tie_breaks.join(","))
                .map_err(|error| event.refusal(format!("{error}; give a list with --tiebreaks"))),
        }
    }

    fn rank_players(&self, event: &mut Event) -> Outcome {
        event.data.standings.tie_breaks = self.list(event, TieBreak::parse_list)?;
        let [play_off, lots, withdrawn] =
            [&self.play_off, &self.lots, &self.withdrawn].map(|numbers| event.players(numbers));
        let data = &mut event.data;
        let decisions = &mut data.trf.decisions;
        replace_if_given(&mut decisions.play_off, play_off?);
        replace_if_given(&mut decisions.lots, lots?);
        add_named(&mut decisions.withdrawn, withdrawn?);
        data.follow_decisions();
        data.trf.info.tie_breaks = data.standings.ranking_order();
        Ok(())
    }

    fn rank_teams(&self, event: &mut Event) -> Outcome {
        if event.data.trf.teams.as_ref().is_some_and(|it| it.teams.is_empty()) {
            return Err(event.refusal("it is a team event, but has no team lines (310)"));
        }
        event.data.teams.standings.tie_breaks = self.list(event, TeamTieBreak::parse_list)?;
        let [play_off, lots, withdrawn] =
            [&self.play_off, &self.lots, &self.withdrawn].map(|numbers| event.teams(numbers));
        let data = &mut event.data;
        let decisions = &mut data.trf.decisions;
        replace_if_given(&mut decisions.team_play_off, play_off?);
        replace_if_given(&mut decisions.team_lots, lots?);
        add_named(&mut decisions.withdrawn_teams, withdrawn?);
        data.teams.standings.annuls_early_leavers = !decisions.keeps_early_leavers;
        data.follow_decisions();
        data.trf.info.tie_breaks = data.teams.standings.ranking_order();
        Ok(())
    }
}

fn replace_if_given<T>(own: &mut Vec<T>, given: Vec<T>) {
    if !given.is_empty() {
        *own = given;
    }
}
