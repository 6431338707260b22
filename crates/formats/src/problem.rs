//! What is wrong with a file, and where.

use std::fmt;

use flagfall_text::{and_more, printable, shortened};

/// One fault or doubt in a file, in an arbiter's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The line or spreadsheet row, from 1, unless it concerns the whole file.
    pub line: Option<usize>,
    /// The cause and, where there is one, the cure.
    pub message: String,
}

impl Problem {
    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    pub(crate) fn general(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        // Messages quote the file, which must not be able to steer a terminal.
        f.write_str(&printable(&self.message))
    }
}

/// Why a file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    problems: Vec<Problem>,
    too_large: bool,
}

impl ReadError {
    /// More than a screenful or two of faults means the wrong file, not that many typing errors.
    const SHOWN: usize = 200;

    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.line);
        Self { problems, too_large: false }
    }

    pub(crate) fn general(message: impl Into<String>) -> Self {
        Self::new(vec![Problem::general(message)])
    }

    pub(crate) fn past_limit(message: impl Into<String>) -> Self {
        Self { too_large: true, ..Self::general(message) }
    }

    pub(crate) fn check_size(bytes: &[u8], limit_mib: usize) -> Result<(), Self> {
        if bytes.len() > limit_mib << 20 {
            return Err(Self::past_limit(format!("larger than the limit of {limit_mib} MiB")));
        }
        Ok(())
    }

    /// Every fault found, in line order.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether the file is past a stated limit, rather than malformed.
    pub fn is_too_large(&self) -> bool {
        self.too_large
    }
}

/// A single fault on one line; several as a count and an indented list.
impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.problems[..] {
            return only.fmt(f);
        }
        write!(f, "{} problems", self.problems.len())?;
        let lines = shortened(self.problems.iter().map(ToString::to_string), Self::SHOWN, and_more);
        lines.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl std::error::Error for ReadError {}
