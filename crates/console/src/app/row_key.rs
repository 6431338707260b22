//! Keys for the rows that are no player and no game, in lists that have those too.

use flagfall_model::TeamId;

/// Ids stay far below this bit, so the bits from here up can tell the kinds apart.
const KIND_SHIFT: u32 = 29;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowKey {
    Team(TeamId),
    /// A match between teams, by its number in the round.
    Match(u32),
    /// A board that has no game, by its running number in the round.
    EmptyBoard(u32),
    /// A line of a club ranking, by its place in the list.
    Club(u32),
    /// A phone that waits, by its credential.
    Phone(u32),
    /// A line of a bracket that has no player, or one who is in the tree twice, by its place.
    Seat(u32),
}

impl RowKey {
    pub(crate) fn of(key: u32) -> Option<Self> {
        let number = key & ((1 << KIND_SHIFT) - 1);
        let kinds = [
            Self::Team(TeamId(number)),
            Self::Match(number),
            Self::EmptyBoard(number),
            Self::Club(number),
            Self::Phone(number),
            Self::Seat(number),
        ];
        kinds.into_iter().find(|&kind| u32::from(kind) == key)
    }
}

impl From<RowKey> for u32 {
    fn from(key: RowKey) -> Self {
        let (kind, number): (u32, _) = match key {
            RowKey::Team(team) => (1, team.0),
            RowKey::Match(number) => (2, number),
            RowKey::EmptyBoard(number) => (3, number),
            RowKey::Club(place) => (4, place),
            RowKey::Phone(credential) => (5, credential),
            RowKey::Seat(place) => (6, place),
        };
        kind << KIND_SHIFT | number
    }
}
