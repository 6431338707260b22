//! Sharing out the connections among machines.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use crate::lock;

pub(super) struct Places {
    pub(super) capacity: usize,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    in_all: usize,
    by_machine: HashMap<IpAddr, usize>,
}

/// It is given back when dropped.
pub(super) struct Place(Arc<Mutex<Taken>>, IpAddr);

impl Places {
    pub(super) fn new(capacity: usize) -> Self {
        Self { capacity, taken: Arc::default() }
    }

    pub(super) fn free(&self) -> usize {
        self.capacity - lock(&self.taken).in_all
    }

    /// Another machine gets a place only while it holds fewer than are free. A whole venue behind
    /// one address is then served, and yet no phone can shut the others out.
    pub(super) fn take(&self, from: IpAddr) -> Option<Place> {
        let mut taken = lock(&self.taken);
        let own = taken.by_machine.get(&from).filter(|_| !from.is_loopback());
        if own.copied().unwrap_or(0) >= self.capacity - taken.in_all {
            return None;
        }
        taken.in_all += 1;
        *taken.by_machine.entry(from).or_default() += 1;
        Some(Place(self.taken.clone(), from))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = lock(&self.0);
        taken.in_all -= 1;
        if let Some(others @ 1..) = taken.by_machine.remove(&self.1).map(|own| own - 1) {
            taken.by_machine.insert(self.1, others);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_gets_half_of_what_is_left_and_the_hall_s_own_gets_all() {
        let places = Places::new(100);
        let flood =
            |from: [u8; 4]| -> Vec<_> { std::iter::from_fn(|| places.take(from.into())).collect() };
        let held = [[192, 0, 2, 1], [192, 0, 2, 2], [127, 0, 0, 1]].map(flood);
        assert_eq!((held.each_ref().map(Vec::len), places.free()), ([50, 25, 25], 0));
        drop(held);
        assert_eq!((places.free(), flood([192, 0, 2, 1]).len()), (100, 50));
    }
}
