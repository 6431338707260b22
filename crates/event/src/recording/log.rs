//! A game's log, kept so that a snapshot of it costs the same however long it is.

use std::sync::Arc;

use flagfall_proto::v1::{MateSearched, MovesTyped, ReadingNote, Report, Ruling, Scoresheet};
use prost::Message;

use crate::laws::terms::GameTerms;

const PIECE_BYTES: usize = 512;

/// One thing that a game is read from.
#[derive(Clone, PartialEq, prost::Oneof)]
pub(crate) enum Item {
    #[prost(message, tag = 1)]
    Report(Report),
    /// Comes first.
    #[prost(message, tag = 2)]
    Terms(GameTerms),
    #[prost(message, tag = 3)]
    MateSearched(MateSearched),
    #[prost(message, tag = 10)]
    Ruling(Ruling),
    #[prost(message, tag = 11)]
    MovesTyped(MovesTyped),
    #[prost(message, tag = 20)]
    ReadingNote(ReadingNote),
    /// A finished game's moves, where its reports are now read otherwise than when it was scored.
    #[prost(message, tag = 30)]
    Scoresheet(Scoresheet),
}

#[derive(Clone, PartialEq, prost::Message)]
struct GameLog {
    #[prost(message, repeated, tag = 1)]
    items: Vec<GameLogItem>,
}

#[derive(Clone, PartialEq, prost::Message)]
struct GameLogItem {
    #[prost(oneof = "Item", tags = "1, 2, 3, 10, 11, 20, 30")]
    item: Option<Item>,
}

/// An encoded `GameLog`, in pieces that copies share.
#[derive(Clone)]
pub(crate) struct Log {
    pieces: Arc<Vec<Arc<[u8]>>>,
    last: Vec<u8>,
}

impl From<&[u8]> for Log {
    fn from(bytes: &[u8]) -> Self {
        Self { pieces: Arc::new(vec![bytes.into()]), last: Vec::new() }
    }
}

impl Log {
    /// Encoded messages merge when joined, so this adds one item to the `GameLog`.
    pub(crate) fn append(&mut self, item: Item) {
        self.last.extend(GameLog { items: vec![GameLogItem { item: Some(item) }] }.encode_to_vec());
        if self.last.len() >= PIECE_BYTES {
            Arc::make_mut(&mut self.pieces).push(std::mem::take(&mut self.last).into());
        }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.pieces.iter().map(|piece| &**piece).chain([&*self.last]).collect::<Vec<_>>().concat()
    }

    pub(crate) fn items(&self) -> Vec<Item> {
        let log = GameLog::decode(&*self.bytes()).unwrap_or_default();
        log.items.into_iter().filter_map(|item| item.item).collect()
    }
}
