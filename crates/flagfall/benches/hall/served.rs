//! A hall in a process of its own, on loopback.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use flagfall_model::{Records, SectionId, Step};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{EnterPlayers, Entrant, PlayerDetails, SectionSettings};
use flagfall_proto::{JoinCode, Session, Watcher};
use serde_json::Value;

use crate::Outcome;

fn flagfall(command: &str, folder: &Path) -> Command {
    let mut flagfall = Command::new(env!("CARGO_BIN_EXE_flagfall"));
    flagfall.args([command, "--data"]).arg(folder).env("RUST_LOG", "warn").stdout(Stdio::piped());
    flagfall
}

/// It is killed when dropped, with no chance to tidy up.
pub(crate) struct Served<'a> {
    process: Child,
    folder: &'a Path,
}

impl Drop for Served<'_> {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

impl<'a> Served<'a> {
    /// Returns once it listens.
    pub(crate) fn start(folder: &'a Path) -> Outcome<Self> {
        let addresses = ["--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0"];
        let mut hall = Self { process: flagfall("serve", folder).args(addresses).spawn()?, folder };
        let output = hall.process.stdout.take().ok_or("the hall has no output")?;
        BufReader::new(output).lines().next().ok_or("the hall did not start")??;
        Ok(hall)
    }

    /// The most that it has held so far. Only Linux tells.
    pub(crate) fn peak_megabytes(&self) -> Outcome<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        Ok(line.unwrap_or_default().trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
    }

    pub(crate) async fn arbiter(&self) -> Outcome<Arbiter> {
        let code: JoinCode = fs::read_to_string(self.folder.join("chief.code"))?.parse()?;
        let session = Session::open(&code).await?;
        Ok(Arbiter { watcher: session.watch_into().await?, session })
    }

    /// The simulator starts at once; the future gives its report.
    pub(crate) fn simulate(
        &self,
        options: &str,
    ) -> Outcome<impl Future<Output = Outcome<Value>> + use<>> {
        let mut sim = flagfall("sim", self.folder);
        let sim =
            sim.args(options.split(' ')).args(["--report", "-"]).stderr(Stdio::piped()).spawn()?;
        let ending = tokio::task::spawn_blocking(|| sim.wait_with_output());
        Ok(async {
            let output = ending.await??;
            serde_json::from_slice(&output.stdout)
                .map_err(|_| String::from_utf8_lossy(&output.stderr).into())
        })
    }
}

pub(crate) struct Arbiter {
    pub(crate) session: Session,
    pub(crate) watcher: Watcher<Records>,
}

impl Arbiter {
    pub(crate) async fn execute(&mut self, action: Action) -> Outcome {
        let receipt = self.session.execute(action, self.watcher.records().revision, "").await?;
        self.watcher.reach(receipt.revision).await?;
        Ok(())
    }

    /// A nine-round Swiss that confirms its own results.
    pub(crate) async fn add_section(&mut self, players: u32, first_table: u32) -> Outcome<u32> {
        let section = self.watcher.records().sections.last_id() + 1;
        self.execute(Action::AddSection(SectionSettings {
            name: format!("Open {section}"),
            rounds: 9,
            time_control: "90+30".into(),
            auto_confirm: true,
            first_table,
            ..Default::default()
        }))
        .await?;
        let entrant = |number| {
            let (name, rating) = (format!("Player {section}-{number}"), 2600 - number / 4);
            Entrant { section, details: Some(PlayerDetails { name, rating, ..Default::default() }) }
        };
        let entrants = (0..players).map(entrant).collect();
        self.execute(Action::EnterPlayers(EnterPlayers { entrants })).await.map(|()| section)
    }

    pub(crate) fn next_step(&self, section: u32) -> Outcome<Step> {
        let records = self.watcher.records();
        Ok(records
            .next_step(records.sections.get(SectionId(section)).ok_or("the section is gone")?))
    }

    /// Takes each next step until results are wanted, or the section is over.
    pub(crate) async fn start_round(&mut self, section: u32) -> Outcome {
        loop {
            let step = self.next_step(section)?;
            match step.action(SectionId(section)).filter(|_| !matches!(step, Step::EnterResults(_)))
            {
                Some(action) => self.execute(action).await?,
                None => return Ok(()),
            }
        }
    }
}
