//! Sharing out the connections among machines.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many web connections may be open, in all and from each machine.
pub struct ConnectionLimit {
    /// How many in all.
    pub capacity: usize,
    open: Arc<Mutex<OpenCounts>>,
}

#[derive(Default)]
struct OpenCounts {
    in_all: usize,
    by_machine: HashMap<IpAddr, usize>,
}

/// One open web connection. Dropping the permit lets the next client in.
pub struct ConnectionPermit(Arc<Mutex<OpenCounts>>, IpAddr);

fn lock(counts: &Mutex<OpenCounts>) -> MutexGuard<'_, OpenCounts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ConnectionLimit {
    /// With none open.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, open: Arc::default() }
    }

    /// How many more may open.
    pub fn free(&self) -> usize {
        self.capacity - lock(&self.open).in_all
    }

    /// A permit, unless the machine already holds as many as are free. A whole venue behind one
    /// address is then served, and yet no phone can shut the others out. The hall's own machine may
    /// take all.
    pub fn take(&self, from: IpAddr) -> Option<ConnectionPermit> {
        let mut open = lock(&self.open);
        let own = open.by_machine.get(&from).filter(|_| !from.is_loopback());
        if own.copied().unwrap_or(0) >= self.capacity - open.in_all {
            return None;
        }
        open.in_all += 1;
        *open.by_machine.entry(from).or_default() += 1;
        Some(ConnectionPermit(self.open.clone(), from))
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        let mut open = lock(&self.0);
        open.in_all -= 1;
        if let Some(others @ 1..) = open.by_machine.remove(&self.1).map(|own| own - 1) {
            open.by_machine.insert(self.1, others);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_gets_half_of_what_is_left_and_the_hall_s_own_gets_all() {
        let limit = ConnectionLimit::new(100);
        let flood =
            |from: [u8; 4]| -> Vec<_> { std::iter::from_fn(|| limit.take(from.into())).collect() };
        let held = [[192, 0, 2, 1], [192, 0, 2, 2], [127, 0, 0, 1]].map(flood);
        assert_eq!((held.each_ref().map(Vec::len), limit.free()), ([50, 25, 25], 0));
        drop(held);
        assert_eq!((limit.free(), flood([192, 0, 2, 1]).len()), (100, 50));
    }
}
