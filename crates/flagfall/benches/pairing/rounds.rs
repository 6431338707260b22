//! The time to pair and to explain each round of generated tournaments.

use std::hint::black_box;
use std::time::{Duration, Instant};

use clap::Parser;
use cpu_time::ThreadTime;
use fastrand::Rng;
use flagfall_pairing::generate::{Chance, Generator, Kind, Recipe};
use flagfall_pairing::{Tournament, explain, pair};

#[derive(Parser)]
pub(crate) struct Arguments {
    /// The size of the field; every other tournament has one player fewer
    #[arg(long, default_value_t = 1000)]
    players: usize,
    /// How many tournaments of each kind
    #[arg(long, default_value_t = 16)]
    each: u64,
    /// Time the explanations too
    #[arg(long)]
    explain: bool,
    /// Only the kinds whose name holds this
    #[arg(long, default_value = "")]
    only: String,
}

/// The generator's kinds, and harsher ones.
#[derive(Clone, Copy, Debug)]
enum Strain {
    Usual(Kind),
    Blitz,
    WhiteAlwaysWins,
    HugeClub,
}

impl Strain {
    fn name(self) -> String {
        match self {
            Self::Usual(kind) => format!("{kind:?}"),
            harsher => format!("{harsher:?}"),
        }
    }

    fn recipe(self, players: usize, seed: u64) -> Recipe {
        let mut recipe =
            Recipe::of_kind(Kind::Plain, players, 9 + 2 * (seed as usize % 4 / 2), seed);
        match self {
            Self::Usual(kind) => recipe = Recipe::of_kind(kind, players, recipe.rounds, seed),
            Self::Blitz => recipe.rounds = 26,
            Self::WhiteAlwaysWins => recipe.white_wins = Chance::new(1, 1),
            Self::HugeClub => recipe.forbidden_groups = vec![players * 9 / 20, players / 5],
        }
        recipe
    }
}

/// CPU time and wall time of each call.
#[derive(Default)]
struct Timings(Vec<[Duration; 2]>);

impl Timings {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (cpu, wall) = (ThreadTime::now(), Instant::now());
        let result = black_box(work());
        self.0.push([cpu.elapsed(), wall.elapsed()]);
        result
    }

    fn print(&self, label: &str) {
        print!("| {label} | {} |", self.0.len());
        for clock in [0, 1] {
            let mut times: Vec<_> = self.0.iter().map(|both| both[clock]).collect();
            times.sort_unstable();
            for time in times.get(times.len() / 2).into_iter().chain(times.last()) {
                print!(" {:.1} |", time.as_secs_f64() * 1e3);
            }
        }
        println!();
    }
}

impl Arguments {
    pub(crate) fn run(self) {
        println!(
            "| Kind | Rounds | Median CPU ms | Worst CPU ms | Median wall ms | Worst wall ms |"
        );
        println!("|---|--:|--:|--:|--:|--:|");
        let harsher = [Strain::Blitz, Strain::WhiteAlwaysWins, Strain::HugeClub];
        let strains = Kind::ALL.iter().copied().map(Strain::Usual).chain(harsher);
        let (mut all, mut explanations, mut deadlocks) =
            (Timings::default(), Default::default(), 0);
        for strain in strains.filter(|strain| strain.name().contains(&self.only)) {
            let mut timings = Timings::default();
            for seed in 0..self.each {
                let recipe = strain.recipe(self.players - seed as usize % 2, seed);
                let mut generator = Generator::new(recipe, seed).unwrap();
                while let Some(round) = generator.next_round() {
                    let Ok(pairing) = timings.time(|| pair(generator.tournament(), round)) else {
                        deadlocks += 1;
                        break;
                    };
                    if self.explain {
                        time_explanations(generator.tournament(), round, seed, &mut explanations);
                    }
                    generator.play(&pairing);
                }
            }
            timings.print(&strain.name());
            all.0.extend(timings.0);
        }
        all.print("All");
        if self.explain {
            explanations[0].print("Explaining the round");
            explanations[1].print("Why not A against B");
        }
        println!("\n{deadlocks} tournaments ended at a round with no legal pairing.");
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            println!("Peak memory: {}.", peak.trim());
        }
    }
}

/// Asks about two players on nearby boards, since a far-fetched pair is refused sooner.
fn time_explanations(tournament: &Tournament, round: usize, seed: u64, timings: &mut [Timings; 2]) {
    let boards = timings[0].time(|| explain::round(tournament, round)).unwrap().pairing.pairs;
    if let Some(two) = Rng::with_seed(seed + round as u64).choice(boards.windows(2)) {
        timings[1]
            .time(|| explain::why_not(tournament, round, two[0].white, two[1].black))
            .unwrap();
    }
}
