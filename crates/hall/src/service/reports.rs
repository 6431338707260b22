//! Figures with their working.

use flagfall_proto::v1::report_service_server::{ReportService, ReportServiceServer};
use flagfall_proto::v1::{GetWorkingRequest, Working};
use tonic::{Request, Response, Status};

use super::Shared;
use crate::views;

pub(super) struct Reports(Shared);

pub(super) fn server(shared: &Shared) -> ReportServiceServer<Reports> {
    ReportServiceServer::new(Reports(shared.clone()))
}

#[tonic::async_trait]
impl ReportService for Reports {
    async fn get_working(
        &self,
        request: Request<GetWorkingRequest>,
    ) -> Result<Response<Working>, Status> {
        let player = request.into_inner().player;
        let working = self.0.on_snapshot(move |state| views::standings::working(state, player));
        Ok(Response::new(working.await?))
    }
}
