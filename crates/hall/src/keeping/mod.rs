//! Keeping the event safe: backups, checks, and a standby that can take over.

mod automatic;
pub(crate) mod backup;
pub(crate) mod behind;
mod extent;
mod keeper;
pub(crate) mod resending;
mod restore;
mod safety;
mod standby;
mod store_copy;
mod succession;
mod surroundings;
mod verify;
mod vigil;
mod waiting;

use std::time::Duration;

use crate::service::Shared;

pub(crate) use automatic::second_folder_name;
pub(crate) use keeper::Keeper;
pub(crate) use restore::remedy;
pub use restore::restore;
pub use standby::{Standby, StandbyError};
pub(crate) use succession::{TOOK_OVER, ask_standbys};
pub use succession::{need_hall_gone, promote};
pub use verify::{Findings, verify};
pub(crate) use vigil::Doubt;
pub(crate) use waiting::Lack;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// The task ends once the hall has closed and any backup that was due is written.
pub(crate) fn start(shared: &Shared) -> tokio::task::JoinHandle<()> {
    let shared = shared.clone();
    shared.keeper.announce(safety::assess(&shared));
    tokio::spawn(async move {
        let announcing = async {
            loop {
                tokio::time::sleep(LOOK_EVERY).await;
                shared.keeper.vigil.must_ask(Doubt::Sleep);
                shared.keeper.announce(safety::assess(&shared));
            }
        };
        // An empty commit checks the journal's file, so an idle hall finds it replaced too.
        let checking = async {
            while shared.writer.commit(|_, _| Ok(())).await.is_ok() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        let watching =
            async { tokio::join!(announcing, checking, succession::watch_standbys(&shared)) };
        tokio::join!(shared.closing.run_until_cancelled(watching), automatic::run(&shared));
    })
}
