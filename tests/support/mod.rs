//! Running the real binary.

// Each test binary uses its own part of this module.
#![allow(dead_code)]

pub(crate) mod bridge;
pub(crate) mod hall;
pub(crate) mod phone;
pub(crate) mod terminal;

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.code, Some(0), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts the exit code, and that the message holds `cause`.
    #[track_caller]
    pub(crate) fn fails(&self, code: i32, cause: &str) {
        assert_eq!(self.code, Some(code), "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        assert!(self.stderr.contains(cause), "expected {cause:?} in: {}", self.stderr);
    }
}

/// `FLAGFALL` names another binary than the one just built, such as a release.
pub(crate) fn command(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let binary = std::env::var_os("FLAGFALL").unwrap_or(env!("CARGO_BIN_EXE_flagfall").into());
    let mut command = Command::new(binary);
    command.args(arguments).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub(crate) fn flagfall(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    flagfall_with_input(arguments, b"")
}

pub(crate) fn flagfall_with_input(
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
    input: &[u8],
) -> Run {
    run(&mut command(arguments), input)
}

fn run(command: &mut Command, input: &[u8]) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that refuses its input may stop reading it.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Every file in a folder and the folders inside it, in order.
pub(crate) fn files_under(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}
