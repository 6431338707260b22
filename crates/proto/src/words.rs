//! The schemas' enums in an arbiter's words, both ways.

use std::fmt;
use std::str::FromStr;

use crate::v1::{
    AbsenceKind, BoardMeasure, BoardOrder, ByeKind, ColourPreferences, GameResult, Grouping,
    Incident, IneligiblePenalty, KeizerColours, KeizerNewcomers, KeizerRevaluing, OlympiadRank,
    PairingSystem, RefusalCode, RequestKind, Role, RoundStage, Side,
};

/// A word that names none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {what}{why}; use one of {}", choices.join(", "))]
pub struct UnknownWord {
    found: String,
    what: &'static str,
    why: &'static str,
    choices: Vec<&'static str>,
}

/// The first spelling of each value is the one shown; the others are also read.
/// `because` may add to a refusal.
macro_rules! words {
    ($kind:ident, $what:literal $(because $why:ident)?, $($value:ident = $word:literal $(| $other:literal)*,)*) => {
        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                #[allow(unreachable_patterns)]
                f.pad(match self {
                    $(Self::$value => $word,)*
                    _ => "",
                })
            }
        }

        impl FromStr for $kind {
            type Err = UnknownWord;

            fn from_str(text: &str) -> Result<Self, UnknownWord> {
                match text.trim().to_lowercase().replace(['_', ' '], "-").as_str() {
                    $($word $(| $other)* => Ok(Self::$value),)*
                    _ => Err(UnknownWord {
                        found: text.into(),
                        what: $what,
                        why: None$(.or($why(text)))?.unwrap_or(""),
                        choices: vec![$($word),*],
                    }),
                }
            }
        }
    };
}

fn is_more_than_a_win(text: &str) -> Option<&'static str> {
    let score = |side: &str| side.trim().replace("1/2", "½").replace('½', ".5").parse::<f32>().ok();
    let (white, black) = text.split_once(['-', ':'])?;
    (score(white)? + score(black)? > 1.0)
        .then_some(": one game gives at most one point in all (Art. 10.2)")
}

words! { GameResult, "a result" because is_more_than_a_win,
    WhiteWins = "1-0" | "1:0",
    Draw = "1/2-1/2" | "½-½" | "1/2" | "½" | "0.5-0.5" | "=" | "draw",
    BlackWins = "0-1" | "0:1",
    WhiteWinsByForfeit = "+/-" | "+-" | "+:-" | "1-0f",
    BlackWinsByForfeit = "-/+" | "-+" | "-:+" | "0-1f",
    DoubleForfeit = "-/-" | "-:-" | "0-0f",
    HalfZero = "1/2-0" | "½-0" | "0.5-0",
    ZeroHalf = "0-1/2" | "0-½" | "0-0.5",
    ZeroZero = "0-0" | "0:0",
    Unspecified = "*" | "none",
}

words! { KeizerRevaluing, "a way of revaluing",
    Unspecified = "repeat",
    Once = "once" | "one-pass",
    Frozen = "frozen",
}

words! { KeizerColours, "a colour rule",
    Unspecified = "balance",
    FewerWhites = "fewer-whites",
}

words! { KeizerNewcomers, "a place for newcomers",
    Unspecified = "by-rating" | "rating",
    Foot = "foot" | "last",
}

words! { AbsenceKind, "a kind of absence",
    Notice = "notice",
    Duty = "duty" | "club",
    Unspecified = "none",
}

words! { Side, "a colour",
    White = "white" | "w",
    Black = "black" | "b",
    Unspecified = "lot",
}

words! { PairingSystem, "a pairing system",
    Dutch = "dutch" | "swiss",
    Lim = "lim",
    Dubov = "dubov",
    Burstein = "burstein",
    Keizer = "keizer",
    Knockout = "knockout",
    RoundRobin = "round-robin" | "berger",
    DoubleRoundRobin = "double-round-robin",
    TeamSwiss = "team-swiss",
    Olympiad = "olympiad",
    TeamRoundRobin = "team-round-robin",
    Scheveningen = "scheveningen",
}

words! { ColourPreferences, "a kind of colour preference",
    TypeA = "type-a" | "a",
    TypeB = "type-b" | "b",
    None = "none",
}

words! { OlympiadRank, "a way to rank level teams",
    Number = "number",
    GamePoints = "game-points",
    SonnebornBerger = "sonneborn-berger",
}

words! { BoardOrder, "a rule for the board order",
    Squad = "squad" | "fixed",
    Rating = "rating",
    Free = "free",
}

words! { IneligiblePenalty, "what an ineligible player costs",
    Board = "board",
    BoardsBelow = "boards-below",
    Match = "match",
}

words! { Grouping, "what makes team-mates",
    Club = "club" | "school",
    Federation = "federation",
}

words! { BoardMeasure, "a measure for board prizes",
    Performance = "performance",
    Percentage = "percentage",
    Points = "points",
}

words! { ByeKind, "a kind of bye",
    Half = "half" | "h" | "1/2" | "½" | "0.5",
    Zero = "zero" | "z" | "0",
    Full = "full" | "f" | "1",
    Unspecified = "none",
}

words! { Role, "a role",
    Chief = "chief",
    Deputy = "deputy",
    Device = "device" | "board",
    Standby = "standby",
    Monitor = "monitor",
    Captain = "captain",
    Door = "door",
    Players = "player",
}

words! { RequestKind, "a kind of request",
    CheckIn = "check-in",
    Bye = "bye" | "byes",
    Withdrawal = "withdrawal" | "withdrawals" | "withdraw",
    Result = "result" | "results",
    Entry = "entry" | "entries",
}

words! { RoundStage, "a stage of a round",
    Draft = "draft",
    Published = "published",
    Started = "started",
    Closed = "closed",
}

impl GameResult {
    /// Whether it is the result of a game played over the board.
    pub fn is_played(self) -> bool {
        !matches!(
            self,
            Self::Unspecified
                | Self::WhiteWinsByForfeit
                | Self::BlackWinsByForfeit
                | Self::DoubleForfeit
        )
    }
}

impl RefusalCode {
    /// Whether the same command would be carried out if it came with a reason.
    pub fn needs_reason(self) -> bool {
        matches!(self, Self::NeedsReason | Self::ResultStands)
    }
}

impl Incident {
    /// The rule that it rests on, such as `Art. 7.5.5`. Some are left to the event's regulations.
    pub fn citation(&self) -> String {
        match self.article.as_str() {
            "Regulations" => "Tournament regulation".into(),
            article => format!("Art. {article}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_reads_back() {
        for result in (0..).map_while(|number| GameResult::try_from(number).ok()) {
            assert_eq!(result.to_string().parse(), Ok(result));
        }
    }

    #[test]
    fn article_10_2_refuses_more_than_a_win_between_the_two() {
        let error = |text: &str| text.parse::<GameResult>().unwrap_err().to_string();
        for text in ["1-1/2", "½-1", "1:1", "1-0.5", "2-0"] {
            assert!(error(text).contains("(Art. 10.2); use one of 1-0, 1/2-1/2, 0-1,"), "{text}");
        }
        assert!(error("1-o").starts_with("\"1-o\" is not a result; use one of 1-0,"));
    }
}
