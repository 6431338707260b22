//! Commands that run a hall or talk to one.

pub(crate) mod address;
pub(crate) mod console;
mod export;
mod failures;
mod host;
pub(crate) mod logs;
pub(crate) mod phones;
mod runtime;
mod script;
pub(crate) mod serve;
mod sim;

use clap::Subcommand;

pub(crate) use host::{Host, Listen};
pub(crate) use logs::Logs;
pub(crate) use runtime::{block_on, interrupted};
pub(crate) use script::print_answer;
pub(crate) use sim::{read_games, speed};

use crate::demo;
use crate::exit::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    Demo(demo::Arguments),
    Serve(serve::Arguments),
    Console(console::Arguments),
    #[command(flatten)]
    Hall(script::Command),
    Sim(sim::Arguments),
    Export(export::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Demo(arguments) => arguments.run(),
            Self::Serve(arguments) => block_on(Logs::Running, arguments.run()),
            Self::Console(arguments) => block_on(Logs::Off, arguments.run()),
            Self::Hall(script::Command::Hall(arguments)) => {
                block_on(Logs::Warnings, arguments.run())
            }
            Self::Sim(arguments) => block_on(Logs::Warnings, arguments.run()),
            Self::Export(arguments) => block_on(Logs::Warnings, arguments.run()),
        }
    }
}
