//! The serial ports and the socket: everything that waits. Each tries again for as long as it runs.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_serial::SerialStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::SourcedEvent;
use crate::dgt::{self, Mode, SerialDriver};
use crate::event::NamedEvent;
use crate::livechess::{self, Session};

const REOPEN_EVERY: Duration = Duration::from_secs(1);
/// A port that takes no bytes for this long is as good as unplugged.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);
const LIST_EVERY: Duration = Duration::from_secs(2);
/// LiveChess answers every list, so this much silence is a dead connection.
const LIVECHESS_TIMEOUT: Duration = Duration::from_secs(10);
const LARGEST_MESSAGE: usize = 4 << 20;
/// In one outage.
const MOST_COMPLAINTS: usize = 16;

/// Sends the events of one port or URL to the bridge, and logs its troubles.
struct EventSender {
    source: Arc<str>,
    channel: mpsc::Sender<SourcedEvent>,
    complaints: Vec<String>,
}

impl EventSender {
    fn new(source: &str, channel: mpsc::Sender<SourcedEvent>) -> Self {
        Self { source: source.into(), channel, complaints: Vec::new() }
    }

    async fn send(&self, events: &mut Vec<NamedEvent>) {
        for event in events.drain(..) {
            self.channel.send((self.source.clone(), event)).await.ok();
        }
    }

    fn opened(&mut self) {
        tracing::info!("{} is open; looking for boards", self.source);
        self.complaints.clear();
    }

    /// The same trouble is told once, not at every try.
    fn complain(&mut self, complaint: String) {
        if !self.complaints.contains(&complaint) && self.complaints.len() < MOST_COMPLAINTS {
            tracing::warn!("{}: {complaint}", self.source);
            self.complaints.push(complaint);
        }
    }
}

pub(super) async fn serial(name: String, mode: Mode, channel: mpsc::Sender<SourcedEvent>) {
    let (mut sender, began) = (EventSender::new(&name, channel), Instant::now());
    let (mut line, mut out) = (SerialDriver::new(mode), dgt::Output::default());
    let (mut port, mut next_try, mut buffer) = (None, began, [0; 1024]);
    loop {
        if port.is_none() && Instant::now() >= next_try {
            next_try = Instant::now() + REOPEN_EVERY;
            match open(&name) {
                Ok(opened) => {
                    sender.opened();
                    port = Some(opened);
                }
                Err(error) => sender.complain(format!("{error}; {}", advice(&error))),
            }
        }
        let deadline = began + line.deadline();
        let heard = match &mut port {
            Some(port) => exchange(port, &out.bytes, &mut buffer, deadline).await,
            // The line goes on asking, and so finds its boards silent.
            None => {
                sleep_until(deadline).await;
                Ok(0)
            }
        };
        let heard = heard.unwrap_or_else(|error| {
            sender.complain(format!("unplugged ({error}); waiting for it"));
            port = None;
            0
        });
        if heard > 0 || !out.bytes.is_empty() {
            tracing::trace!("{name} sent {:02X?}, heard {:02X?}", out.bytes, &buffer[..heard]);
        }
        out.bytes.clear();
        line.handle(began.elapsed(), &buffer[..heard], &mut out);
        sender.send(&mut out.events).await;
    }
}

fn open(name: &str) -> tokio_serial::Result<SerialStream> {
    let settings = tokio_serial::new(name, dgt::BAUD);
    // Two hosts would use up each other's events. But a pseudo-terminal stays locked for good.
    #[cfg(unix)]
    let settings =
        settings.exclusive(!std::fs::canonicalize(name).is_ok_and(|it| it.starts_with("/dev/pts")));
    SerialStream::open(&settings)
}

fn advice(error: &tokio_serial::Error) -> &'static str {
    match error.kind() {
        tokio_serial::ErrorKind::Io(io::ErrorKind::PermissionDenied) => {
            "let this user open serial ports (on Linux, the group dialout)"
        }
        tokio_serial::ErrorKind::Io(io::ErrorKind::NotFound) => "waiting for it to be plugged in",
        _ => "is it a serial port, and has no other program got it? Trying again",
    }
}

/// Writes, and then reads whatever comes first. Gives 0 at the deadline.
async fn exchange(
    port: &mut SerialStream,
    bytes: &[u8],
    buffer: &mut [u8],
    deadline: Instant,
) -> io::Result<usize> {
    timeout(WRITE_TIMEOUT, port.write_all(bytes)).await??;
    match tokio::time::timeout_at(deadline, port.read(buffer)).await {
        Ok(Ok(0)) => Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(read) => read,
        Err(_) => Ok(0),
    }
}

pub(super) async fn livechess(url: String, channel: mpsc::Sender<SourcedEvent>) {
    let mut sender = EventSender::new(&url, channel);
    loop {
        let (mut session, mut out) = (Session::default(), livechess::Output::default());
        let Err(error) = converse(&url, &mut session, &mut sender).await;
        sender.complain(format!("LiveChess does not answer ({error}); trying again"));
        session.close(&mut out);
        sender.send(&mut out.events).await;
        sleep(REOPEN_EVERY).await;
    }
}

async fn converse(
    url: &str,
    session: &mut Session,
    sender: &mut EventSender,
) -> io::Result<Infallible> {
    let config = WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE));
    let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
    let (mut socket, _) =
        timeout(LIVECHESS_TIMEOUT, connecting).await?.map_err(io::Error::other)?;
    sender.opened();
    let (mut out, mut lists) = (livechess::Output::default(), tokio::time::interval(LIST_EVERY));
    lists.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut heard_at = Instant::now();
    loop {
        tokio::select! {
            biased;
            _ = lists.tick() => session.list_boards(&mut out),
            message = socket.next() => {
                let message = message.ok_or(io::ErrorKind::UnexpectedEof)?;
                if let Message::Text(text) = message.map_err(io::Error::other)? {
                    tracing::trace!("{url} heard {:?}", text.as_str());
                    session.handle(&text, &mut out);
                }
                heard_at = Instant::now();
            }
            () = sleep_until(heard_at + LIVECHESS_TIMEOUT) => Err(io::ErrorKind::TimedOut)?,
        }
        for request in out.requests.drain(..) {
            let sending = timeout(LIVECHESS_TIMEOUT, socket.send(Message::text(request)));
            sending.await?.map_err(io::Error::other)?;
        }
        for error in out.errors.drain(..) {
            sender.complain(format!("LiveChess refused a request: {error}"));
        }
        for (name, state) in out.passed_over.drain(..) {
            tracing::warn!("LiveChess lists {name} as {state} and cannot read it; check its cable");
        }
        sender.send(&mut out.events).await;
    }
}
