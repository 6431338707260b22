//! The tables that send each action and each change to its concept.

pub mod apply;
pub mod decide;
pub mod scope;
pub mod visible;
