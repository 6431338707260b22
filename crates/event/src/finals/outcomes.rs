//! Putting a play-off's outcome into the standings that it settles.

use std::collections::BTreeSet;
use std::sync::Arc;

use flagfall_model::{PlayerId, Reckoning, Section, SectionId, TeamId};
use flagfall_proto::v1::change::Change;
use flagfall_text::message;

use super::table::{self, Competitor, PLAY_OFF, Row};
use crate::change::listed;
use crate::context::note;
use crate::sections::changes;
use crate::state::State;

/// What a play-off has come to.
#[derive(PartialEq)]
enum Outcome {
    /// A correction has parted its players.
    Void,
    Open,
    /// These names are level at the top.
    Level(Vec<String>),
    /// The ids in the first section, best first.
    Order(Vec<u32>),
}

/// The order that play-offs have given a section's players or teams.
pub(super) fn recorded(section: &Section) -> Vec<u32> {
    match section.has_teams() {
        true => TeamId::numbers(&section.reckoning.team_play_off),
        false => PlayerId::numbers(&section.reckoning.play_off),
    }
}

fn with_order(section: &Section, order: &[u32]) -> Reckoning {
    let old = (*section.reckoning).clone();
    match section.has_teams() {
        true => Reckoning { team_play_off: TeamId::all(order), ..old },
        false => Reckoning { play_off: PlayerId::all(order), ..old },
    }
}

/// The ids and names of all who are level with a play-off's players, on whatever comes before it. `None` if those
/// are no longer level with one another.
pub(super) fn tie_of<'a>(state: &'a State, play_off: &Section) -> Option<BTreeSet<(u32, &'a str)>> {
    let origin = state.records.sections.get(play_off.reckoning.play_off_of?)?;
    let list = &origin.settings.written().tie_breaks;
    let through = list.iter().position(|it| it == PLAY_OFF).map_or(list.len(), |at| at + 1);
    let unplayed = Section { reckoning: Arc::new(with_order(origin, &[])), ..origin.clone() };
    let (rows, entered) =
        (table::rows_by(state, &unplayed, &list[..through]), Competitor::all(state, play_off));
    let mut own = rows.iter().filter(|row| entered.iter().any(|it| it.came_from(state, row.who)));
    let rank = own.next()?.rank;
    let level =
        rows.iter().filter(|row| row.rank == rank).map(|row| (row.who.id(), row.who.name()));
    own.all(|row| row.rank == rank).then(|| level.collect())
}

/// Those whom the play-off leaves level keep the order of their tie-breaks. Where those fail too, the
/// order ends, and they go on sharing a place.
fn outcome(state: &State, play_off: SectionId) -> Option<Outcome> {
    let section = state.records.sections.get(play_off)?;
    let origin = state.records.sections.get(section.reckoning.play_off_of?)?;
    if tie_of(state, section).is_none() {
        return Some(Outcome::Void);
    }
    if !state.records.is_played_out(section) {
        return Some(Outcome::Open);
    }
    let rows = table::rows(state, section);
    let top: Vec<_> =
        rows.iter().filter(|it| it.rank == 1).map(|it| it.who.name().to_owned()).collect();
    if top.len() > 1 {
        return Some(Outcome::Level(top));
    }
    let reckoning = Arc::new(with_order(origin, &[]));
    let by_tie_break = table::rows(state, &Section { reckoning, ..origin.clone() });
    let placed = |row: &Row| {
        let earlier = by_tie_break.iter().find(|it| row.who.came_from(state, it.who))?;
        Some(((row.rank, earlier.rank), earlier.who.id()))
    };
    let mut placed: Vec<_> = rows.iter().filter_map(placed).collect();
    placed.sort_unstable();
    let parted = placed.chunk_by(|a, b| a.0 == b.0).take_while(|level| level.len() == 1);
    Some(Outcome::Order(parted.map(|it| it[0].1).collect()))
}

/// The changes for each outcome that differs between the two states. The latest play-off comes first,
/// since it may settle an earlier one.
pub(crate) fn put_back(before: &State, mut after: State) -> Vec<Change> {
    let (mut changes, sections) = (Vec::new(), after.records.sections.clone());
    for section in sections.iter().rev().filter(|it| it.reckoning.play_off_of.is_some()) {
        let own = of_play_off(before, &after, section).unwrap_or_default();
        after = after.after(&own);
        changes.extend(own);
    }
    changes
}

fn of_play_off(before: &State, after: &State, section: &Section) -> Option<Vec<Change>> {
    let (earlier, origin) = (
        before.records.sections.get(section.id)?,
        after.records.sections.get(section.reckoning.play_off_of?)?,
    );
    if ![section.id, origin.id].into_iter().any(|id| table::may_differ(before, after, id)) {
        return None;
    }
    let (name, mut changes) = (section.name(), Vec::new());
    if let Some((old, new)) = tie_of(before, earlier).zip(tie_of(after, section)) {
        changes.extend(new.difference(&old).map(|(_, joined)| {
            note(message!(
                "Warning: {joined} is now level with the players of {name}, and stands behind them. \
                 For all to play, clear the play-off's order in {} and start another.",
                origin.name()
            ))
        }));
    }
    let new = outcome(after, section.id)?;
    if outcome(before, section.id).as_ref() == Some(&new) {
        return Some(changes);
    }
    let own = Competitor::all(after, section).into_iter().filter_map(|it| it.origin(after));
    let own: Vec<_> = own.map(Competitor::id).collect();
    let mut order = recorded(origin);
    order.retain(|id| !own.contains(id));
    match new {
        Outcome::Open => {}
        Outcome::Order(played) => order.extend(played),
        Outcome::Void if own.is_empty() => {}
        Outcome::Void => changes.push(note(message!(
            "Warning: the players of {name} are no longer level, so it decides nothing."
        ))),
        Outcome::Level(names) => changes.push(note(message!(
            "Still level at the top of {name}: {}. Start a play-off in that section.",
            listed(names)
        ))),
    }
    changes.extend(
        (order != recorded(origin))
            .then(|| changes::reckoned(origin.id, &with_order(origin, &order))),
    );
    Some(changes)
}
