//! The updates that take one copy of the records to another.

use std::sync::Arc;

use flagfall_proto::v1::record::Record;
use flagfall_proto::v1::{self, Update};
use flagfall_proto::{Mirror, Row, Table};

use crate::{Records, Round};

/// The id of the event's details, of its broadcast and of its keeping, of which there is one each.
const ONLY: u32 = 1;

impl Records {
    /// The update that turns `earlier` into these records.
    pub fn update_since(&self, earlier: &Self) -> Update {
        let mut update = Update { revision: self.revision, ..Update::default() };
        let changed =
            |update: &mut Update, record| update.changed.push(v1::Record { record: Some(record) });
        macro_rules! tables {
            ($($table:ident: $kind:ident = $written:expr,)*) => {$(
                add(&mut update, (&self.$table, &earlier.$table), |row| Record::$kind($written(row)), |id| {
                    Record::$kind(v1::$kind { id, ..Default::default() })
                });
            )*};
        }

        if self.event_revision != earlier.event_revision {
            let details = Some((*self.event).clone());
            changed(
                &mut update,
                Record::Event(v1::Event { id: ONLY, revision: self.event_revision, details }),
            );
        }
        tables! {
            sections: Section = v1::Section::from,
            players: Player = v1::Player::from,
            teams: Team = v1::Team::from,
            rounds: Round = v1::Round::from,
            games: Game = v1::Game::from,
            readings: Reading = Clone::clone,
            incidents: Incident = Clone::clone,
            devices: Device = Clone::clone,
            credentials: Credential = Clone::clone,
            requests: PlayerRequest = Clone::clone,
            request_rules: RequestRules = Clone::clone,
        }
        if self.broadcast.id == ONLY && !Arc::ptr_eq(&self.broadcast, &earlier.broadcast) {
            changed(&mut update, Record::Broadcast((*self.broadcast).clone()));
        }
        if self.keeping.id == ONLY && !Arc::ptr_eq(&self.keeping, &earlier.keeping) {
            changed(&mut update, Record::Keeping((*self.keeping).clone()));
        }
        update
    }

    /// The broadcast's settings, to change. From then on they are a record that clients get.
    pub fn broadcast_mut(&mut self) -> &mut v1::Broadcast {
        let broadcast = Arc::make_mut(&mut self.broadcast);
        broadcast.id = ONLY;
        broadcast
    }

    /// The same for backups and the standby.
    pub fn keeping_mut(&mut self) -> &mut v1::Keeping {
        let keeping = Arc::make_mut(&mut self.keeping);
        keeping.id = ONLY;
        keeping
    }

    /// The same for the requests that the event takes.
    pub fn change_request_rules(&mut self, change: impl FnOnce(&mut v1::RequestRules)) {
        let mut rules = self.request_rules.get(ONLY).cloned().unwrap_or_default();
        change(&mut rules);
        self.request_rules.put(v1::RequestRules { id: ONLY, ..rules });
    }

    /// Takes in one record. A round must come after its games.
    pub fn put(&mut self, record: Record) {
        match record {
            Record::Event(event) => {
                (self.event, self.event_revision) =
                    (Arc::new(event.details.unwrap_or_default()), event.revision);
            }
            Record::Section(row) => self.sections.put(row.into()),
            Record::Player(row) => self.players.put(row.into()),
            Record::Team(row) => self.teams.put(row.into()),
            Record::Round(row) => self.rounds.put(Round::read(&row, &self.games)),
            Record::Game(row) => self.games.put(row.into()),
            Record::Reading(row) => self.readings.put(row),
            Record::Incident(row) => self.incidents.put(row),
            Record::Device(row) => self.devices.put(row),
            Record::Credential(row) => self.credentials.put(row),
            Record::PlayerRequest(row) => self.requests.put(row),
            Record::RequestRules(row) => self.request_rules.put(row),
            Record::Broadcast(row) => self.broadcast = Arc::new(row),
            Record::Keeping(row) => self.keeping = Arc::new(row),
        }
    }

    fn remove(&mut self, record: Record) {
        match record {
            Record::Section(row) => self.sections.remove(row.id.into()),
            Record::Player(row) => self.players.remove(row.id.into()),
            Record::Team(row) => self.teams.remove(row.id.into()),
            Record::Round(row) => self.rounds.remove(row.id.into()),
            Record::Game(row) => self.games.remove(row.id.into()),
            Record::Reading(row) => self.readings.remove(row.id.into()),
            Record::Incident(row) => self.incidents.remove(row.id),
            Record::Device(row) => self.devices.remove(row.id),
            Record::Credential(row) => self.credentials.remove(row.id),
            Record::PlayerRequest(row) => self.requests.remove(row.id),
            Record::Event(_)
            | Record::Broadcast(_)
            | Record::Keeping(_)
            | Record::RequestRules(_) => {}
        }
    }
}

fn add<T: Row, Id: From<u32> + Into<u32>>(
    update: &mut Update,
    (new, old): (&Table<T, Id>, &Table<T, Id>),
    written: impl Fn(&T) -> Record,
    bare: impl Fn(u32) -> Record,
) {
    let wrapped = |record| v1::Record { record: Some(record) };
    update.changed.extend(new.changed_since(old).map(written).map(wrapped));
    update.removed.extend(new.removed_since(old).map(|id| wrapped(bare(id.into()))));
}

impl Mirror for Records {
    /// Kinds of record from a later release are passed over.
    fn merge(&mut self, update: Update) {
        self.revision = update.revision;
        let mut rounds = Vec::new();
        for record in update.changed.into_iter().filter_map(|row| row.record) {
            match record {
                Record::Round(_) => rounds.push(record),
                _ => self.put(record),
            }
        }
        rounds.into_iter().for_each(|round| self.put(round));
        update
            .removed
            .into_iter()
            .filter_map(|row| row.record)
            .for_each(|record| self.remove(record));
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn halls(&self) -> (u32, Vec<&str>) {
        (self.epoch(), self.standbys().map(|standby| &*standby.address).collect())
    }
}
