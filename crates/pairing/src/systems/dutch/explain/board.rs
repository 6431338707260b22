//! Why one player has White.

use super::{ColourRule, dutch_field, edge_between};
use crate::systems::dutch::Edge;
use crate::systems::dutch::allocation::allocate;
use crate::systems::dutch::field::{DutchField, Entrant};
use crate::words::who;
use crate::{Colour, Pair, PairingError, PlayerIndex, Preference, Strength, Tournament};

/// The colours of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardExplanation {
    /// The two players, with the colours that the rules give them.
    pub pair: Pair,
    /// The rule that settled it.
    pub rule: ColourRule,
    /// What White's player was due, then Black's; `None` before a first game.
    pub preferences: [Option<Preference>; 2],
    /// The explanation in words.
    pub sentence: String,
}

/// The colours of `a` against `b` in `round`, whether or not the engine would pair them.
pub fn board(
    tournament: &Tournament,
    round: usize,
    a: PlayerIndex,
    b: PlayerIndex,
) -> Result<BoardExplanation, PairingError> {
    let field = dutch_field(tournament, round)?;
    Ok(explain(&field, edge_between(&field, a, b)?))
}

impl ColourRule {
    /// The article of C.04.3, such as `5.2.1`.
    pub fn article(self) -> &'static str {
        match self {
            Self::BothPreferences => "5.2.1",
            Self::StrongerPreference | Self::WiderDifference => "5.2.2",
            Self::Alternation => "5.2.3",
            Self::HigherRank => "5.2.4",
            Self::InitialColour => "5.2.5",
        }
    }
}

pub(super) fn explain(field: &DutchField, edge: Edge) -> BoardExplanation {
    let (higher, lower) = (&field.entrants[edge.0], &field.entrants[edge.1]);
    let (colour, rule) = allocate(higher, lower);
    let (white, black) = if colour == Colour::White { (higher, lower) } else { (lower, higher) };
    let who = |entrant: &Entrant| who(field.tournament, entrant.player);
    let wishes = || format!("{} {} and {} {}", who(white), due(white), who(black), due(black));
    let cause = match rule {
        ColourRule::BothPreferences => format!("{}, so nobody is denied", wishes()),
        ColourRule::StrongerPreference => format!("{}; the stronger claim wins", wishes()),
        ColourRule::WiderDifference => format!("{}; the wider imbalance wins", wishes()),
        ColourRule::Alternation => {
            format!("{}; they swap the colours of the last game in which theirs differed", wishes())
        }
        ColourRule::HigherRank => {
            format!("{}; with equal claims the higher-ranked, {}, wins", wishes(), who(higher))
        }
        ColourRule::InitialColour => format!(
            "neither has played yet, and the colour drawn for round 1 alternates down the pairing \
             numbers, which gives the higher-ranked, {}, {colour}",
            who(higher)
        ),
    };
    BoardExplanation {
        pair: Pair { white: white.player, black: black.player },
        rule,
        preferences: [white.preference, black.preference],
        sentence: format!("{} has White: {cause} ({}).", who(white), rule.article()),
    }
}

/// `is strongly due White after BWB`.
fn due(entrant: &Entrant) -> String {
    let Some(Preference { colour, strength }) = entrant.preference else {
        return "has not played yet".to_owned();
    };
    let letter = |&colour: &Colour| if colour == Colour::White { 'W' } else { 'B' };
    let history: String = entrant.colours.colours().iter().map(letter).collect();
    let claim = match strength {
        Strength::Mild => "is due",
        Strength::Strong => "is strongly due",
        Strength::Absolute => "is absolutely due",
    };
    format!("{claim} {colour} after {history}")
}
