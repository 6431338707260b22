//! What a networked command needs around it: a runtime, logs, open files and signals.

use std::io::IsTerminal;

use tracing_subscriber::EnvFilter;

use crate::exit::{Exit, Outcome};

/// One a board at each end, for the largest hall, with room for spectators.
const OPEN_FILES_WANTED: u64 = 65_536;

/// How much goes to stderr, unless `RUST_LOG` says otherwise.
#[derive(Clone, Copy)]
pub(crate) enum Logs {
    /// The console has the terminal.
    Off,
    Warnings,
    Running,
}

pub(crate) fn block_on(logs: Logs, command: impl Future<Output = Outcome>) -> Outcome {
    let usual = match logs {
        Logs::Off if std::io::stderr().is_terminal() => None,
        Logs::Off | Logs::Warnings => Some("warn,sled=off"),
        Logs::Running => Some("warn,flagfall=info"),
    };
    if let Some(usual) = usual {
        let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| usual.into());
        let colour = std::io::stderr().is_terminal() && !no_colour();
        tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_ansi(colour)
            .with_writer(std::io::stderr)
            .init();
    }
    // At the usual limit of 1,024, accepting the next board would spin a core in silence.
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES_WANTED) {
        tracing::warn!("cannot raise the limit on open files ({error}); a large hall may not fit");
    }
    let runtime = tokio::runtime::Runtime::new().map_err(|error| Exit::Internal.because(error))?;
    let outcome = runtime.block_on(command);
    runtime.shutdown_background();
    outcome
}

pub(super) fn no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Waits for Ctrl-C, or for the system to ask the process to end.
pub(crate) async fn interrupted() {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        if let Ok(mut terminate) = signal(SignalKind::terminate()) {
            return tokio::select! {
                _ = terminate.recv() => {}
                _ = tokio::signal::ctrl_c() => {}
            };
        }
    }
    tokio::signal::ctrl_c().await.ok();
}
