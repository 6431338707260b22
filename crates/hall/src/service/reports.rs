//! Figures and printouts, all made on a snapshot.

use flagfall_proto::v1::report_service_server::{ReportService, ReportServiceServer};
use flagfall_proto::v1::{FilePiece, GetClosingFileRequest, PrintRequest, Sheet, SheetRequest};
use tonic::{Request, Response, Status};

use super::{Shared, Stream, status};
use crate::reports;

/// Well under the 4 MiB that clients accept.
const PIECE_BYTES: usize = 256 << 10;

pub(super) struct Reports(Shared);

pub(super) fn server(shared: &Shared) -> ReportServiceServer<Reports> {
    ReportServiceServer::new(Reports(shared.clone()))
}

#[tonic::async_trait]
impl ReportService for Reports {
    type PrintStream = Stream<FilePiece>;
    type GetClosingFileStream = Stream<FilePiece>;

    async fn get_sheet(&self, request: Request<SheetRequest>) -> Result<Response<Sheet>, Status> {
        let (request, journal) = (request.into_inner(), self.0.journal.clone());
        let sheet = self.0.on_snapshot(move |state| {
            reports::sheet(&reports::state_for(state, &journal, &request)?, &request)
        });
        Ok(Response::new(sheet.await.map_err(status)?))
    }

    async fn print(
        &self,
        request: Request<PrintRequest>,
    ) -> Result<Response<Self::PrintStream>, Status> {
        let (request, journal) = (request.into_inner(), self.0.journal.clone());
        let file = self.0.on_snapshot(move |state| {
            let sheet = request.sheet.clone().unwrap_or_default();
            reports::print(&reports::state_for(state, &journal, &sheet)?, &request)
        });
        Ok(self.send(vec![("", file.await.map_err(status)?)], Vec::new()))
    }

    async fn get_closing_file(
        &self,
        request: Request<GetClosingFileRequest>,
    ) -> Result<Response<Self::GetClosingFileStream>, Status> {
        let section = request.into_inner().section;
        let closing = self
            .0
            .on_snapshot(move |state| reports::closing_file(state, section))
            .await
            .map_err(status)?;
        Ok(self.send(closing.files, closing.warnings))
    }
}

impl Reports {
    fn send(
        &self,
        files: Vec<(&'static str, Vec<u8>)>,
        warnings: Vec<String>,
    ) -> Response<Stream<FilePiece>> {
        self.0.stream(|outlet| async move {
            for (name, file) in files {
                for data in file.chunks(PIECE_BYTES) {
                    let (name, data) = (name.to_owned(), data.to_vec());
                    outlet.send(FilePiece { name, data, warnings: Vec::new() }).await?;
                }
            }
            if warnings.is_empty() {
                return Ok(());
            }
            outlet.send(FilePiece { warnings, ..Default::default() }).await
        })
    }
}
