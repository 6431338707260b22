//! What the public sees, when, and through which outlets.

pub mod changes;
pub mod delay;
pub mod holding;
pub mod names;
pub mod outlets;
pub mod points;
#[cfg(test)]
mod tests;
pub mod wording;
