//! What an arbiter imposes on a round's pairing.

use flagfall_proto::v1::{Constraints, PlayerPair, Section};

use crate::Refusal;
use crate::crosstable::{self, Crosstable};
use crate::state::State;

pub fn by_number(
    state: &State,
    crosstable: &Crosstable,
    given: &Constraints,
) -> Result<flagfall_pairing::Constraints, Refusal> {
    if crosstable.tournament.system.is_round_robin() && *given != Constraints::default() {
        return Err(Refusal::not_now("a round robin's opponents follow from the lots drawn"));
    }
    let pairs = |pairs: &[PlayerPair]| {
        pairs.iter().map(|pair| crosstable.members(state, pair)).collect::<Result<_, _>>()
    };
    Ok(flagfall_pairing::Constraints {
        forced: pairs(&given.forced)?,
        forbidden: pairs(&given.forbidden)?,
        bye: (given.bye != 0).then(|| crosstable.member(state, given.bye)).transpose()?,
    })
}

/// Without the pairs and the bye that were forced on players who now sit the round out.
pub fn still_possible(
    state: &State,
    section: &Section,
    round: u32,
    imposed: &Constraints,
) -> Constraints {
    let is_expected = crosstable::expected(state, section, round);
    let plays = |id| state.records.players.get(id).is_some_and(&is_expected);
    let mut possible = imposed.clone();
    possible.forced.retain(|pair| plays(pair.first) && plays(pair.second));
    possible.bye = if plays(imposed.bye) { imposed.bye } else { 0 };
    possible
}

/// What has been imposed and lifted, for the history.
pub fn describe(state: &State, old: &Constraints, new: &Constraints) -> Vec<String> {
    let name = |player| state.records.name(player);
    let lists = [
        ("forced", &new.forced, &old.forced),
        ("forbade", &new.forbidden, &old.forbidden),
        ("no longer forced", &old.forced, &new.forced),
        ("no longer forbade", &old.forbidden, &new.forbidden),
    ];
    let mut lines = Vec::new();
    for (verb, pairs, others) in lists {
        let differing = pairs.iter().filter(|pair| !others.contains(pair));
        lines.extend(
            differing
                .map(|pair| format!("{verb} {} against {}", name(pair.first), name(pair.second))),
        );
    }
    lines.extend((new.bye != old.bye).then(|| match new.bye {
        0 => "left the bye to the rules".to_owned(),
        player => format!("gave {} the bye", name(player)),
    }));
    lines
}
