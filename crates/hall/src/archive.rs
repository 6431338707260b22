//! Reading an event without a hall.

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::{Records, Section};
use flagfall_proto::v1::ExportRequest;
use flagfall_reports::SectionData;

use crate::storage::folder::{Folder, IDENTITY, JOURNAL, STANDBY_CODE};
use crate::storage::identity::Identity;
use crate::storage::journal::Position;
use crate::storage::{OpenError, backup_file, behind, recovery};
use crate::{reports, views};

const STANDBYS: &str = "This is a standby's copy, which lacks whatever its hall has not sent it.";

/// An event as its journal has it. The folder may be read-only, or in use.
pub struct Archive {
    folder: Folder,
    state: State,
    end: Position,
    notice: Option<String>,
}

impl Archive {
    /// Replays the journal in `folder`, and changes nothing. It refuses a folder that knows itself
    /// to be out of date.
    pub fn read(folder: &Folder) -> Result<Self, OpenError> {
        folder.need_event()?;
        if folder.replaced_after().is_some() {
            return Err(OpenError::Replaced(folder.path().to_owned()));
        }
        behind::need_whole_unopened(folder)?;
        let (state, end) = recovery::replay_all(folder)?;
        // A running hall may be in the middle of a write.
        let torn = Some(end.torn.len()).filter(|&bytes| bytes > 0 && !folder.is_in_use());
        let notice = torn
            .map(|bytes| format!("{} Its {bytes} bytes are left out.", recovery::torn_write(&end)))
            .or_else(|| folder.file(STANDBY_CODE).exists().then(|| STANDBYS.into()));
        Ok(Self { folder: folder.clone(), state, end: end.position, notice })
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

    /// What one of its sections' figures and printouts are made from.
    pub fn section_data(&self, section: &Section) -> Result<SectionData, Refusal> {
        reports::section_data(&self.state, section)
    }

    /// A backup of the event. A folder that has lost its key gives one with a new key.
    pub fn backup(&self) -> Result<Vec<u8>, OpenError> {
        let identity = match self.folder.file(IDENTITY).exists() {
            true => Identity::load(&self.folder)?,
            false => Identity::generate().map_err(self.folder.failure(IDENTITY))?,
        };
        let mut zip = Vec::new();
        let written =
            backup_file::write_with_key(&self.folder, &identity.pem, self.end, 0, &mut zip);
        written.map(|()| zip).map_err(self.folder.failure(JOURNAL))
    }
}
