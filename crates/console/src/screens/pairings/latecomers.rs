//! Who has come or been entered since a Swiss round was published, and has no place in it.

use std::collections::HashSet;

use flagfall_commands::{FieldName, VerbName};
use flagfall_proto::Records;
use flagfall_proto::v1::{Player, Section};

use crate::app::{App, Task};

/// The latecomers of the section in view.
#[derive(Default)]
pub(crate) struct Latecomers {
    pub(crate) start_numbers: Vec<usize>,
    /// The section's id, its pairing revision and its round's revision at the last search.
    basis: (u32, u64, u64),
}

fn start_numbers(records: &Records, section: &Section) -> Option<Vec<usize>> {
    let round = records.rounds_of(section.id).next_back()?;
    if section.settings().system().is_round_robin()
        || records.games_of(round).all(|it| it.is_finished())
    {
        return None;
    }
    let seats = records.games_of(round).flat_map(|game| [game.white, game.black]);
    let seated: HashSet<_> = seats.chain([round.bye]).collect();
    let uses_check_in = records.uses_check_in(section);
    let is_late = |player: &Player| {
        !seated.contains(&player.id)
            && !player.withdrawn
            && (player.checked_in || !uses_check_in)
            && player.get_byes(round.number).is_none()
    };
    let numbered = records.players_of(section).zip(1..);
    Some(numbered.filter(|(player, _)| is_late(player)).map(|(_, number)| number).collect())
}

pub(crate) fn look_for_latecomers(app: &mut App) {
    let Some(section) = app.shown_section() else { return };
    let round = app.records.rounds_of(section.id).next_back();
    let basis = (section.id, section.pairing_revision, round.map_or(0, |it| it.revision));
    if basis != app.screens.pairings.latecomers.basis {
        let start_numbers = start_numbers(&app.records, section).unwrap_or_default();
        app.screens.pairings.latecomers = Latecomers { start_numbers, basis };
    }
}

pub(crate) fn pair_late(app: &mut App) {
    let numbers: Vec<_> =
        app.screens.pairings.latecomers.start_numbers.iter().map(usize::to_string).collect();
    let form = app.form(VerbName::PairLate).with(FieldName::Players, numbers.join(";"));
    app.submit(app.job(Task::Form(form)));
}
