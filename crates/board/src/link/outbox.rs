//! What a device has recorded, and how much of it the hall has.

mod lost_games;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use flagfall_proto::v1::{Assignment, Report};
use prost::Message;

use super::disk::{Disk, Entry, Head};
use super::packed::{Mark, PackedReports};

/// The most that the hall takes in one message.
const BATCH_REPORTS: usize = 256;
const BATCH_BYTES: usize = 48 << 10;
/// Dozens of games. It bounds a board that is played on for days with no new game.
const ACKNOWLEDGED_KEPT: u64 = 20_000;
const GAMES_KEPT: usize = 2;
/// How far a deliberate duplicate reaches back.
const REPEATED: u64 = 5;

/// One numbered log of reports. It knows neither network nor time.
///
/// This game's reports and the last game's stay even once acknowledged, because a standby that
/// takes over, or a hall restored from a backup, may lack them.
#[derive(Debug)]
pub(super) struct Outbox {
    head: Head,
    kept: PackedReports,
    /// The first report that the hall lacks.
    due: Mark,
    game: u32,
    game_began: Mark,
    last_game_began: Mark,
    /// The id that reports go under, by the id that the running device knows their game by.
    aliases: BTreeMap<u32, u32>,
    repeat: bool,
    disk: Option<Disk>,
}

