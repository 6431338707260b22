//! Boards as a bridge meets them: on a serial line, or behind LiveChess. And one to play by hand.
//!
//! An emulator knows nothing of any hall. Its players wait for an [`Order`] to begin.

mod by_hand;
mod dgt;
mod livechess;
mod row;
mod table;

use std::str::FromStr;

use flagfall_formats::pgn;
use flagfall_rules::TimeControl;

pub use by_hand::{ByHandError, by_hand};
pub use dgt::{Cable, Model, dgt};
pub use livechess::livechess;

/// What is played on a row of emulated boards.
#[derive(Clone, Debug)]
pub struct Play {
    /// How many boards there are.
    pub boards: u16,
    /// The first one's serial number and bus address. The others follow on.
    pub first_serial: u16,
    /// Games to replay in order. Empty: games are invented.
    pub games: Vec<pgn::Game>,
    /// What the clocks are set to.
    pub control: TimeControl,
    /// How many times faster than life the players are.
    pub speed: f64,
    /// Decides the invented games, the players' habits and the damage.
    pub seed: u64,
}

impl Play {
    /// Invented games on so many boards, as slow as life.
    pub fn new(boards: u16, control: TimeControl) -> Self {
        Self { boards, first_serial: 1001, games: Vec::new(), control, speed: 1.0, seed: 1 }
    }
}

/// Something done to a row of boards. A board is named by its serial number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Begin the games; or, once they are over, set the pieces up for the next.
    Go,
    /// Pull out one board's cable, or that of the whole row. The boards keep their power.
    Unplug(Option<u16>),
    /// Put it back.
    Plug(Option<u16>),
    /// Cut a board's power for a moment.
    Reboot(u16),
    /// Lift the piece on a board's a2, or put it back.
    Lift(u16),
    /// Run down a board's battery and its clock's, or put fresh ones in.
    Drain(u16),
    /// Have LiveChess list a board as inactive, or as active again.
    Idle(u16),
}

impl FromStr for Order {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        const ORDERS: &str = "type go (or just Enter), unplug [SERIAL], plug [SERIAL], reboot SERIAL, lift SERIAL, drain SERIAL or idle SERIAL";
        let (word, serial) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let serial = Some(serial.trim()).filter(|serial| !serial.is_empty());
        match (word, serial.map(str::parse).transpose().map_err(|_| ORDERS)?) {
            ("" | "go", None) => Ok(Self::Go),
            ("unplug", serial) => Ok(Self::Unplug(serial)),
            ("plug", serial) => Ok(Self::Plug(serial)),
            ("reboot", Some(serial)) => Ok(Self::Reboot(serial)),
            ("lift", Some(serial)) => Ok(Self::Lift(serial)),
            ("drain", Some(serial)) => Ok(Self::Drain(serial)),
            ("idle", Some(serial)) => Ok(Self::Idle(serial)),
            _ => Err(ORDERS),
        }
    }
}
