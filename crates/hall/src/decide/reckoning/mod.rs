//! What results are reckoned from: a section's rules, play-offs and lots, and players' records.

mod import;
mod records;
mod rules;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::results_action::Action;
use flagfall_proto::v1::{ResultsAction, ResultsChange, results_change};

pub(super) use records::replace as set_record;

use super::{Context, Decision};
use crate::Refusal;

pub(super) fn decide(context: &Context, action: &ResultsAction, seed: u64) -> Decision {
    match &action.action {
        Some(Action::SetRules(set)) => rules::set(context, set),
        Some(Action::RecordPlayOff(order)) => rules::record_play_off(context, order),
        Some(Action::DrawTieLots(order)) => rules::draw_lots(context, order, seed),
        Some(Action::SetRecord(set)) => records::set(context, set),
        Some(Action::EnterWithRecords(enter)) => records::enter(context, &enter.entrants),
        Some(Action::RefreshRatings(refresh)) => records::refresh(context, &refresh.players),
        Some(Action::ImportSection(section)) => import::import(context, section),
        None => Err(Refusal::invalid("the command has no action that this hall knows")),
    }
}

pub(super) fn journalled(change: results_change::Change) -> Change {
    Change::Results(ResultsChange { change: Some(change) })
}
