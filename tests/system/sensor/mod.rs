//! Boards that see squares: how the hall reads them, and what an arbiter can do about it.

mod matches;
mod placing;
mod reading;
mod reconstruct;
mod repairs;
mod simulated;

use flagfall_model::{GameId, Records};
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockPress, ClockSide, Incident, Report, SensorReading};
use flagfall_rules::sensor::read_log;
use flagfall_sim::hands;

use crate::support::hall::{Board, Served};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const FOUR_PLIES: &str = "-e2 Pe4 | -e7 pe5 | -g1 Nf3 | -b8 nc6 |";

impl Board {
    async fn show(&mut self, placement: &str) {
        self.report(Seen::Placement(placement.into())).await;
    }

    /// Reports events written as for `reconstruct`, in one message.
    async fn sense(&mut self, log: &str) {
        let report = |((event, at), number): ((_, Option<std::time::Duration>), _)| Report {
            number,
            game: self.assignment.game,
            device_time_ms: at.map_or(0, |at| at.as_millis() as u64),
            seen: Some(hands::report(&event)),
        };
        let reports = read_log(log).unwrap().into_iter().zip(self.next_number..).map(report);
        self.send(reports.collect()).await.unwrap();
    }

    async fn press(&mut self, side: ClockSide, seconds: u32) {
        let press = ClockPress { side: side.into(), left_over_ms: Some(seconds * 1000) };
        self.report(Seen::Press(press)).await;
    }
}

fn face(seconds: u32, running: ClockSide) -> ClockFace {
    let ms = Some(seconds * 1000);
    ClockFace { left_ms: ms, right_ms: ms, running: running.into(), ..Default::default() }
}

impl Served {
    /// A board at this table with its pieces set up, which has then sensed `log`.
    async fn sensing(&self, table: u32, log: &str) -> Board {
        let mut board = self.board(table).await;
        board.show(START).await;
        board.sense(log).await;
        board
    }

    fn moves(&self, board: u32) -> String {
        self.column(&format!("game {board}"), "uci").join(" ")
    }

    async fn sensor(&self, game: u32) -> SensorReading {
        self.records_when(|_| true)
            .await
            .readings
            .get(GameId(game))
            .unwrap()
            .sensor
            .clone()
            .unwrap()
    }

    /// The open incident on this subject, once there is one.
    async fn alert_on(&self, subject: &str) -> Incident {
        let find =
            |records: &Records| records.open_incidents().find(|it| it.subject == subject).cloned();
        find(&self.records_when(|records| find(records).is_some()).await).unwrap()
    }

    fn has_no_alert(&self) -> bool {
        self.rows("alerts").is_empty()
    }
}
