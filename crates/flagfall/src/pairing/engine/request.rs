//! The command lines of bbpPairings and JaVaFo, which clap's conventions cannot express.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use flagfall_pairing::System;

use crate::exit::{Exit, Failure, Outcome};

pub(super) const USAGE: &str = "\
As a pairing engine, in place of bbpPairings:
  flagfall [-r] --dutch FILE -p [OUT] [-l [LIST]]           pair the next round
  flagfall [-r] --dutch FILE -c [-l [LIST]]                 check the past rounds
  flagfall [-r] --dutch (MODEL -g | -g [CONFIG]) -o TRF [-s SEED] [-l [LIST]]
  flagfall [-r] --team FILE -p [OUT] | -c                   a team event, in team numbers
  --dubov, --burstein or --lim may stand in place of --dutch
or of JaVaFo:
  flagfall [-r] FILE [-b] -p [OUT] [-l [LIST]]              -b: Baku acceleration
  flagfall [-r] FILE [-b] -c [ROUND]
  flagfall [-r] (MODEL -g | -g [CONFIG|SEED]) [-b] -o TRF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Pair,
    Check,
    Generate,
}

#[derive(Default)]
pub(super) struct Request {
    /// `-r`: print the release first.
    pub(super) release: bool,
    /// bbpPairings' form names the system; JaVaFo's does not.
    pub(super) system: Option<System>,
    /// `--team` stands in the place of a system, and the file says which it is.
    pub(super) teams: bool,
    pub(super) action: Option<Action>,
    /// The tournament, or the model for a random one.
    pub(super) input: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
    pub(super) configuration: Option<PathBuf>,
    /// Where it goes, if that was said.
    pub(super) checklist: Option<Option<PathBuf>>,
    pub(super) baku: bool,
    pub(super) round: Option<usize>,
    pub(super) seed: Option<u64>,
}

/// No command of our own starts with these flags, or is spelt like a file's name.
pub(super) fn is_one(words: &[OsString]) -> bool {
    let word = |index: usize| words.get(index).and_then(|word| word.to_str());
    let is_file =
        |path: &Path| path.extension().is_some() || path.is_file() || path.components().count() > 1;
    matches!(word(0), Some("-r" | "-g" | "--dutch" | "--lim" | "--dubov" | "--burstein" | "--team"))
        || matches!(word(1), Some("-p" | "-c" | "-g" | "-b" | "-w" | "-q"))
            && is_file(words[0].as_ref())
}

pub(super) fn misuse(cause: &str) -> Failure {
    Exit::BadInput.because(format!("{cause}\n\n{USAGE}"))
}

impl Request {
    pub(super) fn read(words: &[OsString]) -> Outcome<Self> {
        let mut request = Self::default();
        let is_flag = |word: &OsStr| word.len() > 1 && word.as_encoded_bytes().starts_with(b"-");
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            let mut value = || words.next_if(|next| !is_flag(next)).map(PathBuf::from);
            match &*word.to_string_lossy() {
                "-r" => request.release = true,
                "--dutch" => request.system = Some(System::Dutch),
                "--lim" => request.system = Some(System::Lim),
                "--dubov" => request.system = Some(System::Dubov),
                "--burstein" => request.system = Some(System::Burstein),
                "--team" => request.teams = true,

                "-b" => request.baku = true,
                // JaVaFo's choice of search, which makes no difference to an exact one.
                "-w" => {}
                "-q" => drop(value()),
                "-p" => request.choose(Action::Pair, value())?,
                "-c" => request.choose(Action::Check, value())?,
                "-g" => request.choose(Action::Generate, value())?,
                "-o" => request.output = Some(value().ok_or_else(|| misuse("-o needs a file"))?),
                "-s" => request.seed = Some(number(&value().unwrap_or_default(), "seed")?),
                "-l" => request.checklist = Some(value()),
                _ if !is_flag(word) && request.input.is_none() => request.input = Some(word.into()),
                other => return Err(misuse(&format!("{other:?} is not expected here"))),
            }
        }
        Ok(request)
    }

    fn choose(&mut self, action: Action, value: Option<PathBuf>) -> Outcome {
        if self.action.replace(action).is_some() {
            return Err(misuse("give only one of -p, -c and -g"));
        }
        let Some(value) = value else { return Ok(()) };
        match action {
            Action::Pair => self.output = Some(value),
            Action::Check => self.round = Some(number(&value, "round")?),
            Action::Generate => match number(&value, "seed") {
                Ok(seed) if !value.exists() => self.seed = Some(seed),
                _ => self.configuration = Some(value),
            },
        }
        Ok(())
    }

    pub(super) fn is_bbp(&self) -> bool {
        self.system.is_some() || self.teams
    }

    /// Where an output goes. bbpPairings puts a bare file name beside the file it has read.
    pub(super) fn place(&self, output: &Path, beside: Option<&Path>) -> PathBuf {
        match beside {
            Some(base) if self.is_bbp() && output.components().count() == 1 => {
                base.with_file_name(output)
            }
            _ => output.into(),
        }
    }
}

fn number<T: FromStr>(word: &Path, what: &str) -> Outcome<T> {
    let word = word.to_string_lossy();
    word.parse().map_err(|_| {
        if !word.is_empty() && word.bytes().all(|digit| digit.is_ascii_digit()) {
            Exit::TooLarge.because(format!("the {what} {word} is too large"))
        } else {
            misuse(&format!("the {what} {word:?} is not a whole number"))
        }
    })
}
