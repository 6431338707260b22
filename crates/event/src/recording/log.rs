//! A game's log, kept so that a snapshot of it costs the same however long it is.

use std::sync::Arc;

use flagfall_proto::v1::game_log_item::Item;
use flagfall_proto::v1::{GameLog, GameLogItem};
use prost::Message;

const PIECE_BYTES: usize = 512;

/// An encoded `GameLog`, in pieces that copies share.
#[derive(Clone)]
pub struct Log {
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
    pub fn append(&mut self, item: Item) {
        self.last.extend(GameLog { items: vec![GameLogItem { item: Some(item) }] }.encode_to_vec());
        if self.last.len() >= PIECE_BYTES {
            Arc::make_mut(&mut self.pieces).push(std::mem::take(&mut self.last).into());
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pieces.iter().map(|piece| &**piece).chain([&*self.last]).collect::<Vec<_>>().concat()
    }

    pub fn items(&self) -> Vec<Item> {
        let log = GameLog::decode(&*self.bytes()).unwrap_or_default();
        log.items.into_iter().filter_map(|item| item.item).collect()
    }
}
