//! How a command ends. The exit codes are bbpPairings'.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// The answer is no: no legal pairing, a check that differs.
    No = 1,
    Internal = 2,
    BadInput = 3,
    TooLarge = 4,
    FileAccess = 5,
}

#[derive(Debug)]
pub(crate) struct Failure {
    exit: Exit,
    message: Option<String>,
}

impl Exit {
    /// Ends with this code and a message on stderr.
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure { exit: self, message: Some(message.to_string()) }
    }

    /// Ends with this code when the output has said it all.
    pub(crate) fn silently(self) -> Failure {
        Failure { exit: self, message: None }
    }
}

impl Failure {
    pub(crate) fn file(path: &Path, error: &io::Error) -> Self {
        Exit::FileAccess.because(flagfall_commands::file_trouble(path, error))
    }

    /// Prints clap's help or complaint. Its own exit code for bad usage would mean a bug here.
    pub(crate) fn from_usage(error: &clap::Error) -> Outcome {
        error.print()?;
        if error.use_stderr() { Err(Exit::BadInput.silently()) } else { Ok(()) }
    }
}

/// For standard input and output. A reader that has seen enough, like `head`, is no failure.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::Done.silently(),
            _ => Exit::FileAccess.because(error),
        }
    }
}

pub(crate) fn finish(outcome: Outcome) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if let Some(message) = failure.message {
        tell!("error: {message}");
    }
    ExitCode::from(failure.exit as u8)
}
