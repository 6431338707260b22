//! Keeping the latecomers at hand between frames, and seating them.

use std::collections::HashSet;

use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{Records, Section, SectionId};

use crate::app::{App, Task};

/// The latecomers of the section in view.
#[derive(Default)]
pub(crate) struct Latecomers {
    pub(crate) start_numbers: Vec<usize>,
    /// The section, its pairing revision and its round's revision at the last search.
    basis: Option<(SectionId, u64, u64)>,
}

fn start_numbers(records: &Records, section: &Section) -> Vec<usize> {
    let late: HashSet<_> = records.latecomers(section).iter().map(|player| player.id).collect();
    section.start_list.iter().zip(1..).filter(|(id, _)| late.contains(id)).map(|it| it.1).collect()
}

pub(crate) fn look_for_latecomers(app: &mut App) {
    let Some(section) = app.shown_section() else { return };
    let round = app.records.rounds_of(section.id).next_back();
    let basis = Some((section.id, section.pairing_revision, round.map_or(0, |it| it.revision)));
    if basis != app.screens.pairings.latecomers.basis {
        let start_numbers = start_numbers(&app.records, section);
        app.screens.pairings.latecomers = Latecomers { start_numbers, basis };
    }
}

pub(crate) fn pair_late(app: &mut App) {
    let numbers: Vec<_> =
        app.screens.pairings.latecomers.start_numbers.iter().map(usize::to_string).collect();
    let form = app.form(VerbName::PairLate).with(FieldName::Players, numbers.join(";"));
    app.submit(app.job(Task::Form(form)));
}
