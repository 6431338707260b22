//! The part of the broadcast that is not journalled: its health and its secret.

use flagfall_proto::v1::broadcast_service_server::BroadcastService;
use flagfall_proto::v1::{
    GetOutletsRequest, OutletList, SetLichessTokenRequest, SetLichessTokenResponse,
};
use tonic::{Request, Response, Status};

use super::{Shared, gate, status};

pub(super) struct Broadcasts(pub(super) Shared);

#[tonic::async_trait]
impl BroadcastService for Broadcasts {
    async fn get_outlets(
        &self,
        request: Request<GetOutletsRequest>,
    ) -> Result<Response<OutletList>, Status> {
        self.0.query(request).await
    }

    async fn set_lichess_token(
        &self,
        request: Request<SetLichessTokenRequest>,
    ) -> Result<Response<SetLichessTokenResponse>, Status> {
        let (caller, token) = (gate::caller(&request)?, request.into_inner().token);
        self.0.api.set_lichess_token(caller, token).await.map_err(status)?;
        Ok(Response::new(SetLichessTokenResponse {}))
    }
}
