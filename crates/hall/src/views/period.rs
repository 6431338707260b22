//! The games of some days alone, as a long event reports each month.

use std::ops::RangeInclusive;

use flagfall_event::Refusal;
use flagfall_event::crosstable::days;
use flagfall_event::state::State;
use flagfall_model::{Day, Game, Round, convert};
use flagfall_proto::v1::ExportRequest;
use flagfall_text::message;

/// The days that an export is narrowed to.
pub(crate) struct Period(RangeInclusive<Day>);

impl Period {
    /// The days that a request names, if it names any.
    pub(super) fn of(request: &ExportRequest) -> Result<Option<Self>, Refusal> {
        let limit = |text: &str| match (text, convert::day(text)) {
            ("", _) => Ok(None),
            (_, None) => {
                Err(Refusal::invalid("the days of an export must be written like 2027-01-09"))
            }
            (_, day) => Ok(day),
        };
        let (from, to) = (limit(&request.from_day)?, limit(&request.to_day)?);
        Ok(from.or(to).map(|_| Self(from.unwrap_or(Day::MIN)..=to.unwrap_or(Day::MAX))))
    }

    /// The games of these rounds that fall in it, each with its day. It refuses to find none.
    pub(super) fn games<'a>(
        &self,
        state: &'a State,
        rounds: impl Iterator<Item = &'a Round>,
    ) -> Result<Vec<(&'a Game, Day)>, Refusal> {
        let mut found = Vec::new();
        for round in rounds {
            let usual = days::day_of(state, state.section(round.section)?, round);
            let undated = || {
                Refusal::not_now(message!(
                    "round {} has no day, so it is in no period; give it one in the schedule",
                    round.number
                ))
            };
            // A postponed game belongs to the period in which it comes to be played.
            for game in state
                .records
                .games_of(round)
                .filter(|game| game.is_finished() || !game.is_postponed())
            {
                let day = game.date.or(usual).ok_or_else(undated)?;
                found.extend(self.0.contains(&day).then_some((game, day)));
            }
        }
        if found.is_empty() {
            Err(Refusal::not_found("there is no game on those days"))
        } else {
            Ok(found)
        }
    }
}
