//! `flagfall bridge`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};
use flagfall_board::bridge::{self, BridgeError, Source};
use flagfall_proto::JoinCode;

use super::{join_code, turned_away};
use crate::exit::{Exit, Failure, Outcome};
use crate::hall::address::HallAddress;
use crate::hall::interrupted;

const LIVECHESS_PORT: u16 = 1982;
const LIVECHESS_PATH: &str = "api/v1.0";

/// Report electronic boards to a hall, from serial ports or through LiveChess
#[derive(Args)]
#[command(
    group = ArgGroup::new("boards").required(true).multiple(true),
    after_help = "Examples:\n  flagfall bridge --data riverside --serial /dev/ttyUSB0 /dev/ttyUSB1\n  flagfall bridge --join CODE --livechess localhost"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    hall: HallAddress,
    /// Ports with boards that speak the DGT serial protocol: one board on each, or a chain
    #[arg(long, value_name = "PORT", num_args = 1.., group = "boards")]
    serial: Vec<String>,
    /// LiveChess 2's WebSocket API: a URL, or just its host
    #[arg(long, value_name = "URL", value_parser = livechess_url, group = "boards")]
    livechess: Option<String>,
    /// How to talk on the serial ports
    #[arg(long, value_enum, default_value_t, requires = "serial")]
    mode: Mode,
    /// Where reports wait for the hall
    #[arg(long, value_name = "DIR", default_value = "flagfall-outbox")]
    outbox: PathBuf,
    /// Where the hall is, if not where the join code says
    #[arg(long, value_name = "HOST:PORT", value_parser = address, help_heading = "Which hall")]
    address: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Mode {
    /// The bus if any board answers on it, and otherwise single
    #[default]
    Auto,
    /// Poll any number of boards
    Bus,
    /// Listen to one board; never use it on a chain
    Single,
}

fn address(text: &str) -> Result<String, &'static str> {
    let checked = JoinCode::check_address(text).map(|()| text.to_owned());
    checked.map_err(|_| "write a host and a port, like 192.168.1.20:7640")
}

/// Fills in LiveChess's usual port and path.
fn livechess_url(text: &str) -> Result<String, &'static str> {
    const ADVICE: &str = "write a host, or a URL like ws://localhost:1982/api/v1.0";
    let ("ws" | "http", rest) = text.split_once("://").unwrap_or(("ws", text)) else {
        return Err(ADVICE);
    };
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let has_port = host.contains(':') && !host.ends_with(']');
    let host = if has_port { host.to_owned() } else { format!("{host}:{LIVECHESS_PORT}") };
    let path = if path.is_empty() { LIVECHESS_PATH } else { path };
    Ok(format!("ws://{}/{path}", address(&host).map_err(|_| ADVICE)?))
}

impl From<BridgeError> for Failure {
    fn from(error: BridgeError) -> Self {
        match error {
            BridgeError::Link(error) => turned_away(error),
            BridgeError::Outbox { .. } | BridgeError::InUse(_) => {
                Exit::FileAccess.because(format!("{error}; choose another folder with --outbox"))
            }
            _ => Exit::Internal.because(error),
        }
    }
}

impl Arguments {
    pub(super) async fn run(self) -> Outcome {
        let mut code = join_code(self.hall)?;
        code.address = self.address.unwrap_or(code.address);
        let mode = match self.mode {
            Mode::Auto => bridge::Mode::Auto,
            Mode::Bus => bridge::Mode::Bus,
            Mode::Single => bridge::Mode::Single,
        };
        let ports = std::collections::BTreeSet::from_iter(self.serial);
        let sources = ports.into_iter().map(|port| Source::serial(port, mode));
        let sources = sources.chain(self.livechess.map(Source::LiveChess)).collect();
        tokio::select! {
            Err(error) = bridge::run(code, &self.outbox, sources) => Err(error.into()),
            () = interrupted() => Ok(()),
        }
    }
}
