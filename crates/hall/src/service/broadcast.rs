//! The part of the broadcast that is not journalled: its health and its secret.

use flagfall_proto::v1::broadcast_service_server::{BroadcastService, BroadcastServiceServer};
use flagfall_proto::v1::{
    GetOutletsRequest, OutletList, Role, SetLichessTokenRequest, SetLichessTokenResponse,
};
use tonic::{Request, Response, Status};

use super::access::Caller;
use super::{Shared, status};
use crate::{Outlets, PublicView, Refusal};

pub(super) struct Broadcasts(Shared, PublicView);

pub(super) fn server(shared: &Shared) -> BroadcastServiceServer<Broadcasts> {
    BroadcastServiceServer::new(Broadcasts(shared.clone(), PublicView::new(shared.clone())))
}

#[tonic::async_trait]
impl BroadcastService for Broadcasts {
    async fn get_outlets(
        &self,
        _: Request<GetOutletsRequest>,
    ) -> Result<Response<OutletList>, Status> {
        let bulletin = self.1.bulletin();
        Ok(Response::new(OutletList {
            outlets: Outlets::of(&self.1).health(),
            games_held_back: bulletin.games_held_back() as u32,
            points_held_back: bulletin.points_held_back() as u32,
        }))
    }

    async fn set_lichess_token(
        &self,
        request: Request<SetLichessTokenRequest>,
    ) -> Result<Response<SetLichessTokenResponse>, Status> {
        let (caller, outlets) = (Caller::of(&request)?.credential, Outlets::of(&self.1));
        let token = request.into_inner().token;
        let keeping = self.0.on_snapshot(move |state| match state.caller(caller)?.role() {
            Role::Chief => outlets.set_lichess_token(&token),
            _ => Err(Refusal::forbidden("only the chief arbiter may set the token")),
        });
        keeping.await.map_err(status)?;
        Ok(Response::new(SetLichessTokenResponse {}))
    }
}
