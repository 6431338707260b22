//! Which hall is in charge: taking over, and finding that another has.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use flagfall_event::Refusal;
use flagfall_event::backup::copies;
use flagfall_event::core::Core;
use flagfall_event::state::State;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::keeping_change::Change::TookOver;
use flagfall_proto::v1::{BroadcastAction, BroadcastChange, CredentialRevoked, broadcast_action};
use flagfall_proto::{Connection, Fingerprint, JoinCode, Secret};
use tonic::metadata::MetadataMap;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use super::Failover;
use super::standby::PROMOTE;
use crate::storage::folder::{Folder, JOURNAL, REPLACED, STANDBY_CODE};
use crate::storage::recovery::{self, Recovered};
use crate::storage::store::Checkpoint;
use crate::storage::{OpenError, behind};

/// The metadata key under which a hall lists each takeover: its epoch, and the entry it came after.
pub(crate) const TOOK_OVER: &str = "flagfall-took-over";

const SETTINGS_OFF: &str =
    "A takeover resets wait-for-standby and backup-to; set them again if you want them.";

const ASK_EVERY: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(2);
const LOOK_AGAIN: Duration = Duration::from_millis(50);

fn standby_code(folder: &Folder) -> Result<String, OpenError> {
    folder.need_event()?;
    std::fs::read_to_string(folder.file(STANDBY_CODE)).map_err(|_| {
        let dir = folder.path().display();
        OpenError::Refused(format!(
            "{dir} is no standby's folder; run `flagfall serve --data {dir}`"
        ))
    })
}

/// Refuses while the hall that the standby in `folder` follows still answers, and can write.
pub async fn need_hall_gone(folder: &Folder) -> Result<(), OpenError> {
    let Ok(code) = standby_code(folder)?.parse::<JoinCode>() else { return Ok(()) };
    match ask(&code).await {
        Some((true, _)) => Err(OpenError::Refused(format!(
            "the hall at {} still answers; stop it first, or add --force",
            code.address
        ))),
        _ => Ok(()),
    }
}

/// Puts a standby's folder in charge of the event, and says what was done. A standby that is running
/// does that itself, and becomes the hall.
///
/// Unless `force` is set, it refuses while the hall still answers. With it, a hall's own folder can
/// also take the event back from a copy that was in charge.
pub async fn promote(folder: &Folder, force: bool) -> Result<Vec<String>, OpenError> {
    let path = folder.path().display();
    folder.need_event()?;
    if !force {
        need_hall_gone(folder).await?
    }
    let is_a_halls = !folder.file(STANDBY_CODE).exists();
    while is_a_halls || folder.file(STANDBY_CODE).exists() {
        match folder.lock() {
            Err(error) if is_a_halls => return Err(error),
            Ok(_lock) if is_a_halls || folder.file(STANDBY_CODE).exists() => {
                let mut notices = Vec::new();
                behind::need_whole(folder, behind::unmarked_revision(folder))?;
                let after = take_over(folder, None, &mut notices)?;
                notices.push(format!(
                    "{path} has taken over after entry {after}; serve it with `flagfall {path}`."
                ));
                return Ok(notices);
            }
            Err(OpenError::InUse(_)) if !folder.file(PROMOTE).exists() => {
                folder.write(PROMOTE, b"")?
            }
            Ok(_) | Err(OpenError::InUse(_)) => tokio::time::sleep(LOOK_AGAIN).await,
            Err(error) => return Err(error),
        }
    }
    folder.remove(PROMOTE)?;
    Ok(vec!["The standby has taken over.".into(), SETTINGS_OFF.into()])
}

/// What a restore knows beyond the backup that it puts in charge.
pub(crate) struct Restored<'a> {
    /// The highest epoch that the event is seen to have had.
    pub(crate) epoch: u64,
    /// The hashes of the join codes that are seen to be revoked.
    pub(crate) revoked: &'a BTreeSet<Vec<u8>>,
}

/// Begins a new epoch in a folder that is locked. Returns the last entry of the one before.
pub(crate) fn take_over(
    folder: &Folder,
    restored: Option<&Restored>,
    notices: &mut Vec<String>,
) -> Result<u64, OpenError> {
    let Recovered { state, mut journal, store, notices: mended } =
        recovery::recover_as_it_is(folder)?;
    notices.extend(mended);
    let keeping = &state.records.keeping;
    if keeping.wait_for_standby || keeping.never_wait || !keeping.second_folder.is_empty() {
        notices.push(SETTINGS_OFF.into());
    }
    let now_ms = jiff::Timestamp::now().as_millisecond();
    let mut takeover = copies::takeover(&state, restored.is_some(), now_ms);
    let seen_epoch = restored.and_then(|seen| u32::try_from(seen.epoch + 1).ok());
    takeover.epoch = takeover.epoch.max(seen_epoch.unwrap_or(0));
    let further = restored.map(|seen| after_a_restore(&state, folder, seen, notices));
    let mut core = Core::new(state);
    core.record(copies::journalled(TookOver(takeover)), now_ms);
    further.into_iter().flatten().for_each(|change| core.record(change, now_ms));
    journal.enter_epoch(takeover.epoch);
    journal.append(core.take_staged()).map_err(folder.failure(JOURNAL))?;
    // Without it, the hall that opens next would replay the whole journal again.
    let checkpoint =
        Checkpoint { state: core.state().clone(), journal_digest: journal.position().digest };
    store.and_then(|mut store| store.save(checkpoint).ok());
    [REPLACED, STANDBY_CODE].into_iter().try_for_each(|name| folder.remove(name))?;
    Ok(takeover.after)
}

