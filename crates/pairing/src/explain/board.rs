//! Why one player has White.

use super::{ColourRule, edge_between, swiss_field};
use crate::systems::field::Entrant;
use crate::systems::{Edge, SwissField, swiss};
use crate::words::who;
use crate::{Colour, Pair, PairingError, PlayerIndex, Preference, Strength, System, Tournament};

/// The colours of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardExplanation {
    /// The two players, with the colours that the rules give them.
    pub pair: Pair,
    /// The rule that settled it.
    pub rule: ColourRule,
    /// That rule's article in the system of the round, such as `5.2.1`.
    pub article: &'static str,
    /// What White's player was due, then Black's; `None` before a first game, but in Dubov.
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
    let field = swiss_field(tournament, round)?;
    Ok(explain(&field, edge_between(&field, a, b)?))
}

impl ColourRule {
    /// Dubov and Burstein have the Dutch rules, with the last one first.
    fn article(self, system: System) -> &'static str {
        let (dutch, others) = match self {
            Self::BothPreferences => ("5.2.1", "5.2.2"),
            Self::StrongerPreference | Self::WiderDifference => ("5.2.2", "5.2.3"),
            Self::Alternation => ("5.2.3", "5.2.4"),
            Self::HigherRank => ("5.2.4", "5.2.5"),
            Self::InitialColour => ("5.2.5", "5.2.1"),
            Self::Rematch => return "rematch",
        };
        if system == System::Dutch { dutch } else { others }
    }
}

pub(crate) fn explain(field: &SwissField, edge: Edge) -> BoardExplanation {
    let ([higher, lower], (pair, rule)) = (field.ranked(edge), field.colours(edge));
    let colour = if pair.white == higher.player { Colour::White } else { Colour::Black };
    let article = rule.article(field.tournament.system_in(field.round));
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
        ColourRule::Rematch => {
            let met = swiss::last_met(field.tournament, (pair.white, pair.black), field.round);
            format!("they swap the colours of their game in round {}", met.unwrap_or_default())
        }
        ColourRule::InitialColour => format!(
            "neither has played yet, and the colour drawn for round 1 alternates down the pairing \
             numbers, which gives the higher-ranked, {}, {colour}",
            who(higher)
        ),
    };
    BoardExplanation {
        pair,
        rule,
        article,
        preferences: [white.preference, black.preference],
        sentence: format!("{} has White: {cause} ({article}).", who(white)),
    }
}

/// `is strongly due White after BWB`.
fn due(entrant: &Entrant) -> String {
    let Some(Preference { colour, strength }) = entrant.preference else {
        return "has not played yet".to_owned();
    };
    if !entrant.has_played() {
        return format!("is due {colour} before a first game");
    }
    let letter = |&colour: &Colour| if colour == Colour::White { 'W' } else { 'B' };
    let history: String = entrant.colours.colours().iter().map(letter).collect();
    let claim = match strength {
        Strength::Mild => "is due",
        Strength::Strong => "is strongly due",
        Strength::Absolute => "is absolutely due",
    };
    format!("{claim} {colour} after {history}")
}
