//! The `flagfall` command: arguments and wiring.

mod cli;
mod demo;
mod devices;
mod exit;
mod explain;
mod files;
mod hall;
mod input;
mod keeping;
mod laws;
mod manual;
mod mistyped;
mod output;
mod pairing;
mod results;

use std::process::ExitCode;

fn main() -> ExitCode {
    exit::finish(cli::run())
}
