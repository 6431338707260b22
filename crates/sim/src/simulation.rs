//! A hall's worth of simulated tables.

use std::sync::Arc;
use std::time::Duration;

use flagfall_board::LinkError;
use flagfall_formats::pgn;
use flagfall_proto::v1::public_service_client::PublicServiceClient;
use flagfall_proto::v1::{GetEventRequest, PublicEvent, PublicSection};
use flagfall_proto::{ConnectError, Connection, JoinCode};
use flagfall_rules::IncidentKind;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::table;
use crate::tally::{Summary, Tally};

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// How long every table must be idle in the last round before the event counts as played. An
/// assignment can take a moment to follow the news that its round is published.
const IDLE_LOOKS: u32 = 4;
/// How long a simulation of fixed length waits for its last acknowledgements.
const GRACE: Duration = Duration::from_secs(30);
/// The longest game that [`Settings::plies`] can ask for.
pub const MOST_PLIES: u32 = 4_000;

/// What to simulate.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Tables 1 to this. `None`: every table of the hall, also those added later.
    pub boards: Option<u32>,
    /// Games to replay in order. Empty: games are invented.
    pub games: Vec<pgn::Game>,
    /// How many times faster than life. `None`: as fast as the hall takes it.
    pub speed: Option<f64>,
    /// Decides the invented games and the faults.
    pub seed: u64,
    /// Devices lose their connection, repeat reports and restart, and their time drifts and jumps.
    pub faults: bool,
    /// Boards report squares and presses, as messy hands make them.
    pub sensor: bool,
    /// With `sensor`, the event's first six games have what only an arbiter can put right.
    pub mishaps: bool,
    /// In place of `speed`: the time between one board's moves. Play begins once all are connected.
    pub pace: Option<Duration>,
    /// In place of `games`: aimless games of this length.
    pub plies: Option<u32>,
    /// Stop this long after the first report.
    pub length: Option<Duration>,
    /// Incidents to stage, one a game from the event's first. See [`crate::stageable`].
    pub stage: Vec<IncidentKind>,
    /// Nobody will rule on what is staged, so the players do not wait.
    pub unattended: bool,
}

/// Why a simulation stopped.
#[derive(Debug, thiserror::Error)]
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
    /// A table's task panicked, which is a bug.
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
        let tally = Tally::new(settings.length);
        Self { code, settings: Arc::new(settings), tally, tables: JoinSet::new() }
    }

    /// Plays whatever is started at its tables. Returns once every section's last round is played
    /// and acknowledged, or its time is up. The tables stay connected, and it can be called again.
    pub async fn play(&mut self) -> Result<(), SimError> {
        let mut hall = PublicServiceClient::new(Connection::open(&self.code).await?);
        let mut idle_looks = 0;
        while idle_looks < IDLE_LOOKS && !self.time_is_up() {
            let event = hall.get_event(GetEventRequest {}).await.map(tonic::Response::into_inner);
            if let Ok(event) = &event {
                self.set_up_tables(event.tables)?;
            }
            let over = event.as_ref().is_ok_and(is_in_its_last_round) && self.is_idle();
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

    fn is_idle(&self) -> bool {
        let counts = self.tally.counts();
        counts.busy == 0 && counts.is_acknowledged()
    }

    fn time_is_up(&self) -> bool {
        let was_up = |ago| {
            Instant::now().checked_sub(ago).is_some_and(|then| self.tally.is_past_the_end(then))
        };
        was_up(LOOK_EVERY) && self.tally.counts().is_acknowledged() || was_up(GRACE)
    }

    fn set_up_tables(&mut self, tables: u32) -> Result<(), SimError> {
        let (running, boards) =
            (self.tally.counts().boards, self.settings.boards.unwrap_or(tables));
        if boards > tables.max(running) {
            return Err(SimError::UnknownTable { boards, tables });
        }
        self.tally.counts().boards = running.max(boards);
        self.tally.counts().busy += boards.saturating_sub(running);
        for number in running + 1..=boards {
            self.tables.spawn(table::run(
                self.code.clone(),
                number,
                self.settings.clone(),
                self.tally.clone(),
            ));
        }

        Ok(())
    }
}

fn is_in_its_last_round(event: &PublicEvent) -> bool {
    let begun = event.sections.iter().any(|section| section.published_rounds > 0);
    let has_all_games = |section: &PublicSection| {
        section.published_rounds >= section.planned_rounds
            && !section.awaits_line_ups
            && section.knockout.as_ref().is_none_or(|knockout| knockout.is_over)
    };
    begun && event.sections.iter().all(has_all_games)
}
