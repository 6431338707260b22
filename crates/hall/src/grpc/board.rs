//! A device's stream.

use std::time::{Duration, Instant};

use flagfall_event::Refusal;
use flagfall_event::limits::REPORTS_IN_A_MESSAGE;
use flagfall_proto::v1::board_service_server::BoardService;
use flagfall_proto::v1::{Acknowledgement, FromBoard, ToBoard, from_board, to_board};
use tonic::{Request, Response, Status, Streaming};

use super::{ResponseStream, Shared, StreamError, StreamSender, gate, opening};
use crate::api::Caller;
use crate::writer::Writer;

pub(super) struct Boards(pub(super) Shared);

#[tonic::async_trait]
impl BoardService for Boards {
    type LinkStream = ResponseStream<ToBoard>;

    async fn link(
        &self,
        request: Request<Streaming<FromBoard>>,
    ) -> Result<Response<Self::LinkStream>, Status> {
        let (caller, shared) = (gate::caller(&request)?, self.0.clone());
        Ok(self.0.stream(move |sender| converse(shared, caller, request.into_inner(), sender)))
    }
}

/// A device that goes too fast is made to wait. Nothing of it is dropped, and nobody else waits.
async fn hold_back(writer: &Writer, debt: Duration) {
    if !debt.is_zero() {
        writer.metrics.held_back.inc();
        tokio::time::sleep(debt).await;
    }
}

async fn converse(
    shared: Shared,
    caller: Caller,
    mut incoming: Streaming<FromBoard>,
    sender: StreamSender<ToBoard>,
) -> Result<(), StreamError> {
    let (writer, acceptor) = (&shared.api.event.writer, &shared.acceptor);
    let send = |message| sender.send(ToBoard { message: Some(message) });
    let first = opening(&mut incoming, "device").await?;
    let Some(from_board::Message::Hello(hello)) = first.and_then(|message| message.message) else {
        return Err(Refusal::invalid("the first message must be a hello").into());
    };
    hold_back(writer, acceptor.hellos.spend(hello.device.clone(), 1, Instant::now())).await;
    let (link, welcome) = shared.api.link(caller, hello).await?;
    send(to_board::Message::Welcome(welcome)).await?;

    let mut assignments = link.assignments();
    loop {
        tokio::select! {
            biased;
            assignment = assignments.next() => send(to_board::Message::Assignment(assignment?)).await?,
            message = incoming.message() => match message?.map(|message| message.message) {
                None => return Ok(()),
                Some(Some(from_board::Message::Reports(batch))) => {
                    let (arrived, cost) = (Instant::now(), batch.reports.len().clamp(1, REPORTS_IN_A_MESSAGE));
                    hold_back(writer, acceptor.reports.spend(link.device.device, cost, arrived)).await;
                    let through = link.report(batch.reports).await?;
                    writer.metrics.acknowledgement_seconds.observe(arrived.elapsed().as_secs_f64());
                    send(to_board::Message::Acknowledgement(Acknowledgement { through })).await?;
                }
                Some(_) => return Err(Refusal::invalid("after the hello, a device sends only reports").into()),
            },
        }
    }
}
