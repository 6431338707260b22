//! A game's plies, kept so that a copy of the game costs the same however long it is.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use shakmaty::{ByColor, Color};

use super::Ply;

const BLOCK: usize = 32;

/// Copies share all but the last few. They are laid out as one slice only when that is asked for.
#[derive(Debug, Default)]
pub(crate) struct Plies {
    newest: Block,
    counts: ByColor<u32>,
    whole: OnceLock<Vec<Ply>>,
}

#[derive(Clone, Debug, Default)]
struct Block {
    plies: Vec<Ply>,
    earlier: Option<Arc<Block>>,
}

impl Clone for Plies {
    fn clone(&self) -> Self {
        Self { newest: self.newest.clone(), counts: self.counts, whole: OnceLock::new() }
    }
}

impl Deref for Plies {
    type Target = [Ply];

    fn deref(&self) -> &[Ply] {
        if self.newest.earlier.is_none() {
            return &self.newest.plies;
        }
        self.whole.get_or_init(|| {
            let mut whole = Vec::with_capacity(self.len());
            whole.extend(self.newest_first());
            whole.reverse();
            whole
        })
    }
}

impl Plies {
    pub(crate) fn len(&self) -> usize {
        (self.counts.white + self.counts.black) as usize
    }

    pub(super) fn count_by(&self, color: Color) -> u32 {
        self.counts[color]
    }

    pub(super) fn newest_first(&self) -> impl Iterator<Item = &Ply> {
        let blocks = std::iter::successors(Some(&self.newest), |block| block.earlier.as_deref());
        blocks.flat_map(|block| block.plies.iter().rev())
    }

    /// The first `count`, newest first.
    pub(super) fn back_from(&self, count: usize) -> impl Iterator<Item = &Ply> {
        self.newest_first().skip(self.len().saturating_sub(count))
    }

    pub(super) fn push(&mut self, ply: Ply) {
        if self.newest.plies.len() == BLOCK {
            self.newest.earlier = Some(Arc::new(std::mem::take(&mut self.newest)));
        }
        // Left to double, a block would keep room that it never uses.
        self.newest.plies.reserve_exact(BLOCK - self.newest.plies.len());
        self.newest.plies.push(ply);
        self.counts[ply.by] += 1;
        if let Some(whole) = self.whole.get_mut() {
            whole.push(ply);
        }
    }

    /// Any other change, at the cost of laying them out again.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Ply>) -> T) -> T {
        let mut whole = std::mem::take(self).to_vec();
        let outcome = change(&mut whole);
        whole.into_iter().for_each(|ply| self.push(ply));
        outcome
    }
}
