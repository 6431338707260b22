//! The entries screen: a section's players, their check-in and their fees.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_proto::Step;

pub(crate) use draw::draw;
pub(crate) use keys::{drop_no_shows, switch_check_in, withdraw};

use crate::app::App;

/// The players who forfeited the last round, while the next can still be paired without them.
pub(crate) fn no_shows(app: &App) -> Vec<u32> {
    let section = app.shown_section().filter(|section| {
        let step = app.records.next_step(section);
        !section.settings().system().is_round_robin()
            && matches!(step, Step::Pair(_) | Step::PairAgain(_) | Step::Publish(_))
    });
    section.iter().flat_map(|it| app.records.no_shows(it)).map(|player| player.id).collect()
}

pub(crate) fn awaits_lots(app: &App) -> bool {
    app.shown_section().is_some_and(|section| {
        section.settings().system().is_round_robin()
            && !section.start_list_drawn
            && app.records.next_step(section) == Step::Pair(1)
    })
}
