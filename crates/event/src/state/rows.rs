//! The parts of the state that no client sees. They encode themselves for the working store, which
//! a release that changes them rebuilds.

use std::collections::BTreeMap;

use flagfall_proto::Row;

/// The steady clock at the latest entry.
#[derive(Clone, Copy, PartialEq, prost::Message)]
pub struct SteadyTime {
    /// What it showed.
    #[prost(int64, tag = 1)]
    pub ms: i64,
    /// How far it was behind the wall clock.
    #[prost(sint64, tag = 2)]
    pub lag_ms: i64,
    /// False in format 1, which has only the wall clock.
    #[prost(bool, tag = 3)]
    pub is_measured: bool,
}

/// The highest ids given out to records that can be removed.
#[derive(Clone, Copy, PartialEq, prost::Message)]
pub struct LastIds {
    /// Of a section.
    #[prost(uint32, tag = 1)]
    pub section: u32,
    /// Of a player.
    #[prost(uint32, tag = 2)]
    pub player: u32,
    /// Of a round.
    #[prost(uint32, tag = 3)]
    pub round: u32,
    /// Of a game.
    #[prost(uint32, tag = 4)]
    pub game: u32,
    /// Of a team.
    #[prost(uint32, tag = 5)]
    pub team: u32,
}

/// How far a device's logs have been received.
#[derive(Clone, PartialEq, prost::Message)]
pub struct DeviceLogs {
    /// The device's id.
    #[prost(uint32, tag = 1)]
    pub id: u32,
    /// The last number received, by log.
    #[prost(btree_map = "fixed64, uint64", tag = 2)]
    pub received: BTreeMap<u64, u64>,
    /// The revision of its latest hello, which tells its present stream from earlier ones.
    #[prost(uint64, tag = 3)]
    pub link: u64,
    /// For a game that it may still name, the game that turned out to be played at its table.
    #[prost(btree_map = "uint32, uint32", tag = 4)]
    pub games_meant: BTreeMap<u32, u32>,
}

/// What a join code is checked against. A restore reads it from any release's store, so its tags stay.
#[derive(Clone, PartialEq, prost::Message)]
pub struct SecretHash {
    /// The credential's id.
    #[prost(uint32, tag = 1)]
    pub id: u32,
    /// The hash of its secret.
    #[prost(bytes = "vec", tag = 2)]
    pub sha256: Vec<u8>,
}

impl Row for DeviceLogs {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Row for SecretHash {
    fn id(&self) -> u32 {
        self.id
    }
}
