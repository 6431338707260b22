//! `flagfall sim`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use flagfall_formats::file;
use flagfall_formats::pgn;
use flagfall_rules::IncidentKind;
use flagfall_sim::{MOST_PLIES, Settings, Simulation, stageable};

use super::address::HallAddress;
use super::interrupted;
use crate::exit::{Exit, Failure, Outcome};
use crate::input;
use crate::pairing::refusal;

/// Simulate boards and clocks, which play every round that is started until the event is over
#[derive(Args)]
#[command(
    after_help = "Example:\n  flagfall sim --data riverside --speed 60\n  flagfall sim --data riverside --speed 20 --sensor --faults\n  flagfall sim --data riverside --pace 100 --plies 600 --for 30 --report -"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    hall: HallAddress,
    /// Tables 1 to N, if not all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    boards: Option<u32>,
    /// Replay these games with their clock times, in place of invented ones
    #[arg(long, value_name = "PGN")]
    games: Option<PathBuf>,
    /// How many times faster than life; "max" for as fast as the hall takes it
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    speed: f64,
    /// Report squares and presses as messy hands make them, in place of moves
    #[arg(long, conflicts_with_all = ["stage", "pace"])]
    sensor: bool,
    /// Give the event's first six games what only an arbiter can put right
    #[arg(long, requires = "sensor")]
    mishaps: bool,
    /// Devices lose their connection, repeat reports and restart, and their time drifts and jumps
    #[arg(long)]
    faults: bool,
    /// For load: one move a board every MS, with the boards spread evenly, once all are connected
    #[arg(long, value_name = "MS", conflicts_with = "speed", value_parser = clap::value_parser!(u32).range(1..))]
    pace: Option<u32>,
    /// For load: aimless games of exactly N plies
    #[arg(long, value_name = "N", conflicts_with_all = ["games", "stage"], value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_PLIES)))]
    plies: Option<u32>,
    /// Stop this long after the first report, once what was sent is acknowledged
    #[arg(long = "for", value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    length: Option<u32>,
    /// Stage these incidents, one a game from the event's first, or "all"
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kinds)]
    stage: Vec<Kinds>,
    /// Decides the invented games and the faults
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write the counts, the moves a second and the latency of acknowledgements to this file, or - for stdout
    #[arg(long, value_name = "JSON")]
    report: Option<PathBuf>,
}

pub(crate) fn speed(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('x').parse::<f64>() {
        _ if text == "max" => Ok(f64::INFINITY),
        Ok(speed) if speed >= 0.01 => Ok(speed),
        _ => Err("write a number from 0.01 up, or max".into()),
    }
}

type Kinds = Vec<IncidentKind>;

fn kinds(text: &str) -> Result<Kinds, String> {
    let named = stageable().filter(|kind| text == "all" || text.parse() == Ok(*kind));
    Some(named.collect::<Vec<_>>()).filter(|kinds| !kinds.is_empty()).ok_or_else(|| {
        let names: Vec<_> = stageable().map(IncidentKind::name).collect();
        format!("choose all, or from {}", names.join(", "))
    })
}

/// The games of a PGN file. One that breaks off is played as far as it is legal, with a warning.
pub(crate) fn read_games(path: &Path) -> Outcome<Vec<pgn::Game>> {
    let games = pgn::read(&input::read(path)?).map_err(|error| refusal(path, &error))?;
    if games.is_empty() {
        return Err(Exit::BadInput.because(format!("{}: there is no game in it", path.display())));
    }
    for (game, number) in games.iter().zip(1..) {
        if let Some(fault) = &game.fault {
            tell!("warning: {}: game {number}, {fault}; it is played up to there", path.display());
        }
    }
    Ok(games)
}

impl Arguments {
    pub(super) async fn run(self) -> Outcome {
        let settings = Settings {
            games: self.games.as_deref().map(read_games).transpose()?.unwrap_or_default(),
            speed: Some(self.speed).filter(|speed| speed.is_finite()),
            boards: self.boards,
            seed: self.seed,
            faults: self.faults,
            stage: self.stage.concat(),
            sensor: self.sensor,
            mishaps: self.mishaps,
            plies: self.plies,
            pace: self.pace.map(|ms| Duration::from_millis(ms.into())),
            length: self.length.map(|seconds| Duration::from_secs(seconds.into())),
            ..Settings::default()
        };
        let (code, _) = self.hall.place()?.connect().await?;
        let report_file = self.report.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = report_file {
            file::check_target(path).map_err(|error| Failure::file(path, &error))?;
        }

        tell!("The boards play each round once it is started. Ctrl-C switches them off.");
        let mut simulation = Simulation::new(code, settings);
        tokio::select! {
            outcome = simulation.play() => outcome?,
            () = interrupted() => {}
        }
        let summary = simulation.summary();
        tell!(
            "{} boards played {} games; {} of {} reports acknowledged, 99% within {:.1} ms",
            summary.boards,
            summary.games,
            summary.acknowledged,
            summary.reports,
            summary.latency_p99_ms
        );
        let json = format!("{:#}\n", serde_json::json!(summary));
        match report_file {
            Some(path) => file::write(path, json).map_err(|error| Failure::file(path, &error)),
            None if self.report.is_some() => Ok(io::stdout().write_all(json.as_bytes())?),
            None => Ok(()),
        }
    }
}
