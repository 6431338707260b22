//! The console at 2,000 live boards: from a key to its frame, and the load while nobody types.
//! The hall, the simulator and the console are three processes, the last on a 200 by 50 terminal.
//!
//! `cargo bench --bench console`

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../../../tests/support/mod.rs"]
mod support;

use std::process::Stdio;
use std::time::{Duration, Instant};

use support::hall::{Running, Served, wait_for, words};
use support::terminal::Terminal;

const BOARDS: u32 = 2000;
/// A move a minute on every board: brisk for classical chess.
const PACE_MS: u32 = 60_000;
const PRESSES: usize = 300;
const BETWEEN_KEYS: Duration = Duration::from_millis(15);
const IDLE: Duration = Duration::from_secs(15);
const KEY_TARGET: Duration = Duration::from_millis(16);
const IDLE_TARGET_PERCENT: f64 = 5.0;

const DOWN_AND_UP: [&str; 2] = ["\x1b[B", "\x1b[A"];
const PAGES: [&str; 2] = ["\x1b[6~", "\x1b[5~"];

fn main() {
    let hall = Served::start();
    let rows: String =
        (1..=2 * BOARDS).map(|n| format!("Player {n:02},{}\n", 2500 - n / 4)).collect();
    let list = hall.path().join("entries.csv");
    std::fs::write(&list, format!("name,rating\n{rows}")).unwrap();
    hall.done("add-section Open --rounds 9 --time-control 90+30");
    hall.done(&format!("import '{}'", list.display()));
    hall.done("pair");
    hall.done("publish --start");
    let sim = |pace| {
        let line = format!("sim --data '{}' --plies 200 --pace {pace}", hall.data());
        let mut command = support::command(words(&line));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    // Every board has moves and running clocks before the measuring begins.
    assert!(sim(1000).args(["--for", "3"]).status().unwrap().success());
    let _boards = Running(sim(PACE_MS).spawn().unwrap());
    let mut console = Terminal::of_size(&format!("console --data '{}'", hall.data()), 200, 50);
    wait_for("every board to be live", || {
        std::thread::sleep(Duration::from_millis(200));
        console
            .frame_when("a frame", |_| true)
            .0
            .contains(&format!("{BOARDS} in play"))
            .then_some(())
    });

    println!("Key to drawn frame, {PRESSES} presses each   median      p99    worst");
    let mut all = Vec::new();
    for (title, before, keys) in [
        ("hall as cards, a page a key", "", PAGES),
        ("hall as lines, a page a key", "g", PAGES),
        ("hall as a map, a row a key", "g", DOWN_AND_UP),
        ("pairings, a page a key", "gp", PAGES),
        ("finding among 4,000 players", "/player 1", ["7", "\x7f"]),
    ] {
        console.press(before);
        std::thread::sleep(Duration::from_millis(500));
        let times = time_keys(&mut console, keys);
        show(title, times.clone());
        all.extend(times);
    }
    let p99 = show("all", all);
    println!("Target: under {KEY_TARGET:?} at the 99th percentile: {}", verdict(p99 < KEY_TARGET));

    console.press("\x1bh").see("in play");
    let Some(percent) = idle_percent(console.process_id()) else {
        return println!("The load while nobody types is measured on Linux only.");
    };
    println!("\nWhile nobody types: {percent:.1}% of a core over {IDLE:?}");
    println!("Target: under {IDLE_TARGET_PERCENT}%: {}", verdict(percent < IDLE_TARGET_PERCENT));
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// What the cursor is on. In a box, that is the box's cursor, which follows the list's own.
fn pointed_at(screen: &str) -> Vec<String> {
    screen.split('▸').skip(1).map(|rest| rest.chars().take(16).collect()).collect()
}

/// A key's frame is the first in which the cursor is on something else.
fn time_keys(console: &mut Terminal, keys: [&str; 2]) -> Vec<Duration> {
    let time = |key: &&str| {
        std::thread::sleep(BETWEEN_KEYS);
        let before = pointed_at(&console.frame_when("a frame", |_| true).0);
        let pressed_at = Instant::now();
        console.press(key).frame_when("the key's effect", |it| pointed_at(it) != before).1
            - pressed_at
    };
    keys.iter().cycle().take(PRESSES).map(time).collect()
}

/// Returns the 99th percentile.
fn show(title: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1];
    let [median, p99, worst] = [50, 99, 100].map(|percent| at(percent).as_secs_f64() * 1000.0);
    println!("  {title:<34}{median:>6.1} ms{p99:>6.1} ms{worst:>6.1} ms");
    at(99)
}

fn idle_percent(process: u32) -> Option<f64> {
    // User and system time of all its threads, in hundredths of a second.
    let used = || {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        stat.rsplit(") ")
            .next()?
            .split(' ')
            .skip(11)
            .take(2)
            .map(|it| it.parse::<f64>().ok())
            .sum::<Option<f64>>()
    };
    let before = used()?;
    std::thread::sleep(IDLE);
    Some((used()? - before) / IDLE.as_secs_f64())
}
