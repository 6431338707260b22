//! How fast Dutch rounds are paired, and whether bbpPairings agrees. See `docs/pairing-speed.md`.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agreement;
mod peers;
mod rounds;

use clap::{Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    task: Option<Task>,
    /// Passed by cargo.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Time every round of generated tournaments (the default)
    Rounds(rounds::Arguments),
    /// Time whole processes beside bbpPairings and Gacrux
    Peers(peers::Arguments),
    /// Compare pairings with bbpPairings on random tournaments
    Agreement(agreement::Arguments),
}

fn main() {
    match Arguments::parse().task {
        None => rounds::Arguments::parse_from(["rounds"]).run(),
        Some(Task::Rounds(arguments)) => arguments.run(),
        Some(Task::Peers(arguments)) => arguments.run(),
        Some(Task::Agreement(arguments)) => arguments.run(),
    }
}
