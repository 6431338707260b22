//! Putting right what has been published.

pub(crate) mod changes;
pub(crate) mod played;
pub(crate) mod postponing;
pub(crate) mod re_pairing;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
