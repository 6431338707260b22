//! Ids. They start at 1 and are never reused.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            /// The id in a field of the schemas where 0 means none, or all.
            pub fn optional(id: u32) -> Option<Self> {
                (id != 0).then_some(Self(id))
            }

            /// The value for such a field.
            pub fn or_zero(id: Option<Self>) -> u32 {
                id.map_or(0, |id| id.0)
            }

            /// The ids in a repeated field.
            pub fn all(ids: &[u32]) -> Vec<Self> {
                ids.iter().copied().map(Self).collect()
            }

            /// The values for a repeated field.
            pub fn numbers(ids: &[Self]) -> Vec<u32> {
                ids.iter().map(|id| id.0).collect()
            }
        }

        impl From<u32> for $name {
            fn from(id: u32) -> Self {
                Self(id)
            }
        }

        impl From<$name> for u32 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// Names a section.
    SectionId,
    /// Names a player, whatever happens to the pairing number or the section.
    PlayerId,
    /// Names a team, whatever happens to the pairing number.
    TeamId,
    /// Names a round of one section. It is not the round's number.
    RoundId,
    /// Names a game. It is neither its board nor its table.
    GameId,
}
