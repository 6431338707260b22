//! A section's standings.

use std::collections::BTreeSet;

use flagfall_formats::date::Date;
use flagfall_pairing::standings::{Edition, Row, Rules, Standings, TieBreak};
use flagfall_proto::v1::{self, Standing};

use super::days::first_day;
use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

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

/// For round 0, as they stand.
pub(crate) fn standings(state: &State, section: u32, round: u32) -> Result<v1::Standings, Refusal> {
    let (section, records) = (state.section(section)?, &state.records);
    let last = match round {
        0 => state.rounds_published(section.id),
        _ => state.published_round(section.id, round)?.number,
    };
    let crosstable = Crosstable::new(state, section, last);
    let ranked = match round {
        0 => Standings::current(&crosstable.tournament, &rules(state, &crosstable)?),
        _ => rank(state, &crosstable, round)?,
    };
    let round = ranked.rounds().div_ceil(crosstable.tournament.games_a_pairing()) as u32;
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
