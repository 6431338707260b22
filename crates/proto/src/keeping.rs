//! Reading the records of access and of keeping the event.

use std::sync::LazyLock;

use crate::v1::{Credential, Keeping, Post, Standby};
use crate::{Records, Table};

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

impl Records {
    /// The settings for backups and the standby.
    pub fn keeping(&self) -> &Keeping {
        static USUAL: LazyLock<Keeping> = LazyLock::new(Default::default);
        self.keeping.iter().next().unwrap_or(&USUAL)
    }

    /// It rises with every takeover.
    pub fn epoch(&self) -> u32 {
        self.keeping().epoch()
    }

    /// The standbys whose join codes are still good.
    pub fn standbys(&self) -> impl Iterator<Item = &Standby> {
        self.keeping().invited_standbys(&self.credentials)
    }

    /// `Open, tables 1-40`, or nothing for the whole hall.
    pub fn post_in_words(&self, post: Post) -> String {
        let section = self.sections.get(post.section).map(|it| it.settings().name.clone());
        let tables = match (post.first_table, post.last_table) {
            (_, 0) => None,
            (first, last) if first == last => Some(format!("table {first}")),
            (first, last) => Some(format!("tables {first}-{last}")),
        };
        section.into_iter().chain(tables).collect::<Vec<_>>().join(", ")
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
