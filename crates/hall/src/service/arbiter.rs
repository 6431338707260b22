//! Commands and queries of consoles and scripts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use flagfall_event::context::Prepared;
use flagfall_event::dispatch::commands;
use flagfall_event::incidents::moves;
use flagfall_event::rounds::drafts::Drafted;
use flagfall_model::Records;
use flagfall_proto::v1::arbiter_service_server::ArbiterService;
use flagfall_proto::v1::broadcast_action::Action::Folder;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    BroadcastAction, Command, Effect, ExplainPairingRequest, Explanation, ExportChunk,
    ExportRequest, GetHistoryRequest, GetMovesRequest, GetScheduleRequest, GetStandingsRequest,
    History, KeepingAction, Moves, Receipt, Schedule, Standings, Update, WatchRequest,
    keeping_action,
};
use flagfall_proto::{JoinCode, NO_SECOND_COPY, RESENT, UNCOPIED, site_folder};
use tonic::{Request, Response, Status};

use super::access::Caller;
use super::{Outlet, Shared, Stream, StreamError, status};
use crate::keeping::{Doubt, Lack, resending};
use crate::writer::Writer;
use crate::{PublicView, Refusal, network_address, reports, sealed, views};

/// Changes that come faster than a screen is worth redrawing are sent together.
const UPDATE_INTERVAL: Duration = Duration::from_millis(25);
/// Both keep a message well under the 4 MiB that clients accept.
const RECORDS_IN_A_MESSAGE: usize = 500;
const EXPORT_CHUNK_BYTES: usize = 256 << 10;

pub(super) struct Arbiters(pub(super) Shared);

#[tonic::async_trait]
impl ArbiterService for Arbiters {
    type WatchStream = Stream<Update>;
    type ExportStream = Stream<ExportChunk>;

    async fn execute(&self, request: Request<Command>) -> Result<Response<Receipt>, Status> {
        let first_effect = request.metadata().get(RESENT).and_then(|it| it.to_str().ok());
        let first_effect = first_effect.map(String::from);
        let (caller, command) = (Caller::of(&request)?, request.into_inner());
        let invitation = self.invitation(caller, &command);
        let secret_sha256 = invitation.as_ref().map(|it| it.secret.sha256()).unwrap_or_default();
        let (credential, seed) = (caller.credential, fastrand::u64(..));
        if let Some(first) = first_effect {
            let (trial, command) =
                (self.prepare(credential, &command, seed).await.map_err(status)?, command.clone());
            let trying = move |state: &_| {
                resending::need_same_effect(state, credential, &command, trial, &first)
            };
            self.0.on_snapshot(trying).await.map_err(status)?;
        }
        let (prepared, drafted) = self.prepare(credential, &command, seed).await.map_err(status)?;
        let prepared = Prepared { secret_sha256, ..prepared };
        let site = site_folder_in(&command).filter(|_| prepared.folder_fault.is_none());
        let before = self.0.writer.snapshot();
        let (mut receipt, lack) = self
            .0
            .carry_out(credential, command.clone(), (prepared, drafted))
            .await
            .map_err(status)?;
        if let Some(site) = site.filter(|_| before.answered(&command.request_id).is_none()) {
            let view = PublicView::new(self.0.clone());
            // If it cannot be written, the outlet says so.
            self.0.on_snapshot(move |_| Ok(view.take_folder(&site).is_ok())).await.ok();
        }
        let after = self.0.writer.snapshot();
        let done = after.answered(&command.request_id);
        receipt.notes = done.map(|entry| entry.notes.clone()).unwrap_or_default();
        let uncopied = lack.and_then(|lack| Some((lack, resending::token(&after, &command)?)));
        if lack == Some(Lack::Away) {
            receipt.notes.push(NO_SECOND_COPY.into());
        }
        let sections = reports::with_forfeits(&before, &after, receipt.revision);
        if !sections.is_empty() {
            let ruined =
                self.0.on_snapshot(move |_| Ok(reports::ruined_norms(&before, &after, sections)));
            // The command is done, whatever becomes of this.
            receipt.notes.extend(ruined.await.unwrap_or_default());
        }
        if let Some(code) =
            invitation.filter(|code| self.0.writer.snapshot().identify(&code.secret).is_ok())
        {
            receipt.join_code = code.to_string();
        }
        let mut response = Response::new(receipt);
        if let Some((lack, token)) = uncopied {
            let why = if lack == Lack::Away { "away" } else { "pending" };
            if let Ok(value) = format!("{why} {token}").parse() {
                response.metadata_mut().insert(UNCOPIED, value);
            }
        }
        Ok(response)
    }

