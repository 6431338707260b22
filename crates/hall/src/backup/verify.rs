//! Checking an event's folder or a backup, without changing either.

use std::path::Path;

use flagfall_event::state::State;

use crate::storage::folder::{BACKUPS, Folder, STANDBY_CODE, STORE};
use crate::storage::identity::Identity;
use crate::storage::journal::{JournalError, Scanner};
use crate::storage::store::{Checkpoint, Store};
use crate::storage::store_copy::StoreCopy;
use crate::storage::{OpenError, backup_file, behind, extent, recovery};

/// What a check found, a sentence each.
#[derive(Debug, Default)]
pub struct Findings {
    /// What is as it should be, or costs nothing.
    pub notes: Vec<String>,
    /// What is damaged or may be lost.
    pub faults: Vec<String>,
}

/// Replays the event in a folder or a backup, and checks everything that is kept with it.
///
/// It lists the commands that came `after` an entry, or for a hall that knows itself replaced, those
/// that its successor lacks.
pub fn verify(path: &Path, after: Option<u64>) -> Result<Findings, OpenError> {
    let (folder, mut findings) = (Folder::new(path), Findings::default());
    let checked = if path.is_file() {
        check_backup(path, &mut findings)
    } else {
        check_folder(&folder, &mut findings)
    };
    match checked {
        Ok(state) => findings.notes.extend(
            after
                .or(folder.replaced_after())
                .into_iter()
                .flat_map(|after| commands_after(&state, after)),
        ),
        Err(
            error @ (OpenError::Refused(_)
            | OpenError::Journal {
                cause:
                    JournalError::Damaged { .. } | JournalError::NotAJournal | JournalError::Missing,
                ..
            }),
        ) => {
            findings.faults.push(error.to_string());
        }
        Err(error) => return Err(error),
    }
    Ok(findings)
}

fn summary(state: &State, bytes: u64) -> String {
    let records = &state.records;
    let results = records.games.iter().filter(|game| game.is_finished()).count();
    format!(
        "The journal is sound: entries {}, bytes {bytes}, players {}, games {}, results {results}.",
        records.revision,
        records.players.len(),
        records.games.len()
    )
}

fn check_backup(path: &Path, findings: &mut Findings) -> Result<State, OpenError> {
    let copy = backup_file::read(path, false)?;
    let replayed = Scanner::new(&copy.journal[..])
        .and_then(|it| recovery::replay_from(it, &Checkpoint::default()));
    let replayed =
        replayed.map_err(|error| OpenError::Refused(format!("{}: {error}", path.display())))?;
    let state = replayed.map(|(state, _)| state).unwrap_or_default();
    findings.notes.push(summary(&state, copy.end.bytes));
    Ok(state)
}

fn check_folder(folder: &Folder, findings: &mut Findings) -> Result<State, OpenError> {
    folder.need_event()?;
    let (state, end) = recovery::replay_all(folder)?;
    let whole = behind::need_whole_unopened(folder);
    match (&whole, folder.replaced_after()) {
        (Err(behind), _) => findings.faults.push(behind.to_string()),
        (Ok(()), Some(after)) => findings.notes.push(format!(
            "This is not the whole event: another hall took over after entry {after}. Use that one."
        )),
        (Ok(()), None) => findings.notes.push(summary(&state, end.position.bytes)),
    }
    if folder.is_in_use() {
        findings.notes.push(
            "The folder is in use, so the last write and the working store are not checked.".into(),
        );
    } else {
        if !end.torn.is_empty() {
            let list = if end.may_be_damage() { &mut findings.faults } else { &mut findings.notes };
            list.push(format!(
                "{} The next start cuts off its {} bytes, and keeps them.",
                recovery::torn_write(&end),
                end.torn.len()
            ));
        }
        if whole.is_ok() {
            check_store(folder, &state, findings)?;
        }
    }
    findings.faults.extend(Identity::load(folder).err().map(|error| error.to_string()));
    if folder.file(STANDBY_CODE).exists() {
        findings.notes.push("It is a standby's copy.".into());
    }
    let files = extent::paths_in(&folder.file(BACKUPS)).into_iter();
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "zip")) {
        match backup_file::read(&file, false) {
            Ok(copy) => findings.notes.push(format!(
                "{} is sound, up to entry {}.",
                file.display(),
                copy.end.revision
            )),
            Err(error) => findings.faults.push(error.to_string()),
        }
    }
    Ok(state)
}

fn check_store(folder: &Folder, state: &State, findings: &mut Findings) -> Result<(), OpenError> {
    if !folder.file(STORE).exists() {
        findings.notes.push("There is no working store; the next start builds one.".into());
        return Ok(());
    }
    let scratch = StoreCopy::of(&folder.file(STORE)).map_err(folder.failure(STORE))?;
    let rebuilt = |cause: &dyn std::fmt::Display| {
        format!("The next start rebuilds the working store ({cause}), and nothing is lost.")
    };
    let held = match Store::open(scratch.path()) {
        Ok(store) => store.held().clone(),
        Err(error) => {
            findings.notes.push(rebuilt(&error));
            return Ok(());
        }
    };
    let (reached, revision) = (held.state.records.revision, state.records.revision);
    match recovery::replay(folder, &held)? {
        _ if reached == 0 => findings.notes.push(rebuilt(&"it holds nothing")),
        Some((resumed, _))
            if resumed.records == state.records && resumed.history == state.history =>
        {
            findings.notes.push("The working store agrees with it.".into());
        }
        Some(_) => findings.faults.push(format!(
            "The working store differs from the journal; delete {}.",
            folder.file(STORE).display()
        )),
        None if reached > revision => {
            findings
                .faults
                .extend(behind::need_whole(folder, Some(reached)).err().map(|it| it.to_string()));
        }
        None => findings.notes.push(rebuilt(&"it belongs to another journal")),
    }
    Ok(())
}

pub(super) fn commands_after(state: &State, after: u64) -> Vec<String> {
    let commands: Vec<_> = state.commands_after(after).collect();
    let heading = match commands.len() {
        0 => format!("It holds no command after entry {after}."),
        _ => format!(
            "These commands came after entry {after}. A hall that takes over there lacks them:"
        ),
    };
    let lines = commands.into_iter().flat_map(|entry| {
        let time = flagfall_reports::local_time(entry.at_ms, "%H:%M:%S");
        entry
            .lines
            .iter()
            .map(move |line| format!("  {} {time} {}: {line}", entry.revision, entry.actor))
    });
    [heading].into_iter().chain(lines).collect()
}
