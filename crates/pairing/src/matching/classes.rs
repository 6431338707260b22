//! Vertices that are alike, so that a cost is worked out once for a whole class.

use super::{Bits, Set};

#[derive(Debug)]
pub(super) struct Class {
    pub(super) members: Vec<usize>,
    set: Set,
}

impl Class {
    /// The member that stands for all.
    pub(super) fn sample(&self) -> usize {
        self.members[0]
    }

    pub(super) fn add_to(&self, set: &mut [u64]) {
        if self.members.len() < set.len() {
            self.members.iter().for_each(|&member| set.add(member));
        } else {
            set.add_all(&self.set);
        }
    }

    pub(super) fn meets(&self, set: &[u64]) -> bool {
        if self.members.len() < set.len() {
            self.members.iter().any(|&member| set.has(member))
        } else {
            self.set.first_shared(set).is_some()
        }
    }

    /// Divides the class by `key` and adds the parts to `parts`.
    pub(super) fn split<K: Eq>(&self, key: impl Fn(usize) -> K, parts: &mut Vec<Self>) {
        divide(self.members.iter().copied(), self.set.len(), key, parts);
    }
}

/// Divides `vertices` by `key`, which takes few values.
pub(super) fn classes<K: Eq>(vertices: &[u64], key: impl Fn(usize) -> K) -> Vec<Class> {
    let mut classes = Vec::new();
    divide(vertices.members(), vertices.len(), key, &mut classes);
    classes
}

fn divide<K: Eq>(
    vertices: impl Iterator<Item = usize>,
    words: usize,
    key: impl Fn(usize) -> K,
    parts: &mut Vec<Class>,
) {
    let (first, mut keys) = (parts.len(), Vec::new());
    for vertex in vertices {
        let key = key(vertex);
        let place = keys.iter().position(|known| *known == key).unwrap_or_else(|| {
            keys.push(key);
            parts.push(Class { members: Vec::new(), set: vec![0; words] });
            keys.len() - 1
        });
        parts[first + place].members.push(vertex);
        parts[first + place].set.add(vertex);
    }
}
