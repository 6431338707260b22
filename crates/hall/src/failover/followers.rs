//! What a running hall knows of its standbys. None of it is journalled.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use flagfall_event::Refusal;
use flagfall_event::state::State;
use tokio::sync::watch;

use super::takeover_check::TakeoverCheck;

#[derive(Default)]
pub(crate) struct Followers {
    /// The standbys that are connected, by their join codes' ids.
    pub(super) connected: watch::Sender<BTreeMap<u32, Progress>>,

    /// The latest caller to have seen a later hall than this one, and when it said so.
    pub(crate) doubter: watch::Sender<Option<(u32, Instant)>>,

    pub(super) takeover_check: TakeoverCheck,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) revision: u64,
    /// When the standby last had all that the hall had. `None` until it has caught up once.
    in_step_at: Option<Instant>,
    /// A command has waited for it in vain, and it has not caught up since.
    is_late: bool,
}

impl Followers {
    /// How far behind each connected standby is, unless it is still catching up.
    pub(crate) fn lags(&self, state: &State) -> BTreeMap<u32, Option<Duration>> {
        let lag = |it: &Progress| match it.revision >= state.records.revision {
            true => Some(Duration::ZERO),
            false => it.in_step_at.as_ref().map(Instant::elapsed),
        };
        self.connected.borrow().iter().map(|(&id, progress)| (id, lag(progress))).collect()
    }

    /// The last entry that the standby with this join code has, while it is connected.
    pub(crate) fn revision_of(&self, credential: u32) -> Option<u64> {
        Some(self.connected.borrow().get(&credential)?.revision)
    }

    /// Whether a standby keeps up with a hall that is at `revision`, and so is worth waiting for.
    pub(super) fn has_one_in_step(&self, revision: u64) -> bool {
        let keeps_up = |it: &Progress| it.in_step_at.is_some() && !it.is_late;
        self.connected.borrow().values().any(|it| keeps_up(it) || it.revision >= revision)
    }

    pub(super) fn is_answering(&self, credential: u32) -> bool {
        self.connected.borrow().get(&credential).is_some_and(|it| !it.is_late)
    }

    /// Later commands do not wait for those that lack `revision`, until they catch up.
    pub(super) fn give_up_on(&self, revision: u64) {
        self.takeover_check.standby_lost();
        self.connected.send_modify(|followers| {
            followers.values_mut().for_each(|it| it.is_late |= it.revision < revision)
        });
    }

    pub(crate) fn follow(self: &Arc<Self>, credential: u32) -> Result<Following, Refusal> {
        let mut is_new = false;
        self.connected.send_modify(|followers| {
            is_new = !followers.contains_key(&credential);
            followers.entry(credential).or_insert(Progress {
                revision: 0,
                in_step_at: None,
                is_late: false,
            });
        });
        if !is_new {
            return Err(Refusal::unavailable(
                "another standby is following with this join code; each needs its own",
            ));
        }
        tracing::info!(credential, "a standby is following");
        Ok(Following { all: self.clone(), credential })
    }
}

/// One standby's stream.
pub(crate) struct Following {
    all: Arc<Followers>,
    credential: u32,
}

impl Following {
    pub(crate) fn synced(&self, revision: u64, in_step_at: Option<Instant>) {
        self.all.connected.send_modify(|followers| {
            if let Some(progress) = followers.get_mut(&self.credential) {
                progress.is_late &= in_step_at.is_none();
                progress.revision = revision;
                progress.in_step_at = in_step_at.or(progress.in_step_at);
            }
        });
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        tracing::info!(credential = self.credential, "a standby has stopped following");
        self.all.takeover_check.standby_lost();
        self.all
            .connected
            .send_modify(|followers| followers.retain(|&id, _| id != self.credential));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standby_that_has_just_connected_is_not_in_step() {
        let (all, mut state) = (Arc::new(Followers::default()), State::default());
        state.records.revision = 9;
        let following = all.follow(1).unwrap();
        assert_eq!(all.lags(&state)[&1], None);
        following.synced(4, None);
        assert_eq!(all.lags(&state)[&1], None);
        following.synced(9, Some(Instant::now()));
        assert_eq!(all.lags(&state)[&1], Some(Duration::ZERO));
    }

    #[test]
    fn a_standby_that_was_waited_for_in_vain_is_not_waited_for_until_it_catches_up() {
        let all = Arc::new(Followers::default());
        let following = all.follow(1).unwrap();
        following.synced(9, Some(Instant::now()));
        assert!(all.has_one_in_step(10));
        all.give_up_on(10);
        following.synced(10, None);
        assert!(!all.has_one_in_step(12));
        following.synced(12, Some(Instant::now()));
        assert!(all.has_one_in_step(13));
    }
}
