//! Reading a sealed move back. It is in the journal and nowhere else, not even in memory.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::GameId;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, LawsAction, LawsChange, SituationKind, laws_action, laws_change,
};
use flagfall_text::message;

use super::journal::{JournalError, Scanner};

/// The game whose envelope `command` opens.
pub(crate) fn wanted(command: &Command) -> Option<u32> {
    let Some(Action::Laws(LawsAction { action: Some(laws_action::Action::Raise(raise)) })) =
        &command.action
    else {
        return None;
    };
    let situation = raise.situation.as_ref()?;
    (situation.kind() == SituationKind::EnvelopeOpened).then_some(raise.game)
}

/// The move sealed at the game's latest adjournment, if it was typed in.
pub(crate) fn read(state: &State, journal: &Path, game: u32) -> Result<Option<String>, Refusal> {
    let Some(adjournment) = state.records.adjournment(GameId(game)) else { return Ok(None) };
    search(journal, adjournment.id, adjournment.revision).map_err(|error| {
        Refusal::not_now(message!("the sealed move cannot be read from the journal: {error}"))
    })
}

fn search(journal: &Path, incident: u32, revision: u64) -> Result<Option<String>, JournalError> {
    let mut scanner = Scanner::new(BufReader::new(File::open(journal)?))?;
    while let Some(position) = scanner.advance()? {
        if position.revision >= revision {
            let mut changes = scanner.entries()?.into_iter().flat_map(|entry| entry.changes);
            return Ok(changes.find_map(|change| match change.change? {
                Change::Laws(LawsChange { change: Some(laws_change::Change::MoveSealed(it)) }) => {
                    (it.incident == incident).then_some(it.text)
                }
                _ => None,
            }));
        }
    }
    Ok(None)
}
