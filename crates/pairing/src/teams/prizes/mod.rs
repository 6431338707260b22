//! Who stands where for a team event's prizes: on each board, in each band of the starting list, and
//! over two sections. [`Awards`](crate::prizes::Awards) turns the first two into a prize list.

mod categories;
mod players;
#[cfg(test)]
mod tests;

pub use categories::{Band, CombinedRow, bands, combined, is_in_category};
pub use players::{BoardMeasure, BoardPrizeRules, BoardRule, PlayerRow, best_players};
