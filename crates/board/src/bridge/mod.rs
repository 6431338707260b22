//! Real boards at a hall: one device for each, whichever port or program it is heard through.

mod board_link;
mod ports;
pub(crate) mod report_builder;
mod status;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::{Connection, JoinCode, KnownHalls};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use board_link::BoardLink;
use status::Status;

pub use crate::dgt::Mode;
use crate::event::{BoardEvent, NamedEvent};
use crate::{Device, Link, LinkError};

const OUTBOX_EXTENSION: &str = "outbox";
const QUEUE: usize = 256;
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// Where boards are to be found.
#[derive(Clone, Debug)]
pub enum Source {
    /// A serial port, which need not be plugged in yet.
    Serial {
        /// Such as `/dev/ttyUSB0` or `COM3`.
        port: String,
        /// The dialect spoken on it.
        mode: Mode,
    },
    /// LiveChess 2, by the URL of its WebSocket API.
    LiveChess(String),
}

impl Source {
    /// The serial port of that name, on which `mode` is spoken.
    pub fn serial(port: String, mode: Mode) -> Self {
        Self::Serial { port, mode }
    }
}

/// Why a bridge stopped. What it had recorded is still in its folder.
#[derive(Debug, thiserror::Error)]
pub enum BridgeError {
    /// The folder, or an outbox in it, cannot be used.
    #[error("{}: {cause}", path.display())]
    Outbox {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another bridge has the folder.
    #[error("another bridge keeps its outbox in {}", .0.display())]
    InUse(PathBuf),
    /// The hall turned a board away.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// One of the bridge's tasks panicked, which is a bug.
    #[error("a part of the bridge failed: {0}")]
    Task(#[from] tokio::task::JoinError),
}

/// The port or URL that an event came through, and the event.
type SourcedEvent = (Arc<str>, NamedEvent);

struct Bridge {
    code: JoinCode,
    known: KnownHalls,
    folder: PathBuf,
    board_links: BTreeMap<String, BoardLink>,
    links: JoinSet<LinkError>,
}

/// Reads the boards and reports them to the hall, until it is turned away or the future is dropped.
///
/// Neither the hall nor any board need be there. Each hall's outboxes have their own folder within
/// `folder`, so that one event's reports never reach another. Progress is logged through `tracing`.
pub async fn run(
    code: JoinCode,
    folder: &Path,
    sources: Vec<Source>,
) -> Result<Infallible, BridgeError> {
    let folder = folder.join(code.fingerprint.to_string());
    let _lock = lock(&folder)?;
    tracing::info!("reports wait for the hall in {}", folder.display());
    let (known, board_links, links) = Default::default();
    let mut bridge = Bridge { code, known, folder, board_links, links };
    bridge.deliver_backlogs().await?;

    let (sender, mut received) = mpsc::channel(QUEUE);
    let mut ports = JoinSet::new();
    ports.spawn(greet(bridge.code.clone(), bridge.known.clone()));
    for source in sources {
        match source {
            Source::Serial { port, mode } => ports.spawn(ports::serial(port, mode, sender.clone())),
            Source::LiveChess(url) => ports.spawn(ports::livechess(url, sender.clone())),
        };
    }
    let (mut status, mut looks) = (Status::default(), tokio::time::interval(LOOK_EVERY));
    loop {
        tokio::select! {
            Some((port, (name, event))) = received.recv() => bridge.pass_on(port, name, event).await?,
            Some(ended) = bridge.links.join_next() => return Err(ended?.into()),
            Some(ended) = ports.join_next() => ended?,
            _ = looks.tick() => status.review(&bridge.board_links),
        }
    }
}

/// Says early on whether the code leads anywhere, since no link is made until a board is found.
async fn greet(code: JoinCode, known: KnownHalls) {
    match Connection::open_knowing(&code, &known).await {
        Ok(_) => tracing::info!("the hall answers"),
        Err(error) => tracing::warn!("{error}"),
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> BridgeError {
    |cause| BridgeError::Outbox { path: path.to_owned(), cause }
}

fn lock(folder: &Path) -> Result<File, BridgeError> {
    fs::create_dir_all(folder).map_err(failure(folder))?;
    let file = File::create(folder.join("lock")).map_err(failure(folder))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(BridgeError::InUse(folder.to_owned())),
        Err(TryLockError::Error(error)) => Err(failure(folder)(error)),
    }
}

impl Bridge {
    /// A board may have been packed away before the hall had all its game.
    async fn deliver_backlogs(&mut self) -> Result<(), BridgeError> {
        for entry in fs::read_dir(&self.folder).map_err(failure(&self.folder))? {
            let path = entry.map_err(failure(&self.folder))?.path();
            let is_outbox = path.extension().is_some_and(|it| it == OUTBOX_EXTENSION);
            let Some(name) = path.file_stem().and_then(|it| it.to_str()).filter(|_| is_outbox)
            else {
                continue;
            };
            if self.open(name)?.1.waiting() > 0 {
                self.pass_on("".into(), name.into(), BoardEvent::Silent).await?;
            }
        }
        Ok(())
    }

    fn open(&self, name: &str) -> Result<(Link, crate::Reporter), BridgeError> {
        let path = self.folder.join(format!("{name}.{OUTBOX_EXTENSION}"));
        let device = Device::new(name, 0);
        Link::open_knowing(self.code.clone(), device, self.known.clone(), &path)
            .map_err(failure(&path))
    }

    async fn pass_on(
        &mut self,
        port: Arc<str>,
        name: String,
        event: BoardEvent,
    ) -> Result<(), BridgeError> {
        if !self.board_links.contains_key(&name) {
            let (link, reporter) = self.open(&name)?;
            let (board_link, work) = BoardLink::new(name.clone(), link, reporter);
            self.links.spawn(work);
            self.board_links.insert(name.clone(), board_link);
        }
        if let Some(board_link) = self.board_links.get_mut(&name) {
            board_link.hear(port, event).await;
        }
        Ok(())
    }
}
