//! What must hold, whatever happened.

use flagfall_event::state::State;
use flagfall_proto::v1::change::Change;

use super::{HALL, STANDBY, World};
use crate::storage::store::Checkpoint;

impl World {
    pub(super) fn is_settled(&self) -> bool {
        let in_charge = self.in_charge();
        let is_delivered = |device: &crate::simulation::device::Device| {
            device.stream.is_some_and(|it| {
                it.machine == in_charge
                    && it.life == self.machines[in_charge].life
                    && it.held == device.reports.len() as u64
            })
        };
        self.arbiter.pending.is_none() && self.devices.iter().all(is_delivered)
    }

    /// A hall holds what it has acknowledged, at every moment and not only after boards have resent.
    pub(super) fn check_held(&self, machine: usize, device: usize, acknowledged: u64) {
        if let Some(state) = self.machines[machine].snapshot() {
            let id =
                state.device_named(&self.devices[device].name()).expect("the device is known").id;
            assert!(state.received(id, 1) >= acknowledged, "an acknowledged report is gone");
        }
    }

    pub(super) fn check(&mut self) {
        let machine = &self.machines[self.in_charge()];
        let (live, entries) = (machine.snapshot().unwrap(), machine.entries());
        assert_same(&machine.replay(&Checkpoint::default()).0, &live);
        assert_same(&machine.replay(&machine.checkpoint).0, &live);

        for machine in &self.machines {
            let is_raised =
                machine.disk.0.borrow().bytes.starts_with(&crate::storage::journal::empty());
            assert!(is_raised, "it holds this release's entries under an earlier format");
        }

        for device in &self.devices {
            let id = live.device_named(&device.name()).unwrap().id;
            let changes = entries.iter().flat_map(|entry| &entry.changes);
            let journalled = changes.filter_map(|change| match &change.change {
                Some(Change::Reported(reported)) if reported.device == id => {
                    reported.report.clone()
                }
                _ => None,
            });
            assert_eq!(
                journalled.collect::<Vec<_>>(),
                device.reports,
                "each report once, and in order"
            );
        }

        let times = |id: &str| entries.iter().filter(|entry| entry.request_id == id).count();
        assert!(entries.iter().all(|it| it.request_id.is_empty() || times(&it.request_id) == 1));
        let lacking: Vec<_> =
            self.arbiter.acknowledged.iter().filter(|(id, _)| times(id) == 0).collect();
        if let Some(takeover) = live.records.keeping.takeovers.last() {
            let old = self.machines[HALL].replay(&Checkpoint::default()).0;
            let listed: Vec<_> =
                old.commands_after(takeover.after).map(|it| &it.request_id).collect();
            assert!(
                lacking.iter().all(|(id, by)| *by == HALL && listed.contains(&id)),
                "{lacking:?} are not listed"
            );
        }
        let may_lack = self.in_charge() == STANDBY && !self.waits_for_standby;
        assert!(may_lack || lacking.is_empty(), "{lacking:?} were acknowledged, and are lost");
        let lacking = lacking.len();

        if self.replica.is_some() {
            self.machines[STANDBY].disk.0.borrow_mut().fails_next = None;
            self.copy_to_standby(usize::MAX);
            assert_same(&self.machines[STANDBY].replay(&Checkpoint::default()).0, &live);
        }
        self.count("commands listed after a failover", lacking);
        self.count("commands", self.arbiter.acknowledged.len());
        self.count("reports", self.devices.iter().map(|device| device.reports.len()).sum());
    }
}

fn assert_same(replayed: &State, live: &State) {
    assert_eq!(replayed.records, live.records);
    assert_eq!((&replayed.history, replayed.last_ids), (&live.history, live.last_ids));
    assert_eq!(replayed.device_logs, live.device_logs);
    assert!(
        replayed.recordings.iter().map(|it| it.log()).eq(live.recordings.iter().map(|it| it.log()))
    );
}
