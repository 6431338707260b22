//! Times every round of large Lim tournaments, one of each kind.
//!
//! `cargo bench -p flagfall-pairing --bench lim`

use std::error::Error;
use std::time::Instant;

use flagfall_pairing::generate::{Generator, Kind, Recipe};
use flagfall_pairing::{System, pair};

fn main() -> Result<(), Box<dyn Error>> {
    for players in [1000, 9999] {
        let mut times = Vec::new();
        for &kind in Kind::ALL {
            let mut recipe = Recipe::of_kind(kind, players, 9, 1);
            recipe.system = System::Lim;
            let mut generator = Generator::new(recipe, 1)?;
            while let Some(round) = generator.next_round() {
                let started = Instant::now();
                let pairing = pair(generator.tournament(), round)?;
                times.push((started.elapsed(), kind, round));
                generator.play(&pairing);
            }
        }
        times.sort_by_key(|&(time, ..)| time);
        let (median, (worst, kind, round)) = (times[times.len() / 2].0, times[times.len() - 1]);
        println!(
            "{players} players: median {median:.1?}, worst {worst:.1?} ({kind:?}, round {round})"
        );
    }
    Ok(())
}
