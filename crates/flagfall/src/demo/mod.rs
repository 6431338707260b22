//! `flagfall demo`: a hall, simulated boards and the console together.

mod arbiter;
mod captains;
mod field;
mod knockout;
mod members;
mod phones;
mod plan;

use std::path::PathBuf;

use arbiter::Arbiter;
use clap::Args;
use field::System;
use flagfall_commands::{Answer, Report};
use flagfall_hall::Folder;
use flagfall_proto::Session;
use flagfall_sim::{Settings, Simulation};
use plan::{Material, Plan};

use crate::exit::{Exit, Failure, Outcome};
use crate::hall::console::{self, Look};
use crate::hall::phones::Phones;
use crate::hall::{Host, Listen, Logs, block_on, interrupted, speed};
use crate::output::Format;

/// Try Flagfall: a tournament with invented players on simulated boards
#[derive(Args)]
#[command(
    after_help = "Examples:\n  flagfall demo --teams 20\n  flagfall demo --headless --players 101 --rounds 9 --data try"
)]
pub(crate) struct Arguments {
    /// Take the players from this entry list
    #[arg(long, value_name = "FILE", conflicts_with = "players")]
    entries: Option<PathBuf>,
    /// How many players to invent [default: 24, or fewer in a round robin or a knockout]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Invent so many teams, of four boards and a reserve
    #[arg(long, value_name = "N", conflicts_with_all = ["players", "entries"])]
    teams: Option<usize>,
    /// The pairing system [default: dutch; with --teams, team-swiss]
    #[arg(long, value_enum, value_name = "S")]
    system: Option<System>,
    /// How many rounds [default: 5, or fewer in a small field; all of a fixed schedule]
    #[arg(long, value_name = "R")]
    rounds: Option<u32>,
    /// Replay these games in order from board 1, in place of invented ones
    #[arg(long, value_name = "PGN")]
    games: Option<PathBuf>,
    /// How many times faster than life [default: a round in about a minute; headless, "max"]
    #[arg(long, value_name = "X", value_parser = speed)]
    speed: Option<f64>,
    /// Decides the players, the lots and the games [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Keep the event in this folder, and resume it if it is there
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Play every round with no console, and print the standings
    #[arg(long)]
    headless: bool,
    /// How to print the standings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    phones: Phones,
    #[command(flatten)]
    look: Look,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        if !self.headless && !console::has_terminal() {
            return Err(Exit::BadInput
                .because("the demo's console needs a terminal; without one, add --headless"));
        }
        let scratch;
        let folder = Folder::new(match &self.data {
            Some(path) => path,
            None => {
                scratch = tempfile::Builder::new().prefix("flagfall-demo-").tempdir();
                scratch
                    .as_ref()
                    .map_err(|error| Failure::file(&std::env::temp_dir(), error))?
                    .path()
            }
        });
        let (plan, material) = Plan::settle(&self, &folder)?;
        block_on(if self.headless { Logs::Warnings } else { Logs::Off }, async {
            let host = Host::open(&folder, Listen::loopback_but(self.phones.clone())).await?;
            let outcome = self.play(&host, &plan, material).await;
            host.close().await;
            outcome
        })
    }

    async fn play(&self, host: &Host, plan: &Plan, material: Material) -> Outcome {
        let code = host.hall.chief_code();
        let mut arbiter = Arbiter::new(Session::open(code).await?, plan).await?;
        arbiter.set_up(&material).await?;

        let mut settings = Settings::default();
        let usual_speed = if self.headless { f64::INFINITY } else { material.speed_for_a_minute() };
        settings.speed = Some(self.speed.unwrap_or(usual_speed)).filter(|speed| speed.is_finite());
        (settings.games, settings.seed) = (material.games, plan.seed);
        (settings.stage, settings.unattended) = (plan.incidents(), self.headless);
        let mut simulation = Simulation::new(code.clone(), settings);
        // The boards stay on for as long as the demo runs, so this ends only with a failure.
        let boards = async {
            loop {
                if let Err(error) = simulation.play().await {
                    return Failure::from(error);
                }
            }
        };
        let arbitrating = async {
            if !self.headless {
                arbiter.begin().await?;
                let to_try = phones::invite(code).await?;
                return tokio::select! {
                outcome = self.look.show_telling(host, to_try) => outcome,
                Err(failure) = arbiter.keep_handing_in() => Err(failure),
                };
            }
            host.hall.notices().iter().for_each(|notice| tell!("warning: {notice}"));
            if self.speed.is_some_and(f64::is_finite) {
                tell!("{}", phones::invite(code).await?);
            }
            let standings = tokio::select! {
                standings = arbiter.run_to_the_end() => standings?,
                () = interrupted() => return Err(Exit::No.because("stopped before the last round")),
            };
            match standings {
                Answer::Report(Report { table: Some(table), .. }) => self.format.print(&table),
                _ => Ok(()),
            }
        };
        tokio::select! {
            failure = boards => Err(failure),
            outcome = arbitrating => outcome,
        }
    }
}
