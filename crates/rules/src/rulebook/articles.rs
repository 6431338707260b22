//! Where each edition deals with each topic.

use super::Edition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Mate,
    Resignation,
    Stalemate,
    DeadPosition,
    Agreement,
    FiveFold,
    SeventyFiveMoves,
    Flag,
}

impl Topic {
    pub(crate) fn article(self, edition: Edition) -> &'static str {
        let [of_2023, of_2009, of_2005] = match self {
            Self::Mate => ["5.1.1", "5.1a", "5.1a"],
            Self::Resignation => ["5.1.2", "5.1b", "5.1b"],
            Self::Stalemate => ["5.2.1", "5.2a", "5.2a"],
            Self::DeadPosition => ["5.2.2", "5.2b", "5.2b"],
            Self::Agreement => ["5.2.3", "5.2c", "5.2c"],
            Self::FiveFold => ["9.6.1"; 3],
            Self::SeventyFiveMoves => ["9.6.2"; 3],
            Self::Flag => ["6.9", "6.9", "6.10"],
        };
        match edition {
            Edition::Laws2023 => of_2023,
            Edition::Laws2009 => of_2009,
            Edition::Laws2005 => of_2005,
        }
    }
}
