//! The `flagfall` command: arguments and wiring.

#![warn(clippy::print_stderr, clippy::print_stdout)]

/// A line on standard error. Unlike `eprintln!`, it goes on if nobody is reading that.
macro_rules! tell {
    ($($line:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stderr(), $($line)*).ok();
    }};
}

mod backup;
mod cli;
mod demo;
mod devices;
mod exit;
mod explain;
mod files;
mod hall;
mod input;
mod laws;
mod manual;
mod mistyped;
mod output;
mod pairing;
mod progress;
mod results;
mod season;

use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

/// Windows gives the main thread 1 MB, of which building the command line alone can take half.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    let run = || exit::finish(cli::run());
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
        Err(_) => run(),
    }
}
