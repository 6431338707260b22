//! What follows from results, whoever or whatever has changed them.

use flagfall_proto::v1::change::Change;

use crate::context::Decision;
use crate::finals::{filling, outcomes};
use crate::knockouts::next_games;
use crate::state::State;

fn has_any(state: &State) -> bool {
    let records = &state.records;
    records.sections.iter().any(|it| it.traits().eliminates)
        || records.sections.len() > 1 && records.players.iter().any(|it| it.record.came_from != 0)
}

/// Adds the games that fall due in knockouts, the outcomes of play-offs, and warnings about finals.
pub(crate) fn added(state: &State, mut changes: Vec<Change>) -> Vec<Change> {
    if changes.is_empty() || !has_any(state) {
        return changes;
    }
    changes.extend(next_games::due_in(&state.after(&changes)));
    let after = state.after(&changes);
    changes.extend(next_games::news(state, &after));
    changes.extend(outcomes::put_back(state, after));
    changes.extend(filling::warnings(state, &state.after(&changes)));
    changes
}

/// The same for an arbiter's command, which can be refused.
pub(super) fn checked(state: &State, changes: Vec<Change>) -> Decision {
    if has_any(state) {
        next_games::check_earlier_rounds(state, &state.after(&changes))?;
    }
    Ok(added(state, changes))
}
