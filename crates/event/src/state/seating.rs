//! Tables: which the hall has, who sits where, and what a device is told.

use std::collections::HashSet;

use flagfall_proto::v1::{Assignment, Game, Pairing, RefusalCode, RoundStage, Seat, Section};
use flagfall_rules::TimeControl;

use super::State;
use crate::Refusal;
use crate::laws::terms;

impl State {
    /// Each section with its first table and the one after its last.
    fn table_ranges(&self) -> impl Iterator<Item = (u32, std::ops::Range<u32>)> {
        self.records.sections.iter().scan(1, |next_free, section| {
            let chosen = section.settings().first_table;
            let first = if chosen == 0 { *next_free } else { chosen };
            let end = first + section.start_list.len() as u32 / 2;
            *next_free = end.max(*next_free);
            Some((section.id, first..end))
        })
    }

    /// The hall's tables run from 1 to this.
    pub fn table_count(&self) -> u32 {
        let needed = self.table_ranges().map(|(_, tables)| tables.end - 1);
        let in_use = self.seating.get_max().map(|&(table, _)| table);
        needed.chain(in_use).fold(self.records.event().tables, u32::max)
    }

    pub fn check_table(&self, table: u32) -> Result<(), Refusal> {
        let known = match self.table_count() {
            count if table <= count => return Ok(()),
            0 => "it has no tables yet".to_owned(),
            count => format!("its tables are 1 to {count}"),
        };
        Err(Refusal::new(
            RefusalCode::NoSuchTable,
            format!(
                "the hall has no table {table}: {known}; enter players, or raise the event's number of tables"
            ),
        ))
    }

    pub fn game_at(&self, table: u32) -> Option<&Game> {
        self.records.games.get(*self.seating.get(&table)?)
    }

    /// Seats pairings in board order, around fixed tables and games that are still going on.
    pub fn seat(&self, section: &Section, pairings: &mut [Pairing]) {
        let busy = |table: &u32| self.game_at(*table).is_some_and(|game| !game.is_finished());
        let mut taken: HashSet<u32> = self.seating.keys().copied().filter(busy).collect();
        let fixed_table =
            |player| self.records.players.get(player).map_or(0, |p| p.details().fixed_table);
        for pairing in pairings.iter_mut() {
            let wishes = [pairing.white, pairing.black].map(fixed_table);
            pairing.table =
                wishes.into_iter().find(|&table| table != 0 && taken.insert(table)).unwrap_or(0);
        }
        // Another section may be paired later, and its players must still find their tables free.
        let others = self
            .records
            .players
            .iter()
            .filter(|player| player.section != section.id && !player.withdrawn);
        taken.extend(others.map(|player| player.details().fixed_table));

        let first = self
            .table_ranges()
            .find(|(id, _)| *id == section.id)
            .map_or(1, |(_, tables)| tables.start);
        let free = (first..).filter(|table| !taken.contains(table));
        for (pairing, table) in pairings.iter_mut().filter(|pairing| pairing.table == 0).zip(free) {
            pairing.table = table;
        }
    }

    pub fn assignment(&self, device: u32) -> Assignment {
        let table = self.records.devices.get(device).map_or(0, |device| device.table);
        let standbys = self.records.standbys().map(|it| it.address.clone()).collect();
        let seated = self
            .game_at(table)
            .and_then(|game| Some((game, self.records.sections.get(game.section)?)));
        let Some((game, section)) = seated else {
            return Assignment { table, standbys, ..Default::default() };
        };
        let seat = |id| {
            let details = self.records.players.get(id)?.details();
            Some(Seat { name: details.name.clone(), rating: details.rating })
        };
        let stage = self.records.round(game.section, game.round).map(|round| round.stage());
        let time_control = section.settings().time_control.parse::<TimeControl>();
        let reading = self.records.readings.get(game.id);
        let start = terms::chess960_start(section.settings().laws(), game.round);
        Assignment {
            table,
            game: game.id,
            section: section.settings().name.clone(),
            round: game.round,
            board: game.board,
            white: seat(game.white),
            black: seat(game.black),
            time_control: time_control.map(|control| control.to_pgn()).unwrap_or_default(),
            started: stage != Some(RoundStage::Published),
            finished: game.is_finished(),
            reports_held: reading.map_or(0, |reading| reading.reports),
            start_position: start.map(|start| start.to_string()).unwrap_or_default(),
            halted: reading.is_some_and(|reading| reading.paused || reading.adjourned),
            incidents_closed: reading.map_or(0, |reading| reading.incidents_closed),
            standbys,
        }
    }
}
