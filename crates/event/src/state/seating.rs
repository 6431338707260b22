//! Tables: which the hall has, who sits where, and what a device is told.

use std::collections::HashSet;

use flagfall_model::{Game, GameId, Pairing, Round, Section, SectionId, TeamMatch};
use flagfall_proto::v1::{Assignment, RefusalCode, Seat, TableClock};
use flagfall_text::message;

use super::State;
use crate::Refusal;

impl State {
    /// Each section with its first table and the one after its last.
    fn table_ranges(&self) -> impl Iterator<Item = (SectionId, std::ops::Range<u32>)> {
        self.records.sections.iter().scan(1, |next_free, section| {
            let first = section.settings.first_table.unwrap_or(*next_free);
            let end = first
                + match &section.settings.teams {
                    Some(teams) => section.team_list.teams.len() as u32 / 2 * teams.boards(),
                    None => section.start_list.len() as u32 / 2,
                };
            *next_free = end.max(*next_free);
            Some((section.id, first..end))
        })
    }

    /// The hall's tables run from 1 to this.
    pub fn table_count(&self) -> u32 {
        let needed = self.table_ranges().map(|(_, tables)| tables.end - 1);
        let in_use = self.seating.get_max().map(|&(table, _)| table);
        needed.chain(in_use).fold(self.records.event.tables, u32::max)
    }

    pub(crate) fn check_table(&self, table: u32) -> Result<(), Refusal> {
        let known = match self.table_count() {
            count if table <= count => return Ok(()),
            0 => message!("it has no tables yet"),
            count => message!("its tables are 1 to {count}"),
        };
        Err(Refusal::new(
            RefusalCode::NoSuchTable,
            message!(
                "the hall has no table {table}: {known}; enter players, or raise the event's number of tables"
            ),
        ))
    }

    pub(crate) fn game_at(&self, table: u32) -> Option<&Game> {
        self.records.games.get(*self.seating.get(&table)?)
    }

    /// Seats pairings in board order, around fixed tables and games that are still going on.
    pub(crate) fn seat(&self, section: &Section, pairings: &mut [Pairing]) {
        let mut taken = self.tables_taken();
        let fixed_table =
            |player| self.records.players.get(player).and_then(|it| it.details.fixed_table);
        for pairing in pairings.iter_mut() {
            let mut wishes = pairing.players().into_iter().filter_map(fixed_table);
            pairing.table = wishes.find(|&table| taken.insert(table));
        }
        taken.extend(self.fixed_tables_beyond(section));
        let free = (self.first_table_of(section)..).filter(|table| !taken.contains(table));
        for (pairing, table) in
            pairings.iter_mut().filter(|pairing| pairing.table.is_none()).zip(free)
        {
            pairing.table = Some(table);
        }
    }

    /// The tables of the games that are still going on, and of the matches that await their line-ups or bids.
    fn tables_taken(&self) -> HashSet<u32> {
        let busy = |table: &u32| self.game_at(*table).is_some_and(|game| !game.is_finished());
        let mut taken: HashSet<u32> = self.seating.keys().copied().filter(busy).collect();
        for section in self.records.sections.iter() {
            let bidding = self.records.awaiting_bids(section);
            taken.extend(bidding.filter_map(|(_, of)| self.records.game_in_turn(of)?.table));
            let Some(settings) = &section.settings.teams else { continue };
            let firsts = self
                .records
                .matches_without_line_ups(section.id)
                .filter_map(|(_, of)| of.first_table);
            taken.extend(firsts.flat_map(|first| first..first + settings.boards()));
        }
        taken
    }

    /// Another section may be paired later, and its players must still find their tables free.
    fn fixed_tables_beyond(&self, section: &Section) -> impl Iterator<Item = u32> {
        let others = self
            .records
            .players
            .iter()
            .filter(|player| player.section != section.id && !player.withdrawn);
        others.filter_map(|player| player.details.fixed_table)
    }

    pub(crate) fn first_table_of(&self, section: &Section) -> u32 {
        self.table_ranges().find(|(id, _)| *id == section.id).map_or(1, |(_, tables)| tables.start)
    }

    /// Gives each match a row of free tables, from the table `from` or else the section's first. The match
    /// of a player who has a fixed table begins at that table.
    pub(crate) fn seat_matches(
        &self,
        section: &Section,
        matches: &mut [TeamMatch],
        from: Option<u32>,
    ) {
        let boards = section.settings.teams.as_ref().map_or(1, |settings| settings.boards());
        let take = |taken: &mut HashSet<u32>, first: u32| {
            let is_free = (first..first + boards).all(|table| !taken.contains(&table));
            taken.extend((first..first + boards).filter(|_| is_free));
            is_free
        };
        let mut taken = self.tables_taken();
        for of in matches.iter_mut() {
            let squads = of
                .teams
                .iter()
                .filter_map(|&id| self.records.teams.get(id))
                .flat_map(|team| &team.squad);
            let mut wishes =
                squads.filter_map(|&id| self.records.players.get(id)?.details.fixed_table);
            of.first_table = wishes.find(|&table| take(&mut taken, table));
        }
        taken.extend(self.fixed_tables_beyond(section));
        let mut tables = from.unwrap_or_else(|| self.first_table_of(section))..;
        for of in matches.iter_mut().filter(|of| of.first_table.is_none()) {
            of.first_table = tables.find(|&table| take(&mut taken, table));
        }
    }

    /// Works out again which game each table has.
    pub(crate) fn seat_games(&mut self) {
        self.seating = self.records.seating().into_iter().collect();
    }

    /// A match's table goes to its next game once a game has its result, and back if that is cleared.
    pub(crate) fn seat_game_in_turn(&mut self, scored: GameId) -> Option<()> {
        let game = self.records.games.get(scored).filter(|game| game.leg.is_some())?;
        let of = self.records.match_of(game)?;
        let seated = self.seating.get_mut(&game.table?)?;
        if of.games().contains(seated) {
            *seated = self.records.game_in_turn(of)?.id;
        }
        Some(())
    }

    /// What a device is told of the game at its table.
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
            let player = self.records.players.get(id)?;
            Some(Seat {
                name: player.name().to_owned(),
                rating: self.records.rating_of(player).map_or(0, |it| it.get().into()),
            })
        };
        let time_control = section.settings.time_control_of(game);
        let reading = self.records.readings.get(game.id);
        let start = section.settings.chess960_start(game.round);
        Assignment {
            table,
            game: game.id.0,
            section: section.name().to_owned(),
            round: game.round,
            board: game.board,
            leg: game.leg.unwrap_or(0),
            white: seat(game.white),
            black: seat(game.black),
            time_control: time_control.map(|control| control.to_pgn()).unwrap_or_default(),
            started: !self.records.round_of(game).is_some_and(Round::awaits_start),
            finished: game.is_finished(),
            reports_held: reading.map_or(0, |reading| reading.reports),
            start_position: start.map(|start| start.to_string()).unwrap_or_default(),
            halted: reading.is_some_and(|reading| reading.paused || reading.adjourned),
            incidents_closed: reading.map_or(0, |reading| reading.incidents_closed),
            last_reading: reading
                .and_then(|it| Some(TableClock { clocks: it.clocks, presses: Some(it.presses?) })),
            time_changes: reading.map(|reading| reading.time_changes.clone()).unwrap_or_default(),
            standbys,
        }
    }
}
