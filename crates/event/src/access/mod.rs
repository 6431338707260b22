//! Join codes, and what their holders may do.

pub(crate) mod changes;
pub(crate) mod deputies;
pub(crate) mod invitations;
pub mod permissions;
pub mod phones;
pub mod posts;
#[cfg(test)]
mod tests;
