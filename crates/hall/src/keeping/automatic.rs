//! A backup at the end of each round, and a second copy of it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::time::{Duration, Instant};

use flagfall_proto::Records;
use flagfall_proto::v1::{Round, RoundStage};

use super::backup;
use crate::OpenError;
use crate::folder::{BACKUPS, Folder};
use crate::service::Shared;
use crate::writer::Snapshot;

const LOOK_EVERY: Duration = Duration::from_secs(1);
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(10);

/// Each file that should exist, with the revision of the last result up to its round.
type Wanted = BTreeMap<String, u64>;

pub(super) async fn run(shared: &Shared) {
    let mut written = present_at_start(shared);
    let (mut settled, mut failed_at) = (None, None);
    let mut is_open = true;
    while is_open {
        is_open =
            shared.closing.run_until_cancelled(tokio::time::sleep(LOOK_EVERY)).await.is_some();
        let state = shared.writer.snapshot();
        let now = Some((wanted(&state.records), state.records.keeping().second_folder.clone()));
        let is_resting =
            is_open && failed_at.is_some_and(|at: Instant| at.elapsed() < TRY_AGAIN_AFTER);
        if now == settled && (failed_at.is_none() || is_resting) {
            continue;
        }
        let (shared, mut known) = (shared.clone(), written.clone());
        let writing = tokio::task::spawn_blocking(move || {
            let failure =
                write_due(&shared, &state, &mut known).err().map(|error| error.to_string());
            shared.keeper.backups.send_modify(|backups| backups.failure.clone_from(&failure));
            (known, failure)
        });
        let Ok((known, failure)) = writing.await else { return };
        if let Some(failure) = failure.as_ref().filter(|_| !is_open) {
            tracing::warn!("the automatic backup failed: {failure}");
        }
        (written, settled, failed_at) = (known, now, failure.map(|_| Instant::now()));
    }
}

fn present_at_start(shared: &Shared) -> Wanted {
    let mut present = wanted(&shared.writer.snapshot().records);
    present.retain(|name, _| shared.folder.file(BACKUPS).join(name).exists());
    if let Some((name, _)) = present.iter().max_by_key(|(_, revision)| **revision) {
        let path = shared.folder.file(BACKUPS).join(name);
        shared
            .keeper
            .backups
            .send_modify(|backups| backups.latest = Some(path.display().to_string()));
    }
    present
}

/// One for the latest round that each section has ended.
fn wanted(records: &Records) -> Wanted {
    let has_ended = |round: &&Round| {
        round.stage() == RoundStage::Closed
            || records.games_of(round).all(|game| game.is_finished())
    };
    // A round that is played again after a restore must not overwrite the first one's backup.
    let era = match records.epoch() {
        1 => String::new(),
        epoch => format!("-epoch-{epoch}"),
    };
    let latest = records.sections.iter().filter_map(|section| {
        let round = records.published_rounds(section.id).rfind(has_ended)?;
        let name = deunicode::deunicode(&section.settings().name).to_lowercase();
        let words: Vec<_> =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let file = format!("{}-{}-round-{:02}{era}.zip", section.id, words.join("-"), round.number);
        let so_far =
            records.published_rounds(section.id).take_while(|it| it.number <= round.number);
        let revisions = so_far.flat_map(|it| records.games_of(it)).map(|game| game.revision);
        Some((file, revisions.max().unwrap_or(0)))
    });
    latest.collect()
}

fn write_due(shared: &Shared, state: &Snapshot, written: &mut Wanted) -> Result<(), OpenError> {
    let (wanted, mut fresh) = (wanted(&state.records), Vec::new());
    for (name, &revision) in wanted
        .iter()
        .filter(|(name, revision)| written.get(*name) != Some(revision))
        .collect::<Vec<_>>()
    {
        let own = Folder::new(shared.folder.inner_folder(BACKUPS)?);
        own.write_with(name, |file| {
            backup::write(&shared.folder, state.journal, BufWriter::new(file))
        })?;
        let path = own.file(name).display().to_string();
        tracing::info!(file = path, revision = state.records.revision, "a backup was written");
        shared.writer.metrics.backups.inc();
        shared.keeper.backups.send_modify(|backups| backups.latest = Some(path));
        written.insert(name.clone(), revision);
        fresh.push(name);
    }
    let second = &state.records.keeping().second_folder;
    if second.is_empty() {
        return Ok(());
    }
    // It is not made, or an unplugged drive would quietly become a folder on this one.
    let drive = Folder::new(second);
    drive.path().read_dir().map_err(drive.failure(""))?;
    // One drive may serve several events.
    let event = format!("flagfall-{}", shared.event_tag());
    let (own, copies) = (shared.folder.file(BACKUPS), Folder::new(drive.inner_folder(&event)?));
    let length = |path: std::path::PathBuf| path.metadata().map(|it| it.len()).ok();
    let is_due = |name: &&String| {
        fresh.contains(name) || length(copies.file(name)) != length(own.join(name))
    };
    wanted.keys().filter(is_due).try_for_each(|name| {
        copies.write_with(name, |file| io::copy(&mut File::open(own.join(name))?, file).map(drop))
    })
}
