//! A device's conversation with the hall, whatever carries it.

use flagfall_event::Refusal;
use flagfall_event::access::permissions::Capability;
use flagfall_event::devices::DeviceLink;
use flagfall_event::limits::REPORTS_IN_A_MESSAGE;
use flagfall_proto::v1::{Assignment, Hello, Report, Welcome};
use tokio::sync::watch;

use super::{Api, Caller};
use crate::failover::Doubt;
use crate::writer::Writer;

/// A device keeps the reports of two games.
const GAMES_HEARD: usize = 8;

/// A device that is connected. Dropping this journals its going.
pub struct Link {
    api: Api,
    pub(crate) device: DeviceLink,
}

/// The game at a device's table, and then each change to it.
pub struct Assignments {
    writer: Writer,
    device: DeviceLink,
    seating: watch::Receiver<u64>,
    told: Option<Assignment>,
}

impl Api {
    /// Connects a device. An earlier link of the same device ends.
    pub async fn link(&self, caller: Caller, hello: Hello) -> Result<(Link, Welcome), Refusal> {
        self.permit(caller, Capability::Link)?;
        self.need_epoch(caller, hello.epoch)?;
        self.failover.need_in_charge(Doubt::Sleep).await?;
        let heard = hello.last_heard.clone().unwrap_or_default().games;
        let greeting = self
            .event
            .writer
            .commit(move |core, at_ms| core.hello(caller.credential, &hello, at_ms));
        let link = Link { api: self.clone(), device: greeting.await? };
        let welcome = Welcome {
            next_number: link.received() + 1,
            epoch: self.event.writer.snapshot().records.epoch(),
            unknown_games: link.unknown_games(&heard),
        };
        Ok((link, welcome))
    }
}

impl Link {
    /// Whether no later link of the same device has taken its place.
    pub fn is_current(&self) -> bool {
        self.device.check(&self.api.event.writer.snapshot()).is_ok()
    }

    /// The number through which the device's log is on disk.
    pub fn received(&self) -> u64 {
        self.api.event.writer.snapshot().received(self.device.device, self.device.log)
    }

    /// Those of an earlier hall's games that this one lacks, or whose ids it has given to others.
    pub fn unknown_games(&self, heard: &[Assignment]) -> Vec<u32> {
        let state = self.api.event.writer.snapshot();
        heard
            .iter()
            .take(GAMES_HEARD)
            .filter(|it| !state.has_game_of(it))
            .map(|it| it.game)
            .collect()
    }

    /// Records consecutive reports, each once, and returns the number through which the log is on disk.
    pub async fn report(&self, reports: Vec<Report>) -> Result<u64, Refusal> {
        let (writer, device, count) = (&self.api.event.writer, self.device, reports.len());
        let recording = move |core: &mut flagfall_event::core::Core, at_ms| {
            core.reports(&device, reports, at_ms)
        };
        let through =
            writer.commit_reports(count.clamp(1, REPORTS_IN_A_MESSAGE), recording).await?;
        self.api.failover.need_in_charge(Doubt::Sleep).await?;
        writer.metrics.reports.inc_by(count as u64);
        Ok(through)
    }

    /// Starts to follow the device's table.
    pub fn assignments(&self) -> Assignments {
        let writer = self.api.event.writer.clone();
        let mut seating = writer.seating();
        seating.mark_changed();
        Assignments { writer, device: self.device, seating, told: None }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let (writer, device) = (self.api.event.writer.clone(), self.device);
        // A hall that is closing marks every device as gone when it next opens.
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        runtime.spawn(async move {
            let goodbye = writer.commit(move |core, at_ms| {
                core.goodbye(&device, at_ms);
                Ok(())
            });
            goodbye.await.ok()
        });
    }
}

impl Assignments {
    /// An assignment without what changes with every move, and is no news by itself.
    pub fn news(assignment: &Assignment) -> Assignment {
        Assignment { reports_held: 0, last_reading: None, ..assignment.clone() }
    }

    /// The first call answers at once, and each later one waits for news. Dropping the future loses none.
    pub async fn next(&mut self) -> Result<Assignment, Refusal> {
        loop {
            self.seating.changed().await.map_err(|_| Refusal::closing())?;
            let state = self.writer.snapshot();
            self.device.check(&state)?;
            let assignment = state.assignment(self.device.device);
            let news = Some(Self::news(&assignment));
            if news != self.told {
                self.told = news;
                return Ok(assignment);
            }
        }
    }
}
