//! What an arbiter imposes on a round's pairing.

use flagfall_model::{Constraints, PlayerId, Section};
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::crosstable::Crosstable;
use crate::state::State;

pub(crate) fn by_number(
    state: &State,
    crosstable: &Crosstable,
    given: &Constraints,
) -> Result<flagfall_pairing::Constraints, Refusal> {
    if crosstable.section.traits().has_fixed_schedule && !given.is_empty() {
        return Err(Refusal::not_now("a round robin's opponents follow from the lots drawn"));
    }
    let pairs = |pairs: &[[PlayerId; 2]]| {
        pairs.iter().map(|&pair| crosstable.members(state, pair)).collect::<Result<_, _>>()
    };
    Ok(flagfall_pairing::Constraints {
        forced: pairs(&given.forced)?,
        forbidden: pairs(&given.forbidden)?,
        bye: given.bye.map(|id| crosstable.member(state, id)).transpose()?,
    })
}

/// Without the pairs and the bye that were forced on players who now sit the round out.
pub(crate) fn still_possible(
    state: &State,
    section: &Section,
    round: u32,
    imposed: &Constraints,
) -> Constraints {
    let is_expected = state.records.expected_in(section, round);
    let plays = |id| state.records.players.get(id).is_some_and(&is_expected);
    let mut possible = imposed.clone();
    possible.forced.retain(|pair| pair.iter().copied().all(plays));
    possible.bye = imposed.bye.filter(|&id| plays(id));
    possible
}

/// What has been imposed and lifted, for the history.
pub(crate) fn describe(state: &State, old: &Constraints, new: &Constraints) -> Vec<Message> {
    let [old, new] =
        [old, new].map(|it| Imposed { forced: &it.forced, forbidden: &it.forbidden, bye: it.bye });
    differences(&old, &new, |id| state.records.name(id))
}

/// An arbiter's wishes about players or about teams.
pub(crate) struct Imposed<'a, Id> {
    pub(crate) forced: &'a [[Id; 2]],
    pub(crate) forbidden: &'a [[Id; 2]],
    pub(crate) bye: Option<Id>,
}

pub(crate) fn differences<'a, Id: Copy + PartialEq>(
    old: &Imposed<Id>,
    new: &Imposed<Id>,
    name: impl Fn(Id) -> &'a str,
) -> Vec<Message> {
    let only_in = |pairs: &[[Id; 2]], others: &[[Id; 2]]| -> Vec<_> {
        let differing = pairs.iter().filter(|pair| !others.contains(pair));
        differing.map(|pair| pair.map(&name)).collect()
    };
    let mut lines = Vec::new();
    lines.extend(
        only_in(new.forced, old.forced).iter().map(|[a, b]| message!("forced {a} against {b}")),
    );
    lines.extend(
        only_in(new.forbidden, old.forbidden)
            .iter()
            .map(|[a, b]| message!("forbade {a} against {b}")),
    );
    lines.extend(
        only_in(old.forced, new.forced)
            .iter()
            .map(|[a, b]| message!("no longer forced {a} against {b}")),
    );
    lines.extend(
        only_in(old.forbidden, new.forbidden)
            .iter()
            .map(|[a, b]| message!("no longer forbade {a} against {b}")),
    );
    lines.extend((new.bye != old.bye).then(|| match new.bye {
        None => message!("left the bye to the rules"),
        Some(player) => message!("gave {} the bye", name(player)),
    }));
    lines
}
