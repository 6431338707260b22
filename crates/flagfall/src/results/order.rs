//! The options that decide the order of the standings.

use clap::{Args, ValueEnum};
use flagfall_formats::date::Date;
use flagfall_pairing::standings::{Edition, Rules, Standings, TieBreak};

use super::event::Event;
use super::warn;
use crate::exit::{Exit, Outcome};

#[derive(Args)]
pub(super) struct Order {
    /// The tie-breaks in order, like BH/C1,SB,DE [default: the file's]
    #[arg(long, alias = "tie-breaks", value_name = "LIST")]
    tiebreaks: Option<String>,
    /// The edition of FIDE's tie-break rules [default: the one in force on the start date]
    #[arg(long, value_enum)]
    edition: Option<EditionName>,
    /// Count only the rounds up to this one
    #[arg(long)]
    round: Option<usize>,
    /// Start numbers in the order that a play-off put them, for OTHER_PLAYOFF
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    play_off: Vec<u32>,
    /// Start numbers in the order that they were drawn, for OTHER_LOTS
    #[arg(long, value_delimiter = ',', value_name = "NUMBERS")]
    lots: Vec<u32>,
    /// Start numbers of those who left a round robin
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
    pub(super) fn standings(&self, event: &Event) -> Outcome<Standings> {
        let tournament = &event.trf.tournament;
        let paired = tournament.paired_rounds();
        if let Some(round) = self.round.filter(|&round| round > paired) {
            return Err(event.refusal(format!("there is no round {round}; it has {paired}")));
        }
        if !self.withdrawn.is_empty() && !tournament.system.is_round_robin() {
            return Err(event.refusal("--withdrawn is for round robins, and this is a Swiss"));
        }
        let mut rules = Rules::new(self.tie_breaks(event)?);
        rules.edition = self.edition(event);
        rules.play_off = event.players(&self.play_off)?.into_iter().zip(1..).collect();
        rules.lots = event.players(&self.lots)?.into_iter().zip(1..).collect();
        rules.withdrawn = event.players(&self.withdrawn)?;
        rules.warnings(tournament).iter().for_each(warn);
        Ok(Standings::after(tournament, self.round.unwrap_or(paired), &rules))
    }

    fn tie_breaks(&self, event: &Event) -> Outcome<Vec<TieBreak>> {
        let mut list = match &self.tiebreaks {
            Some(list) => TieBreak::parse_list(list).map_err(|error| Exit::BadInput.because(error)),
            None => TieBreak::parse_list(&event.trf.info.tie_breaks.join(","))
                .map_err(|error| event.refusal(format!("{error}; give a list with --tiebreaks"))),
        }?;
        // A recorded result would be passed over in silence if the list did not name it.
        for (recorded, code) in [(&self.play_off, "OTHER_PLAYOFF"), (&self.lots, "OTHER_LOTS")] {
            let unlisted = code.parse().ok().filter(|tie_break| !list.contains(tie_break));
            list.extend(unlisted.filter(|_| !recorded.is_empty()));
        }
        Ok(list)
    }

    fn edition(&self, event: &Event) -> Edition {
        match (self.edition, Date::read(&event.trf.info.start_date), event.year) {
            (Some(EditionName::August2024), ..) => Edition::August2024,
            (Some(EditionName::March2026), ..) | (None, None, None) => Edition::March2026,
            (None, Some(date), _) => Edition::in_force(date.year, date.month),
            (None, None, Some(year)) => Edition::in_force(year, 12),
        }
    }
}
