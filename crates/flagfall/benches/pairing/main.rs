//! How fast rounds are paired, and whether bbpPairings agrees. See `docs/pairing-speed.md` and
//! `docs/team-pairing.md`.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agreement;
mod peers;
mod rounds;
mod teams;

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
    /// Time whole processes that pair teams, beside Gacrux
    Teams(teams::Arguments),
}

fn main() {
    match Arguments::parse().task {
        None => rounds::Arguments::parse_from(["rounds"]).run(),
        Some(Task::Rounds(arguments)) => arguments.run(),
        Some(Task::Peers(arguments)) => arguments.run(),
        Some(Task::Agreement(arguments)) => arguments.run(),
        Some(Task::Teams(arguments)) => arguments.run(),
    }
}
