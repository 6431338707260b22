//! Everything an arbiter can do in a hall, as verbs in an arbiter's words.
//!
//! A [`Verb`] is declared once, with clap. `flagfall hall` parses it from the command line, and the
//! console shows it as a form, so whatever a script can do an arbiter can do too.

mod answer;
mod desk;
mod find;
mod form;
mod values;
mod verbs;
#[doc(hidden)]
pub mod words;

pub use answer::{Answer, DeskError, Report};
pub use desk::Desk;
pub use verbs::Verb;

// What the console and the command line need beside the verbs.
#[doc(hidden)]
pub use {
    answer::file_trouble,
    desk::NEEDS_A_REASON,
    find::{Search, section},
    form::{Field, FieldKind, Focus, Form, Listed},
    verbs::boards::readiness::{Problem, TableReadiness, readiness},
    verbs::broadcast::outlets::outlets,
    verbs::files::{Kind as FileKind, ListReading, need_free},
    verbs::keeping::backup,
    verbs::players::entrants,
    verbs::presets::presets,
};
