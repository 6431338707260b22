//! Reading an event without a hall.

use flagfall_proto::Records;
use flagfall_proto::v1::ExportRequest;

use crate::state::State;
use crate::{Folder, OpenError, Refusal, recovery, views};

/// An event as its journal has it. The folder may be read-only, or in use.
pub struct Archive {
    state: State,
    notice: Option<String>,
}

impl Archive {
    /// Replays the journal in `folder`, and changes nothing.
    pub fn read(folder: &Folder) -> Result<Self, OpenError> {
        folder.need_event()?;
        let (state, end) = recovery::replay_all(folder)?;
        // A running hall may be in the middle of a write.
        let torn = Some(end.torn.len()).filter(|&bytes| bytes > 0 && !folder.is_in_use());
        let notice = torn
            .map(|bytes| format!("{} Its {bytes} bytes are left out.", recovery::torn_write(&end)));
        Ok(Self { state, notice })
    }

    /// What had to be left out. Show it to the arbiter.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// What an arbiter would see.
    pub fn records(&self) -> &Records {
        &self.state.records
    }

    /// The same file that a running hall would export.
    pub fn export(&self, request: &ExportRequest) -> Result<Vec<u8>, Refusal> {
        views::export(&self.state, request)
    }
}