/// What a hall's welcome means for the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resumption {
    Resumed,
    /// The hall's numbers no longer fit, so the device must say hello again.
    NewLog,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self::starting(Head { log: fastrand::u64(1..), first: 1, ..Head::default() })
    }

    fn starting(head: Head) -> Self {
        let kept = PackedReports::starting_at(head.first);
        let first = kept.first();
        Self {
            head,
            kept,
            due: first,
            game: 0,
            game_began: first,
            last_game_began: first,
            aliases: BTreeMap::new(),
            repeat: false,
            disk: None,
        }
    }

    /// The outbox in this file, or a new one there.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let (mut disk, entries) = Disk::open(path)?;
        let mut entries = entries.into_iter();
        let mut outbox = match entries.next() {
            Some(Entry::Head(head)) => Self::starting(*head),
            _ => Self::new(),
        };
        for entry in entries {
            match entry {
                Entry::Head(head) => outbox.head = *head,
                Entry::Report(report) => drop(outbox.record(report)),
                Entry::Due(serial) => outbox.due = outbox.kept.find(serial, outbox.due),
            }
        }
        // A power cut may have taken the file's end after the hall got it.
        outbox.head.unsent_from.get_or_insert(outbox.kept.end().serial);
        disk.rewrite(outbox.entries())?;
        outbox.disk = Some(disk);
        Ok(outbox)
    }

    pub(super) fn log(&self) -> u64 {
        self.head.log
    }

    pub(super) fn epoch(&self) -> u32 {
        self.head.epoch
    }

    pub(super) fn assignment(&self) -> Assignment {
        self.head.assignment.clone().unwrap_or_default()
    }

    pub(super) fn addresses(&self) -> impl Iterator<Item = &str> {
        self.head.addresses.iter().map(String::as_str)
    }

    pub(super) fn disk(&self) -> Option<&Disk> {
        self.disk.as_ref()
    }

    /// The serial through which the hall has the reports.
    pub(super) fn acknowledged(&self) -> u64 {
        self.due.serial - 1
    }

    pub(super) fn waiting(&self) -> u64 {
        self.kept.end().serial - self.due.serial
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = Report> {
        self.kept.read(self.kept.first()).map(|(_, report)| report)
    }

    /// Keeps a report, which needs no number yet, and returns its serial.
    pub(super) fn record(&mut self, mut report: Report) -> u64 {
        report.game = self.aliases.get(&report.game).copied().unwrap_or(report.game);
        let serial = self.keep(&report);
        self.store(Entry::Report(report));
        serial
    }

    fn keep(&mut self, report: &Report) -> u64 {
        let mark = self.kept.end();
        if report.game != 0 && report.game != self.game {
            (self.game, self.last_game_began, self.game_began) =
                (report.game, self.game_began, mark);
        }
        self.kept.push(report);
        mark.serial
    }

    /// The oldest reports that the hall lacks, numbered.
    pub(super) fn batch(&mut self) -> Vec<Report> {
        let mut from = self.due;
        if self.waiting() > 0 && std::mem::take(&mut self.repeat) {
            from = self.kept.find(from.serial.saturating_sub(REPEATED), from);
        }
        let mut bytes = 0;
        (self.kept.read(from).take(BATCH_REPORTS))
            .map(|(mark, report)| Report { number: mark.serial - self.head.before_log, ..report })
            .take_while(|report| {
                let has_room = bytes < BATCH_BYTES;
                bytes += report.encoded_len();
                has_room
            })
            .collect()
    }

    /// Makes the next batch begin with reports that the hall already has.
    pub(super) fn repeat(&mut self) {
        self.repeat = true;
    }

    pub(super) fn acknowledge(&mut self, through: u64) {
        let serial = through.saturating_add(self.head.before_log + 1);
        self.due = self.kept.find(serial, self.due).max(self.due);
        let oldest = if self.has_lost_game() { self.kept.first() } else { self.last_game_began };
        let mut needed = oldest.min(self.due);
        if self.due.serial - needed.max(self.kept.first()).serial > ACKNOWLEDGED_KEPT {
            needed = self.kept.find(self.due.serial - ACKNOWLEDGED_KEPT / 2, needed);
        }
        if needed > self.kept.first() {
            self.kept.drop_before(needed);
            self.store_all();
        } else {
            self.store(Entry::Due(self.due.serial));
        }
    }

    /// Whether a hall that asks for `next` has never heard of a log that was acknowledged.
    pub(super) fn is_unknown_to(&self, next: u64) -> bool {
        next <= 1 && self.acknowledged() > self.head.before_log
    }

    /// Goes back, or on, to the number that a hall of this epoch asks for.
    pub(super) fn resume(&mut self, next: u64, epoch: u32) -> Resumption {
        let serial = next.max(1).saturating_add(self.head.before_log);
        let before = self.head.clone();
        let unsent = self.head.unsent_from.take().unwrap_or(self.kept.end().serial);
        self.head.epoch = epoch;
        self.due = self.kept.find(serial.min(unsent), self.due);
        if self.due.serial == serial {
            if self.head != before {
                self.store(Entry::Head(self.head.clone().into()));
            }
            return Resumption::Resumed;
        }
        // Either it lacks what is no longer kept, or it has numbers that have been used again.
        self.kept.drop_before(self.due);
        (self.head.log, self.head.before_log) = (fastrand::u64(1..), self.due.serial - 1);
        self.store_all();
        Resumption::NewLog
    }

    /// Takes the hall's word on the table's game, and returns what to tell the device, if anything.
    pub(super) fn assign(&mut self, assignment: &Assignment) -> Option<Assignment> {
        if !self.take_up_lost_game(assignment) || self.waits_for_its_game(assignment) {
            return None;
        }
        let before = self.head.clone();
        self.head.assignment = Some(assignment.clone());
        if assignment.game != 0 {
            let games = &mut self.head.games;
            games.retain(|other| other.game != assignment.game);
            games.push(assignment.clone());
            games.drain(..games.len().saturating_sub(GAMES_KEPT));
        }
        if self.head != before {
            self.store(Entry::Head(self.head.clone().into()));
        }
        Some(Assignment { game: self.id_for_the_device(assignment.game), ..assignment.clone() })
    }

    pub(super) fn keep_addresses(&mut self, addresses: Vec<String>) {
        if self.head.addresses != addresses {
            self.head.addresses = addresses;
            self.store(Entry::Head(self.head.clone().into()));
        }
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        let head =
            Entry::Head(Head { first: self.kept.first().serial, ..self.head.clone() }.into());
        let reports = self.kept().map(Entry::Report);
        [head].into_iter().chain(reports).chain([Entry::Due(self.due.serial)])
    }

    fn store(&mut self, entry: Entry) {
        if self.disk.as_mut().is_some_and(|disk| !disk.append(&entry)) {
            self.store_all();
        }
    }

    /// A full disk must not stop a game, so the reports then wait in memory alone.
    fn store_all(&mut self) {
        if let Some(mut disk) = self.disk.take() {
            disk.rewrite_or_warn(self.entries());
            self.disk = Some(disk);
        }
    }
}

#[cfg(test)]
mod tests;
