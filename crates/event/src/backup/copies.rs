//! What a chief does about backups and the standby.

use std::path::Path;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::keeping_action::Action;
use flagfall_proto::v1::{KeepingAction, KeepingChange, RefusalCode, Takeover, keeping_change};
use flagfall_text::message;

use crate::context::{Context, Decision};
use crate::state::State;
use crate::{Refusal, checks, limits};

pub(crate) fn decide(context: &Context, action: &KeepingAction) -> Decision {
    let records = &context.state.records;
    let change = match action.action.clone() {
        Some(Action::SecondFolder(path)) if path == records.keeping.second_folder => None,
        Some(Action::SecondFolder(path)) => {
            checks::text("the folder", &path, limits::REASON_CHARACTERS)?;
            if !path.is_empty() && !Path::new(&path).is_absolute() {
                return Err(Refusal::invalid(message!(
                    "{path:?} is not a whole path on the hall's machine"
                )));
            }
            if let Some(fault) = &context.prepared.folder_fault {
                return Err(Refusal::invalid(fault.clone()));
            }
            Some(keeping_change::Change::SecondFolder(path))
        }
        Some(Action::WaitForStandby(true)) if records.standbys().next().is_none() => {
            return Err(Refusal::new(RefusalCode::NoStandby, "there is no standby to wait for"));
        }
        Some(Action::WaitForStandby(wait)) => {
            let keeping = &records.keeping;
            let is_set = if wait { keeping.wait_for_standby } else { keeping.never_wait };
            (!is_set).then_some(keeping_change::Change::WaitForStandby(wait))
        }
        None => {
            return Err(Refusal::unknown_action());
        }
    };
    Ok(change.into_iter().map(journalled).collect())
}

/// A change to backups or the standby, as the journal holds it.
pub fn journalled(change: keeping_change::Change) -> Change {
    Change::Keeping(KeepingChange { change: Some(change) })
}

/// The epoch follows the time, so that it passes those of takeovers which a backup never heard of.
pub fn takeover(state: &State, from_backup: bool, now_ms: i64) -> Takeover {
    let seconds = u32::try_from(now_ms / 1000).unwrap_or(0);
    let epoch = seconds.max(state.records.epoch().saturating_add(1));
    Takeover { epoch, after: state.records.revision, from_backup }
}
