//! Everything an arbiter can do in a hall, as verbs in an arbiter's words.
//!
//! A [`Verb`] is declared once, with clap. `flagfall hall` parses it from the command line, and the
//! console shows it as a [`Form`], so whatever a script can do an arbiter can do too.

mod answer;
mod desk;
mod find;
mod form;
mod values;
mod verbs;
pub mod words;

pub use answer::{Answer, DeskError, Report};
pub use desk::Desk;
pub use find::{Search, section};
pub use form::{Field, FieldKind, Focus, Form, Listed};
pub use verbs::Verb;
pub use verbs::boards::readiness::{Problem, TableReadiness, readiness};
pub use verbs::broadcast::outlets::outlets;
pub use verbs::files::{Kind as FileKind, ListReading};
pub use verbs::keeping::backup;
pub use verbs::players::entrants;
pub use verbs::presets::presets;
