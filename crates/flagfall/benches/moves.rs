//! What it costs to check one move, the quick dead-position test included.
//!
//! `cargo bench --bench moves -- GAMES.pgn`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use flagfall_formats::pgn;
use flagfall_rules::{Game, Input, Terms};
use shakmaty::CastlingMode;

const PASSES: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        eprintln!(
            "skipped: name a PGN file, as in cargo bench --bench moves -- /path/to/games.pgn"
        );
        return Ok(());
    };
    let games = pgn::read(&std::fs::read(path)?)?;
    let mut terms = Terms::new("40/90+30, 30+30".parse()?);
    let (mut checks, mut clones) = (Vec::new(), Vec::new());
    for recorded in games.iter().cycle().take(games.len() * PASSES) {
        terms.start = recorded.start.clone().into();
        let mut game = Game::new(terms.clone());
        for ply in &recorded.moves {
            let uci = ply.played.to_uci(CastlingMode::Chess960).to_string();
            checks.push(timed(|| game.apply(Input::Move { uci: &uci, clock: ply.clock })));
            clones.push(timed(|| game.clone()));
        }
    }
    println!("{} games, {} plies, {PASSES} passes", games.len(), checks.len() / PASSES);
    report("check a move", checks);
    report("clone the game", clones);
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let at =
        |per_mille: usize| times.get(times.len() * per_mille / 1000).copied().unwrap_or_default();
    println!("{what}: median {:.1?}, 99% {:.1?}, 99.9% {:.1?}", at(500), at(990), at(999));
}
