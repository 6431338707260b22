//! The criteria by name.

use std::fmt;

/// What can decide between two pairings, highest priority first (C.04.3, article 2), and then
/// what Dubov and Burstein have in place of C5 to C21. `Display` prints FIDE's label, such as `C12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Criterion {
    /// The event keeps the two apart.
    Forbidden,
    /// C1: no rematch.
    Rematch,
    /// C2: the bye only for someone who has not had a win's points without playing.
    ByeEligibility,
    /// C3: two players who must have the same colour do not meet.
    AbsoluteColours,
    /// C4: everyone else can still be paired.
    Completion,
    /// C5: the bye goes to the lowest score possible.
    ByeScore,
    /// C6: as many pairs as possible.
    MostPairs,
    /// C7: the lowest scores float.
    FloaterScores,
    /// C8: the floaters suit the next bracket.
    NextBracket,
    /// C9: the bye goes to someone who has missed few games.
    ByeUnplayedGames,
    /// C10: no colour difference beyond two on a topscorer's board.
    TopscorerColourDifference,
    /// C11: no colour three times running on a topscorer's board.
    TopscorerThirdColour,
    /// C12: players get the colour they are due.
    Preferences,
    /// C13: players get the colour they are strongly due.
    StrongPreferences,
    /// C14: nobody floats down as in the last round.
    DownAsLastRound,
    /// C15: nobody floats up as in the last round.
    UpAsLastRound,
    /// C16: nobody floats down as two rounds ago.
    DownAsTwoRoundsAgo,
    /// C17: nobody floats up as two rounds ago.
    UpAsTwoRoundsAgo,
    /// C18: small score differences for those who floated down in the last round.
    DownGapLastRound,
    /// C19: small score differences for those who floated up in the last round.
    UpGapLastRound,
    /// C20: small score differences for those who floated down two rounds ago.
    DownGapTwoRoundsAgo,
    /// C21: small score differences for those who floated up two rounds ago.
    UpGapTwoRoundsAgo,
    /// Among equally good pairings, the first in the rules' order stands (article 4).
    Order,
    /// Dubov and Burstein: the bye is given before any pair is made.
    ByeFirst,
    /// Dubov's C5: as few upfloaters as possible.
    DubovFewestUpfloaters,
    /// Dubov's C6: the highest scores float up.
    DubovUpfloaterScores,
    /// Dubov's C7: players get the colour they are due.
    DubovPreferences,
    /// Dubov's C8: those who have floated up most often are spared.
    DubovMaximumUpfloaters,
    /// Dubov's C9: if they cannot be, those with the fewest upfloats go.
    DubovEarlierUpfloats,
    /// Dubov's C10: nobody floats up as in the last round.
    DubovUpAsLastRound,
    /// Burstein's C5: as many pairs as possible.
    BursteinMostPairs,
    /// Burstein's C6: the lowest scores float.
    BursteinFloaterScores,
    /// Burstein's C7: the floaters suit the next bracket.
    BursteinNextBracket,
    /// Burstein's C8: players get the colour they are due.
    BursteinPreferences,
}

impl Criterion {
    /// What goes wrong when the criterion is passed over, as a clause.
    pub(crate) fn harm(self) -> &'static str {
        match self {
            Self::Forbidden => "two players who are kept apart would meet",
            Self::Rematch => "two players would meet again",
            Self::ByeEligibility => "the bye would go to someone who may not have it",
            Self::AbsoluteColours => "two players who must have the same colour would meet",
            Self::Completion => "the other players could not all be paired",
            Self::ByeScore => "the bye would go to a player with more points",
            Self::MostPairs | Self::BursteinMostPairs => "more players would have to float down",
            Self::FloaterScores | Self::BursteinFloaterScores => {
                "a player with more points would have to float down"
            }
            Self::NextBracket | Self::BursteinNextBracket => {
                "the next bracket would have to float more or higher players"
            }
            Self::ByeUnplayedGames => "the bye would go to someone who has missed more games",
            Self::TopscorerColourDifference => {
                "more players on the leaders' boards would be three games out of colour balance"
            }
            Self::TopscorerThirdColour => {
                "more players on the leaders' boards would have one colour three times running"
            }
            Self::Preferences | Self::DubovPreferences | Self::BursteinPreferences => {
                "more players would not get the colour they are due"
            }
            Self::StrongPreferences => "more players would not get a colour they are strongly due",
            Self::DownAsLastRound => "more players would float down as they did last round",
            Self::UpAsLastRound | Self::DubovUpAsLastRound => {
                "more players would float up as they did last round"
            }
            Self::DownAsTwoRoundsAgo => "more players would float down as they did two rounds ago",
            Self::UpAsTwoRoundsAgo => "more players would float up as they did two rounds ago",
            Self::DownGapLastRound => "someone who floated down last round would drop further",
            Self::UpGapLastRound => "someone who floated up last round would face a higher score",
            Self::DownGapTwoRoundsAgo => {
                "someone who floated down two rounds ago would drop further"
            }
            Self::UpGapTwoRoundsAgo => {
                "someone who floated up two rounds ago would face a higher score"
            }
            Self::ByeFirst => "the bye would go to someone with less claim to it",
            Self::DubovFewestUpfloaters => "more players would have to float up",
            Self::DubovUpfloaterScores => "a player with fewer points would have to float up",
            Self::DubovMaximumUpfloaters => {
                "more players would float up who have reached the limit of upfloats"
            }
            Self::DubovEarlierUpfloats => {
                "someone would float up who is further past the limit of upfloats"
            }
            Self::Order => {
                "the pairing would be as good, but later in the order that the rules try"
            }
        }
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forbidden => f.pad("forbidden pair"),
            Self::Order => f.pad("article 4"),
            Self::ByeFirst => f.pad("article 3.1"),
            Self::DubovFewestUpfloaters | Self::BursteinMostPairs => f.pad("C5"),
            Self::DubovUpfloaterScores | Self::BursteinFloaterScores => f.pad("C6"),
            Self::DubovPreferences | Self::BursteinNextBracket => f.pad("C7"),
            Self::DubovMaximumUpfloaters | Self::BursteinPreferences => f.pad("C8"),
            Self::DubovEarlierUpfloats => f.pad("C9"),
            Self::DubovUpAsLastRound => f.pad("C10"),
            numbered => f.pad(&format!("C{}", *numbered as u8)),
        }
    }
}
