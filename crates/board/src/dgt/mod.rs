//! A driver that speaks the DGT serial protocol, to one board or to a bus of them.
//!
//! It has been tested against an emulator, not against hardware. DGT's description of the protocol
//! reserves commercial use of it for those who have DGT's written permission, and forbids passing
//! registered trade-mark identifications over it.

mod bus;
mod clock;
mod frame;
mod memory;
mod single;

use std::time::Duration;

use bus::Bus;
use frame::Decoder;
use single::Single;

use crate::event::NamedEvent;

/// The line's speed, with 8 data bits, no parity and 1 stop bit.
pub(crate) const BAUD: u32 = 9600;

/// Which of the two dialects a line speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The bus if any board answers on it, and otherwise single-board mode.
    #[default]
    Auto,
    /// Any number of boards, which are polled.
    Bus,
    /// One board, which speaks unasked.
    Single,
}

/// What a [`SerialDriver`] wants done. The caller empties it.
#[derive(Debug, Default)]
pub struct Output {
    /// To be written to the port.
    pub bytes: Vec<u8>,
    /// News of its boards, in order.
    pub events: Vec<NamedEvent>,
}

#[derive(Debug)]
enum Dialect {
    Bus(Bus),
    Single(Box<Single>),
}

/// One serial line. It knows no port and no clock: `now` is the time since any fixed moment.
///
/// Call [`handle`](Self::handle) with whatever has arrived, and with nothing at the
/// [`deadline`](Self::deadline). While the port is unplugged, go on and drop the bytes to be written.
#[derive(Debug)]
pub struct SerialDriver {
    mode: Mode,
    dialect: Dialect,
    decoder: Decoder,
    /// A single board has answered, and the bus has been tried once more since.
    is_lone: bool,
}

impl SerialDriver {
    /// A line on which nothing has been heard yet.
    pub fn new(mode: Mode) -> Self {
        let dialect = match mode {
            Mode::Single => Dialect::Single(Box::default()),
            Mode::Auto | Mode::Bus => Dialect::Bus(Bus::default()),
        };
        Self { mode, dialect, decoder: Decoder::default(), is_lone: false }
    }

    /// When it next has something to do, if nothing arrives.
    pub fn deadline(&self) -> Duration {
        let dialect = match &self.dialect {
            Dialect::Bus(bus) => bus.deadline(),
            Dialect::Single(single) => single.deadline(),
        };
        self.decoder.deadline().map_or(dialect, |decoder| decoder.min(dialect))
    }

    /// Takes bytes from the line, and then does whatever is due.
    pub fn handle(&mut self, now: Duration, bytes: &[u8], out: &mut Output) {
        let frames = self.decoder.decode(now, bytes);
        match &mut self.dialect {
            Dialect::Bus(bus) => bus.handle(now, bytes.len(), &frames, out),
            Dialect::Single(single) => single.handle(now, bytes.len(), &frames, out),
        }
        if self.mode == Mode::Auto {
            self.choose_dialect();
        }
    }

    /// The bus is tried first, since every board of a chain obeys a single-board command. It is
    /// tried again after a first answer to one, in case a chain was plugged in just then.
    fn choose_dialect(&mut self) {
        self.dialect = match &self.dialect {
            Dialect::Bus(bus) if bus.is_deserted() => Dialect::Single(Box::default()),
            Dialect::Single(single) if single.is_deserted() => {
                self.is_lone = false;
                Dialect::Bus(Bus::default())
            }
            Dialect::Single(single) if single.has_answered() && !self.is_lone => {
                self.is_lone = true;
                Dialect::Bus(Bus::default())
            }
            _ => return,
        };
    }
}

#[cfg(test)]
mod tests;
