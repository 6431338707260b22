//! Commands and queries of consoles and scripts.

use flagfall_proto::v1::arbiter_service_server::ArbiterService;
use flagfall_proto::v1::{
    Attention, Command, Effect, ExplainPairingRequest, Explanation, ExportChunk, ExportRequest,
    FindPlayersRequest, FoundPlayers, GetAttentionRequest, GetHistoryRequest, GetMatchSheetRequest,
    GetMovesRequest, GetPlayerLinksRequest, GetPlayerPageRequest, GetReadinessRequest,
    GetScheduleRequest, GetStandingsRequest, History, MatchSheet, Moves, PlayerLinks, PlayerPage,
    Readiness, Receipt, Schedule, Standings, Update, WatchRequest,
};
use flagfall_proto::v1::{Bracket, GetBracketRequest};
use flagfall_proto::{RESENT, UNCOPIED};
use tonic::{Request, Response, Status};

use super::{ResponseStream, Shared, StreamError, StreamSender, gate, status};
use crate::api::{Executed, Lack, Preview};

/// Both keep a message well under the 4 MiB that clients accept.
const RECORDS_IN_A_MESSAGE: usize = 500;
const EXPORT_CHUNK_BYTES: usize = 256 << 10;

pub(super) struct Arbiters(pub(super) Shared);

#[tonic::async_trait]
impl ArbiterService for Arbiters {
    type WatchStream = ResponseStream<Update>;
    type ExportStream = ResponseStream<ExportChunk>;

    async fn execute(&self, request: Request<Command>) -> Result<Response<Receipt>, Status> {
        let resent =
            request.metadata().get(RESENT).and_then(|it| it.to_str().ok()).map(String::from);
        let (caller, command) = (gate::caller(&request)?, request.into_inner());
        let Executed { receipt, uncopied } =
            self.0.api.execute(caller, command, resent).await.map_err(status)?;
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
        self.0.query(request.map(Preview)).await
    }

    async fn watch(
        &self,
        request: Request<WatchRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let mut updates = self.0.api.watch(gate::caller(&request)?).await.map_err(status)?;
        Ok(self.0.stream(|sender| async move {
            loop {
                send_in_parts(&sender, updates.next().await?).await?;
            }
        }))
    }

    async fn get_attention(
        &self,
        request: Request<GetAttentionRequest>,
    ) -> Result<Response<Attention>, Status> {
        self.0.query(request).await
    }

    async fn get_readiness(
        &self,
        request: Request<GetReadinessRequest>,
    ) -> Result<Response<Readiness>, Status> {
        self.0.query(request).await
    }

    async fn get_moves(
        &self,
        request: Request<GetMovesRequest>,
    ) -> Result<Response<Moves>, Status> {
        self.0.query(request).await
    }

    async fn get_standings(
        &self,
        request: Request<GetStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        self.0.query(request).await
    }

    async fn explain_pairing(
        &self,
        request: Request<ExplainPairingRequest>,
    ) -> Result<Response<Explanation>, Status> {
        self.0.query(request).await
    }

    async fn get_schedule(
        &self,
        request: Request<GetScheduleRequest>,
    ) -> Result<Response<Schedule>, Status> {
        self.0.query(request).await
    }

    async fn get_bracket(
        &self,
        request: Request<GetBracketRequest>,
    ) -> Result<Response<Bracket>, Status> {
        self.0.query(request).await
    }

    async fn get_history(
        &self,
        request: Request<GetHistoryRequest>,
    ) -> Result<Response<History>, Status> {
        self.0.query(request).await
    }

    async fn get_player_links(
        &self,
        request: Request<GetPlayerLinksRequest>,
    ) -> Result<Response<PlayerLinks>, Status> {
        self.0.query(request).await
    }

    async fn get_player_page(
        &self,
        request: Request<GetPlayerPageRequest>,
    ) -> Result<Response<PlayerPage>, Status> {
        self.0.query(request).await
    }

    async fn find_players(
        &self,
        request: Request<FindPlayersRequest>,
    ) -> Result<Response<FoundPlayers>, Status> {
        self.0.query(request).await
    }

    async fn get_match_sheet(
        &self,
        request: Request<GetMatchSheetRequest>,
    ) -> Result<Response<MatchSheet>, Status> {
        self.0.query(request).await
    }

    async fn export(
        &self,
        request: Request<ExportRequest>,
    ) -> Result<Response<Self::ExportStream>, Status> {
        let file = self.0.query(request).await?.into_inner();
        Ok(self.0.stream(|sender| async move {
            for data in file.chunks(EXPORT_CHUNK_BYTES) {
                sender.send(ExportChunk { data: data.to_vec() }).await?;
            }
            Ok(())
        }))
    }
}

async fn send_in_parts(
    sender: &StreamSender<Update>,
    mut update: Update,
) -> Result<(), StreamError> {
    while update.changed.len() > RECORDS_IN_A_MESSAGE {
        let changed = update.changed.split_off(update.changed.len() - RECORDS_IN_A_MESSAGE);
        sender
            .send(Update {
                revision: update.revision,
                changed,
                partial: true,
                ..Default::default()
            })
            .await?;
    }
    sender.send(update).await
}
