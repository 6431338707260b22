//! The sizes and rates past which the hall refuses, all well above real use.

use std::time::Duration;

use flagfall_proto::v1::Section;

use crate::Refusal;

/// A TRF has four columns for a start number.
pub(crate) const PLAYERS_IN_A_SECTION: usize = 9_999;
pub(crate) const SECTIONS: usize = 100;
pub(crate) const ROUNDS: u32 = 99;
pub(crate) const TABLES: u32 = 9_999;
pub(crate) const DEVICES: usize = 20_000;
pub(crate) const RATING: u32 = 4_000;
/// A TRF has eleven columns for a FIDE id.
pub(crate) const FIDE_ID: u64 = 99_999_999_999;
/// In hundredths, for one round.
pub(crate) const POINTS: i32 = 9_900;
pub(crate) const NAME_CHARACTERS: usize = 100;
pub(crate) const REASON_CHARACTERS: usize = 1_000;
pub(crate) const REPORTS_IN_A_MESSAGE: usize = 256;
/// A long game on a board that sees squares takes a tenth of this.
pub(crate) const REPORTS_IN_A_GAME: u32 = 20_000;
pub(crate) const REPORT_BYTES: usize = 2 << 10;
pub(crate) const BOARD_MESSAGE_BYTES: usize = 64 << 10;
pub(crate) const HISTORY_PAGE: usize = 1_000;
pub(crate) const PUBLIC_MESSAGE_BYTES: usize = 16 << 10;
pub(crate) const HEADER_BYTES: u32 = 8 << 10;

pub(crate) const CONNECTIONS: usize = 25_000;
/// Connections of one other machine that have shown no join code.
pub(crate) const GUESTS_OF_A_MACHINE: usize = 256;
/// For the TLS handshake, and again for the first call.
pub(crate) const IDLE_START: Duration = Duration::from_secs(20);

/// So many at once, and so many more each second.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) burst: f64,
    pub(crate) per_second: f64,
}

/// Of one other machine.
pub(crate) const NEW_CONNECTIONS: Rate = Rate { burst: 4_000.0, per_second: 100.0 };
/// Of one machine.
pub(crate) const WRONG_CODES: Rate = Rate { burst: 10.0, per_second: 0.2 };
pub(crate) const PUBLIC_CALLS: Rate = Rate { burst: 500.0, per_second: 100.0 };
/// Of one device. The burst covers hours without the hall.
pub(crate) const REPORTS: Rate = Rate { burst: 10_000.0, per_second: 500.0 };
pub(crate) const HELLOS: Rate = Rate { burst: 100.0, per_second: 5.0 };

/// A round robin's rounds follow from its players, and its games grow with their square.
pub(crate) fn check_rounds(section: &Section) -> Result<(), Refusal> {
    let (players, rounds) = (section.start_list.len(), section.planned_rounds());
    if rounds <= ROUNDS {
        return Ok(());
    }
    Err(Refusal::too_large(format!(
        "as a round robin of {players} players {} has {rounds} rounds, and the most allowed is \
         {ROUNDS}; make it a Swiss, or split it",
        section.settings().name
    )))
}
