//! The stream to the hall, kept up through every outage.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use flagfall_proto::v1::board_service_client::BoardServiceClient;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Assignment, FromBoard, Hello, Reports, from_board, to_board};
use flagfall_proto::{ConnectError, Connection, JoinCode};
use tokio::sync::{Notify, mpsc, watch};
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Status};

use crate::outbox::Outbox;

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(3);
/// Days of play. Past this, recording waits for the hall.
const OUTBOX_REPORTS: usize = 100_000;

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

/// Why a link gave up. Trying again would not help.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// Another hall is at the address.
    #[error(transparent)]
    WrongHall(ConnectError),
    /// The hall turned the device away.
    #[error("{}", .0.message())]
    Refused(Status),
    /// The hall was put back to an older copy, and lacks reports that it had acknowledged.
    #[error(
        "the hall asks for report {0}, which it had acknowledged; was it restored from a backup?"
    )]
    HallForgot(u64),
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

/// The device's end of a link.
#[derive(Clone)]
pub struct Reporter {
    outbox: watch::Sender<Outbox>,
    assignment: watch::Receiver<Assignment>,
    acknowledged: watch::Receiver<u64>,
    cut: std::sync::Arc<Notify>,
    started: Instant,
}

impl Reporter {
    /// Records something seen in `game`, timed now, and returns its number.
    pub async fn report(&self, game: u32, seen: Seen) -> u64 {
        let at = self.started.elapsed();
        self.outbox.subscribe().wait_for(|outbox| outbox.len() < OUTBOX_REPORTS).await.ok();
        let mut number = 0;
        self.outbox.send_modify(|outbox| number = outbox.record(game, at, seen));
        number
    }

    /// The game at the device's table, as last heard. It holds through an outage.
    pub fn assignment(&self) -> watch::Receiver<Assignment> {
        self.assignment.clone()
    }

    /// The number through which the hall has the reports on disk.
    pub fn acknowledged(&self) -> watch::Receiver<u64> {
        self.acknowledged.clone()
    }

    /// Drops the connection, as a pulled cable would. The link then makes a new one.
    pub fn cut(&self) {
        self.cut.notify_waiters();
    }
}

/// The hall's end of a device. It does nothing until it is [run](Link::run).
pub struct Link {
    code: JoinCode,
    hello: Hello,
    outbox: watch::Sender<Outbox>,
    assignment: watch::Sender<Assignment>,
    acknowledged: watch::Sender<u64>,
    cut: std::sync::Arc<Notify>,
}

impl Link {
    /// A link with a new, empty log.
    pub fn new(code: JoinCode, device: Device) -> (Self, Reporter) {
        let Device { name, table, speed_percent } = device;
        let link = Self {
            code,
            hello: Hello { device: name, log: fastrand::u64(1..), table, speed_percent, epoch: 0 },
            outbox: watch::Sender::default(),
            assignment: watch::Sender::default(),
            acknowledged: watch::Sender::default(),
            cut: std::sync::Arc::default(),
        };
        let reporter = Reporter {
            outbox: link.outbox.clone(),
            assignment: link.assignment.subscribe(),
            acknowledged: link.acknowledged.subscribe(),
            cut: link.cut.clone(),
            started: Instant::now(),
        };
        (link, reporter)
    }

    /// Keeps the device connected until the hall turns it away, or the future is dropped.
    pub async fn run(mut self) -> LinkError {
        let mut retry = FIRST_RETRY;
        let cut = self.cut.clone();
        loop {
            let cause = tokio::select! {
                Err(interruption) = self.converse(&mut retry) => match interruption {
                    Interruption::Fatal(error) => return error,
                    Interruption::Passing(cause) => cause,
                },
                () = cut.notified() => "cut".to_owned(),
            };
            tracing::debug!(device = self.hello.device, cause, "no link to the hall");
            // With jitter, so that a hall's worth of boards do not all come back in one instant.
            tokio::time::sleep(retry.mul_f64(0.5 + fastrand::f64())).await;
            retry = (retry * 2).min(LONGEST_RETRY);
        }
    }

    async fn converse(&mut self, retry: &mut Duration) -> Result<Infallible, Interruption> {
        let (sender, outgoing) = mpsc::channel(1);
        // A closed stream shows on the incoming side, with its cause.
        let send = async |message| drop(sender.send(FromBoard { message: Some(message) }).await);
        send(from_board::Message::Hello(self.hello.clone())).await;
        let mut client = BoardServiceClient::new(Connection::open(&self.code).await?);
        let mut incoming = client.link(ReceiverStream::new(outgoing)).await?.into_inner();

        let mut outbox = self.outbox.subscribe();
        // One message at a time: what piles up meanwhile goes as one batch, and shares a sync.
        let mut may_send = false;
        loop {
            let batch = if may_send { outbox.borrow_and_update().batch() } else { Vec::new() };
            if !batch.is_empty() {
                may_send = false;
                send(from_board::Message::Reports(Reports { reports: batch })).await;
            }
            let message = tokio::select! {
                message = incoming.message() => message?,
                _ = outbox.changed(), if may_send => continue,
            };
            let through = match message
                .ok_or_else(|| Interruption::Passing("the hall hung up".into()))?
                .message
            {
                Some(to_board::Message::Welcome(welcome)) => {
                    if !outbox.borrow().can_resume_from(welcome.next_number) {
                        return Err(Interruption::Fatal(LinkError::HallForgot(
                            welcome.next_number,
                        )));
                    }
                    // From here on the arbiter may move the device, and a reconnection must not undo that.
                    (self.hello.table, *retry) = (0, FIRST_RETRY);
                    welcome.next_number.saturating_sub(1)
                }
                Some(to_board::Message::Acknowledgement(acknowledgement)) => {
                    acknowledgement.through
                }
                Some(to_board::Message::Assignment(assignment)) => {
                    self.assignment.send_replace(assignment);
                    continue;
                }
                None => continue,
            };
            self.outbox.send_modify(|outbox| outbox.acknowledge(through));
            self.acknowledged.send_replace(through);
            may_send = true;
        }
    }
}
