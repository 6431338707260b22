//! `flagfall standings` as a whole process: 1,000 players, 11 rounds, six tie-breaks.
//!
//! `cargo bench --bench standings`

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use flagfall_formats::trf::{self, Edition, Trf};
use flagfall_pairing::{Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating, Tournament};

const PLAYERS: usize = 1_000;
const ROUNDS: usize = 11;
const RUNS: usize = 51;
const TARGET: Duration = Duration::from_millis(20);
const LISTS: [&str; 2] = ["BH/C1,BH,SB,DE,ARO/C1,WIN", "APPO,APRO,AOB/F,FB/M2,SB/C2,DE/P"];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("open.trf");
    std::fs::write(&path, trf::write(&Trf::from(open()), Edition::Trf2026)?)?;
    let path = path.to_string_lossy();
    let start_up = median(&["--version"])?;
    println!("{PLAYERS} players, {ROUNDS} rounds, median of {RUNS} runs, target {TARGET:?}");
    println!("{:34}{start_up:8.1?}", "starting the program");
    for list in LISTS {
        let time = median(&["standings", &path, "--format", "csv", "--tiebreaks", list])?;
        println!("{list:34}{time:8.1?}  {}", if time < TARGET { "met" } else { "MISSED" });
    }
    Ok(())
}

fn median(arguments: &[&str]) -> Result<Duration, Box<dyn Error>> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_flagfall"));
        if !command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status()?.success()
        {
            return Err(format!("flagfall {} failed", arguments.join(" ")).into());
        }
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[RUNS / 2])
}

/// Neighbours in the standings meet: the shape of a Swiss, without the time it takes to pair one.
fn open() -> Tournament {
    let mut random = fastrand::Rng::with_seed(1);
    let player = |index: usize| Player {
        start_number: index as u32 + 1,
        name: format!("Player{index:04}, Test"),
        rating: Rating::new(2600 - index as u16),
        ..Player::default()
    };
    let mut open = Tournament { players: (0..PLAYERS).map(player).collect(), ..Default::default() };
    for round in 0..ROUNDS {
        let mut order: Vec<_> = open.indices().collect();
        random.shuffle(&mut order);
        order.sort_by_key(|&player| open.points(player, round));
        for pair in order.chunks_exact(2) {
            for (player, entry) in pair.iter().zip(game(pair[0], pair[1], &mut random)) {
                open.players[player.0].rounds.push(entry);
            }
        }
    }
    open
}

fn game(white: PlayerIndex, black: PlayerIndex, random: &mut fastrand::Rng) -> [Entry; 2] {
    let (kind, result) = (random.u8(..40), random.usize(..3));
    let sides = [(black, Colour::White, result), (white, Colour::Black, 2 - result)];
    sides.map(|(opponent, colour, result)| match kind {
        0 => Entry::Bye(Bye::Half),
        1 => Entry::Forfeit { opponent, colour: Some(colour), won: result == 2 },
        _ => {
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][result];
            Entry::Played { opponent, colour, outcome, rated: true }
        }
    })
}
