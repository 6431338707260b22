//! The real core, journal, recovery and standby copy, over a faulty disk and network.
//!
//! Everything follows from the seed. `FLAGFALL_SEEDS=A..B` runs other seeds, or one that failed.

mod arbiter;
mod arbitrary;
mod device;
mod disk;
mod machine;
mod network;
mod odd_requests;
mod world;

use world::{Tally, World};

#[test]
fn nothing_acknowledged_is_lost_or_doubled_and_replay_equals_the_live_state() {
    let seeds = std::env::var("FLAGFALL_SEEDS").unwrap_or_else(|_| "0..200".into());
    let (first, end) = seeds.split_once("..").expect("FLAGFALL_SEEDS is a range, like 0..1000");
    let (first, end): (u64, u64) = (first.parse().unwrap(), end.parse().unwrap());
    let mut tally = Tally::new();
    for seed in first..end {
        let run = std::panic::catch_unwind(|| World::new(seed).run());
        for (what, count) in run.unwrap_or_else(|_| panic!("seed {seed} failed")) {
            *tally.entry(what).or_default() += count;
        }
    }
    println!("{} seeds: {tally:#?}", end - first);
    if end - first >= 100 {
        let unseen: Vec<_> =
            world::EVENTS.iter().filter(|what| !tally.contains_key(*what)).collect();
        assert!(unseen.is_empty(), "these never happened: {unseen:?}");
    }
}

#[test]
fn a_seed_always_runs_the_same_way() {
    assert_eq!(World::new(7).run(), World::new(7).run());
}

#[test]
fn a_disk_that_lies_about_syncing_is_found_out() {
    let is_caught =
        |seed| std::panic::catch_unwind(|| World::new(seed).with_lying_disk().run()).is_err();
    assert!((0..50).any(is_caught));
}
