//! How a section is ranked.

use std::collections::BTreeSet;

use flagfall_formats::date::Date;
use flagfall_pairing::standings::{Edition, Rules, Standings, TieBreak};

use super::Crosstable;
use super::days::first_day;
use crate::Refusal;
use crate::state::State;

pub fn rules(state: &State, crosstable: &Crosstable) -> Result<Rules, Refusal> {
    let (section, reckoning) = (crosstable.section, crosstable.section.reckoning());
    let tie_breaks =
        TieBreak::parse_list(&section.settings().tie_breaks.join(",")).map_err(Refusal::invalid)?;
    let mut rules = Rules::new(tie_breaks);
    rules.edition =
        match (reckoning.rules().tie_break_edition, Date::read(first_day(state, section))) {
            (2024, _) => Edition::August2024,
            (0, Some(date)) => Edition::in_force(date.year(), date.month()),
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

pub fn rank(state: &State, crosstable: &Crosstable, rounds: u32) -> Result<Standings, Refusal> {
    Ok(Standings::after(
        &crosstable.tournament,
        *crosstable.columns(rounds).end(),
        &rules(state, crosstable)?,
    ))
}
