//! Boards and clocks: their reports, their tables, and the reading of their squares.

pub(crate) mod alerts;
pub(crate) mod changes;
pub(crate) mod links;
pub mod repairs;
pub(crate) mod sensors;
pub(crate) mod sight;
#[cfg(test)]
mod tests;

pub use links::DeviceLink;
