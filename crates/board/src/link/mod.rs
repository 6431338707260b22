//! The stream to the hall, kept up through every outage.

mod disk;
mod outbox;
mod packed;
mod reporter;

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use flagfall_proto::v1::board_service_client::BoardServiceClient;
use flagfall_proto::v1::{FromBoard, Hello, Reports, Welcome, from_board, to_board};
use flagfall_proto::{ConnectError, Connection, JoinCode, KnownHalls};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Status};

use disk::Disk;
use outbox::{Outbox, Resumption};
use reporter::Shared;
pub use reporter::{Contact, Reporter};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// A memory card is slow to sync, and wears.
const SYNC_EVERY: Duration = Duration::from_secs(1);

/// Who a device is.
#[derive(Clone, Debug, Default)]
pub struct Device {
    /// A name that no other device in the hall has.
    pub name: String,
    /// Its table, or 0 to be placed by an arbiter.
    pub table: u32,
    /// How fast a simulated clock runs. 0 for a real one.
    pub speed_percent: u32,
}

impl Device {
    /// A device with a real clock, at this table, or at 0 to be placed by an arbiter.
    pub fn new(name: impl Into<String>, table: u32) -> Self {
        Self { name: name.into(), table, speed_percent: 0 }
    }
}

/// Why a link gave up. Trying again would not help.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    /// Another hall is at the address.
    #[error(transparent)]
    WrongHall(ConnectError),
    /// The hall turned the device away.
    #[error("{}", .0.message())]
    Refused(Status),
}

enum Interruption {
    Fatal(LinkError),
    Passing(String),
}

impl From<Status> for Interruption {
    fn from(status: Status) -> Self {
        use Code::{
            Aborted, InvalidArgument, NotFound, OutOfRange, PermissionDenied, Unauthenticated,
        };
        match status.code() {
            Aborted | InvalidArgument | NotFound | OutOfRange | PermissionDenied
            | Unauthenticated => Self::Fatal(LinkError::Refused(status)),
            _ => Self::Passing(status.message().to_owned()),
        }
    }
}

impl From<ConnectError> for Interruption {
    fn from(error: ConnectError) -> Self {
        match error {
            ConnectError::WrongHall { .. } => Self::Fatal(LinkError::WrongHall(error)),
            _ => Self::Passing(error.to_string()),
        }
    }
}

/// What one attempt to reach the hall leaves for the next.
struct Attempt {
    retry: Duration,
    /// The table to name in the hello.
    table: u32,
    /// The table in the hello is no request to be placed there. It is only where the device stood,
    /// for a hall that has lost track of it.
    reminding: bool,
}

/// The hall's end of a device. It does nothing until it is [run](Link::run).
pub struct Link {
    code: JoinCode,
    device: Device,
    known: KnownHalls,
    shared: Arc<Shared>,
}

impl Link {
    /// A link with a new, empty log, in memory.
    pub fn new(code: JoinCode, device: Device) -> (Self, Reporter) {
        Self::with(code, device, KnownHalls::default(), Outbox::new())
    }

    /// A link whose log is in the file `outbox`, and goes on from what that holds. A report is
    /// written as it is recorded, and synced within about a second. One link at a time may use a
    /// file.
    pub fn open(code: JoinCode, device: Device, outbox: &Path) -> io::Result<(Self, Reporter)> {
        Self::open_knowing(code, device, KnownHalls::default(), outbox)
    }

    /// Links that share `known` all find a standby that one of them has heard of.
    pub(crate) fn open_knowing(
        code: JoinCode,
        device: Device,
        known: KnownHalls,
        outbox: &Path,
    ) -> io::Result<(Self, Reporter)> {
        Ok(Self::with(code, device, known, Outbox::open(outbox)?))
    }

    fn with(code: JoinCode, device: Device, known: KnownHalls, outbox: Outbox) -> (Self, Reporter) {
        known.learn(outbox.epoch(), outbox.addresses());
        let shared = Arc::new(Shared::new(outbox));
        (Self { code, device, known, shared: shared.clone() }, Reporter(shared))
    }

    /// Keeps the device connected until the hall turns it away, or the future is dropped.
    pub async fn run(&self) -> LinkError {
        let error = tokio::select! {
            error = self.keep_connected() => error,
            never = self.keep_synced() => match never {},
        };
        self.shared.contact.send_replace(Contact::Lost(error.to_string()));
        error
    }

    async fn keep_synced(&self) -> Infallible {
        if self.shared.outbox().disk().is_none() {
            return std::future::pending().await;
        }
        loop {
            self.shared.unsynced.notified().await;
            let file = self.shared.outbox().disk().and_then(Disk::file);
            let sync = move || file.map_or(Ok(()), |file| file.sync_data());
            if let Ok(Err(error)) = tokio::task::spawn_blocking(sync).await {
                tracing::warn!("{}: cannot sync the outbox: {error}", self.device.name);
            }
            tokio::time::sleep(SYNC_EVERY).await;
        }
    }

