//! The changes that only the history takes notice of.

use flagfall_text::Message;

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, told};
use crate::state::State;

/// The revision that the entry takes back.
pub(crate) struct Undone(pub u64);

/// Something for the arbiter to know.
pub(crate) struct Noted;

impl Handler for Undone {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, _: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        Some(())
    }

    fn wording(&self, _: &State, tense: Tense) -> Option<Message> {
        Some(told!(tense, "Undo revision {}", "Undid revision {}", self.0))
    }

    fn undo(&self, _: &mut Ledger) -> Option<()> {
        Some(())
    }
}

impl Handler for Noted {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, _: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        Some(())
    }

    fn wording(&self, _: &State, _: Tense) -> Option<Message> {
        None
    }

    fn undo(&self, _: &mut Ledger) -> Option<()> {
        Some(())
    }
}
