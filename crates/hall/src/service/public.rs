//! The public view over gRPC.

use std::sync::Arc;

use flagfall_proto::v1::public_service_server::PublicService;
use flagfall_proto::v1::{
    GetEventRequest, GetPublicStandingsRequest, GetRoundRequest, PublicEvent, PublicGame,
    PublicRound, Standings, WatchGamesRequest,
};
use tonic::{Request, Response, Status};

use super::{Shared, Stream, status};
use crate::{Bulletin, PublicView, Refusal};

pub(super) struct Spectators(pub(super) Shared, pub(super) PublicView);

impl Spectators {
    fn bulletin(&self) -> Result<Arc<Bulletin>, Refusal> {
        let bulletin = self.1.bulletin();
        bulletin.need_site_on().map(|()| bulletin)
    }
}

#[tonic::async_trait]
impl PublicService for Spectators {
    type WatchGamesStream = Stream<PublicGame>;

    async fn get_event(
        &self,
        _: Request<GetEventRequest>,
    ) -> Result<Response<PublicEvent>, Status> {
        Ok(Response::new(self.bulletin().map_err(status)?.event().clone()))
    }

    async fn get_round(
        &self,
        request: Request<GetRoundRequest>,
    ) -> Result<Response<PublicRound>, Status> {
        let GetRoundRequest { section, round } = request.into_inner();
        Ok(Response::new(self.bulletin().map_err(status)?.round(section, round).map_err(status)?))
    }

    async fn get_public_standings(
        &self,
        request: Request<GetPublicStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        let GetPublicStandingsRequest { section, round } = request.into_inner();
        let bulletin = self.bulletin().map_err(status)?;
        Ok(Response::new(
            self.0
                .on_snapshot(move |_| bulletin.standings(section, round))
                .await
                .map_err(status)?,
        ))
    }

    async fn watch_games(
        &self,
        request: Request<WatchGamesRequest>,
    ) -> Result<Response<Self::WatchGamesStream>, Status> {
        let (view, wanted) = (self.1.clone(), request.into_inner());
        let mut bulletin = self.bulletin().map_err(status)?;
        if wanted.section != 0 {
            bulletin.section(wanted.section).map_err(status)?;
        }
        let wants = move |(section, board)| {
            [0, section].contains(&wanted.section)
                && (wanted.boards.is_empty() || wanted.boards.contains(&board))
        };
        Ok(self.0.stream(|outlet| async move {
            let mut ids: Vec<u32> = bulletin.current_game_ids().collect();
            loop {
                for id in ids.into_iter().filter(|&id| bulletin.board_of(id).is_some_and(&wants)) {
                    outlet.send(bulletin.game(id)?).await?;
                }
                let sent = bulletin.serial();
                bulletin = view.bulletin_after(sent).await?;
                bulletin.need_site_on()?;
                ids = bulletin.games_changed_after(sent).collect();
            }
        }))
    }
}
