//! The games of some days alone, as a long event reports each month.

use std::ops::RangeInclusive;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::{Day, Game, convert};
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

    /// Those of these games that fall in it. It refuses to find none.
    pub(super) fn among<'a>(
        &self,
        state: &State,
        games: Vec<&'a Game>,
    ) -> Result<Vec<&'a Game>, Refusal> {
        let mut found = Vec::new();
        // A postponed game belongs to the period in which it comes to be played.
        for game in games.into_iter().filter(|game| game.is_finished() || !game.is_postponed()) {
            let day = state.records.day_of_game(game).ok_or_else(|| {
                Refusal::not_now(message!(
                    "round {} has no day, so it is in no period; give it one in the schedule",
                    game.round
                ))
            })?;
            found.extend(self.0.contains(&day).then_some(game));
        }
        if found.is_empty() {
            Err(Refusal::not_found("there is no game on those days"))
        } else {
            Ok(found)
        }
    }
}
