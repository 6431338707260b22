//! Whole processes, side by side.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Args;

/// A program is run again until this much time has passed, so that a quick one is averaged.
const LEAST_TIME: Duration = Duration::from_secs(2);

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    peers: Peers,
    /// TRFs whose next round is to be paired
    #[arg(long, num_args = 1..)]
    pair: Vec<PathBuf>,
    /// TRFs whose every round is to be checked
    #[arg(long, num_args = 1..)]
    check: Vec<PathBuf>,
}

#[derive(Args, Default)]
pub(crate) struct Peers {
    /// The bbpPairings executable
    #[arg(long)]
    pub(crate) bbp: Option<PathBuf>,
    /// Gacrux's pairingchecker.py
    #[arg(long)]
    pub(crate) gacrux: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) {
        print_heading();
        self.pair.iter().for_each(|trf| self.peers.pair(trf));
        self.check.iter().for_each(|trf| self.peers.race(trf, "check", "-c"));
    }
}

pub(crate) fn print_heading() {
    println!("| Case | Program | CPU ms | Wall ms | CPU ratio | Wall ratio |");
    println!("|---|---|--:|--:|--:|--:|");
}

impl Peers {
    /// Prints a row for Flagfall, and for each peer, pairing the next round of `trf`.
    pub(crate) fn pair(&self, trf: &Path) {
        self.race(trf, "pair", "-p");
    }

    fn race(&self, trf: &Path, verb: &str, flag: &str) {
        let ours = measure(Command::new(env!("CARGO_BIN_EXE_flagfall")).arg(verb).arg(trf));
        let print = |program: &str, [cpu, wall]: [f64; 2]| {
            let case = trf.file_stem().unwrap_or(OsStr::new("")).display();
            let ratios = format!("{:.0} | {:.0}", cpu / ours[0], wall / ours[1]);
            println!("| {verb} {case} | {program} | {cpu:.1} | {wall:.1} | {ratios} |");
        };
        print("Flagfall", ours);
        if let Some(script) = &self.gacrux {
            let mut python = Command::new("python3");
            print("Gacrux", measure(python.arg(script).arg("-i").arg(trf).args([flag, "-dT"])));
        }
        if let Some(bbp) = &self.bbp {
            print("bbpPairings", measure(Command::new(bbp).arg("--dutch").arg(trf).arg(flag)));
        }
    }
}

/// The mean CPU time and wall time of a run, in milliseconds.
fn measure(command: &mut Command) -> [f64; 2] {
    let (cpu, wall, mut runs) = (children_cpu_ms(), Instant::now(), 0.0);
    while wall.elapsed() < LEAST_TIME {
        let status = command.stdout(Stdio::null()).status().unwrap();
        assert!(status.success(), "{command:?} ended with {status}");
        runs += 1.0;
    }
    [(children_cpu_ms() - cpu) / runs, wall.elapsed().as_secs_f64() * 1e3 / runs]
}

/// User and system time of the processes waited for so far. Linux counts it in hundredths of a
/// second; elsewhere it is not a number.
fn children_cpu_ms() -> f64 {
    let Ok(stat) = std::fs::read_to_string("/proc/self/stat") else { return f64::NAN };
    let after_name = stat.rsplit(')').next().unwrap().split_whitespace();
    after_name.skip(13).take(2).map(|ticks| 10.0 * ticks.parse::<f64>().unwrap()).sum()
}
