//! What the tests of a club's season share.

mod evenings;
mod keizer;
mod quads;
mod rating;
mod seasons;

use flagfall_model::{Preset, Section};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    AbsenceKind, CheckIn, PairingSystem, SectionSettings, SetAbsence, club_action, day_action,
};

use crate::testing::actions::{pair, publish_and_start};
use crate::testing::{Event, OPEN};

fn club(system: PairingSystem) -> SectionSettings {
    SectionSettings { name: "Open".into(), system: system.into(), ..Preset::Club.settings() }
}

fn check_in(players: &[u32]) -> Action {
    day_action::Action::CheckIn(CheckIn { players: players.into(), present: true, pay: false })
        .into()
}

fn absent(player: u32, round: u32, kind: AbsenceKind) -> Action {
    let set = SetAbsence { players: vec![player], rounds: vec![round], kind: kind.into() };
    club_action::Action::SetAbsence(set).into()
}

impl Event {
    fn open(&self) -> &Section {
        self.state().section(OPEN).unwrap()
    }

    fn on_the_list(&self) -> Vec<u32> {
        self.state().records.players.iter().filter(|it| it.checked_in).map(|it| it.id.0).collect()
    }

    /// Everybody in the latest round, by id.
    fn in_the_round(&self) -> Vec<u32> {
        let boards = self.boards().into_iter().flat_map(<[u32; 2]>::from);
        let mut players: Vec<_> = boards.chain(self.latest_round().bye().map(u32::from)).collect();
        players.sort_unstable();
        players
    }

    fn next_week(&mut self) {
        let today: flagfall_model::Day = self.prepared.today.parse().unwrap();
        self.prepared.today = (today + jiff::Span::new().days(7)).to_string();
    }

    /// Takes attendance, and pairs and starts the next round.
    #[track_caller]
    fn start_evening(&mut self, present: &[u32]) {
        let round = self.state().rounds_published(OPEN) + 1;
        self.all([check_in(present), pair(round), publish_and_start(round)]);
    }

    /// The same, and White wins every game, and a week goes by.
    #[track_caller]
    fn evening(&mut self, present: &[u32]) {
        self.start_evening(present);
        self.finish_round();
        self.next_week();
    }
}
