//! A section's standings.

use flagfall_event::Refusal;
use flagfall_event::crosstable::Crosstable;
use flagfall_event::crosstable::ranking::{rank, rules};
use flagfall_event::state::State;
use flagfall_pairing::standings::{Row, Standings};
use flagfall_proto::v1::{self, Standing};

/// For round 0, as they stand.
pub(crate) fn standings(state: &State, section: u32, round: u32) -> Result<v1::Standings, Refusal> {
    let (section, records) = (state.section(section)?, &state.records);
    let last = match round {
        0 => state.rounds_published(section.id),
        _ => state.published_round(section.id, round)?.number,
    };
    let crosstable = Crosstable::new(state, section, last);
    let ranked = match round {
        0 => Standings::current(&crosstable.tournament, &rules(state, &crosstable)),
        _ => rank(state, &crosstable, round),
    };
    let round = ranked.rounds().div_ceil(crosstable.tournament.games_a_pairing()) as u32;
    let line = |row: &Row| {
        let player = &crosstable.tournament[row.player];
        let values =
            ranked.columns().iter().zip(&row.values).filter(|(column, _)| !column.is_points());
        Standing {
            rank: row.rank as u32,
            player: crosstable.id(row.player).0,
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
        section: section.id.0,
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
