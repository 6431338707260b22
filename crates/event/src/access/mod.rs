//! Join codes, and what their holders may do.

pub mod changes;
pub mod deputies;
pub mod invitations;
pub mod permissions;
pub mod posts;
#[cfg(test)]
mod tests;
