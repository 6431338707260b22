//! Sections: their settings, start lists and result rules, and importing one.

pub mod changes;
pub mod import;
pub mod regulations;
pub mod result_rules;
pub mod settings;
pub mod start_list;
mod wording;
