//! A round's way from draft to closed.

pub mod changes;
pub mod constraints;
pub mod drafts;
pub mod stages;
