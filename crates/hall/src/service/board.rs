//! A device's stream.

use std::time::Duration;

use flagfall_proto::v1::board_service_server::BoardService;
use flagfall_proto::v1::{
    Acknowledgement, Assignment, FromBoard, ToBoard, Welcome, from_board, to_board,
};
use tonic::{Request, Response, Status, Streaming};

use super::access::Caller;
use super::{Outlet, Shared, Stream};
use crate::Refusal;
use crate::core::DeviceLink;
use crate::writer::Writer;

const HELLO_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct Boards(pub(super) Shared);

#[tonic::async_trait]
impl BoardService for Boards {
    type LinkStream = Stream<ToBoard>;

    async fn link(
        &self,
        request: Request<Streaming<FromBoard>>,
    ) -> Result<Response<Self::LinkStream>, Status> {
        let (caller, writer) = (Caller::of(&request)?.credential, self.0.writer.clone());
        Ok(self.0.stream(move |outlet| converse(writer, caller, request.into_inner(), outlet)))
    }
}

/// Journals the device's going, however its stream ends.
struct Presence(Writer, DeviceLink);

impl Drop for Presence {
    fn drop(&mut self) {
        let (writer, link) = (self.0.clone(), self.1);
        tokio::spawn(async move {
            let goodbye = writer.commit(move |core, at_ms| {
                core.goodbye(&link, at_ms);
                Ok(())
            });
            // A hall that is closing marks every device as gone when it next opens.
            goodbye.await.ok()
        });
    }
}

async fn converse(
    writer: Writer,
    caller: u32,
    mut incoming: Streaming<FromBoard>,
    outlet: Outlet<ToBoard>,
) -> Result<(), Status> {
    let send = |message| outlet.send(ToBoard { message: Some(message) });
    let first = tokio::time::timeout(HELLO_TIMEOUT, incoming.message()).await;
    let first = first.map_err(|_| Status::deadline_exceeded("the device sent no hello"))??;
    let Some(from_board::Message::Hello(hello)) = first.and_then(|message| message.message) else {
        return Err(Refusal::invalid("the first message must be a hello").into());
    };
    let mut seating = writer.seating();
    seating.mark_changed();
    let link = writer.commit(move |core, at_ms| core.hello(caller, &hello, at_ms)).await?;
    let _presence = Presence(writer.clone(), link);
    let welcome =
        Welcome { next_number: writer.snapshot().received(link.device, link.log) + 1, epoch: 1 };
    send(to_board::Message::Welcome(welcome)).await?;

    let mut told: Option<Assignment> = None;
    loop {
        tokio::select! {
            biased;
            changed = seating.changed() => {
                changed.map_err(|_| Refusal::closing())?;
                let assignment = {
                    let state = writer.snapshot();
                    link.check(&state)?;
                    state.assignment(link.device)
                };
                // The count of reports moves with every move, and is no news by itself.
                let news = Some(Assignment { reports_held: 0, ..assignment.clone() });
                if news != told {
                    told = news;
                    send(to_board::Message::Assignment(assignment)).await?;
                }
            }
            message = incoming.message() => match message?.map(|message| message.message) {
                None => return Ok(()),
                Some(Some(from_board::Message::Reports(batch))) => {
                    let through = writer.commit(move |core, at_ms| core.reports(&link, batch.reports, at_ms)).await?;
                    send(to_board::Message::Acknowledgement(Acknowledgement { through })).await?;
                }
                Some(_) => return Err(Refusal::invalid("after the hello, a device sends only reports").into()),
            },
        }
    }
}