    async fn preview(&self, request: Request<Command>) -> Result<Response<Effect>, Status> {
        let (caller, command) = (Caller::of(&request)?.credential, request.into_inner());
        if sealed::wanted(&command).is_some() {
            return Err(status(Refusal::not_now("a sealed move cannot be looked at in advance")));
        }
        let writer = self.0.writer.clone();
        let effect = self.0.on_snapshot(move |state| {
            reports::preview(state, caller, &command, || prepared(&writer))
        });
        Ok(Response::new(effect.await.map_err(status)?))
    }

    async fn watch(
        &self,
        request: Request<WatchRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let (caller, shared) = (Caller::of(&request)?.credential, self.0.clone());
        shared.need_in_charge(Doubt::Sleep).await.map_err(status)?;
        Ok(self.0.stream(move |outlet| follow(shared, caller, outlet)))
    }

    async fn get_moves(
        &self,
        request: Request<GetMovesRequest>,
    ) -> Result<Response<Moves>, Status> {
        let game = request.into_inner().game;
        Ok(Response::new(
            self.0.on_snapshot(move |state| moves::of(state, game)).await.map_err(status)?,
        ))
    }

    async fn get_standings(
        &self,
        request: Request<GetStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        let GetStandingsRequest { section, round } = request.into_inner();
        Ok(Response::new(
            self.0
                .on_snapshot(move |state| views::standings(state, section, round))
                .await
                .map_err(status)?,
        ))
    }

    async fn explain_pairing(
        &self,
        request: Request<ExplainPairingRequest>,
    ) -> Result<Response<Explanation>, Status> {
        let (request, journal) = (request.into_inner(), self.0.journal.clone());
        let explaining = self.0.on_snapshot(move |now| {
            let then = views::as_paired::state(now, &journal, request.section, request.round)?;
            views::explain(now, &then, &request)
        });
        let sentences = explaining.await.map_err(status)?;
        Ok(Response::new(Explanation { sentences }))
    }

    async fn get_schedule(
        &self,
        request: Request<GetScheduleRequest>,
    ) -> Result<Response<Schedule>, Status> {
        let section = request.into_inner().section;
        Ok(Response::new(
            self.0
                .on_snapshot(move |state| views::schedule(state, section))
                .await
                .map_err(status)?,
        ))
    }

    async fn get_history(
        &self,
        request: Request<GetHistoryRequest>,
    ) -> Result<Response<History>, Status> {
        let request = request.into_inner();
        Ok(Response::new(
            self.0
                .on_snapshot(move |state| Ok(views::history(state, &request)))
                .await
                .map_err(status)?,
        ))
    }

    async fn export(
        &self,
        request: Request<ExportRequest>,
    ) -> Result<Response<Self::ExportStream>, Status> {
        let request = request.into_inner();
        let file = self
            .0
            .on_snapshot(move |state| views::export(state, &request))
            .await
            .map_err(status)?;
        Ok(self.0.stream(|outlet| async move {
            for data in file.chunks(EXPORT_CHUNK_BYTES) {
                outlet.send(ExportChunk { data: data.to_vec() }).await?;
            }
            Ok(())
        }))
    }
}

