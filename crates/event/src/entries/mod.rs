//! Players: entering, checking in, paying, byes and withdrawals.

pub(crate) mod attendance;
pub(crate) mod byes;
pub(crate) mod changes;
pub(crate) mod eligibility;
pub(crate) mod entry_list;
pub(crate) mod player_records;
pub(crate) mod players;
pub(crate) mod registration;
#[cfg(test)]
mod tests;
pub(crate) mod withdrawals;
