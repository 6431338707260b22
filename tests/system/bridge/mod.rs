//! Emulated boards through the real bridge, and the other ways to be a device.

mod by_hand;
#[cfg(target_os = "linux")]
mod discovery;
mod example;
mod livechess;
mod outbox;
#[cfg(unix)]
mod serial;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

/// A file of unfinished, random games at 90+30, with so many seconds for each move.
fn invent_games(folder: &Path, games: usize, plies: u32, seconds: u32) -> PathBuf {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), String::new());
    for result in ["1-0", "0-1", "1/2-1/2"].into_iter().cycle().take(games) {
        let mut position = Chess::default();
        writeln!(text, "[Result \"{result}\"]\n").unwrap();
        for ply in 0..plies {
            let mut moves = position.legal_moves();
            moves.retain(|m| !position.clone().play(*m).unwrap().is_game_over());
            let san =
                SanPlus::from_move_and_play_unchecked(&mut position, rng.choice(moves).unwrap());
            let left = 5430 + 30 * (ply / 2 + 1) - seconds * (ply / 2 + 1);
            let clock = format!("{}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60);
            write!(text, "{san} {{[%clk {clock}]}} ").unwrap();
        }
        writeln!(text, "{result}\n").unwrap();
    }
    let file = folder.join("games.pgn");
    std::fs::write(&file, text).unwrap();
    file
}

fn random_bytes(rng: &mut fastrand::Rng, count: usize) -> Vec<u8> {
    // With the top bit mostly clear, they get as far as making frames.
    let top = |rng: &mut fastrand::Rng| rng.choice([0x0F, 0x0F, 0x7F, 0x7F, 0xFF]).unwrap();
    (0..count).map(|_| top(rng) & rng.u8(..)).collect()
}
