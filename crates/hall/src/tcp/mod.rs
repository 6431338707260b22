//! Listening for connections, within limits, for the hall's gRPC port, the public site and the phones alike.

mod connection_limit;
mod rate_limiter;
mod write_timeout;

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};

pub use self::connection_limit::{ConnectionLimit, ConnectionPermit};
pub use self::rate_limiter::{Rate, RateLimiter};
pub use self::write_timeout::WriteTimeout;

/// How many connections may wait to be accepted.
pub const BACKLOG: u32 = 4096;
/// Accepting again at once after "too many open files" would spin a core.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);

/// A socket that holds the address, and does not listen yet.
pub fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restarted hall needs its port back at once. On Windows the option would let others share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address).map(|()| socket)
}

/// The next connection and its peer. A failure to accept goes to `on_error`, and is tried again.
/// Dropping the future loses no connection.
pub async fn accept(
    listener: &TcpListener,
    mut on_error: impl FnMut(io::Error),
) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                stream.set_nodelay(true).ok();
                return (stream, peer);
            }
            Err(error) => {
                on_error(error);
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}
