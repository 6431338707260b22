//! A backup of each round as it is published and as it ends, and a second copy of it.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader, BufWriter, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use flagfall_model::{Records, Round, Section, convert};
use tokio::sync::watch;

use crate::storage::OpenError;
use crate::storage::backup_file::{self, Label, second_folder_name};
use crate::storage::extent::{self, Extent};
use crate::storage::folder::{BACKUPS, Folder, JOURNAL};
use crate::storage::identity::Identity;
use crate::writer::{OpenEvent, Snapshot};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const SHORTEST_REST: Duration = Duration::from_millis(50);
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(10);

/// The name of each file that should exist, less `.zip`, with a stamp that changes when it is due.
type Wanted = BTreeMap<String, u64>;

/// Writes a running hall's backups. Clones share it.
#[derive(Clone)]
pub(crate) struct AutomaticBackups {
    event: OpenEvent,
    pub(crate) status: watch::Sender<BackupStatus>,
}

#[derive(Clone, Default)]
pub(crate) struct BackupStatus {
    /// The file written last.
    pub(crate) latest: Option<String>,
    /// Why the last attempt failed, if it did.
    pub(crate) failure: Option<String>,
}

impl AutomaticBackups {
    pub(crate) fn new(event: OpenEvent) -> Self {
        Self { event, status: watch::Sender::default() }
    }

    /// Ends once the hall has closed and any backup that was due is written.
    pub(crate) async fn run(self) {
        write_as_due(&self).await;
    }
}

async fn write_as_due(backups: &AutomaticBackups) {
    let mut written = present_at_start(backups);
    let (mut settled, mut failed_at) = (None, None);
    let (mut changes, mut rest) = (backups.event.writer.seating(), Duration::ZERO);
    let mut is_open = true;
    while is_open {
        let waiting = async {
            tokio::time::sleep(rest.max(SHORTEST_REST)).await;
            tokio::time::timeout(LOOK_EVERY, changes.changed()).await.ok();
        };
        is_open = backups.event.closing.run_until_cancelled(waiting).await.is_some();
        let (state, began) = (backups.event.writer.snapshot(), Instant::now());
        let now = Some((wanted(&state.records), state.records.keeping.second_folder.clone()));
        let is_resting =
            is_open && failed_at.is_some_and(|at: Instant| at.elapsed() < TRY_AGAIN_AFTER);
        if now == settled && (failed_at.is_none() || is_resting) {
            rest = began.elapsed();
            continue;
        }
        let (backups, mut known) = (backups.clone(), written.clone());
        let writing = tokio::task::spawn_blocking(move || {
            let failure =
                write_due(&backups, &state, &mut known).err().map(|error| error.to_string());
            backups.status.send_modify(|status| status.failure.clone_from(&failure));
            (known, failure)
        });
        let Ok((known, failure)) = writing.await else { return };
        if let Some(failure) = failure.as_ref().filter(|_| !is_open) {
            tracing::warn!("the automatic backup failed: {failure}");
        }
        (written, settled, failed_at) = (known, now, failure.map(|_| Instant::now()));
        // However fast the event changes, backups take no more than half of one core.
        rest = began.elapsed();
    }
}

fn present_at_start(backups: &AutomaticBackups) -> Wanted {
    let path = |stem: &str| backups.event.folder.file(BACKUPS).join(format!("{stem}.zip"));
    let mut present = wanted(&backups.event.writer.snapshot().records);
    present.retain(|stem, stamp| {
        path(stem).exists() && Label::of(&path(stem)).is_none_or(|label| label.stamp == *stamp)
    });
    let revision = |file: &Path| Label::of(file).map(|label| label.extent.end.revision);
    let latest = present.keys().map(|stem| path(stem)).max_by_key(|file| revision(file));
    let latest = latest.map(|file| file.display().to_string());
    backups.status.send_modify(|status| status.latest = latest);
    present
}

/// For each section, one for the latest round that has ended, and one for any published since.
fn wanted(records: &Records) -> Wanted {
    let has_ended =
        |round: &Round| round.is_closed() || (round.is_published() && records.is_complete(round));
    let mut wanted = Wanted::new();
    for section in records.sections.iter() {
        if let Some(round) = records.published_rounds(section.id).rfind(|it| has_ended(it)) {
            wanted.insert(stem(records, section, round, ""), results_stamp(records, round));
        }
        // A retracted round is among them, or the latest backup would publish it again.
        let seen = records.rounds_of(section.id).rfind(|it| it.is_published() || it.amendments > 0);
        if let Some(round) = seen.filter(|it| !has_ended(it)) {
            wanted
                .insert(stem(records, section, round, "-paired"), pairings_stamp(records, section));
        }
    }
    wanted
}

