//! The tables that send each action and each change to its concept.

mod apply;
mod changes;
pub mod commands;
pub(crate) mod consequences;
mod history;
mod visible;
