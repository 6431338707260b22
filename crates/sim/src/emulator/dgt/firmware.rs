//! What one board says in answer to a command or a touch.

use std::time::Duration;

use fastrand::Rng;

use super::bytes::{self, bus_reply, message};
use super::memory::{Memory, POWER_UP};
use super::{Cable, Model};
use crate::emulator::table::{Table, Touch};

const VERSION: [u8; 2] = [3, 10];
/// Its own words: the protocol's terms forbid passing a registered trade mark over it.
const IDENTIFICATION: &[u8] = b"Flagfall board emulator";
/// What follows the percentage: no estimate of the time left, and discharging.
const ON_BATTERY: [u8; 8] = [0x7F, 0x7F, 0, 0, 0, 0, 0, 0x02];
const ODD_UPDATE: u8 = 0x85;
const EVEN_UPDATE: u8 = 0x8B;
const PROMPT: Duration = Duration::from_millis(2);

/// Bytes to send, and how long until the first.
pub(super) type Reply = (Duration, Vec<u8>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Bus,
    Idle,
    Pushing { clock: bool },
}

#[derive(Debug)]
pub(super) struct Firmware {
    model: Model,
    knows_the_bus: bool,
    has_battery: bool,
    mode: Mode,
    memory: Memory,
    /// `None` until the first poll after a power-up.
    last_changes: Option<Vec<u8>>,
    /// The id of the last reply with changes.
    update_id: u8,
    is_hushed: bool,
    last_clock: Vec<u8>,
}

impl Firmware {
    pub(super) fn new(table: &Table, cable: &Cable) -> Self {
        let mut firmware = Self {
            model: cable.model,
            knows_the_bus: !cable.no_bus,
            has_battery: cable.single,
            mode: Mode::Bus,
            memory: Memory::new(cable.model),
            last_changes: None,
            update_id: ODD_UPDATE,
            is_hushed: false,
            last_clock: Vec::new(),
        };
        firmware.power_up(table);
        firmware
    }

    pub(super) fn power_up(&mut self, table: &Table) {
        (self.mode, self.is_hushed) = (Mode::Bus, false);
        self.last_changes = None;
        self.memory.lose_place();
        self.memory.list(POWER_UP, &table.pieces);
    }

    pub(super) fn notice(&mut self, table: &Table, touch: Touch) -> Option<Reply> {
        self.memory.note(&table.pieces, touch);
        match (touch, self.mode) {
            (Touch::Square(square, piece), Mode::Pushing { .. }) => {
                Some((PROMPT, message(0x8E, &[bytes::index(square), bytes::code(piece)])))
            }
            _ => self.watch_clock(table),
        }
    }

    /// The clock's reading, if that is being pushed and has changed.
    pub(super) fn watch_clock(&mut self, table: &Table) -> Option<Reply> {
        let clock = (self.mode == Mode::Pushing { clock: true }).then(|| bytes::clock(table))?;
        (std::mem::replace(&mut self.last_clock, clock) != self.last_clock)
            .then(|| (PROMPT, message(0x8D, &self.last_clock)))
    }

    pub(super) fn single_command(&mut self, table: &Table, command: u8) -> Option<Reply> {
        self.mode = match (command, self.mode) {
            (0x4A, _) => Mode::Bus,
            (0x43 | 0x4B, _) => Mode::Pushing { clock: true },
            (0x44, _) => Mode::Pushing { clock: false },
            (0x40, _) | (_, Mode::Bus) => Mode::Idle,
            (_, mode) => mode,
        };
        let reply = match command {
            0x41 => message(0x8D, &bytes::clock(table)),
            0x42 => message(0x86, &bytes::squares(&table.pieces)),
            0x45 => message(0x91, format!("{:05}", table.serial).as_bytes()),
            0x46 => message(0x90, &bytes::halves(table.serial.into())),
            0x47 => message(0x92, IDENTIFICATION),
            0x49 => message(0x8F, &self.memory.dump()),
            0x4C if self.has_battery => {
                message(0xA0, &[&[table.battery_percent()][..], &ON_BATTERY].concat())
            }
            0x4D => message(0x93, &VERSION),
            0x55 => message(0xA2, format!("{:010}", table.serial).as_bytes()),
            _ => return None,
        };
        Some((PROMPT, reply))
    }

    pub(super) fn bus_command(
        &mut self,
        table: &Table,
        code: u8,
        address: [u8; 2],
        rng: &mut Rng,
    ) -> Option<Reply> {
        // The command that brings a board back to the bus is itself lost.
        if !self.knows_the_bus || std::mem::replace(&mut self.mode, Mode::Bus) != Mode::Bus {
            return None;
        }
        let is_for_all = address == [0, 0] && (0x87..=0x89).contains(&code);
        if !is_for_all && address != bytes::halves(table.serial.into()) {
            return None;
        }
        let reply = |id, payload: &[u8]| bus_reply(id, table.serial, payload);
        let bytes = match code {
            0x81 | 0x82 if self.model == Model::Sparse => return None,
            0x84 if self.model == Model::Sparse && self.last_changes.is_none() => return None,
            0x81 => reply(0x84, &bytes::clock(table)),
            0x82 => reply(0x83, &bytes::squares(&table.pieces)),
            0x83 => {
                let is_even = self.model == Model::Newer && self.update_id == ODD_UPDATE;
                self.update_id = if is_even { EVEN_UPDATE } else { ODD_UPDATE };
                reply(self.update_id, self.last_changes.insert(self.memory.poll()))
            }
            0x84 => reply(self.update_id, self.last_changes.as_deref().unwrap_or_default()),
            0x85 => {
                self.memory.mark(&table.pieces);
                return Some((Duration::from_millis(70), reply(0x88, &[])));
            }
            0x86 => reply(0x86, &self.memory.history()),
            0x87 if is_for_all => {
                let answer = (Duration::from_millis(rng.u64(..1100)), reply(0x87, &[]));
                return (!std::mem::take(&mut self.is_hushed)).then_some(answer);
            }
            0x87 | 0x8A => {
                self.is_hushed |= code == 0x8A;
                reply(0x87, &[])
            }
            0x8B => reply(0x89, &VERSION),
            0x88 => {
                self.mode = Mode::Idle;
                return None;
            }
            0x89 => {
                self.power_up(table);
                return None;
            }
            _ => return None,
        };
        Some((PROMPT, bytes))
    }
}
