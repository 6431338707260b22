//! Commands and queries of consoles and scripts.

use std::path::PathBuf;
use std::time::Duration;

use flagfall_proto::v1::arbiter_service_server::ArbiterService;
use flagfall_proto::v1::broadcast_action::Action::Folder;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    BroadcastAction, Command, Effect, ExplainPairingRequest, Explanation, ExportChunk,
    ExportRequest, GetHistoryRequest, GetMovesRequest, GetScheduleRequest, GetStandingsRequest,
    History, Moves, Receipt, Schedule, Standings, Update, WatchRequest,
};
use flagfall_proto::{JoinCode, Records};
use tonic::{Request, Response, Status};

use super::access::Caller;
use super::{Outlet, Shared, Stream};
use crate::decide::{self, Prepared};
use crate::laws::sealed;
use crate::writer::Writer;
use crate::{PublicView, Refusal, network_address, reports, views};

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
        let (caller, command) = (Caller::of(&request)?, request.into_inner());
        let invitation = self.invitation(caller, &command);
        let mut prepared = Prepared {
            secret_sha256: invitation.as_ref().map(|code| code.secret.sha256()).unwrap_or_default(),
            ..prepared(&self.0.writer)
        };
        if let Some(game) = sealed::wanted(&command) {
            let journal = self.0.journal.clone();
            prepared.sealed =
                self.0.on_snapshot(move |state| sealed::read(state, &journal, game)).await?;
        }
        if let Some(Action::Broadcast(BroadcastAction { action: Some(Folder(path)) })) =
            &command.action
        {
            let (view, path) = (PublicView::new(self.0.clone()), PathBuf::from(path.trim()));
            let fault = move |_: &_| Ok(view.check_folder(&path).err().map(|it| it.to_string()));
            prepared.folder_fault = self.0.on_snapshot(fault).await?;
        }
        if decide::is_slow(&command) {
            let (command, seed) = (command.clone(), prepared.seed);
            let slow_half =
                self.0.on_snapshot(move |state| match state.answered(&command.request_id) {
                    Some(_) => Ok(None),
                    None => decide::prepare(state, caller.credential, &command, seed),
                });
            prepared.drafted = slow_half.await?;
        }
        let (before, request_id) = (self.0.writer.snapshot(), command.request_id.clone());
        let mut receipt = self.0.carry_out(caller.credential, command, prepared).await?;
        let after = self.0.writer.snapshot();
        receipt.notes = after.answered(&request_id).map(|it| it.notes.clone()).unwrap_or_default();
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
        Ok(Response::new(receipt))
    }

    async fn preview(&self, request: Request<Command>) -> Result<Response<Effect>, Status> {
        let (caller, command) = (Caller::of(&request)?.credential, request.into_inner());
        if sealed::wanted(&command).is_some() {
            return Err(Refusal::not_now("a sealed move cannot be looked at in advance").into());
        }
        let writer = self.0.writer.clone();
        let effect = self.0.on_snapshot(move |state| {
            reports::preview(state, caller, &command, || prepared(&writer))
        });
        Ok(Response::new(effect.await?))
    }

    async fn watch(
        &self,
        request: Request<WatchRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let (caller, shared) = (Caller::of(&request)?.credential, self.0.clone());
        Ok(self.0.stream(move |outlet| follow(shared, caller, outlet)))
    }

    async fn get_moves(
        &self,
        request: Request<GetMovesRequest>,
    ) -> Result<Response<Moves>, Status> {
        let game = request.into_inner().game;
        Ok(Response::new(self.0.on_snapshot(move |state| views::moves(state, game)).await?))
    }

    async fn get_standings(
        &self,
        request: Request<GetStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        let GetStandingsRequest { section, round } = request.into_inner();
        Ok(Response::new(
            self.0.on_snapshot(move |state| views::standings(state, section, round)).await?,
        ))
    }

    async fn explain_pairing(
        &self,
        request: Request<ExplainPairingRequest>,
    ) -> Result<Response<Explanation>, Status> {
        let request = request.into_inner();
        let sentences = self.0.on_snapshot(move |state| views::explain(state, &request)).await?;
        Ok(Response::new(Explanation { sentences }))
    }

    async fn get_schedule(
        &self,
        request: Request<GetScheduleRequest>,
    ) -> Result<Response<Schedule>, Status> {
        let section = request.into_inner().section;
        Ok(Response::new(self.0.on_snapshot(move |state| views::schedule(state, section)).await?))
    }

    async fn get_history(
        &self,
        request: Request<GetHistoryRequest>,
    ) -> Result<Response<History>, Status> {
        let request = request.into_inner();
        Ok(Response::new(
            self.0.on_snapshot(move |state| Ok(views::history(state, &request))).await?,
        ))
    }

    async fn export(
        &self,
        request: Request<ExportRequest>,
    ) -> Result<Response<Self::ExportStream>, Status> {
        let request = request.into_inner();
        let file = self.0.on_snapshot(move |state| views::export(state, &request)).await?;
        Ok(self.0.stream(|outlet| async move {
            for data in file.chunks(EXPORT_CHUNK_BYTES) {
                outlet.send(ExportChunk { data: data.to_vec() }).await?;
            }
            Ok(())
        }))
    }
}

impl Arbiters {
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

fn prepared(writer: &Writer) -> Prepared {
    Prepared {
        today: jiff::ZonedDateTime::now().date().to_string(),
        seed: fastrand::u64(..),
        now_ms: writer.now_ms(),
        ..Default::default()
    }
}

async fn follow(shared: Shared, credential: u32, outlet: Outlet<Update>) -> Result<(), Status> {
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
