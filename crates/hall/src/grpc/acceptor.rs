//! Letting connections in: how many, how fast, and for how long without a word.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::{Context, Poll};
use std::time::Instant;

use flagfall_proto::Secret;
use futures_util::Stream;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Sleep;
use tonic::transport::server::Connected;

use crate::limits;
use crate::metrics::Metrics;
use crate::tcp::RateLimiter;

/// Open files kept back from connections, for the journal, the store, backups and logs.
const FILES_OF_OUR_OWN: usize = 64;

pub(crate) struct Acceptor {
    pub(crate) capacity: usize,
    open: AtomicUsize,
    /// The connections of each machine that have shown no join code.
    guests: Mutex<HashMap<IpAddr, usize>>,
    arrivals: RateLimiter<IpAddr>,
    pub(super) wrong_codes: RateLimiter<IpAddr>,
    pub(super) public_calls: RateLimiter<IpAddr>,
    pub(super) hellos: RateLimiter<String>,
    pub(super) reports: RateLimiter<u32>,
}

/// How many files the process may have open.
pub fn open_files() -> usize {
    #[cfg(unix)]
    if let Ok(limit) = rlimit::Resource::NOFILE.get_soft() {
        return limit.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}

impl Acceptor {
    /// With as much room as the limit on open files leaves.
    pub(crate) fn for_this_process() -> Self {
        Self::new(open_files().saturating_sub(FILES_OF_OUR_OWN).min(limits::CONNECTIONS))
    }

    fn new(capacity: usize) -> Self {
        Self {
            capacity,
            open: AtomicUsize::new(0),
            guests: Mutex::default(),
            arrivals: RateLimiter::new(limits::NEW_CONNECTIONS),
            wrong_codes: RateLimiter::new(limits::WRONG_CODES),
            public_calls: RateLimiter::new(limits::PUBLIC_CALLS),
            hellos: RateLimiter::new(limits::HELLOS),
            reports: RateLimiter::new(limits::REPORTS),
        }
    }

    pub(crate) fn open(&self) -> usize {
        self.open.load(Relaxed)
    }

    /// The hall's own machine is held only to the total, so that a simulator can stand for a hall.
    fn admit(self: &Arc<Self>, from: IpAddr, now: Instant) -> Option<Arc<Connection>> {
        let mut guests = self.guests.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = from.is_loopback()
            || (guests.get(&from).is_none_or(|&own| own < limits::GUESTS_OF_A_MACHINE)
                && guests.values().sum::<usize>() < self.capacity / 2
                && self.arrivals.take(from, now));
        if !has_room || self.open() >= self.capacity {
            return None;
        }
        *guests.entry(from).or_default() += 1;
        self.open.fetch_add(1, Relaxed);
        let (has_called, secret) = Default::default();
        Some(Arc::new(Connection { acceptor: self.clone(), from, has_called, secret }))
    }

    pub(super) fn incoming(
        self: Arc<Self>,
        listener: TcpListener,
        metrics: Arc<Metrics>,
    ) -> impl Stream<Item = io::Result<Admitted>> {
        futures_util::stream::unfold(
            (self, listener, metrics),
            |(acceptor, listener, metrics)| async {
                let admitted = acceptor.next(&listener, &metrics).await;
                Some((Ok(admitted), (acceptor, listener, metrics)))
            },
        )
    }

    async fn next(self: &Arc<Self>, listener: &TcpListener, metrics: &Metrics) -> Admitted {
        loop {
            let warn = |error| tracing::warn!(%error, "a connection could not be accepted");
            let (stream, peer) = crate::tcp::accept(listener, warn).await;
            if let Some(connection) = self.admit(peer.ip().to_canonical(), Instant::now()) {
                let first_call = Box::pin(tokio::time::sleep(limits::IDLE_START));
                return Admitted { stream, connection, first_call: Some(first_call) };
            }
            // Ever more rarely, so that a flood cannot fill the log.
            if (metrics.refused_connections.inc() + 1).is_power_of_two() {
                tracing::warn!(%peer, open = self.open(), "a connection was refused for want of room");
            }
        }
    }
}

/// One connection, as its calls see it.
pub(super) struct Connection {
    acceptor: Arc<Acceptor>,
    pub(super) from: IpAddr,
    has_called: AtomicBool,
    /// The first good one that it showed.
    pub(super) secret: OnceLock<Secret>,
}

impl Connection {
    pub(super) fn note_call(&self) {
        self.has_called.store(true, Relaxed);
    }

    pub(super) fn recognise(&self, secret: Secret) {
        if self.secret.set(secret).is_ok() {
            self.end_as_guest();
        }
    }

    fn end_as_guest(&self) {
        let mut guests = self.acceptor.guests.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(others @ 1..) = guests.remove(&self.from).map(|own| own - 1) {
            guests.insert(self.from, others);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.secret.get().is_none() {
            self.end_as_guest();
        }
        self.acceptor.open.fetch_sub(1, Relaxed);
    }
}

pub(super) struct Admitted {
    stream: TcpStream,
    connection: Arc<Connection>,
    first_call: Option<Pin<Box<Sleep>>>,
}

impl Connected for Admitted {
    type ConnectInfo = Arc<Connection>;

    fn connect_info(&self) -> Arc<Connection> {
        self.connection.clone()
    }
}

impl AsyncRead for Admitted {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.connection.has_called.load(Relaxed) {
            self.first_call = None;
        }
        if self.first_call.as_mut().is_some_and(|due| due.as_mut().poll(context).is_ready()) {
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Admitted {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[test]
    fn strangers_cannot_take_the_room_that_boards_need() {
        let (acceptor, now) = (Arc::new(Acceptor::new(1_000)), Instant::now());
        let flood = |machine| -> Vec<_> {
            (0..2_000).filter_map(|_| acceptor.admit([192, 0, 2, machine].into(), now)).collect()
        };
        let (first, second) = (flood(1), flood(2));
        assert_eq!((first.len(), second.len()), (limits::GUESTS_OF_A_MACHINE, 244));

        drop(second);
        let boards = (0..2_000).map_while(|_| acceptor.admit([192, 0, 2, 3].into(), now));
        let boards: Vec<_> =
            boards.inspect(|board| board.recognise(Secret::random().unwrap())).collect();
        assert_eq!(boards.len(), 1_000 - first.len());
        drop((first, boards));
        assert_eq!(acceptor.open(), 0);
    }

    #[tokio::test]
    async fn a_connection_that_makes_no_call_is_closed() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let _silent = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let mut admitted = Arc::new(Acceptor::new(10)).next(&listener, &Metrics::default()).await;
        tokio::time::pause();
        assert_eq!(admitted.read_u8().await.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
