//! Two laptops, some boards and an arbiter, the faults that befall them, and what must hold after.

mod checks;
mod traffic;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use self::traffic::{Answer, Request};
use super::arbiter::{self, Arbiter, TABLES};
use super::device::Device;
use super::disk::{Failure, FaultyDisk};
use super::machine::Machine;
use super::network::Network;
use crate::storage::journal::Replica;
use crate::storage::store::Checkpoint;

pub(super) type Tally = BTreeMap<&'static str, u64>;

/// What a run of a hundred seeds must have met.
pub(super) const EVENTS: [&str; 11] = [
    "commands",
    "commands held for the standby",
    "commands listed after a failover",
    "crashes",
    "failed writes",
    "failovers",
    "partitions",
    "refusals by the old hall",
    "reports",
    "reports resent to the standby",
    "torn writes",
];

const STEPS: u32 = 120;
pub(super) const CHIEF: u32 = 1;
const HALL: usize = 0;
const STANDBY: usize = 1;

pub(super) struct World {
    rng: Rng,
    time_ms: Arc<AtomicI64>,
    machines: [Machine; 2],
    /// `None` once the standby has been promoted.
    replica: Option<Replica<FaultyDisk>>,
    /// How many of the hall's bytes the standby has been sent, and the last entry it has confirmed.
    copied: (usize, u64),
    waits_for_standby: bool,
    devices: Vec<Device>,
    arbiter: Arbiter,
    requests: Network<Request>,
    answers: Network<Answer>,
    /// Until which step each machine is cut off.
    cut_off_until: [u32; 2],
    step: u32,
    is_calm: bool,
    tally: Tally,
}

impl World {
    pub(super) fn new(seed: u64) -> Self {
        let (mut rng, time_ms) =
            (Rng::with_seed(seed), Arc::new(AtomicI64::new(1_800_000_000_000)));
        let mut machines = [(); 2].map(|()| Machine::new(time_ms.clone()));
        let mut arbiter = Arbiter::default();
        machines[HALL].start(false);
        for action in arbiter::opening() {
            let command = arbiter.command(action, &machines[HALL].snapshot().unwrap());
            machines[HALL].commit(|core, at_ms| {
                core.command(CHIEF, command, &Default::default(), None, at_ms)
            });
        }
        let mut world = Self {
            waits_for_standby: rng.u8(..3) == 0,
            replica: Some(machines[STANDBY].stand_by()),
            copied: (crate::storage::journal::empty().len(), 0),
            devices: (1..=TABLES).map(Device::new).collect(),
            requests: Network::new(),
            answers: Network::new(),
            cut_off_until: [0; 2],
            step: 0,
            is_calm: false,
            tally: Tally::new(),
            rng,
            time_ms,
            machines,
            arbiter,
        };
        world.copy_to_standby(usize::MAX);
        world
    }

    pub(super) fn with_lying_disk(self) -> Self {
        self.machines[HALL].disk.0.borrow_mut().lies = true;
        self
    }

    pub(super) fn run(mut self) -> Tally {
        while self.step < STEPS {
            self.befall();
            self.exchange();
        }
        (self.is_calm, self.cut_off_until) = (true, [0; 2]);
        let in_charge = self.in_charge();
        self.machines[in_charge].disk.0.borrow_mut().fails_next = None;
        if self.machines[in_charge].snapshot().is_none_or(|it| it.fault.is_some()) {
            self.restart(in_charge);
        }
        while !self.is_settled() {
            assert!(self.step < 3 * STEPS, "it never settles");
            self.exchange();
        }
        self.check();
        self.tally
    }

    fn count(&mut self, what: &'static str, count: usize) {
        if count > 0 {
            *self.tally.entry(what).or_default() += count as u64;
        }
    }

    fn in_charge(&self) -> usize {
        if self.replica.is_some() { HALL } else { STANDBY }
    }

    fn is_reachable(&self, machine: usize) -> bool {
        self.step >= self.cut_off_until[machine]
    }

    fn befall(&mut self) {
        let machine = if self.replica.is_some() { HALL } else { self.rng.usize(..2) };
        let is_up = self.machines[machine].snapshot().is_some_and(|it| it.fault.is_none());
        match self.rng.u8(..100) {
            ..40 if !is_up => self.restart(machine),
            ..2 => self.crash(machine),
            2..6 => {
                let failure =
                    if self.rng.bool() { Failure::Sync } else { Failure::Write(self.rng.f64()) };
                let machine = self.rng.usize(..2);
                self.machines[machine].disk.0.borrow_mut().fails_next = Some(failure);
            }
            6..9 => {
                self.cut_off_until[self.rng.usize(..2)] = self.step + self.rng.u32(1..15);
                self.count("partitions", 1);
            }
            9 if self.replica.take().is_some() => {
                self.machines[STANDBY].start(true);
                self.count("failovers", 1);
            }
            10..20 if is_up => {
                let snapshot = self.machines[machine].snapshot().unwrap();
                self.machines[machine].checkpoint = Checkpoint {
                    state: snapshot.state.clone(),
                    journal_digest: snapshot.journal.digest,
                };
            }
            20..30 => self.devices[self.rng.usize(..TABLES as usize)].stream = None,
            _ => {}
        }
    }

    fn crash(&mut self, machine: usize) {
        if self.machines[machine].hall.take().is_some() {
            // A process that is killed leaves even what it had not synced.
            if self.rng.u8(..4) > 0 {
                self.machines[machine].disk.cut_power(&mut self.rng);
            }
            self.count("crashes", 1);
        }
    }

    fn restart(&mut self, machine: usize) {
        let has_failed = self.machines[machine].snapshot().is_some_and(|it| it.fault.is_some());
        self.count("failed writes", has_failed.into());
        self.crash(machine);
        let was_torn = self.machines[machine].start(false);
        self.count("torn writes", was_torn.into());
    }

    /// The standby gets only what the hall has synced, in pieces of any size.
    fn copy_to_standby(&mut self, most: usize) {
        let is_linked = self.is_reachable(HALL) && self.is_reachable(STANDBY);
        let hall = self.machines[HALL].snapshot().filter(|_| is_linked);
        let Some(replica) = &mut self.replica else { return };
        let Some(hall) = hall else {
            self.copied.0 = replica.rewind().bytes as usize;
            return;
        };
        let range =
            self.copied.0..(hall.journal.bytes as usize).min(self.copied.0.saturating_add(most));
        let bytes = self.machines[HALL].disk.0.borrow().bytes[range.clone()].to_vec();
        match replica.take(&bytes) {
            Ok(position) => self.copied = (range.end, position.revision),
            Err(_) => {
                self.machines[STANDBY].disk.cut_power(&mut self.rng);
                *replica = self.machines[STANDBY].stand_by();
                self.copied.0 = replica.rewind().bytes as usize;
            }
        }
    }

    fn exchange(&mut self) {
        self.step += 1;
        self.time_ms.fetch_add(self.rng.i64(1..2_000), Relaxed);
        self.speak();
        self.serve();
        let most = if self.is_calm { usize::MAX } else { self.rng.usize(..600) };
        self.copy_to_standby(most);
        self.listen();
    }
}
