//! Times every round of Dubov and Burstein tournaments of 1,000 players, or of as many as are named.
//!
//! `cargo bench -p flagfall-pairing --bench dubov_burstein [-- PLAYERS]`

use std::error::Error;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use flagfall_pairing::generate::{Chance, Generator, Kind, Recipe};
use flagfall_pairing::{PairingError, System, pair};

/// How many tournaments of each kind. Every other one has one player fewer.
const EACH: u64 = 8;

/// The generator's kinds, and harsher ones.
fn recipes(players: usize, seed: u64) -> impl Iterator<Item = (String, Recipe)> {
    let of_kind =
        move |kind| Recipe::of_kind(kind, players, if seed % 4 < 2 { 9 } else { 11 }, seed);
    let harsher = [
        ("26 rounds", Recipe { rounds: 26, ..of_kind(Kind::Plain) }),
        ("White always wins", Recipe { white_wins: Chance::new(1, 1), ..of_kind(Kind::Plain) }),
        (
            "a huge club",
            Recipe {
                forbidden_groups: vec![players * 9 / 20, players / 5],
                ..of_kind(Kind::Plain)
            },
        ),
    ];
    let usual = Kind::ALL.iter().map(move |&kind| (format!("{kind:?}"), of_kind(kind)));
    usual.chain(harsher.map(|(name, recipe)| (name.to_owned(), recipe)))
}

/// A round's CPU time and wall time, and which round it was.
type Timing = ([Duration; 2], String);

/// Burstein's Dutch rounds are left out.
fn time_rounds(system: System, players: usize) -> Result<Vec<Timing>, Box<dyn Error>> {
    let mut times = Vec::new();
    for seed in 0..EACH {
        for (name, recipe) in recipes(players.saturating_sub(seed as usize % 2), seed) {
            let mut generator = Generator::new(Recipe { system, ..recipe }, seed)?;
            while let Some(round) = generator.next_round() {
                let (cpu, wall) = (ThreadTime::now(), Instant::now());
                let paired = pair(generator.tournament(), round);
                let taken = [cpu.elapsed(), wall.elapsed()];
                if generator.tournament().system_in(round) == system {
                    times.push((taken, format!("{name}, seed {seed}, round {round}")));
                }
                match paired {
                    Err(PairingError::NoLegalPairing(_)) => break,
                    paired => generator.play(&paired?),
                }
            }
        }
    }
    Ok(times)
}

fn main() -> Result<(), Box<dyn Error>> {
    let players = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1000);
    for system in [System::Dubov, System::Burstein] {
        let mut times = time_rounds(system, players)?;
        println!("{system:?}, {} rounds of {players} players", times.len());
        for (clock, name) in ["CPU", "wall"].into_iter().enumerate() {
            times.sort_by_key(|(taken, _)| taken[clock]);
            if let Some(((median, _), (worst, which))) =
                times.get(times.len() / 2).zip(times.last())
            {
                println!(
                    "  {name}: median {:.1?}, worst {:.1?} ({which})",
                    median[clock], worst[clock]
                );
            }
        }
    }
    Ok(())
}
