//! The event's own details.

pub(crate) mod changes;
pub(crate) mod creating;
pub(crate) mod describing;
#[cfg(test)]
mod tests;
