//! Who has White in the Dutch, Dubov and Burstein systems. The articles are the Dutch system's.

use std::cmp::Ordering;

use super::field::Entrant;
use crate::Colour;
use crate::colours::Strength;

/// The rule that settled the colours of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourRule {
    /// 5.2.1: nobody's preference had to be denied.
    BothPreferences,
    /// 5.2.2: the stronger preference was granted.
    StrongerPreference,
    /// 5.2.2: of two absolute preferences, that with the wider colour difference was granted.
    WiderDifference,
    /// 5.2.3: the reverse of the latest game in which their colours differed.
    Alternation,
    /// 5.2.4: the higher-ranked player's preference was granted.
    HigherRank,
    /// 5.2.5: neither has played, so the pairing number and the initial colour decide.
    InitialColour,
    /// They meet again in an event that allows it, with the colours of their last game reversed.
    Rematch,
}

/// The colour of the higher-ranked player, and the rule that gives it.
pub(crate) fn allocate(higher: &Entrant, lower: &Entrant) -> (Colour, ColourRule) {
    // Dubov gives a preference even to those who have not played.
    let wishes = match higher.has_played() || lower.has_played() {
        true => (higher.preference, lower.preference),
        false => (None, None),
    };
    let (first, second) = match wishes {
        (None, None) => return (higher.colour_by_number, ColourRule::InitialColour),
        (None, Some(wish)) => return (!wish.colour, ColourRule::BothPreferences),
        (Some(first), Some(second)) if first.colour == second.colour => (first, second),
        (Some(wish), _) => return (wish.colour, ColourRule::BothPreferences),
    };
    let grant = |order: Ordering, rule| {
        order.is_ne().then_some((if order.is_gt() { first.colour } else { !first.colour }, rule))
    };
    let width = |entrant: &Entrant| {
        (first.strength == Strength::Absolute).then(|| entrant.colours.difference().abs())
    };
    let alternated = || higher.colours.latest_difference(&lower.colours).map(|colour| !colour);
    grant(first.strength.cmp(&second.strength), ColourRule::StrongerPreference)
        .or_else(|| grant(width(higher).cmp(&width(lower)), ColourRule::WiderDifference))
        .or_else(|| alternated().map(|colour| (colour, ColourRule::Alternation)))
        .unwrap_or((first.colour, ColourRule::HigherRank))
}
