//! A place in a list that changes under it.

/// Stays on its item when the list is reordered, so that a key never hits another game than the
/// one that was under it. If the item goes, it stays at the same height.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub(crate) index: usize,
    /// The item's id, or 0.
    pub(crate) key: u32,
}

impl Cursor {
    pub(crate) fn settle(&mut self, keys: &[u32]) {
        let index = keys.iter().position(|&key| key == self.key).unwrap_or(self.index);
        self.move_to(index, keys);
    }

    pub(crate) fn move_to(&mut self, index: usize, keys: &[u32]) {
        self.index = index.min(keys.len().saturating_sub(1));
        self.key = keys.get(self.index).copied().unwrap_or(0);
    }
}
