//! The public view over gRPC.

use std::sync::Arc;

use flagfall_event::Refusal;
use flagfall_proto::v1::public_service_server::PublicService;
use flagfall_proto::v1::{
    GetEventRequest, GetPublicStandingsRequest, GetPublicTeamsRequest, GetRoundRequest,
    PublicEvent, PublicGame, PublicRound, PublicTeams, Standings, WatchGamesRequest,
};
use tonic::{Request, Response, Status};

use super::{ResponseStream, Shared, status};
use crate::public_view::PublicSnapshot;

pub(super) struct Spectators(pub(super) Shared);

impl Spectators {
    fn snapshot(&self) -> Result<Arc<PublicSnapshot>, Refusal> {
        let public = self.0.api.public.snapshot();
        public.need_site_on().map(|()| public)
    }
}

#[tonic::async_trait]
impl PublicService for Spectators {
    type WatchGamesStream = ResponseStream<PublicGame>;

    async fn get_event(
        &self,
        _: Request<GetEventRequest>,
    ) -> Result<Response<PublicEvent>, Status> {
        Ok(Response::new(self.snapshot().map_err(status)?.event().clone()))
    }

    async fn get_round(
        &self,
        request: Request<GetRoundRequest>,
    ) -> Result<Response<PublicRound>, Status> {
        let GetRoundRequest { section, round } = request.into_inner();
        Ok(Response::new(self.snapshot().map_err(status)?.round(section, round).map_err(status)?))
    }

    async fn get_public_standings(
        &self,
        request: Request<GetPublicStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        let GetPublicStandingsRequest { section, round } = request.into_inner();
        let public = self.snapshot().map_err(status)?;
        Ok(Response::new(
            self.0
                .api
                .event
                .on_snapshot(move |_| public.standings(section, round))
                .await
                .map_err(status)?,
        ))
    }

    async fn get_public_teams(
        &self,
        request: Request<GetPublicTeamsRequest>,
    ) -> Result<Response<PublicTeams>, Status> {
        let (section, public) = (request.into_inner().section, self.snapshot().map_err(status)?);
        let teams = self.0.api.event.on_snapshot(move |_| public.teams(section));
        Ok(Response::new(teams.await.map_err(status)?))
    }

    async fn watch_games(
        &self,
        request: Request<WatchGamesRequest>,
    ) -> Result<Response<Self::WatchGamesStream>, Status> {
        let (view, wanted) = (self.0.api.public.clone(), request.into_inner());
        let mut public = self.snapshot().map_err(status)?;
        if wanted.section != 0 {
            public.section(wanted.section).map_err(status)?;
        }
        let wants = move |(section, board)| {
            [0, section].contains(&wanted.section)
                && (wanted.boards.is_empty() || wanted.boards.contains(&board))
        };
        Ok(self.0.stream(|sender| async move {
            let mut ids: Vec<u32> = public.current_game_ids().collect();
            loop {
                for id in ids.into_iter().filter(|&id| public.board_of(id).is_some_and(&wants)) {
                    sender.send(public.game(id)?).await?;
                }
                let sent = public.serial();
                public = view.snapshot_after(sent).await?;
                public.need_site_on()?;
                ids = public.games_changed_after(sent).collect();
            }
        }))
    }
}
