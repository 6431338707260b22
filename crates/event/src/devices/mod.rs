//! Boards and clocks: their reports, their tables, and the reading of their squares.

pub mod alerts;
pub mod changes;
pub mod links;
pub mod repairs;
pub mod sensors;
pub mod sight;
