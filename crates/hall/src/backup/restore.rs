//! Putting an event back from a copy, and mending a damaged journal with one.

use std::fs;
use std::path::Path;

use super::surroundings::Surroundings;
use super::verify;
use crate::failover::takeover;
use crate::storage::backup_file::{self, EventCopy};
use crate::storage::error::quoted;
use crate::storage::extent::{self, Found, Work};
use crate::storage::folder::{CHIEF_CODE, Folder, IDENTITY, JOURNAL, REPLACED};
use crate::storage::identity::Identity;
use crate::storage::journal::{self, JournalError, Position, Scanner};
use crate::storage::store::Checkpoint;
use crate::storage::{OpenError, behind, recovery};

/// Restores the event in `source`, a backup, a kept journal or another folder of it, and says what
/// was done.
///
/// An event that is in the folder already is mended if that loses nothing. Otherwise it gives way
/// only with `replace`, and its journal is kept beside the new one.
pub fn restore(source: &Path, folder: &Folder, replace: bool) -> Result<Vec<String>, OpenError> {
    let copy = backup_file::read(source, replace)?;
    need_known(&copy.journal)
        .map_err(|cause| OpenError::Refused(format!("{}: {cause}", source.display())))?;
    let _lock = folder.lock()?;
    let mut seen = Surroundings::of(source, &copy, folder);
    let (mut notices, mut journal) = (Vec::new(), copy.journal.clone());
    if folder.holds_event() {
        let own = fs::read(folder.file(JOURNAL)).map_err(folder.failure(JOURNAL))?;
        need_known(&own).map_err(|cause| recovery::journal_error(folder, cause))?;
        let plan = plan(&copy, &own, Identity::load(folder).ok());
        if let (Outcome::Loses(loss), false) = (&plan.outcome, replace) {
            return Err(OpenError::Refused(format!(
                "{}: {loss}; restore into an empty folder, or add --replace",
                folder.path().display()
            )));
        }
        let kept = folder.unused_name(&format!("{JOURNAL}.before-restore"));
        folder.write(&kept, &own)?;
        notices.push(format!("The journal that was there is kept in {kept}."));
        if plan.outcome == Outcome::Mends && !seen.has_revoked_more_than(&plan.journal) {
            folder.write(JOURNAL, &plan.journal)?;
            folder.write(IDENTITY, &copy.identity.pem)?;
            if folder.chief_code().is_ok_and(|it| it.fingerprint != copy.identity.fingerprint) {
                folder.remove(CHIEF_CODE)?;
            }
            if behind::need_whole(folder, behind::unmarked_revision(folder)).is_ok() {
                notices.push("The event is mended, and nothing is lost.".into());
                return Ok(notices);
            }
        }
        notices.extend(given_up(&own, &plan.journal));
        journal = plan.journal;
    }
    let restored = extent::drop_held(&journal[..], &mut seen.copies);
    restored.map_err(|cause| recovery::journal_error(folder, cause))?;
    let fuller = fuller_copies(std::mem::take(&mut seen.copies), &Work::of(&journal));
    // Until the takeover is in the journal, the folder must not pass for the hall in charge.
    folder.write(REPLACED, format!("{}\n", copy.end.revision).as_bytes())?;
    folder.remove(CHIEF_CODE)?;
    folder.write(IDENTITY, &copy.identity.pem)?;
    folder.write(JOURNAL, &journal)?;
    let restored = takeover::Restored { epoch: seen.epoch, revoked: &seen.revoked };
    let after = takeover::take_over(folder, Some(&restored), &mut notices)?;
    notices.push(format!(
        "The event is restored up to entry {after}. Enter again what came after that: results, any \
         join code that was issued, and any revocation that is not named above."
    ));
    notices.extend(fuller.into_iter().map(
        |FullerCopy { found: (file, copy), holds_all, .. }| {
            let (file, entry, dir) = (quoted(&file), copy.end.revision, quoted(folder.path()));
            let finding = match holds_all && entry > after {
                true => format!("A backup goes further, to entry {entry}"),
                false => "A backup has gone another way, and holds what this one lacks".into(),
            };
            format!("{finding}. To use it instead: flagfall restore --replace {file} {dir}")
        },
    ));
    Ok(notices)
}

/// A copy with commands or moves that the restored event lacks.
struct FullerCopy {
    found: Found,
    /// Whether it also has all that the restored event has.
    holds_all: bool,
    more: Work,
}

