//! The public view over gRPC.

use flagfall_proto::v1::public_service_server::PublicService;
use flagfall_proto::v1::{
    GetEventRequest, GetPublicStandingsRequest, GetRoundRequest, PublicEvent, PublicGame,
    PublicRound, Standings, WatchGamesRequest,
};
use tonic::{Request, Response, Status};

use super::{Shared, Stream};
use crate::PublicView;

pub(super) struct Spectators(pub(super) Shared, pub(super) PublicView);

#[tonic::async_trait]
impl PublicService for Spectators {
    type WatchGamesStream = Stream<PublicGame>;

    async fn get_event(
        &self,
        _: Request<GetEventRequest>,
    ) -> Result<Response<PublicEvent>, Status> {
        Ok(Response::new(self.1.event()))
    }

    async fn get_round(
        &self,
        request: Request<GetRoundRequest>,
    ) -> Result<Response<PublicRound>, Status> {
        let GetRoundRequest { section, round } = request.into_inner();
        Ok(Response::new(self.1.round(section, round).await?))
    }

    async fn get_public_standings(
        &self,
        request: Request<GetPublicStandingsRequest>,
    ) -> Result<Response<Standings>, Status> {
        let GetPublicStandingsRequest { section, round } = request.into_inner();
        Ok(Response::new(self.1.standings(section, round).await?))
    }

    async fn watch_games(
        &self,
        request: Request<WatchGamesRequest>,
    ) -> Result<Response<Self::WatchGamesStream>, Status> {
        let mut follower = self.1.follow(request.into_inner())?;
        Ok(self.0.stream(|outlet| async move {
            loop {
                for game in follower.changed_games().await? {
                    outlet.send(game).await?;
                }
            }
        }))
    }
}
