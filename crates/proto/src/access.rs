//! Reading the records of access and of keeping the event.

use crate::Table;
use crate::v1::{Credential, Enrolment, EnrolmentStage, Keeping, Post, Standby};

impl Keeping {
    /// It rises with every takeover.
    pub fn epoch(&self) -> u32 {
        self.takeovers.last().map_or(1, |takeover| takeover.epoch)
    }

    /// The standbys whose join codes are still good.
    pub fn invited_standbys<'a>(
        &'a self,
        credentials: &'a Table<Credential>,
    ) -> impl Iterator<Item = &'a Standby> {
        let is_invited = |id| credentials.get(id).is_some_and(|it| !it.revoked);
        self.standbys.iter().filter(move |standby| is_invited(standby.credential))
    }
}

impl Credential {
    /// Its enrolment, if it is a phone's that is still on its way in and has come to this stage.
    pub fn enrolment_at(&self, stage: EnrolmentStage) -> Option<&Enrolment> {
        self.enrolment.as_ref().filter(|it| !self.revoked && it.stage() == stage)
    }

    /// Whether it is a phone's that the chief has not let in.
    pub fn awaits_admission(&self) -> bool {
        self.enrolment.as_ref().is_some_and(|it| it.stage() != EnrolmentStage::Admitted)
    }
}

impl Post {
    /// Whether the table is in it. Table 0, which is nowhere, is in every post.
    pub fn has_table(&self, table: u32) -> bool {
        table == 0 || self.last_table == 0 || (self.first_table..=self.last_table).contains(&table)
    }

    /// Whether the section is in it.
    pub fn has_section(&self, section: impl Into<u32>) -> bool {
        self.section == 0 || self.section == section.into()
    }
}
