//! A section that arrived with its past.

use flagfall_model::{Game, Player, Round, Section, SectionId, Team};
use flagfall_proto::v1::SectionImported;
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, told};
use crate::state::State;

impl Handler for SectionImported {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section.as_ref().map_or(0, |section| section.id)))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let (revision, section) = (stamp.revision, Section::from(self.section.clone()?));
        let id = section.id;
        state.last_ids.section = state.last_ids.section.max(id.0);
        state.records.sections.put(Section { revision, pairing_revision: revision, ..section });
        for player in self.players.iter().cloned().map(Player::from) {
            state.last_ids.player = state.last_ids.player.max(player.id.0);
            state.records.players.put(Player { revision, ..player });
        }
        for team in self.teams.iter().cloned().map(Team::from) {
            state.last_ids.team = state.last_ids.team.max(team.id.0);
            state.records.teams.put(Team { revision, ..team });
        }
        for game in self.games.iter().cloned().map(Game::from) {
            state.put_game(Game { revision, seated_revision: revision, ..game });
        }
        for written in &self.rounds {
            let mut round = Round { revision, ..Round::read(written, &state.records.games) };
            let play = round.play_mut()?;
            (play.basis, play.published_at_ms, play.started_at_ms) =
                (revision, stamp.at_ms, Some(stamp.at_ms));
            play.teams.matches.iter_mut().for_each(|of| of.revision = revision);
            state.last_ids.round = state.last_ids.round.max(round.id.0);
            state.records.rounds.put(round);
        }
        state.seat_games();
        state.time_imported(id);
        Some(())
    }

    fn wording(&self, _: &State, tense: Tense) -> Option<Message> {
        let name = &self.section.as_ref()?.settings.as_ref()?.name;
        let (players, rounds) = (self.players.len(), self.rounds.len());
        let to_come =
            self.games.iter().cloned().map(Game::from).filter(|game| !game.is_finished()).count();
        let players = match self.teams.len() {
            0 => message!("{players}"),
            teams => message!("{players} in {teams} teams"),
        };
        Some(told!(
            tense,
            "Import section {name}: players {players}, rounds {rounds}, results to come {to_come}",
            "Imported section {name}: players {players}, rounds {rounds}, results to come {to_come}"
        ))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn created(&self, _: &State) -> Option<u32> {
        Some(self.section.as_ref()?.id)
    }
}
