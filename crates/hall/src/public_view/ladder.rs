//! The working behind each Keizer score, with the names that the public may know.

use std::collections::HashMap;

use flagfall_event::broadcast::names::short_name;
use flagfall_event::crosstable::Crosstable;
use flagfall_event::state::State;
use flagfall_model::Section;
use flagfall_pairing::keizer::Ladder;
use flagfall_pairing::working::Working;

/// By player id, after so many rounds. `state` has only the results that are public.
pub(super) fn workings(state: &State, section: &Section, rounds: u32) -> HashMap<u32, Working> {
    let mut crosstable = Crosstable::new(state, section, state.rounds_published(section.id));
    let players = section.start_list.iter().filter_map(|&id| Some((id, crosstable.index(id)?)));
    let players: Vec<_> = players.collect();
    let tournament = &mut crosstable.tournament;
    for &(id, index) in players.iter().filter(|(id, _)| state.is_hidden(*id)) {
        tournament.players[index.0].name = short_name(state.records.name(id));
    }
    let ladder = Ladder::after(tournament, rounds as usize);
    players.iter().map(|&(id, index)| (id.0, ladder.explain(tournament, index))).collect()
}
