//! A report of the games of some days alone, as a long event sends each month (B.02, 9.1).

use std::collections::HashSet;

use flagfall_event::Refusal;
use flagfall_event::crosstable::{Crosstable, column, days};
use flagfall_event::state::State;
use flagfall_formats::trf::Trf;
use flagfall_model::{Day, convert};
use flagfall_proto::v1::ExportRequest;
use flagfall_text::message;

fn limit(text: &str) -> Result<Option<Day>, Refusal> {
    match (text, convert::day(text)) {
        ("", _) => Ok(None),
        (_, None) => Err(Refusal::invalid("the days of an export must be written like 2027-01-09")),
        (_, day) => Ok(day),
    }
}

/// Leaves in `report` only the games of the days that `request` names, if it names any.
pub(super) fn narrow(
    report: &mut Trf,
    state: &State,
    crosstable: &Crosstable,
    request: &ExportRequest,
) -> Result<(), Refusal> {
    let (from, to) = (limit(&request.from_day)?, limit(&request.to_day)?);
    if from.or(to).is_none() {
        return Ok(());
    }
    let (section, period) = (crosstable.section, from.unwrap_or(Day::MIN)..=to.unwrap_or(Day::MAX));
    let (mut kept, mut days) = (HashSet::new(), Vec::new());
    for round in state
        .records
        .published_rounds(section.id)
        .filter(|it| request.round == 0 || it.number <= request.round)
    {
        let usual = days::day_of(state, section, round);
        // A postponed game belongs to the period in which it comes to be played.
        for game in
            state.records.games_of(round).filter(|game| game.is_finished() || !game.is_postponed())
        {
            let undated = || {
                Refusal::not_now(message!(
                    "round {} has no day, so it is in no period; give it one in the schedule",
                    round.number
                ))
            };
            let day = game.date.or(usual).ok_or_else(undated)?;
            if period.contains(&day) {
                kept.extend(crosstable.index(game.white).map(|white| (column(game), white)));
                days.push(day);
            }
        }
    }
    let Some((first, last)) = days.iter().min().zip(days.iter().max()) else {
        return Err(Refusal::not_found(message!("{} has no game on those days", section.name())));
    };
    report.keep_games(|round, white| kept.contains(&(round, white)));
    let written = |day: &Day| day.to_string().replace('-', "/");
    (report.info.start_date, report.info.end_date) = (written(first), written(last));
    Ok(())
}