impl Arbiters {
    /// Gets ready whatever a command needs that is slow or from outside.
    async fn prepare(
        &self,
        caller: u32,
        command: &Command,
        seed: u64,
    ) -> Result<(Prepared, Option<Drafted>), Refusal> {
        let mut prepared = Prepared { seed, ..prepared(&self.0.writer) };
        if let Some(game) = sealed::wanted(command) {
            let journal = self.0.journal.clone();
            prepared.sealed =
                self.0.on_snapshot(move |state| sealed::read(state, &journal, game)).await?;
        }
        if let Some(site) = site_folder_in(command) {
            let view = PublicView::new(self.0.clone());
            let fault =
                move |_: &_| Ok(view.check_new_folder(&site).err().map(|it| it.to_string()));
            prepared.folder_fault = self.0.on_snapshot(fault).await?;
        }
        if let Some(drive) = second_folder_in(command) {
            let check = self.0.on_snapshot(move |state| {
                Ok(site_folder::need_unpublished(&drive, &state.broadcast().folder).err())
            });
            prepared.folder_fault = check.await?;
        }
        if commands::is_slow(command) {
            let command = command.clone();
            let slow_half =
                self.0.on_snapshot(move |state| match state.answered(&command.request_id) {
                    Some(_) => Ok(None),
                    None => commands::prepare(state, caller, &command, seed),
                });
            return Ok((prepared, slow_half.await?));
        }
        Ok((prepared, None))
    }

    /// The code that an invitation gives. Its secret is derived from the caller's, so a retried
    /// command gets the same code although the hall keeps only a hash.
    fn invitation(&self, caller: Caller, command: &Command) -> Option<JoinCode> {
        let Some(Action::Invite(invite)) = &command.action else { return None };
        let address = match invite.address.as_str() {
            "" => network_address(self.0.announced).to_string(),
            given => given.to_owned(),
        };
        Some(JoinCode::new(address, self.0.fingerprint, caller.secret.derive(&command.request_id)))
    }
}

/// The folder that the command names for the public site.
fn site_folder_in(command: &Command) -> Option<PathBuf> {
    match command.action.as_ref()? {
        Action::Broadcast(BroadcastAction { action: Some(Folder(path)) }) => whole(path.trim()),
        _ => None,
    }
}

/// The folder that the command names for the backups' second copies.
fn second_folder_in(command: &Command) -> Option<PathBuf> {
    use keeping_action::Action::SecondFolder;
    match command.action.as_ref()? {
        Action::Keeping(KeepingAction { action: Some(SecondFolder(path)) }) => whole(path),
        _ => None,
    }
}

fn whole(path: &str) -> Option<PathBuf> {
    Path::new(path).is_absolute().then(|| path.into())
}

fn prepared(writer: &Writer) -> Prepared {
    Prepared {
        today: jiff::ZonedDateTime::now().date().to_string(),
        seed: fastrand::u64(..),
        now_ms: writer.now_ms(),
        ..Default::default()
    }
}

async fn follow(
    shared: Shared,
    credential: u32,
    outlet: Outlet<Update>,
) -> Result<(), StreamError> {
    let writer = &shared.writer;
    let (mut snapshots, mut safety) = (writer.snapshots(), shared.keeper.safety());
    let mut sent = Records::default();
    loop {
        let snapshot = snapshots.borrow_and_update().clone();
        snapshot.caller(credential)?;
        let mut update = snapshot.records.update_since(&sent);
        (update.credential, update.fault) =
            (credential, snapshot.fault.clone().unwrap_or_default());
        update.safety = Some(safety.borrow_and_update().clone());
        sent = snapshot.records.clone();
        drop(snapshot);
        while update.changed.len() > RECORDS_IN_A_MESSAGE {
            let changed = update.changed.split_off(update.changed.len() - RECORDS_IN_A_MESSAGE);
            outlet
                .send(Update {
                    revision: update.revision,
                    changed,
                    partial: true,
                    ..Default::default()
                })
                .await?;
        }
        outlet.send(Update { sent_at_ms: writer.now_ms(), ..update }).await?;
        tokio::time::sleep(UPDATE_INTERVAL).await;
        let changed = tokio::select! {
            changed = snapshots.changed() => changed,
            changed = safety.changed() => changed,
        };
        changed.map_err(|_| Refusal::closing())?;
    }
}
