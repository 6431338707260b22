//! Join codes, and what their holders may do.

pub mod deputies;
pub mod invitations;
#[cfg(test)]
mod tests;
