//! The sizes past which the hall refuses, all well above real use.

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
pub(crate) const BOARD_MESSAGE_BYTES: usize = 64 << 10;
pub(crate) const HISTORY_PAGE: usize = 1_000;
