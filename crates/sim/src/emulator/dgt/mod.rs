//! Boards that speak the DGT serial protocol, on a pseudo-terminal.

mod bytes;
mod chain;
mod firmware;
mod memory;
mod wire;

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};

use chain::Chain;
use tokio::io::AsyncReadExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_serial::SerialStream;

use super::{Order, Play};

/// Which account of the protocol the boards follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Model {
    /// DGT's later constants: odd and even updates, more kinds of record, and a memory that gives
    /// each record only once.
    #[default]
    Newer,
    /// DGT's description of 2015.
    Older,
    /// An older board that on the bus gives no clock and no squares, as a converted Centaur does.
    Sparse,
}

/// How a row of boards is connected.
#[derive(Clone, Debug, Default)]
pub struct Cable {
    /// The boards are wireless, and have a battery.
    pub single: bool,
    /// The boards ignore the bus, and so can be read only in single-board mode.
    pub no_bus: bool,
    /// What the boards are.
    pub model: Model,
    /// The chance that a byte is changed or lost, in either direction.
    pub damage: f64,
    /// A symbolic link to keep pointing at the port, whose own name changes when it is replugged.
    pub link: Option<PathBuf>,
}

struct Port {
    master: SerialStream,
    /// Without it, reading would fail whenever no bridge has the port open.
    _slave: SerialStream,
    path: PathBuf,
    is_link: bool,
}

impl Port {
    #[cfg(unix)]
    fn open(link: Option<&Path>) -> io::Result<Self> {
        let (master, slave) = SerialStream::pair()?;
        let mut path = PathBuf::from(tokio_serial::SerialPort::name(&slave).unwrap_or_default());
        if let Some(link) = link {
            if link.is_symlink() {
                std::fs::remove_file(link)?;
            }
            let named = |error| {
                io::Error::other(format!("{}: {error}; give --link another name", link.display()))
            };
            std::os::unix::fs::symlink(&path, link).map_err(named)?;
            path = link.to_owned();
        }
        Ok(Self { master, _slave: slave, path, is_link: link.is_some() })
    }

    #[cfg(not(unix))]
    fn open(_: Option<&Path>) -> io::Result<Self> {
        Err(io::Error::other("this system has no pseudo-terminals; emulate LiveChess instead"))
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        if self.is_link {
            std::fs::remove_file(&self.path).ok();
        }
    }
}

async fn read(port: &mut Option<Port>, buffer: &mut [u8]) -> io::Result<usize> {
    match port {
        Some(port) => port.master.read(buffer).await,
        None => std::future::pending().await,
    }
}

/// Runs a chain of boards until the future is dropped. The first line told is `port PATH`.
pub async fn dgt(
    play: Play,
    cable: Cable,
    mut orders: mpsc::Receiver<Order>,
    tell: impl Fn(&str),
) -> io::Result<Infallible> {
    let plug = || {
        let port = Port::open(cable.link.as_deref())?;
        tell(&format!("port {}", port.path.display()));
        io::Result::Ok(Some(port))
    };
    let (mut chain, mut port) = (Chain::new(play, &cable), plug()?);
    let (began, mut buffer) = (Instant::now(), [0; 256]);
    loop {
        chain.row.news.drain(..).for_each(|line| tell(&line));
        let heard = tokio::select! {
            heard = read(&mut port, &mut buffer) => heard?,
            () = sleep_until(began + chain.deadline()) => 0,
            Some(order) = orders.recv() => {
                match order {
                    Order::Unplug(None) => port = None,
                    Order::Plug(None) if port.is_none() => port = plug()?,
                    _ => chain.obey(order),
                }
                0
            }
        };
        let bytes = chain.exchange(began.elapsed(), &buffer[..heard]);
        if let Some(port) = port.as_mut().filter(|_| !bytes.is_empty()) {
            // A serial line does not wait for a host that is not listening.
            port.master.try_write(&bytes).ok();
        }
    }
}

#[cfg(test)]
mod tests;
