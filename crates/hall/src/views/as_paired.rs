//! A section as it stood when one of its rounds was paired, read back from the journal.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::Round;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{LawsChange, laws_change};
use flagfall_text::message;

use crate::storage::journal::{JournalError, Scanner};

/// The event when the round was paired, with that round as it was first published and with today's
/// names. For a round that is not published, it is the event as it is.
pub(crate) fn state(
    now: &State,
    journal: &Path,
    section: u32,
    round: u32,
) -> Result<State, Refusal> {
    let Ok(round) = now.published_round(section, round) else { return Ok(now.clone()) };
    let mut then = replay(journal, round).map_err(|error| {
        Refusal::not_now(message!("the round's past cannot be read from the journal: {error}"))
    })?;
    for player in now.records.players.iter() {
        if let Some(as_then) = then.records.players.get_mut(player.id) {
            as_then.details.name.clone_from(&player.details.name);
        }
    }
    for team in now.records.teams.iter() {
        if let Some(as_then) = then.records.teams.get_mut(team.id) {
            as_then.details.name.clone_from(&team.details.name);
        }
    }
    then.records.revision = now.records.revision;
    Ok(then)
}

fn replay(journal: &Path, round: &Round) -> Result<State, JournalError> {
    let mut scanner = Scanner::new(BufReader::new(File::open(journal)?))?;
    let (mut state, mut is_paired) = (State::default(), false);
    let basis = |round: &Round| round.play().map_or(0, |play| play.basis);
    let is_of_the_round = |change: &Change| match change {
        Change::RoundDrafted(drafted) => drafted.round == round.id.0,
        Change::RoundPublished(published) => published.round == round.id.0,
        _ => false,
    };
    while state.records.revision < round.revision && scanner.advance()?.is_some() {
        for entry in scanner.entries()?.into_iter().filter(|it| it.revision <= round.revision) {
            let changes = entry.changes.into_iter().filter_map(|change| change.change);
            let is_wanted =
                |it: &Change| if is_paired { is_of_the_round(it) } else { bears_on_pairing(it) };
            let changes: Vec<_> = changes.filter(is_wanted).collect();
            if !changes.is_empty() {
                state = state.after(&changes);
            }
            state.records.revision = entry.revision;
            let is_imported = || {
                state
                    .published_round(round.section, round.number)
                    .is_ok_and(|it| basis(it) == entry.revision)
            };
            is_paired |= entry.revision >= basis(round)
                && (changes.iter().any(is_of_the_round) || is_imported());
        }
    }
    Ok(state)
}

/// Leaves out the boards' reports, which are nearly all of a journal and slow to read.
fn bears_on_pairing(change: &Change) -> bool {
    match change {
        Change::Laws(LawsChange { change }) => {
            matches!(change, Some(laws_change::Change::ColoursSwapped(_)))
        }
        Change::Reported(_)
        | Change::Boards(_)
        | Change::MateSearched(_)
        | Change::GameRecorded(_) => false,
        _ => true,
    }
}
