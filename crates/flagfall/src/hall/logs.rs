//! Where logs go: to the terminal in words, and for a hall to daily files of JSON lines.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use flagfall_hall::Folder;
use tracing_appender::rolling::{RollingFileAppender, RollingWriter, Rotation};
use tracing_subscriber::fmt::writer::OptionalWriter;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

use super::runtime::no_colour;

const DAYS_KEPT: usize = 30;
const RUNNING: &str = "warn,flagfall=info";

static FILES: OnceLock<RollingFileAppender> = OnceLock::new();
static CONSOLE_HAS_TERMINAL: AtomicBool = AtomicBool::new(false);

/// How much goes to stderr, unless `RUST_LOG` says otherwise.
#[derive(Clone, Copy)]
pub(crate) enum Logs {
    /// The console has the terminal.
    Off,
    Warnings,
    Running,
}

impl Logs {
    pub(super) fn start(self) {
        let usual = match self {
            Self::Off | Self::Warnings => "warn,sled=off",
            Self::Running => RUNNING,
        };
        if matches!(self, Self::Off) {
            leave_the_terminal();
        }
        let stderr =
            || OptionalWriter::from((!CONSOLE_HAS_TERMINAL.load(Relaxed)).then(io::stderr));
        let terminal = fmt::layer()
            .with_ansi(io::stderr().is_terminal() && !no_colour())
            .log_internal_errors(false)
            .with_writer(stderr)
            .with_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| usual.into()));
        let files =
            fmt::layer().json().log_internal_errors(false).with_writer(todays_file).with_filter(
                EnvFilter::try_from_env("FLAGFALL_LOG").unwrap_or_else(|_| RUNNING.into()),
            );
        tracing_subscriber::registry().with(terminal).with(files).init();
        log_panics_of_the_store();
    }
}

fn todays_file() -> OptionalWriter<RollingWriter<'static>> {
    FILES.get().map(fmt::MakeWriter::make_writer).into()
}

/// sled panics on a damaged store, which is then rebuilt: that is no crash to show the arbiter.
fn log_panics_of_the_store() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if place.file().contains("sled-") => {
            tracing::info!(%panic, "the working store is damaged")
        }
        _ => usual(panic),
    }));
}

pub(crate) fn leave_the_terminal() {
    CONSOLE_HAS_TERMINAL.store(io::stderr().is_terminal(), Relaxed);
}

/// From now on, logs also go to the event's folder.
pub(crate) fn keep_in(folder: &Folder) {
    let files = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_prefix("flagfall")
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT);
    match folder
        .logs()
        .map_err(|error| error.to_string())
        .and_then(|path| files.build(path).map_err(|error| error.to_string()))
    {
        Ok(files) => drop(FILES.set(files)),
        Err(error) => tracing::warn!("no log file is kept: {error}"),
    }
}
