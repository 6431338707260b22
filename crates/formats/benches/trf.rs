//! Reads and writes the TRF of 1,000 players and 9 rounds.
//!
//! `cargo bench -p flagfall-formats --bench trf`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::generate::{Generator, Kind, Recipe};

fn median<T>(work: impl Fn() -> T) -> Duration {
    let mut times = [(); 501].map(|()| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    });
    times.sort();
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut generator = Generator::new(Recipe::of_kind(Kind::Unplayed, 1000, 9, 1), 1)?;
    generator.play_to_end()?;
    let event = Trf::from(generator.tournament().clone());
    let text = trf::write(&event, Edition::Trf2026)?;
    trf::read(text.as_bytes())?;
    println!("read: median {:.2?}", median(|| trf::read(text.as_bytes())));
    println!("write: median {:.2?}", median(|| trf::write(&event, Edition::Trf2026)));
    Ok(())
}
