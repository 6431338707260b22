//! A section's standings.

use flagfall_pairing::standings::{Row, Rules, Standings, TieBreak};
use flagfall_proto::v1::{self, Standing};

use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

pub(super) fn rank(
    state: &State,
    crosstable: &Crosstable,
    rounds: u32,
) -> Result<Standings, Refusal> {
    let section = crosstable.section;
    let tie_breaks =
        TieBreak::parse_list(&section.settings().tie_breaks.join(",")).map_err(Refusal::invalid)?;
    let mut rules = Rules::new(tie_breaks);
    let withdrawn = state.records.players_of(section).filter(|player| player.withdrawn);
    rules.withdrawn = withdrawn.filter_map(|player| crosstable.index(player.id)).collect();
    Ok(Standings::after(&crosstable.tournament, rounds as usize, &rules))
}

pub(crate) fn working(state: &State, player: u32) -> Result<v1::Working, Refusal> {
    let section = state.section(state.player(player)?.section)?;
    let rounds = state.rounds_published(section.id);
    let crosstable = Crosstable::new(state, section, rounds);
    let ranked = rank(state, &crosstable, rounds)?;
    let working = crosstable.index(player).map(|at| ranked.explain(&crosstable.tournament, at));
    let lines = working.unwrap_or_default().to_string().lines().map(String::from).collect();
    Ok(v1::Working { lines })
}

/// For round 0, as they stand: a round counts from its first result on.
pub(crate) fn standings(state: &State, section: u32, round: u32) -> Result<v1::Standings, Refusal> {
    let (section, records) = (state.section(section)?, &state.records);
    let round = match round {
        0 => {
            let mut rounds = records.published_rounds(section.id);
            rounds
                .rfind(|round| records.games_of(round).any(v1::Game::is_finished))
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
