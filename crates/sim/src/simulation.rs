//! A hall's worth of simulated tables.

use std::sync::Arc;
use std::time::Duration;

use flagfall_board::LinkError;
use flagfall_formats::pgn;
use flagfall_proto::v1::public_service_client::PublicServiceClient;
use flagfall_proto::v1::{GetEventRequest, PublicEvent};
use flagfall_proto::{ConnectError, Connection, JoinCode};
use flagfall_rules::IncidentKind;
use tokio::task::JoinSet;

use crate::table;
use crate::tally::{Summary, Tally};

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// How long every table must be idle in the last round before the event counts as played. An
/// assignment can take a moment to follow the news that its round is published.
const IDLE_LOOKS: u32 = 4;

/// What to simulate.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Tables 1 to this. `None`: every table of the hall, also those added later.
    pub boards: Option<u32>,
    /// Games to replay in order. Empty: games are invented.
    pub games: Vec<pgn::Game>,
    /// How many times faster than life. `None`: as fast as the hall takes it.
    pub speed: Option<f64>,
    /// Decides the invented games and the faults.
    pub seed: u64,
    /// Drop connections in mid-game.
    pub faults: bool,
    /// Incidents to stage, one a game from the event's first. See [`crate::stageable`].
    pub stage: Vec<IncidentKind>,
    /// Nobody will rule on what is staged, so the players do not wait.
    pub unattended: bool,
}

/// Why a simulation stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// The hall was not there at the start. A later outage is waited out.
    #[error(transparent)]
    Connect(#[from] ConnectError),
    /// More boards were asked for than the hall has tables.
    #[error("the hall has no table {}: it has {tables} tables, not {boards}; enter players, or raise the event's number of tables", tables + 1)]
    UnknownTable {
        /// How many were asked for.
        boards: u32,
        /// How many there are.
        tables: u32,
    },
    /// The hall turned a table away.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// A bug.
    #[error("a simulated table failed: {0}")]
    Table(#[from] tokio::task::JoinError),
}

/// Simulated tables at one hall. Dropping it switches them all off.
pub struct Simulation {
    code: JoinCode,
    settings: Arc<Settings>,
    tally: Tally,
    tables: JoinSet<LinkError>,
}

impl Simulation {
    /// A simulation that has not begun.
    pub fn new(code: JoinCode, settings: Settings) -> Self {
        Self { code, settings: Arc::new(settings), tally: Tally::new(), tables: JoinSet::new() }
    }

    /// Plays whatever is started at its tables. Returns once every section's last round is played
    /// and acknowledged; the tables stay connected, and it can be called again.
    pub async fn play(&mut self) -> Result<(), SimError> {
        let mut hall = PublicServiceClient::new(Connection::open(&self.code).await?);
        let mut idle_looks = 0;
        while idle_looks < IDLE_LOOKS {
            let event = hall.get_event(GetEventRequest {}).await.map(tonic::Response::into_inner);
            if let Ok(event) = &event {
                self.set_up_tables(event.tables)?;
            }
            let over =
                event.as_ref().is_ok_and(is_in_its_last_round) && self.tally.counts().is_idle();
            idle_looks = if over { idle_looks + 1 } else { 0 };
            tokio::select! {
                Some(stopped) = self.tables.join_next() => return Err(stopped?.into()),
                () = tokio::time::sleep(LOOK_EVERY) => {}
            }
        }
        Ok(())
    }

    /// What it has done so far.
    pub fn summary(&self) -> Summary {
        self.tally.summary()
    }

    fn set_up_tables(&mut self, tables: u32) -> Result<(), SimError> {
        let (running, boards) =
            (self.tally.counts().boards, self.settings.boards.unwrap_or(tables));
        if boards > tables.max(running) {
            return Err(SimError::UnknownTable { boards, tables });
        }
        for number in running + 1..=boards {
            self.tables.spawn(table::run(
                self.code.clone(),
                number,
                self.settings.clone(),
                self.tally.clone(),
            ));
        }
        self.tally.counts().boards = running.max(boards);
        Ok(())
    }
}

fn is_in_its_last_round(event: &PublicEvent) -> bool {
    let begun = event.sections.iter().any(|section| section.published_rounds > 0);
    begun && event.sections.iter().all(|section| section.published_rounds >= section.planned_rounds)
}
