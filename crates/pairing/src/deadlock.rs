//! Who makes a round impossible to pair.

use std::fmt;

use flagfall_text::{Conjunction, list, message, shortened};

use crate::matching::{Bits, Graph, Set, set_of};
use crate::systems::swiss;
use crate::words::{bye_bar, names, who};
use crate::{PlayerIndex, Tournament};

/// How many groups, and how many players, the sentences go through one by one.
const MOST_DETAILS: usize = 8;

/// The proof that a round cannot be paired: groups of odd size, each of which must send a player
/// outside, and too few players outside who may meet them (Tutte's theorem).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadlock {
    /// The players who block the round. Nobody in one group may meet anybody in another. When the
    /// field is odd and nobody may take the bye, the whole field is the one group.
    pub groups: Vec<Vec<PlayerIndex>>,
    /// The only others whom they may meet.
    pub opponents: Vec<PlayerIndex>,
    /// Whether the field is odd and one of them may take the bye.
    pub bye_open: bool,
    /// One sentence on who blocks the round. It is also what `Display` prints.
    pub summary: String,
    /// For the first few of those players, a sentence on what rules out everyone else.
    pub details: Vec<String>,
}

impl Deadlock {
    /// The deadlock of a graph without a perfect matching. Vertex `i` is `players[i]`; in an odd
    /// field one more vertex, joined to those who may take it, stands for the bye. An edge that is
    /// missing for no rematch or forbidden group is put down to colours.
    pub(crate) fn find(
        tournament: &Tournament,
        round: usize,
        players: &[PlayerIndex],
        graph: &Graph,
    ) -> Self {
        let blockage = Blockage::find(players, graph);
        let details = blockage.barred.iter().filter_map(|(player, barred)| {
            obstacles(tournament, round, *player, barred.iter().copied(), blockage.is_odd)
        });
        Self {
            details: details.collect(),
            summary: blockage.summary("players", |players| names(tournament, players)),
            groups: blockage.groups,
            opponents: blockage.opponents,
            bye_open: blockage.bye_open,
        }
    }
}

/// A [`Deadlock`] among players or teams, before it is put into words.
pub(crate) struct Blockage<T> {
    pub(crate) groups: Vec<Vec<T>>,
    opponents: Vec<T>,
    bye_open: bool,
    nobody_may_rest: bool,
    pub(crate) is_odd: bool,
    /// The first few members of the groups, each with those outside its group whom it may not meet.
    pub(crate) barred: Vec<(T, Vec<T>)>,
}

impl<T: Copy + Ord> Blockage<T> {
    /// The graph is as for [`Deadlock::find`].
    pub(crate) fn find(field: &[T], graph: &Graph) -> Self {
        let bye = Some(field.len()).filter(|&bye| bye < graph.size());
        let named = |set: &[u64]| {
            let mut named: Vec<_> = set.members().filter_map(|v| field.get(v).copied()).collect();
            named.sort_unstable();
            named
        };
        let nobody_may_rest = bye.is_some_and(|bye| graph.row(bye).members().next().is_none());
        let sets = if nobody_may_rest {
            vec![set_of(graph.size(), 0..field.len())]
        } else {
            blocking_groups(graph, bye)
        };
        let mut outside = set_of(graph.size(), []);
        sets.iter().flat_map(|group| group.members()).for_each(|v| outside.add_all(graph.row(v)));
        sets.iter().for_each(|group| outside.discard_all(group));

        let mut groups: Vec<_> = sets.iter().map(|group| named(group)).collect();
        groups.sort_unstable();
        let members = sets.iter().flat_map(|group| group.members().map(move |v| (v, group)));
        let barred = members.take(MOST_DETAILS).map(|(vertex, group)| {
            let is_barred = |&v: &usize| !group.has(v) && !graph.has_edge(vertex, v);
            (field[vertex], (0..field.len()).filter(is_barred).map(|v| field[v]).collect())
        });
        Self {
            groups,
            opponents: named(&outside),
            bye_open: bye.is_some_and(|bye| outside.has(bye)),
            nobody_may_rest,
            is_odd: bye.is_some(),
            barred: barred.collect(),
        }
    }

    /// One sentence on who blocks the round. `kind` is `players` or `teams`.
    pub(crate) fn summary(&self, kind: &str, names: impl Fn(&[T]) -> String) -> String {
        if self.nobody_may_rest {
            return format!("the number of {kind} is odd, and none of them may take the bye");
        }
        let everyone = self.groups.concat();
        let who = names(&everyone);
        let others = match &self.opponents[..] {
            [] => "nobody else".to_owned(),
            opponents => format!("nobody else but {}", names(opponents)),
        };
        let problem = match (self.groups.len(), everyone.len()) {
            (_, 1) => format!("{who} has nobody left to meet"),
            (1, size) => format!("{who} may meet {others}, and {size} is an odd number"),
            (groups, size) if groups == size => {
                format!("{who} may not meet each other, and may meet {others}")
            }
            (groups, _) => {
                let bracketed = |group: &Vec<_>| format!("[{}]", names(group));
                let shown = shortened(self.groups.iter().map(bracketed), MOST_DETAILS, |more| {
                    message!("{more} more")
                });
                format!(
                    "{groups} groups of odd size, {}, each need an opponent from outside, but may \
                     not meet each other and may meet {others}",
                    list(shown, Conjunction::And)
                )
            }
        };
        match (self.is_odd, self.bye_open, everyone.len()) {
            (false, ..) => problem,
            (true, true, _) => format!("{problem}; the bye takes only one of them"),
            (true, false, 1) => format!("{problem}, and may not take the bye"),
            (true, false, _) => format!("{problem}; none of them may take the bye"),
        }
    }
}

/// The odd components outnumber their neighbours by two or more, so one can be spared from the
/// proof: the one with the bye in it, or else the largest.
fn blocking_groups(graph: &Graph, bye: Option<usize>) -> Vec<Set> {
    let mut groups = graph.maximum_matching(0..graph.size()).1.components();
    groups.sort_by_cached_key(|set| (bye.is_some_and(|bye| set.has(bye)), set.members().count()));
    groups.pop();
    groups
}

/// Why `player` may meet none of `barred`, nor take the bye.
fn obstacles(
    tournament: &Tournament,
    round: usize,
    player: PlayerIndex,
    barred: impl Iterator<Item = PlayerIndex>,
    is_odd: bool,
) -> Option<String> {
    // Where rematches are allowed, every rule but a ban gives way.
    let is_strict = tournament.rematch_after.is_none();
    let (met, rest): (Vec<_>, Vec<_>) = barred.partition(|&other| {
        is_strict && swiss::met_in(tournament, (player, other), round).is_some()
    });
    let (forbidden, colours): (Vec<_>, Vec<_>) =
        rest.iter().partition(|&&other| swiss::kept_apart(tournament, (player, other), round));
    let causes = [
        ("has already met", met),
        ("is kept apart from", forbidden),
        ("must have the same colour as", colours),
    ];
    let causes = causes.into_iter().filter(|(_, others)| !others.is_empty());
    let clause = |(words, mut others): (&str, Vec<_>)| {
        others.sort_unstable();
        format!("{words} {}", names(tournament, &others))
    };
    let bar = bye_bar(tournament, player, round).filter(|_| is_odd && is_strict);
    let clauses: Vec<_> = causes.map(clause).chain(bar).collect();
    (!clauses.is_empty()).then(|| format!("{} {}.", who(tournament, player), clauses.join("; ")))
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