fn stem(records: &Records, section: &Section, round: &Round, stage: &str) -> String {
    // A round that is played again after a restore must not overwrite the first one's backup.
    let era = match records.epoch() {
        1 => String::new(),
        epoch => format!("-epoch-{epoch}"),
    };
    let name = deunicode::deunicode(section.name()).to_lowercase();
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    format!("{}-{}-round-{:02}{stage}{era}", section.id, words.join("-"), round.number)
}

/// The revision of the last result up to `round`.
fn results_stamp(records: &Records, round: &Round) -> u64 {
    let so_far = records.published_rounds(round.section).take_while(|it| it.number <= round.number);
    let last_change = |round: &Round| {
        records
            .games_of(round)
            .map(|game| game.revision)
            .chain(round.team_matches().iter().map(|of| of.revision))
            .max()
    };
    so_far.filter_map(last_change).max().unwrap_or(0)
}

/// Covers all that a restored hall needs in order to take the boards' moves again.
fn pairings_stamp(records: &Records, section: &Section) -> u64 {
    let mut stamp = DefaultHasher::new();
    for round in records.published_rounds(section.id) {
        (round.id, convert::round_stage(&round.stage), round.bye(), round.amendments)
            .hash(&mut stamp);
        round
            .team_matches()
            .iter()
            .for_each(|of| (of.number, of.teams, of.first_table).hash(&mut stamp));
        for game in records.games_of(round) {
            let players = [game.white, game.black].map(|player| records.name(player));
            (game.id, game.table, players).hash(&mut stamp);
        }
    }
    records.credentials.iter().for_each(|it| (it.id, it.revoked).hash(&mut stamp));
    records.devices.iter().for_each(|it| (it.id, it.table).hash(&mut stamp));
    stamp.finish()
}

fn write_due(
    backups: &AutomaticBackups,
    state: &Snapshot,
    written: &mut Wanted,
) -> Result<(), OpenError> {
    let (wanted, own) = (wanted(&state.records), Folder::new(backups.event.folder.file(BACKUPS)));
    let mut fresh = Vec::new();
    for (stem, &stamp) in &wanted {
        if written.get(stem) == Some(&stamp) {
            continue;
        }
        own.need_unpublished(&state.records)?;
        backups.event.folder.inner_folder(BACKUPS)?;
        let name = safe_name(&own, stem, backups, state)?;
        own.write_with(&name, |file| {
            backup_file::write(&backups.event.folder, state.journal, stamp, BufWriter::new(file))
        })?;
        let path = own.file(&name).display().to_string();
        tracing::info!(file = path, revision = state.records.revision, "a backup was written");
        backups.event.writer.metrics.backups.inc();
        backups.status.send_modify(|status| status.latest = Some(path));
        written.insert(stem.clone(), stamp);
        fresh.push(stem);
    }
    let second = &state.records.keeping.second_folder;
    if second.is_empty() {
        return Ok(());
    }
    // It is not made, or an unplugged drive would quietly become a folder on this one.
    let drive = Folder::new(second);
    drive.path().read_dir().map_err(drive.failure(""))?;
    let event = second_folder_name(backups.event.fingerprint);
    let copies = Folder::new(drive.file(&event));
    copies.need_unpublished(&state.records)?;
    drive.inner_folder(&event)?;
    for stem in wanted.keys() {
        let source = own.file(&safe_name(&own, stem, backups, state)?);
        let name = safe_name(&copies, stem, backups, state)?;
        let revision = |file: &Path| extent_of(file).map(|it| it.end.revision);
        if fresh.contains(&stem) || revision(&copies.file(&name)) < revision(&source) {
            copies.write_with(&name, |file| io::copy(&mut File::open(&source)?, file).map(drop))?;
        }
    }
    Ok(())
}

fn extent_of(backup: &Path) -> Option<Extent> {
    Label::of(backup).map(|label| label.extent).or_else(|| Extent::of_file(backup))
}

/// `stem.zip`, unless that holds what the hall lacks: a lost key, or entries that a copy of the event
/// has made. Then the first of `stem-2.zip` and so on that does not.
fn safe_name(
    folder: &Folder,
    stem: &str,
    backups: &AutomaticBackups,
    state: &Snapshot,
) -> Result<String, OpenError> {
    let (mut name, mut number) = (format!("{stem}.zip"), 1);
    while let Some(present) = extent_of(&folder.file(&name)) {
        let journal =
            File::open(backups.event.journal()).map_err(backups.event.folder.failure(JOURNAL))?;
        let journal = BufReader::new(journal).take(state.journal.bytes.min(present.end.bytes));
        let mut unheld = vec![(folder.file(&name), present)];
        let is_held = extent::drop_held(journal, &mut unheld).is_ok() && unheld.is_empty();
        let key = backup_file::identity_in(&folder.file(&name)).and_then(Identity::from_pem);
        if is_held && key.is_none_or(|key| key.fingerprint == backups.event.fingerprint) {
            break;
        }
        number += 1;
        name = format!("{stem}-{number}.zip");
    }
    Ok(name)
}
