//! A place in a list that changes under it.

/// A placed cursor stays on its item when the list is reordered, so that a key never hits another
/// game than the one that the arbiter saw. If the item goes, the cursor keeps its row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub(crate) index: usize,
    /// The item's id, or 0.
    pub(crate) key: u32,
    /// Whether the arbiter has moved the cursor. Until then it rests on the list's first item.
    pub(crate) placed: bool,
    /// When a change to the list, and not a key, last put another item under the cursor.
    pub(super) slipped_at_ms: Option<i64>,
}

impl Cursor {
    pub(super) fn on(key: u32) -> Self {
        Self { key, placed: true, ..Self::default() }
    }

    pub(super) fn at(index: usize, keys: &[u32]) -> Self {
        let index = index.min(keys.len().saturating_sub(1));
        Self { index, ..Self::on(keys.get(index).copied().unwrap_or(0)) }
    }

    pub(super) fn settle(&mut self, keys: &[u32], now_ms: i64) {
        let found = keys.iter().position(|&key| key == self.key);
        let Self { index, key, .. } =
            Self::at(if self.placed { found.unwrap_or(self.index) } else { 0 }, keys);
        if self.key != 0 && self.key != key {
            self.slipped_at_ms = Some(now_ms);
        }
        (self.index, self.key) = (index, key);
    }
}
