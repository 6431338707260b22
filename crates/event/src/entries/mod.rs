//! Players: entering, checking in, paying, byes and withdrawals.

pub mod attendance;
pub mod byes;
pub mod changes;
pub mod eligibility;
pub mod player_records;
pub mod players;
pub mod registration;
#[cfg(test)]
mod tests;
pub mod withdrawals;
