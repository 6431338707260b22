//! Which teams make a round impossible to pair.

use std::fmt;

use super::{Field, History};
use crate::deadlock::Blockage;
use crate::teams::TeamIndex;

/// Why a round between teams cannot be paired. `Display` prints the summary and the details.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamDeadlock {
    /// The teams that block the round, as in a [`Deadlock`](crate::Deadlock).
    pub groups: Vec<Vec<TeamIndex>>,
    /// One clause on who blocks the round.
    pub summary: String,
    /// For the first few of those teams, a sentence on what rules out all others.
    pub details: Vec<String>,
}

impl TeamDeadlock {
    pub(super) fn find(history: &History, field: &Field) -> Self {
        let size = field.len();
        let mut graph = field.graph.part(&[], 0..size, size % 2);
        if size % 2 == 1 {
            let may_rest = |&place: &usize| history[field.teams[place]].bye_bar.is_none();
            (0..size).filter(may_rest).for_each(|place| graph.add_edge(place, size));
        }
        let blockage = Blockage::find(&field.teams, &graph);
        let details = blockage.barred.iter();
        Self {
            details: details
                .filter_map(|(team, barred)| obstacles(history, *team, barred, blockage.is_odd))
                .collect(),
            summary: blockage.summary("teams", |teams| history.names(teams)),
            groups: blockage.groups,
        }
    }
}

/// Why `team` may meet none of `barred`, nor take the bye.
fn obstacles(
    history: &History,
    team: TeamIndex,
    barred: &[TeamIndex],
    is_odd: bool,
) -> Option<String> {
    let mut barred = barred.to_vec();
    barred.sort_unstable();
    let (met, apart): (Vec<_>, Vec<_>) =
        barred.iter().partition(|&&other| history.met_in([team, other]).is_some());
    let causes = [("has already met", met), ("is kept apart from", apart)];
    let causes = causes.iter().filter(|(_, others)| !others.is_empty());
    let bar = history[team].bye_bar.filter(|_| is_odd).map(|bar| bar.to_string());
    let clauses: Vec<_> = causes
        .map(|(words, others)| format!("{words} {}", history.names(others)))
        .chain(bar)
        .collect();
    (!clauses.is_empty()).then(|| format!("{} {}.", history.who(team), clauses.join("; ")))
}

impl fmt::Display for TeamDeadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.summary)?;
        self.details.iter().try_for_each(|detail| write!(f, " {detail}"))
    }
}
