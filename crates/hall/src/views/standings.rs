//! A section's standings.

use std::collections::BTreeSet;

use flagfall_formats::date::Date;
use flagfall_pairing::standings::{Edition, Row, Rules, Standings, TieBreak};
use flagfall_proto::v1::{self, Round, Section, Standing};

use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

/// The day of a round: that on which all its games were played late, or else as scheduled, which
/// is how an arbiter dates a round that was typed in later, or else that on which it started.
pub(crate) fn day_of<'a>(state: &'a State, section: &'a Section, round: &'a Round) -> &'a str {
    let days: BTreeSet<_> = state.records.games_of(round).map(|game| game.date.as_str()).collect();
    let moved = days.first().copied().filter(|day| days.len() == 1 && !day.is_empty());
    let scheduled = section.reckoning().rules().schedule.get(round.number as usize - 1);
    moved.or(scheduled.and_then(|start| start.split_whitespace().next())).unwrap_or(&round.date)
}

/// The event's first day, or else the day of the section's first round, or empty.
pub(crate) fn first_day<'a>(state: &'a State, section: &'a Section) -> &'a str {
    let first_round = state.records.published_rounds(section.id).next();
    match state.records.event().start_date.as_str() {
        "" => first_round.map_or("", |round| day_of(state, section, round)),
        day => day,
    }
}

pub(crate) fn rules(state: &State, crosstable: &Crosstable) -> Result<Rules, Refusal> {
    let (section, reckoning) = (crosstable.section, crosstable.section.reckoning());
    let tie_breaks =
        TieBreak::parse_list(&section.settings().tie_breaks.join(",")).map_err(Refusal::invalid)?;
    let mut rules = Rules::new(tie_breaks);
    rules.edition =
        match (reckoning.rules().tie_break_edition, Date::read(first_day(state, section))) {
            (2024, _) => Edition::August2024,
            (0, Some(date)) => Edition::in_force(date.year, date.month),
            _ => Edition::March2026,
        };
    let indices = |ids: &[u32]| ids.iter().filter_map(|&id| crosstable.index(id)).collect();
    rules.settle(indices(&reckoning.play_off), indices(&reckoning.lots));
    // In the standings after an earlier round, someone who played on after it had not yet left.
    let tournament = &crosstable.tournament;
    let counted = (tournament.paired_rounds() / tournament.games_a_pairing()) as u32;
    let later = state.records.published_rounds(section.id).filter(|round| round.number > counted);
    let played = later
        .flat_map(|round| state.records.games_of(round))
        .filter(|game| game.result().is_played());
    let played_on: BTreeSet<u32> = played.flat_map(|game| [game.white, game.black]).collect();
    let withdrawn = state
        .records
        .players_of(section)
        .filter(|player| player.withdrawn && !played_on.contains(&player.id));
    rules.withdrawn = withdrawn.filter_map(|player| crosstable.index(player.id)).collect();
    Ok(rules)
}

pub(super) fn rank(
    state: &State,
    crosstable: &Crosstable,
    rounds: u32,
) -> Result<Standings, Refusal> {
    Ok(Standings::after(
        &crosstable.tournament,
        *crosstable.columns(rounds).end(),
        &rules(state, crosstable)?,
    ))
}

/// For round 0, as they stand: a round counts from its first result, bonus or penalty on.
pub(crate) fn standings(state: &State, section: u32, round: u32) -> Result<v1::Standings, Refusal> {
    let (section, records) = (state.section(section)?, &state.records);
    let round = match round {
        0 => {
            let mut rounds = records.published_rounds(section.id);
            rounds
                .rfind(|round| {
                    records.games_of(round).any(v1::Game::is_finished)
                        || records
                            .players_of(section)
                            .any(|it| it.adjustments.contains_key(&round.number))
                })
                .map_or(0, |round| round.number)
        }
        _ => state.published_round(section.id, round)?.number,
    };
    let crosstable = Crosstable::new(state, section, round);
    let ranked = rank(state, &crosstable, round)?;
    let line = |row: &Row| {
        let player = &crosstable.tournament[row.player];
        let values =
            ranked.columns().iter().zip(&row.values).filter(|(column, _)| !column.is_points());
        Standing {
            rank: row.rank as u32,
            player: crosstable.id(row.player),
            start_number: player.start_number,
            name: player.name.clone(),
            title: player.title.map(|title| title.to_string()).unwrap_or_default(),
            rating: player.rating.map_or(0, |rating| rating.get().into()),
            federation: player.federation.clone(),
            points: row.points.hundredths(),
            tie_breaks: values.map(|(_, value)| value.to_string()).collect(),
        }
    };
    Ok(v1::Standings {
        section: section.id,
        round,
        games_in_play: records
            .unfinished_games(section.id)
            .filter(|game| game.round <= round)
            .count() as u32,
        tie_breaks: ranked
            .columns()
            .iter()
            .filter(|column| !column.is_points())
            .map(ToString::to_string)
            .collect(),
        rows: ranked.rows().iter().map(line).collect(),
    })
}