/// Leaves out a copy that holds only a part of what another would bring back.
fn fuller_copies(copies: Vec<Found>, restored: &Work) -> Vec<FullerCopy> {
    let mut fuller: Vec<FullerCopy> = Vec::new();
    for found in copies {
        let work = Work::of_file(&found.0);
        if restored.holds(&work) {
            continue;
        }
        let copy =
            FullerCopy { found, holds_all: work.holds(restored), more: work.without(restored) };
        let outdoes = |one: &FullerCopy, other: &FullerCopy| {
            one.more.holds(&other.more) && !other.more.holds(&one.more)
        };
        if !fuller.iter().any(|kept| outdoes(kept, &copy)) {
            fuller.retain(|kept| !outdoes(&copy, kept));
            fuller.push(copy);
        }
    }
    fuller
}

/// What a later release wrote must not be taken for damage, and cut off.
fn need_known(journal: &[u8]) -> Result<(), JournalError> {
    let read = || -> Result<(), JournalError> {
        let mut scanner = Scanner::new(journal)?;
        while scanner.advance()?.is_some() {
            scanner.entries()?;
        }
        Ok(())
    };
    read().or_else(|cause| if cause.is_newer() { Err(cause) } else { Ok(()) })
}

struct Plan {
    journal: Vec<u8>,
    outcome: Outcome,
}

#[derive(PartialEq)]
enum Outcome {
    /// The journal's own end follows on from the copy, so the event is whole.
    Mends,
    /// The journal has lost its end. The copy goes further, but the event may have gone further still.
    Extends,
    Loses(String),
}

/// A copy of the same event is the beginning of the journal, byte for byte, so the journal's later
/// frames can follow on from it.
fn plan(copy: &EventCopy, own: &[u8], own_identity: Option<Identity>) -> Plan {
    let replacing =
        |loss: &str| Plan { journal: copy.journal.clone(), outcome: Outcome::Loses(loss.into()) };
    let is_same_key = own_identity.map(|it| it.fingerprint == copy.identity.fingerprint);
    let (own_end, is_own_sound) = sound_part(own);
    let shared = Position::START.bytes as usize..own_end.bytes.min(copy.end.bytes) as usize;
    let is_same_past = own.get(shared.clone()).is_none_or(|it| *it == copy.journal[shared.clone()]);
    if is_same_key == Some(false) && (shared.is_empty() || !is_same_past) {
        return replacing("it holds another event");
    }
    if !is_same_past {
        return replacing("it has gone another way since this copy was made");
    }
    let Some(later) = own.get(copy.journal.len()..) else {
        return Plan { journal: copy.journal.clone(), outcome: Outcome::Extends };
    };
    if is_own_sound && is_same_key == Some(true) {
        return replacing(
            "it holds this event already, undamaged and as far as the copy goes or further",
        );
    }
    // The later frames may be of a later format than the copy's.
    let frames = &copy.journal[Position::START.bytes as usize..];
    let mut journal = [&journal::empty(), frames, later].concat();
    let (end, is_sound) = sound_part(&journal);
    journal.truncate(end.bytes as usize);
    let loss = format!(
        "the damage lies beyond the end of this copy, so all after entry {} would be lost",
        end.revision
    );
    Plan { journal, outcome: if is_sound { Outcome::Mends } else { Outcome::Loses(loss) } }
}

/// The commands that can still be read in the `old` journal, from where the `new` one parts with it.
fn given_up(old: &[u8], new: &[u8]) -> Vec<String> {
    let is_alike = |(at, (old, new)): &(u64, (&u8, &u8))| *at < Position::START.bytes || old == new;
    let alike = (0..).zip(old.iter().zip(new)).take_while(is_alike).count();
    let (parting, end) = (sound_part(&old[..alike]).0, sound_part(old).0);
    let readable = Scanner::new(old.get(..end.bytes as usize).unwrap_or_default());
    match readable.and_then(|it| recovery::replay_from(it, &Checkpoint::default())) {
        Ok(Some((state, _))) if 0 < parting.revision && parting.revision < end.revision => {
            verify::commands_after(&state, parting.revision)
        }
        _ => Vec::new(),
    }
}

/// How far the journal reads, and whether that is all of it but for a write that was cut short.
fn sound_part(journal: &[u8]) -> (Position, bool) {
    let Ok(mut scanner) = Scanner::new(journal) else { return (Position::START, false) };
    let mut end = Position::START;
    while let Ok(Some(position)) = scanner.advance() {
        if scanner.entries().is_err() {
            return (end, false);
        }
        end = position;
    }
    (end, scanner.end().is_ok_and(|end| !end.may_be_damage()))
}
