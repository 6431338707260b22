//! How soon a move reaches the spectators: 500 boards in blitz, and 5,000 streams of 12 boards each.
//! The boards and the spectators run in this process, over loopback, beside the hall.
//!
//! `cargo bench --bench spectators`

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod crowd;
mod players;
#[path = "../../../../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};

use crate::crowd::Crowd;
use crate::players::{Played, Players};
use crate::support::hall::Served;

const BOARDS: u32 = 500;
const STREAMS: u32 = 5_000;
const STALLED: u32 = 1_000;
const TARGET: Duration = Duration::from_millis(100);
/// For the last moves of a spell to arrive. One that takes longer counts as lost.
const GRACE: Duration = Duration::from_secs(1);

fn one_thread() -> Runtime {
    Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap()
}

fn main() {
    rlimit::increase_nofile_limit((2 * (BOARDS + STREAMS + STALLED)).into()).unwrap();
    let mut hall = Served::start();
    let names: String = (1..=2 * BOARDS).map(|number| format!("Player {number:02}\n")).collect();
    let entries = hall.path().join("entries.csv");
    std::fs::write(&entries, format!("name\n{names}")).unwrap();
    hall.done("add-section Open --rounds 9 --time-control 3+2");
    hall.done(&format!("import '{}'", entries.display()));
    hall.done("pair");
    hall.done("publish --start");
    // On a thread of their own, the boards see an acknowledgement however busy the crowd is.
    let (tables, gallery) = (one_thread(), one_thread());
    let mut players = tables.block_on(Players::seat(&hall, BOARDS));
    let mut spell = |title: &str, seconds, crowd: Option<&Crowd>, hall: &mut Served| {
        let played = tables.block_on(players.play(Duration::from_secs(seconds)));
        std::thread::sleep(GRACE);
        println!("\n{title}: {} moves in {seconds} s", played.len());
        show("sent to acknowledged", played.iter().map(|it| it.acknowledged - it.sent).collect());
        if let Some(crowd) = crowd {
            judge(crowd, &played);
        }
        println!("  the hall's most memory so far: {}", most_memory(hall.process().id()));
    };

    spell("No spectators", 10, None, &mut hall);
    let crowd = gallery.block_on(Crowd::gather(&hall.http, STREAMS, BOARDS));
    spell(&format!("{STREAMS} streams"), 20, Some(&crowd), &mut hall);
    let _stalled = gallery.block_on(crowd::stall(&hall.http, STALLED));
    let title = format!("{STREAMS} streams, and {STALLED} of all boards that read nothing");
    spell(&title, 20, Some(&crowd), &mut hall);
    spell("The same, while the hall drops those", 15, Some(&crowd), &mut hall);
    println!("\n{}", hall.column("outlets", "detail")[0]);
}

fn judge(crowd: &Crowd, played: &[Played]) {
    let deliveries = crowd.deliveries(played);
    let waits = |since: fn(&Played) -> Instant| {
        let wait = |&(played, seen): &(&Played, Option<Instant>)| {
            seen.map_or(Duration::MAX, |seen| seen.saturating_duration_since(since(played)))
        };
        deliveries.iter().map(wait).collect::<Vec<_>>()
    };
    show("sent to seen", waits(|it| it.sent));
    let p99 = show("acknowledged to seen", waits(|it| it.acknowledged));
    let lost = deliveries.iter().filter(|(_, seen)| seen.is_none()).count();
    let verdict = if p99 <= TARGET { "met" } else { "MISSED" };
    println!("  {} deliveries, {lost} lost; 99% within {TARGET:?}: {verdict}", deliveries.len());
}

/// Returns the 99th percentile.
fn show(what: &str, mut times: Vec<Duration>) -> Duration {
    times.sort();
    let [median, p99, most] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {what:22} median {median:8.1?}  99% {p99:8.1?}  most {most:8.1?}");
    p99
}

fn most_memory(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.map_or("known only on Linux", str::trim).to_owned()
}
