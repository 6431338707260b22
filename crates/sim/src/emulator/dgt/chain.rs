//! A row of boards on one line. It knows no port, and `now` is the time since it was made.

use std::time::Duration;

use super::Cable;
use super::bytes::sum;
use super::firmware::Firmware;
use super::wire::{BYTE_TIME, Wire};
use crate::emulator::row::Row;
use crate::emulator::table::{Table, Touch};
use crate::emulator::{Order, Play};

/// How often a board looks at its clock.
const SCAN: Duration = Duration::from_millis(250);
const PLAYERS_TICK: Duration = Duration::from_millis(20);

struct Boards {
    firmware: Vec<Firmware>,
    wire: Wire,
}

impl Boards {
    fn notice(&mut self, now: Duration) -> impl FnMut(usize, &Table, Touch) {
        move |index, table, touch| {
            let reply = self.firmware[index].notice(table, touch);
            self.wire.send(index, now, reply.filter(|_| table.is_plugged));
        }
    }
}

pub(super) struct Chain {
    pub(super) row: Row,
    boards: Boards,
    /// A bus command that is on its way in.
    command: Vec<u8>,
    now: Duration,
    next_scan: Duration,
}

impl Chain {
    pub(super) fn new(play: Play, cable: &Cable) -> Self {
        let row = Row::new(play);
        let firmware = row.tables.iter().map(|table| Firmware::new(table, cable)).collect();
        let wire = Wire::new(row.tables.len(), cable.damage, row.play().seed);
        let (command, now, next_scan) = Default::default();
        Self { row, boards: Boards { firmware, wire }, command, now, next_scan }
    }

    pub(super) fn deadline(&self) -> Duration {
        self.boards.wire.next_arrival().unwrap_or(Duration::MAX).min(self.now + PLAYERS_TICK)
    }

    pub(super) fn obey(&mut self, order: Order) {
        self.row.obey(order, self.boards.notice(self.now));
        for (table, firmware) in self.row.tables.iter().zip(&mut self.boards.firmware) {
            if order == Order::Reboot(table.serial) {
                firmware.power_up(table);
            }
        }
    }

    /// Lets time pass, takes what the host has sent, and gives what has reached the host.
    pub(super) fn exchange(&mut self, now: Duration, from_host: &[u8]) -> Vec<u8> {
        let passed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        self.row.advance(passed.mul_f64(self.row.play().speed), self.boards.notice(now));
        let Boards { firmware, wire } = &mut self.boards;
        let plugged = || self.row.tables.iter().enumerate().filter(|(_, table)| table.is_plugged);
        if now >= self.next_scan {
            self.next_scan = now + SCAN;
            for (index, table) in plugged() {
                wire.send(index, now, firmware[index].watch_clock(table));
            }
        }
        for (&byte, count) in from_host.iter().zip(1..) {
            let Some(byte) = wire.carry(byte) else { continue };
            if byte >= 0x80 {
                self.command.clear();
            }
            self.command.push(byte);
            if matches!(self.command[..], [0x80..=0xFF, ..]) && self.command.len() < 4 {
                continue;
            }
            let command = std::mem::take(&mut self.command);
            for (index, table) in plugged() {
                let reply = match command[..] {
                    [single @ 0x40..=0x55] => firmware[index].single_command(table, single),
                    [code, high, low, check] if check == sum(&command[..3]) => {
                        firmware[index].bus_command(table, code, [high, low], &mut wire.rng)
                    }
                    _ => None,
                };
                wire.send(index, now + BYTE_TIME * count, reply);
            }
        }
        wire.arrived(now)
    }
}
