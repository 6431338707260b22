//! Sets of vertices, one bit each.

use std::ops::Range;

/// An owned set. Sets that meet in one operation have the same length.
pub(crate) type Set = Vec<u64>;

/// The set of `members`, all of them below `size`.
pub(crate) fn set_of(size: usize, members: impl IntoIterator<Item = usize>) -> Set {
    let mut set = vec![0; size.div_ceil(64)];
    members.into_iter().for_each(|member| set.add(member));
    set
}

/// The lowest member of the set that `combine` makes of `sets`, word by word.
#[inline]
pub(super) fn lowest<const N: usize>(
    sets: [&[u64]; N],
    combine: impl Fn([u64; N]) -> u64,
) -> Option<usize> {
    // Most scans find nothing, and whole blocks are tested with vector instructions.
    const BLOCK: usize = 8;
    let blocks = sets.map(|set| set.as_chunks::<BLOCK>().0);
    let is_empty = |&index: &usize| {
        let block = blocks.map(|blocks| &blocks[index]);
        (0..BLOCK).fold(0, |any, word| any | combine(block.map(|block| block[word]))) == 0
    };
    let start = BLOCK * (0..blocks[0].len()).take_while(is_empty).count();
    (start..sets[0].len()).find_map(|index| {
        let word = combine(sets.map(|set| set[index]));
        (word != 0).then(|| index * 64 + word.trailing_zeros() as usize)
    })
}

/// Adds the members of `source` that lie in `run` to `target`, renumbered from `start`.
pub(super) fn copy_run(
    source: &[u64],
    mut run: Range<usize>,
    target: &mut [u64],
    mut start: usize,
) {
    while !run.is_empty() {
        let count = run.len().min(64 - run.start % 64).min(64 - start % 64);
        let bits = source[run.start / 64] >> (run.start % 64) & u64::MAX >> (64 - count);
        target[start / 64] |= bits << (start % 64);
        run.start += count;
        start += count;
    }
}

/// Set operations on a [`Set`] or a row of a graph.
pub(crate) trait Bits {
    fn has(&self, member: usize) -> bool;
    fn add(&mut self, member: usize);
    fn discard(&mut self, member: usize);
    fn add_all(&mut self, other: &Self);
    fn discard_all(&mut self, other: &Self);
    fn keep_only(&mut self, other: &Self);
    fn members(&self) -> impl Iterator<Item = usize>;
    fn first_shared(&self, other: &Self) -> Option<usize>;
}

impl Bits for [u64] {
    fn has(&self, member: usize) -> bool {
        self[member / 64] >> (member % 64) & 1 == 1
    }

    fn add(&mut self, member: usize) {
        self[member / 64] |= 1 << (member % 64);
    }

    fn discard(&mut self, member: usize) {
        self[member / 64] &= !(1 << (member % 64));
    }

    fn add_all(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
    }

    fn discard_all(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
    }

    fn keep_only(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.first().copied().unwrap_or(0));
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(index * 64 + bit)
        })
    }

    fn first_shared(&self, other: &Self) -> Option<usize> {
        lowest([self, other], |[own, other]| own & other)
    }
}
