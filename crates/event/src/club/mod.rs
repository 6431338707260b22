//! A club's season: attendance, absences, quads, ratings by period, and the reports that were sent.

pub(crate) mod absences;
pub(crate) mod attendance;
pub(crate) mod cut;
pub(crate) mod periods;
pub(crate) mod reports;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{DayAction, day_action};

use crate::context::{Context, Decision};

/// What goes with any command in a season, whichever way it changes a player or a game.
pub(crate) fn follow_up(context: &Context, mut changes: Vec<Change>) -> Decision {
    let says_it_all = matches!(
        context.command.action,
        Some(
            Action::Club(_) | Action::Day(DayAction { action: Some(day_action::Action::Undo(_)) })
        )
    );
    if !says_it_all {
        attendance::date_check_ins(context, &mut changes);
        changes = periods::keep_earlier(context, changes)?;
    }
    changes.extend(reports::warnings(context.state, &changes));
    Ok(changes)
}
