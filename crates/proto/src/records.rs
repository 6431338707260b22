//! An event's records, as a client mirrors them.

use crate::v1::{self, record};
use crate::{Row, Table};

macro_rules! records {
    ($($(#[$doc:meta])* $field:ident: $kind:ident,)*) => {
        /// Everything that an arbiter may see, as of one revision. Cloning it is free.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Records {
            /// How many journal entries it reflects.
            pub revision: u64,
            $($(#[$doc])* pub $field: Table<v1::$kind>,)*
        }

        $(impl Row for v1::$kind {
            fn id(&self) -> u32 {
                self.id
            }
        })*

        impl Records {
            /// The update that turns `earlier` into these records.
            pub fn update_since(&self, earlier: &Self) -> v1::Update {
                let mut update = v1::Update { revision: self.revision, ..Default::default() };
                $(
                    let wrap = |row| v1::Record { record: Some(record::Record::$kind(row)) };
                    let changed = self.$field.changed_since(&earlier.$field);
                    update.changed.extend(changed.cloned().map(wrap));
                    let removed = self.$field.removed_since(&earlier.$field);
                    update.removed.extend(removed.map(|id| wrap(v1::$kind { id, ..Default::default() })));
                )*
                update
            }

            /// Takes in an update. Kinds of record from a later release are passed over.
            pub fn merge(&mut self, update: v1::Update) {
                self.revision = update.revision;
                for row in update.changed.into_iter().filter_map(|row| row.record) {
                    match row {
                        $(record::Record::$kind(row) => self.$field.put(row),)*
                    }
                }
                for row in update.removed.into_iter().filter_map(|row| row.record) {
                    match row {
                        $(record::Record::$kind(row) => self.$field.remove(row.id),)*
                    }
                }
            }
        }

        impl v1::Record {
            /// The name of its table, and its id there.
            pub fn key(&self) -> Option<(&'static str, u32)> {
                Some(match self.record.as_ref()? {
                    $(record::Record::$kind(row) => (stringify!($field), row.id),)*
                })
            }
        }
    };
}

records! {
    /// The event, once described.
    events: Event,
    /// The sections.
    sections: Section,
    /// The players of every section.
    players: Player,
    /// The teams of every section.
    teams: Team,
    /// The rounds of every section, drafts included.
    rounds: Round,
    /// The games of every published round.
    games: Game,
    /// What the boards reported, by game id.
    readings: Reading,
    /// The incidents, open and closed.
    incidents: Incident,
    /// The boards and clocks.
    devices: Device,
    /// The join codes issued.
    credentials: Credential,
    /// The broadcast's settings, once any are set.
    broadcasts: Broadcast,
    /// The settings for backups and the standby, once any are set.
    keeping: Keeping,
    /// What players have asked for.
    requests: PlayerRequest,
    /// Which requests the event takes, once any is turned on.
    request_rules: RequestRules,
}

impl Row for v1::Scoresheet {
    fn id(&self) -> u32 {
        self.id
    }
}

/// A copy of an event that updates keep in step with the hall's.
pub trait Mirror: Default + Send {
    /// Takes in a whole update.
    fn merge(&mut self, update: v1::Update);

    /// How many journal entries it reflects.
    fn revision(&self) -> u64;

    /// The epoch of the hall in charge, and the addresses at which its standbys would listen.
    fn halls(&self) -> (u32, Vec<&str>);
}

impl Mirror for Records {
    fn merge(&mut self, update: v1::Update) {
        self.merge(update);
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn halls(&self) -> (u32, Vec<&str>) {
        let Some(keeping) = self.keeping.iter().next() else { return (1, Vec::new()) };
        (
            keeping.epoch(),
            keeping.invited_standbys(&self.credentials).map(|it| &*it.address).collect(),
        )
    }
}
