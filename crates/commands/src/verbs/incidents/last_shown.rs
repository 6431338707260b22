//! What a script was last shown of each alert.
//!
//! A console sends the ruling that is on its screen, and the hall refuses one that has changed. A
//! script has no screen, so what it printed is kept in this user's cache until its next verb.

use std::fs;
use std::path::PathBuf;

use flagfall_formats::file;
use flagfall_proto::prost::Message;
use flagfall_proto::v1::Incident;

use crate::Desk;

impl Desk {
    /// Makes it keep the rulings that it prints in `folder`, for the join code with this id.
    #[must_use]
    pub fn remembering_in(self, folder: PathBuf, credential: u32) -> Self {
        let hall = self.session.connection().fingerprint();
        Self { shown_in: Some(folder.join(format!("{hall}-{credential}"))), ..self }
    }

    fn file_of(&self, alert: &Incident) -> Option<PathBuf> {
        // A restored event may give an id out again.
        Some(self.shown_in.as_ref()?.join(format!("{}-{}", alert.id, alert.raised_at_ms)))
    }

    /// If that fails, a changed ruling stays refused, which is the safe side.
    pub(crate) fn note_shown(&self, alert: &Incident) {
        let Some(file) = self.file_of(alert).filter(|_| alert.is_open()) else { return };
        let (proposed, alternatives) = (alert.proposed.clone(), alert.alternatives.clone());
        let rulings = Incident { proposed, alternatives, ..Default::default() };
        let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
        folder.and_then(|()| file::write_private(&file, rulings.encode_to_vec())).ok();
    }

    /// The alert with the rulings that were last shown, or with its first proposal if none were.
    pub(crate) fn as_last_shown(&self, alert: &Incident) -> Incident {
        let Some(file) = self.file_of(alert) else { return alert.clone() };
        let shown = fs::read(file).ok().and_then(|bytes| Incident::decode(&*bytes).ok());
        let (proposed, alternatives) = match shown {
            Some(shown) => (shown.proposed, shown.alternatives),
            None => (
                alert.first_proposed.clone().or(alert.proposed.clone()),
                alert.alternatives.clone(),
            ),
        };
        Incident { proposed, alternatives, ..alert.clone() }
    }
}
