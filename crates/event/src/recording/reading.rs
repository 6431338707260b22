//! One game's log, and the reading that the Laws make of it.

use std::sync::OnceLock;

use flagfall_model::GameId;
use flagfall_proto::Row;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{GameResult, Reading, Times};
use flagfall_rules::{Game, Transcript};

use super::feed::{Finding, feed};
use super::log::Log;
use super::sensor::Sensor;
use super::shown::show;
use super::{squares, table_clock};
use crate::laws::terms::{self, GameTerms};
use crate::recording::log::Item;

/// One game's log, with the reading that the Laws make of it.
#[derive(Clone)]
pub struct Recording {
    id: GameId,
    log: Log,
    /// Read from the log on first use, so that start-up replays no finished game.
    game: OnceLock<Option<Box<Game>>>,
    /// For a game that is read from squares, while its board is at it.
    sensor: Option<Box<Sensor>>,
}

impl Row for Recording {
    fn id(&self) -> u32 {
        self.id.0
    }
}

impl Recording {
    pub(crate) fn new(id: GameId, terms: GameTerms) -> Self {
        let mut play = Self::from_log(id, &[]);
        play.log.append(Item::Terms(terms));
        play
    }

    /// A recording from what [`Self::log`] gave.
    pub fn from_log(id: GameId, log: &[u8]) -> Self {
        Self { id, log: log.into(), game: OnceLock::new(), sensor: None }
    }

    /// This log, given to another game and its terms.
    pub(crate) fn reassigned(&self, id: GameId, terms: GameTerms) -> Self {
        let mut play = Self::new(id, terms);
        self.log.items().into_iter().skip(1).for_each(|item| play.log.append(item));
        play
    }

    /// An encoded `GameLog`.
    pub fn log(&self) -> Vec<u8> {
        self.log.bytes()
    }

    /// `None` only if the log's terms, which were checked when they were set, no longer read.
    pub fn game(&self) -> Option<&Game> {
        self.game.get_or_init(|| Some(self.read()?.0)).as_deref()
    }

    /// Unlike [`Self::game`], it leaves a shelved game shelved.
    pub(crate) fn transcript(&self) -> Option<Transcript> {
        match self.game.get() {
            Some(game) => Some(game.as_ref()?.transcript()),
            None => Some(self.read()?.0.transcript()),
        }
    }

    pub(crate) fn sensor(&self) -> Option<Box<Sensor>> {
        self.sensor.clone().or_else(|| self.read()?.1)
    }

    fn read(&self) -> Option<(Box<Game>, Option<Box<Sensor>>)> {
        let items = self.log.items();
        let Some(Item::Terms(terms)) = items.first() else { return None };
        let (mut game, mut sensor) = (Box::new(Game::new(terms::read(terms).ok()?)), None);
        for (index, item) in items.iter().enumerate() {
            feed(&mut game, &mut sensor, item, &|| squares::events(&items[..index]));
        }
        Some((game, sensor))
    }

    /// Frees the reading of a game that is unlikely to be looked at soon.
    pub(crate) fn shelve(&mut self) {
        *self = Self::from_log(self.id, &self.log());
    }

    pub(crate) fn shelve_sensor(&mut self) {
        self.sensor = None;
    }

    /// Logs the item, reads it, and brings the arbiters' view of the game up to date.
    pub(crate) fn take_in(
        &mut self,
        item: Item,
        at_ms: i64,
        reading: &mut Reading,
    ) -> Vec<Finding> {
        let seen = match &item {
            Item::Report(report) => report.seen.as_ref(),
            _ => None,
        };
        match (&item, seen) {
            (_, Some(&Seen::Result(result))) => {
                reading.signalled = GameResult::try_from(result).unwrap_or_default().into();
            }
            (Item::Ruling(ruling), _) if ruling.reopens() => reading.signalled = 0,
            _ => {}
        }
        if let Item::Ruling(ruling) = &item
            && let Some(read) = reading.presses.and(reading.clocks)
        {
            let read = Times { white_ms: read.white_ms, black_ms: read.black_ms };
            reading.time_changes.extend(table_clock::time_change(ruling, read));
        }
        if self.game.get().is_none() || reading.sensor.is_some() && self.sensor.is_none() {
            let (game, sensor) = self.read().unzip();
            (self.game, self.sensor) = (game.into(), sensor.flatten());
        }
        let (before, mut noticed) = ((reading.plies, reading.clocks), Vec::new());
        let mut sensed_clock = None;
        if let Some(Some(game)) = self.game.get_mut() {
            let signal = self.sensor.as_ref().and_then(|sensor| sensor.signal());
            noticed = feed(game, &mut self.sensor, &item, &|| squares::events(&self.log.items()));
            if let Some(sensor) = &self.sensor {
                noticed.extend(sensor.show(game, signal, at_ms, reading));
            }
            show(game, reading);
            sensed_clock = self.sensor.as_ref().and_then(|sensor| sensor.table_clock(game));
        }
        reading.clocks = sensed_clock.or(reading.clocks);
        let is_read_now = match seen {
            Some(Seen::Press(_) | Seen::Face(_)) if sensed_clock.is_some() => true,
            Some(Seen::Clocks(_) | Seen::TableClock(_)) => true,
            _ if sensed_clock.is_some() && !matches!(item, Item::Ruling(_)) => false,
            _ => before != (reading.plies, reading.clocks),
        };
        if is_read_now {
            reading.clocks_at_ms = at_ms;
        }
        self.log.append(item);
        noticed
    }
}