/// An older state must not let anyone back in, nor write over a site that another folder serves.
fn after_a_restore(
    state: &State,
    folder: &Folder,
    seen: &Restored,
    notices: &mut Vec<String>,
) -> Vec<Change> {
    let mut changes = Vec::new();
    for secret in state.secrets.iter().filter(|secret| seen.revoked.contains(&secret.sha256)) {
        if let Some(credential) = state.records.credentials.get(secret.id).filter(|it| !it.revoked)
        {
            notices.push(format!("The join code of {} stays revoked.", credential.name));
            changes.push(Change::CredentialRevoked(CredentialRevoked { credential: secret.id }));
        }
    }
    let site = &state.broadcast().folder;
    if !site.is_empty() && !folder.writes_site_in(Path::new(site)) {
        notices.push(format!(
            "The restored event does not write the public site to {site}; if it should, say so with site-folder."
        ));
        let done =
            BroadcastAction { action: Some(broadcast_action::Action::Folder(String::new())) };
        changes.push(Change::Broadcast(BroadcastChange { done: Some(done) }));
    }
    changes
}

/// Whether the event's hall at this address can write, and its metadata. `None`: none answers.
async fn ask(code: &JoinCode) -> Option<(bool, MetadataMap)> {
    let asking = async {
        let mut health = HealthClient::new(Connection::open(code).await.ok()?);
        let (metadata, answer, _) =
            health.check(HealthCheckRequest::default()).await.ok()?.into_parts();
        Some((
            answer.status() == tonic_health::pb::health_check_response::ServingStatus::Serving,
            metadata,
        ))
    };
    tokio::time::timeout(ANSWER_WITHIN, asking).await.ok()?
}

/// The last entry shared with a hall at `address` that has a later epoch. Only a holder of the
/// hall's key can answer, so no client's word can stop a hall.
async fn successor_at(address: &str, epoch: u32, fingerprint: Fingerprint) -> Option<u64> {
    let code = JoinCode::new(address.into(), fingerprint, Secret::random()?);
    let (_, metadata) = ask(&code).await?;
    let mut takeovers = metadata.get_all(TOOK_OVER).iter().filter_map(|takeover| {
        let (epoch, after) = takeover.to_str().ok()?.split_once(' ')?;
        Some((epoch.parse::<u32>().ok()?, after.parse().ok()?))
    });
    takeovers.find(|&(later, _)| later > epoch).map(|(_, after)| after)
}

fn mark_replaced(folder: &Folder, after: u64) -> OpenError {
    let marked = folder.write(REPLACED, format!("{after}\n").as_bytes());
    marked.err().unwrap_or_else(|| OpenError::Replaced(folder.path().to_owned()))
}

/// A hall that comes back first asks its standbys whether one has taken over.
pub(crate) async fn ask_standbys(
    folder: &Folder,
    state: &State,
    fingerprint: Fingerprint,
) -> Result<(), OpenError> {
    for standby in state.records.standbys() {
        if let Some(after) =
            successor_at(&standby.address, state.records.epoch(), fingerprint).await
        {
            return Err(mark_replaced(folder, after));
        }
    }
    Ok(())
}

impl Failover {
    /// Goes on asking the standbys that are not following, and stops the hall if one has taken over.
    pub(super) async fn watch_standbys(&self) {
        loop {
            tokio::time::sleep(ASK_EVERY).await;
            let is_lost = |credential| !self.followers.is_answering(credential);
            if self.stop_if_replaced(is_lost).await.is_err() {
                return;
            }
        }
    }

    /// Asks the standbys chosen, by their join codes' ids, whether one has taken over.
    pub(super) async fn stop_if_replaced(
        &self,
        chosen: impl Fn(u32) -> bool,
    ) -> Result<(), Refusal> {
        let state = self.event.writer.snapshot();
        let asked = state.records.standbys().filter(|standby| chosen(standby.credential));
        let (epoch, fingerprint) = (state.records.epoch(), self.event.fingerprint);
        let asking: Vec<_> =
            asked.map(|it| successor_at(&it.address, epoch, fingerprint)).collect();
        let answers = futures_util::future::join_all(asking).await;
        let Some(after) = answers.into_iter().flatten().min() else { return Ok(()) };
        let cause = mark_replaced(&self.event.folder, after).to_string();
        self.event.writer.halt(cause.clone()).await;
        self.event.closing.cancel();
        Err(Refusal::unavailable(cause))
    }

    /// Refuses a caller who has seen a later hall than this one.
    pub(crate) fn need_epoch(&self, seen: u32, credential: Option<u32>) -> Result<(), Refusal> {
        if seen <= self.event.writer.snapshot().records.epoch() {
            return Ok(());
        }
        if let Some(credential) = credential {
            self.followers.doubter.send_replace(Some((credential, Instant::now())));
        }
        Err(Refusal::unavailable("another hall has taken over from this one"))
    }
}
