//! The sizes and rates past which the network side refuses, all well above real use.

use std::time::Duration;

use crate::tcp::Rate;

/// The largest TRF that can be read, with room for the rest of its command.
pub(crate) const ARBITER_MESSAGE_BYTES: usize = 33 << 20;
pub(crate) const BOARD_MESSAGE_BYTES: usize = 64 << 10;
pub(crate) const HISTORY_PAGE: usize = 1_000;
pub(crate) const PUBLIC_MESSAGE_BYTES: usize = 16 << 10;
pub(crate) const HEADER_BYTES: u32 = 8 << 10;

pub(crate) const CONNECTIONS: usize = 25_000;
/// Connections of one other machine that have shown no join code.
pub(crate) const GUESTS_OF_A_MACHINE: usize = 256;
/// How long a connection may take over the TLS handshake, and again before its first call.
pub(crate) const IDLE_START: Duration = Duration::from_secs(20);

/// New connections from one other machine.
pub(crate) const NEW_CONNECTIONS: Rate = Rate { burst: 4_000.0, per_second: 100.0 };
/// Wrong join codes from one machine.
pub(crate) const WRONG_CODES: Rate = Rate { burst: 10.0, per_second: 0.2 };
pub(crate) const PUBLIC_CALLS: Rate = Rate { burst: 500.0, per_second: 100.0 };
/// Reports from one device. The burst covers hours without the hall.
pub(crate) const REPORTS: Rate = Rate { burst: 10_000.0, per_second: 500.0 };
pub(crate) const HELLOS: Rate = Rate { burst: 100.0, per_second: 5.0 };
