//! Replacing the event's details.

use std::sync::Arc;

use flagfall_proto::v1::EventDetails;
use flagfall_proto::v1::change::Change;
use flagfall_text::{Message, message};

use crate::change::{
    Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, described_differences,
};
use crate::state::State;

impl Handler for EventDetails {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        (state.records.event, state.records.event_revision) =
            (Arc::new(self.clone()), stamp.revision);
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        Some(message!("Event: {}", described_differences([&*before.records.event, self], fields)))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.replaces(UndoKey::Event);
        ledger.back(Change::EventDescribed((*ledger.before.records.event).clone()))
    }
}

fn fields(details: &EventDetails) -> Vec<(Message, String)> {
    let EventDetails {
        name,
        city,
        federation,
        start_date,
        end_date,
        chief_arbiter,
        deputy_arbiters,
        tables,
    } = details.clone();
    vec![
        (message!("name"), name),
        (message!("city"), city),
        (message!("federation"), federation),
        (message!("start"), start_date),
        (message!("end"), end_date),
        (message!("chief arbiter"), chief_arbiter),
        (message!("deputies"), deputy_arbiters.join(" / ")),
        (message!("tables"), tables.to_string()),
    ]
}
