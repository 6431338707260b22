//! A device's stream.

use std::time::{Duration, Instant};

use flagfall_event::Refusal;
use flagfall_event::devices::DeviceLink;
use flagfall_event::limits::REPORTS_IN_A_MESSAGE;
use flagfall_proto::v1::board_service_server::BoardService;
use flagfall_proto::v1::{
    Acknowledgement, Assignment, FromBoard, ToBoard, Welcome, from_board, to_board,
};
use tonic::{Request, Response, Status, Streaming};

use super::{ResponseStream, Shared, StreamError, StreamSender, gate, opening};
use crate::failover::Doubt;
use crate::writer::Writer;

/// A device keeps the reports of two games.
const GAMES_HEARD: usize = 8;

pub(super) struct Boards(pub(super) Shared);

#[tonic::async_trait]
impl BoardService for Boards {
    type LinkStream = ResponseStream<ToBoard>;

    async fn link(
        &self,
        request: Request<Streaming<FromBoard>>,
    ) -> Result<Response<Self::LinkStream>, Status> {
        let (caller, shared) = (gate::caller(&request)?.credential, self.0.clone());
        Ok(self.0.stream(move |sender| converse(shared, caller, request.into_inner(), sender)))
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

/// A device that goes too fast is made to wait. Nothing of it is dropped, and nobody else waits.
async fn hold_back(writer: &Writer, debt: Duration) {
    if !debt.is_zero() {
        writer.metrics.held_back.inc();
        tokio::time::sleep(debt).await;
    }
}

async fn converse(
    shared: Shared,
    caller: u32,
    mut incoming: Streaming<FromBoard>,
    sender: StreamSender<ToBoard>,
) -> Result<(), StreamError> {
    let (writer, acceptor) = (&shared.api.event.writer, &shared.acceptor);
    let send = |message| sender.send(ToBoard { message: Some(message) });
    let first = opening(&mut incoming, "device").await?;
    let Some(from_board::Message::Hello(hello)) = first.and_then(|message| message.message) else {
        return Err(Refusal::invalid("the first message must be a hello").into());
    };
    shared.api.failover.need_epoch(hello.epoch, Some(caller))?;
    hold_back(writer, acceptor.hellos.spend(hello.device.clone(), 1, Instant::now())).await;
    let mut seating = writer.seating();
    seating.mark_changed();
    let heard = hello.last_heard.iter().flat_map(|heard| &heard.games);
    let heard: Vec<_> = heard.take(GAMES_HEARD).cloned().collect();
    shared.api.failover.need_in_charge(Doubt::Sleep).await?;
    let link = writer.commit(move |core, at_ms| core.hello(caller, &hello, at_ms)).await?;
    let _presence = Presence(writer.clone(), link);
    let welcome = {
        let state = writer.snapshot();
        Welcome {
            next_number: state.received(link.device, link.log) + 1,
            epoch: state.records.epoch(),
            unknown_games: heard
                .iter()
                .filter(|it| !state.has_game_of(it))
                .map(|it| it.game)
                .collect(),
        }
    };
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
                    let (arrived, count) = (Instant::now(), batch.reports.len());
                    let cost = count.clamp(1, REPORTS_IN_A_MESSAGE);
                    hold_back(writer, acceptor.reports.spend(link.device, cost, arrived)).await;
                    let through = writer.commit_reports(cost, move |core, at_ms| core.reports(&link, batch.reports, at_ms)).await?;
                    shared.api.failover.need_in_charge(Doubt::Sleep).await?;
                    writer.metrics.reports.inc_by(count as u64);
                    writer.metrics.acknowledgement_seconds.observe(arrived.elapsed().as_secs_f64());
                    send(to_board::Message::Acknowledgement(Acknowledgement { through })).await?;
                }
                Some(_) => return Err(Refusal::invalid("after the hello, a device sends only reports").into()),
            },
        }
    }
}
