//! `flagfall emulate`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, value_parser};
use flagfall_rules::TimeControl;
use flagfall_sim::emulator::{self, ByHandError, Cable, Order, Play};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::{join_code, turned_away};
use crate::exit::{Exit, Outcome};
use crate::hall::address::HallAddress;
use crate::hall::{interrupted, read_games};

const ORDERS: &str = "While it runs, type a line:
  (Enter)          begin the games; when they are over, set up the next
  unplug [SERIAL]  pull out one board's cable, or the whole row's
  plug [SERIAL]    put it back
  reboot SERIAL    cut a board's power for a moment
  lift SERIAL      lift the piece on a board's a2, or put it back
  drain SERIAL     run down a board's battery and its clock's, or put fresh ones in
  idle SERIAL      have LiveChess list a board as INACTIVE, or as ACTIVE again
With no input, as from /dev/null, the games begin at once.";

#[derive(Subcommand)]
pub(crate) enum Command {
    /// A chain of boards that speak the DGT serial protocol, on a pseudo-terminal at 9600 baud
    #[command(after_help = format!("{ORDERS}\n\nExample:\n  flagfall emulate dgt --boards 12 --link row-1"))]
    Dgt {
        #[command(flatten)]
        games: Games,
        /// One wireless board, which has a battery
        #[arg(long, conflicts_with = "boards")]
        single: bool,
        /// Ignore the bus, and answer only in single-board mode
        #[arg(long, conflicts_with = "boards")]
        no_bus: bool,
        /// Which account of the protocol the boards follow
        #[arg(long, value_enum, default_value_t)]
        model: Model,
        /// The share of bytes that are changed or lost, such as 0.001
        #[arg(long, value_name = "SHARE", default_value = "0", value_parser = |text: &str| within(text, 0.0, 1.0))]
        damage: f64,
        /// Keep a symbolic link to the port here, as a name that lasts through replugging
        #[arg(long, value_name = "PATH")]
        link: Option<PathBuf>,
    },
    /// A server that answers as LiveChess 2 does
    #[command(after_help = format!("{ORDERS}\n\nExample:\n  flagfall emulate livechess --boards 12"))]
    Livechess {
        #[command(flatten)]
        games: Games,
        /// Where to listen; port 0 takes a free one
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:1982")]
        listen: SocketAddr,
    },
    /// A board and a clock in the terminal, to play one table of a hall by hand
    #[command(after_help = "Example:\n  flagfall emulate table 3 --data riverside")]
    Table {
        /// The table's number
        #[arg(value_parser = value_parser!(u32).range(1..))]
        table: u32,
        #[command(flatten)]
        hall: HallAddress,
    },
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Model {
    /// Odd and even updates, and a memory that gives each record once
    #[default]
    Newer,
    /// As DGT described them in 2015
    Older,
    /// No clock and no squares on the bus, like a converted Centaur
    Sparse,
}

#[derive(Args)]
pub(crate) struct Games {
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=100))]
    boards: u16,
    /// The first board's serial number
    #[arg(long, value_name = "SERIAL", default_value_t = 1001, value_parser = value_parser!(u16).range(1..=16_000))]
    first_serial: u16,
    /// Replay these games in order, in place of invented ones
    #[arg(long, value_name = "PGN")]
    games: Option<PathBuf>,
    /// What the clocks are set to
    #[arg(long, value_name = "CONTROL", default_value = "90+30")]
    time_control: TimeControl,
    /// How many times faster than life the players are
    #[arg(long, value_name = "X", default_value = "1", value_parser = |text: &str| within(text, 0.01, 10_000.0))]
    speed: f64,
    /// Decides the invented games, the players' habits and the damage
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a number from {least} to {most}"))
}

impl Games {
    fn play(self) -> Outcome<Play> {
        let mut play = Play::new(self.boards, self.time_control);
        play.games = self.games.as_deref().map(read_games).transpose()?.unwrap_or_default();
        (play.first_serial, play.speed, play.seed) = (self.first_serial, self.speed, self.seed);
        Ok(play)
    }
}

/// The orders typed on standard input.
fn orders() -> mpsc::Receiver<Order> {
    let (post, orders) = mpsc::channel(1);
    std::thread::spawn(move || {
        let mut lines = io::stdin().lines().map_while(Result::ok).peekable();
        let unattended = lines.peek().is_none().then(String::new);
        for line in lines.chain(unattended) {
            match line.parse() {
                Ok(order) => post.blocking_send(order).unwrap_or_default(),
                Err(advice) => tell!("{advice}"),
            }
        }
    });
    orders
}

/// The boards must not stop because nobody reads their news.
fn tell(line: &str) {
    writeln!(io::stdout(), "{line}").ok();
}

impl Command {
    pub(super) async fn run(self) -> Outcome {
        match self {
            Self::Dgt { games, single, no_bus, model, damage, link } => {
                let mut cable = Cable::default();
                (cable.single, cable.no_bus) = (single, no_bus);
                (cable.damage, cable.link) = (damage, link);
                cable.model = match model {
                    Model::Newer => emulator::Model::Newer,
                    Model::Older => emulator::Model::Older,
                    Model::Sparse => emulator::Model::Sparse,
                };
                until_interrupted(emulator::dgt(games.play()?, cable, orders(), tell)).await
            }
            Self::Livechess { games, listen } => {
                let listener = TcpListener::bind(listen).await.map_err(|error| {
                    let advice = "choose another address with --listen";
                    Exit::FileAccess
                        .because(format!("cannot listen on {listen}: {error}; {advice}"))
                })?;
                until_interrupted(emulator::livechess(games.play()?, listener, orders(), tell))
                    .await
            }
            Self::Table { table, hall } => {
                emulator::by_hand(join_code(hall)?, table).await.map_err(|error| match error {
                    ByHandError::Link(error) => turned_away(error),
                    ByHandError::NoTerminal => Exit::BadInput.because(error),
                    _ => Exit::FileAccess.because(error),
                })
            }
        }
    }
}

async fn until_interrupted<T>(emulator: impl Future<Output = io::Result<T>>) -> Outcome {
    tokio::select! {
        Err(error) = emulator => Err(error.into()),
        () = interrupted() => Ok(()),
    }
}
