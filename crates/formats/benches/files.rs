//! Reads and writes the TRF of a large event, and pairs large events by the Lim system.
//!
//! `cargo bench -p flagfall-formats`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::generate::{Generator, Kind, Recipe};
use flagfall_pairing::{System, Tournament, pair};

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{what}: median {:.2?}, worst {:.2?}", times[times.len() / 2], times[times.len() - 1]);
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let done = black_box(work());
    times.push(started.elapsed());
    done
}

/// Plays nine rounds of every kind, and returns the last tournament.
fn lim(players: usize) -> Result<Tournament, Box<dyn Error>> {
    let (mut times, mut last) = (Vec::new(), Tournament::default());
    for kind in Kind::ALL {
        let mut recipe = Recipe::of_kind(kind, players, 9, 1);
        recipe.system = System::Lim;
        let mut generator = Generator::new(recipe, 1)?;
        while let Some(round) = generator.next_round() {
            let pairing = timed(&mut times, || pair(generator.tournament(), round))?;
            generator.play(&pairing);
        }
        last.clone_from(generator.tournament());
    }
    report(&format!("a Lim round of {players} players"), times);
    Ok(last)
}

fn main() -> Result<(), Box<dyn Error>> {
    let event = Trf::from(lim(1000)?);
    lim(9999)?;
    let (mut writing, mut reading) = (Vec::new(), Vec::new());
    for _ in 0..101 {
        let text = timed(&mut writing, || trf::write(&event, Edition::Trf2026))?;
        timed(&mut reading, || trf::read(text.as_bytes()))?;
    }
    report("write a TRF of 1000 players and 9 rounds", writing);
    report("read it", reading);
    Ok(())
}