    async fn keep_connected(&self) -> LinkError {
        let mut attempt =
            Attempt { retry: FIRST_RETRY, table: self.device.table, reminding: false };
        loop {
            let interruption = tokio::select! {
                Err(interruption) = self.converse(&mut attempt) => interruption,
                () = self.shared.cut.notified() => Interruption::Passing("cut".into()),
            };
            let cause = match interruption {
                Interruption::Passing(cause) => cause,
                Interruption::Fatal(error) if attempt.reminding && attempt.table != 0 => {
                    attempt.table = 0;
                    error.to_string()
                }
                // The code has worked, so its hall may only have lost the address to another.
                Interruption::Fatal(error @ LinkError::WrongHall(_)) if self.known.epoch() > 0 => {
                    error.to_string()
                }
                Interruption::Fatal(error) => return error,
            };
            tracing::debug!(device = self.device.name, cause, "no link to the hall");
            self.shared.contact.send_replace(Contact::Lost(cause));
            // With jitter, so that a hall's worth of boards do not all come back in one instant.
            tokio::time::sleep(attempt.retry.mul_f64(0.5 + fastrand::f64())).await;
            attempt.retry = (attempt.retry * 2).min(LONGEST_RETRY);
        }
    }

    async fn converse(&self, attempt: &mut Attempt) -> Result<Infallible, Interruption> {
        let (sender, outgoing) = mpsc::channel(1);
        // A closed stream shows on the incoming side, with its cause.
        let send = async |message| drop(sender.send(FromBoard { message: Some(message) }).await);
        send(from_board::Message::Hello(self.hello(attempt.table))).await;
        let connection = Connection::open_knowing(&self.code, &self.known).await?;
        let mut client = BoardServiceClient::new(connection);
        let mut incoming = client.link(ReceiverStream::new(outgoing)).await?.into_inner();

        // One message at a time: what piles up meanwhile goes as one batch, and shares a sync.
        let mut may_send = false;
        loop {
            let batch = if may_send { self.shared.outbox().batch() } else { Vec::new() };
            if !batch.is_empty() {
                may_send = false;
                send(from_board::Message::Reports(Reports { reports: batch })).await;
            }
            let message = tokio::select! {
                message = incoming.message() => message?,
                () = self.shared.recorded.notified(), if may_send => continue,
            };
            match message.ok_or_else(|| Interruption::Passing("the hall hung up".into()))?.message {
                Some(to_board::Message::Welcome(welcome)) => self.resume(&welcome, attempt)?,
                Some(to_board::Message::Acknowledgement(acknowledgement)) => {
                    self.shared.outbox().acknowledge(acknowledgement.through);
                }
                Some(to_board::Message::Assignment(assignment)) => {
                    self.known.learn(0, assignment.standbys.iter().map(String::as_str));
                    self.shared.outbox().keep_addresses(self.known.addresses(&self.code.address));
                    let told = self.shared.outbox().assign(&assignment);
                    if let Some(told) = told {
                        self.shared.assignment.send_replace(told);
                    }
                    continue;
                }
                None => continue,
            }
            let acknowledged = self.shared.outbox().acknowledged();
            self.shared.acknowledged.send_replace(acknowledged);
            may_send = true;
        }
    }

    fn hello(&self, table: u32) -> Hello {
        let (outbox, Device { name, speed_percent, .. }) =
            (self.shared.outbox(), self.device.clone());
        let (log, epoch) = (outbox.log(), self.known.epoch());
        Hello {
            device: name,
            log,
            table,
            speed_percent,
            epoch,
            last_heard: Some(outbox.last_heard()),
        }
    }

    fn resume(&self, welcome: &Welcome, attempt: &mut Attempt) -> Result<(), Interruption> {
        let again = |cause: &str| Err(Interruption::Passing(cause.into()));
        let mut outbox = self.shared.outbox();
        self.known.learn(welcome.epoch, []);
        if welcome.epoch < self.known.epoch() {
            return again("that hall has been replaced by its standby; looking for the new one");
        }
        attempt.retry = FIRST_RETRY;
        // Unplaced, the device would have all that it resends set aside as strays.
        if outbox.is_unknown_to(welcome.next_number) && !attempt.reminding {
            (attempt.table, attempt.reminding) = (outbox.assignment().table, true);
            return again("the hall has lost track of this device");
        }
        // From here on the arbiter may move the device, and a reconnection must not undo that.
        (attempt.table, attempt.reminding) = (0, false);
        outbox.note_lost_games(welcome);
        if outbox.resume(welcome.next_number, welcome.epoch) == Resumption::NewLog {
            let cause = "the hall's count of reports does not fit what is kept; starting a new log";
            tracing::warn!("{}: {cause}", self.device.name);
            return again(cause);
        }
        self.shared.contact.send_replace(Contact::Linked);
        Ok(())
    }
}
