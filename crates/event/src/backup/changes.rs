//! Applying what concerns backups and the standby, and putting it into words for the history.

use flagfall_model::GameId;
use flagfall_proto::v1::keeping_change::Change;
use flagfall_proto::v1::{Assignment, HistoryEntry, Keeping};
use flagfall_text::{Message, message};

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense};
use crate::state::State;

/// More games than the earlier hall can have published unseen. Their ids are passed over, so that a
/// late report of one cannot land in a new game.
const UNSEEN_GAMES: u32 = 100_000;

impl State {
    /// What arbiters did after an entry. Devices resend their own part.
    pub fn commands_after(&self, revision: u64) -> impl Iterator<Item = &HistoryEntry> {
        self.history
            .iter()
            .filter(move |entry| entry.revision > revision && !entry.request_id.is_empty())
    }

    /// Whether the game that another hall gave a device is this hall's game of that id.
    pub fn has_game_of(&self, heard: &Assignment) -> bool {
        let Some(game) = self.records.games.get(GameId(heard.game)) else { return false };
        let names = game.players().map(|player| self.records.name(player));
        let seats = heard.white.iter().chain(&heard.black);
        let takeover = self.records.keeping.takeovers.last();
        match seats.filter(|seat| names.contains(&seat.name.as_str())).count() {
            2 => game.round == heard.round,
            // A name may have been corrected since, if the game came from that hall.
            1 => takeover.is_some_and(|takeover| game.seated_revision <= takeover.after),
            _ => false,
        }
    }
}

impl Handler for Change {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        let keeping = state.records.keeping_mut();
        match self.clone() {
            Change::SecondFolder(path) => keeping.second_folder = path,
            Change::WaitForStandby(wait) => {
                (keeping.wait_for_standby, keeping.never_wait) = (wait, !wait)
            }
            Change::StandbyJoined(standby) => {
                keeping.standbys.retain(|it| {
                    it.credential != standby.credential && it.address != standby.address
                });
                keeping.standbys.push(standby);
            }
            // The folder and the standbys were the other machine's.
            Change::TookOver(takeover) => {
                keeping.takeovers.push(takeover);
                *keeping = Keeping {
                    id: keeping.id,
                    takeovers: keeping.takeovers.clone(),
                    ..Default::default()
                };
                // By the epoch, so that two restores of one backup do not deal out the same ids.
                state.last_ids.game += UNSEEN_GAMES * (1 + takeover.epoch % 97);
            }
        }
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        Some(match self {
            Change::SecondFolder(path) if path.is_empty() => "Backups get no second copy".into(),
            Change::SecondFolder(path) => message!("Backups are also copied to {path}"),
            Change::WaitForStandby(true) => "Commands wait for the standby".into(),
            Change::WaitForStandby(false) => "Commands do not wait for the standby".into(),
            Change::StandbyJoined(standby) => {
                let name = &before.records.credentials.get(standby.credential)?.name;
                message!("{name} stands by at {}", standby.address)
            }
            Change::TookOver(takeover) if takeover.from_backup => {
                message!("Restored from a backup that ends at entry {}", takeover.after)
            }
            Change::TookOver(takeover) => {
                message!("The standby took over after entry {}", takeover.after)
            }
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}
