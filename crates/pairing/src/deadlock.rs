//! Who makes a round impossible to pair.

use std::fmt;

use crate::matching::{Bits, Graph};
use crate::{PlayerIndex, Tournament};

/// The proof that a round cannot be paired: groups of odd size, each of which must send a player
/// outside, and too few players outside who may meet them (Tutte's theorem).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deadlock {
    /// The groups. No player in one may meet a player in another.
    pub groups: Vec<Vec<PlayerIndex>>,
    /// The only others whom they may meet.
    pub opponents: Vec<PlayerIndex>,
    /// Whether the field is odd and one of them may take the bye.
    pub bye_open: bool,
    summary: String,
}

impl Deadlock {
    /// The deadlock of a graph without a perfect matching. Vertex `i` is `players[i]`; in an odd
    /// field one more vertex, joined to those who may take it, stands for the bye.
    pub(crate) fn find(tournament: &Tournament, players: &[PlayerIndex], graph: &Graph) -> Self {
        let (_, mut forest) = graph.maximum_matching(0..graph.size());
        let named = |set: &[u64]| {
            let mut named: Vec<_> = set.members().filter_map(|v| players.get(v).copied()).collect();
            named.sort_unstable();
            named
        };
        let groups: Vec<_> = forest.components().iter().map(|set| named(set)).collect();
        let is_inner = |&v: &usize| !forest.outer().has(v) && !forest.unreached().has(v);
        let opponents = (0..players.len()).filter(is_inner).map(|v| players[v]).collect();
        let bye_open = (players.len()..graph.size()).any(|bye| is_inner(&bye));
        let number = |&player: &PlayerIndex| tournament[player].start_number.to_string();
        let numbers: Vec<_> = groups.iter().flatten().map(number).collect();
        let summary = format!("players {} cannot all be paired", numbers.join(", "));
        Self { groups, opponents, bye_open, summary }
    }
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
