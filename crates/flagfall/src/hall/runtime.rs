//! What a networked command needs around it: a runtime, logs, open files and signals.

use super::Logs;
use crate::exit::{Exit, Outcome};

/// One a board at each end, for the largest hall, with room for spectators.
const OPEN_FILES_WANTED: u64 = 65_536;
#[cfg(unix)]
const SIGXFSZ: i32 = 25;

pub(crate) fn block_on(logs: Logs, command: impl Future<Output = Outcome>) -> Outcome {
    logs.start();
    // At the usual limit of 1,024, accepting the next board would spin a core in silence.
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES_WANTED) {
        tracing::warn!("cannot raise the limit on open files ({error}); a large hall may not fit");
    }
    let runtime = tokio::runtime::Runtime::new().map_err(|error| Exit::Internal.because(error))?;
    // A file that may grow no further must fail the write, and not end the process.
    #[cfg(unix)]
    let _file_too_large = runtime.block_on(async {
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::from_raw(SIGXFSZ))
    });
    let outcome = runtime.block_on(command);
    runtime.shutdown_background();
    outcome
}

pub(super) fn no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Who asks the process to end.
#[derive(PartialEq)]
pub(super) enum Stop {
    Keyboard,
    #[cfg(unix)]
    System,
}

/// On Unix the signals are caught from the call on, and not only once the future is polled.
pub(super) fn stop_asked() -> impl Future<Output = Stop> {
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::interrupt()).ok().zip(signal(SignalKind::terminate()).ok())
    };
    async {
        #[cfg(unix)]
        if let Some((mut interrupt, mut terminate)) = signals {
            return tokio::select! {
                _ = interrupt.recv() => Stop::Keyboard,
                _ = terminate.recv() => Stop::System,
            };
        }
        tokio::signal::ctrl_c().await.ok();
        Stop::Keyboard
    }
}

/// Waits for Ctrl-C, or for the system to ask the process to end.
pub(crate) async fn interrupted() {
    stop_asked().await;
}
