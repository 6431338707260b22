//! Who has come or been entered since a Swiss round was published, and has no place in it.

use std::collections::HashSet;

use flagfall_commands::{FieldName, VerbName};
use flagfall_proto::Records;
use flagfall_proto::v1::{Player, Section};

use super::{App, Task};

/// Those of the section in view.
#[derive(Default)]
pub(crate) struct Latecomers {
    pub(crate) start_numbers: Vec<usize>,
    /// The section and its revisions when they were looked for.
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

impl App {
    pub(super) fn look_for_latecomers(&mut self) {
        let Some(section) = self.shown_section() else { return };
        let round = self.records.rounds_of(section.id).next_back();
        let basis = (section.id, section.pairing_revision, round.map_or(0, |it| it.revision));
        if basis != self.latecomers.basis {
            let start_numbers = start_numbers(&self.records, section).unwrap_or_default();
            self.latecomers = Latecomers { start_numbers, basis };
        }
    }

    pub(super) fn pair_late(&mut self) {
        let numbers: Vec<_> = self.latecomers.start_numbers.iter().map(usize::to_string).collect();
        let form = self.form(VerbName::PairLate).with(FieldName::Players, numbers.join(";"));
        self.submit(self.job(Task::Form(form)));
    }
}
