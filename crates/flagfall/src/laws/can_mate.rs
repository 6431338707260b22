//! `flagfall can-mate`.

use std::io::{self, BufReader, Read, Write};

use clap::Args;
use flagfall_rules::{CanMate, Color, Position, can_mate};

use super::parallel::in_order;
use crate::exit::{Exit, Outcome};

/// Longer than any FEN. The rest of such a line is passed over.
const LONGEST_LINE: usize = 256;

/// Say whether each side can still mate, with both players helping
///
/// Reads a FEN a line from standard input, and prints WHITE,BLACK for each: true, false, or unknown
/// if the search gave up. A line that is no legal position gets unknown,unknown and a message.
#[derive(Args)]
#[command(after_help = "Example:\n  echo '8/8/3qk3/8/8/2KN4/8/8 b - - 0 1' | flagfall can-mate")]
pub(crate) struct Arguments {
    /// Add each side's mating line, in UCI, as two more columns
    #[arg(long)]
    lines: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let mut bytes = plain(BufReader::new(io::stdin()).bytes());
        let lines = std::iter::from_fn(|| next_line(&mut bytes).transpose());
        let filled =
            (1..).zip(lines).filter(|(_, line)| !line.as_ref().is_ok_and(String::is_empty));
        let (mut out, mut refused) = (io::stdout().lock(), false);
        let search =
            |(number, line): (u64, io::Result<String>)| (number, line.map(|fen| answers(&fen)));
        in_order(filled, search, |(number, answers)| {
            let answers = answers?.unwrap_or_else(|cause| {
                eprintln!("line {number}: {cause}");
                refused = true;
                [CanMate::Undecided, CanMate::Undecided]
            });
            Ok(writeln!(out, "{}", self.row(&answers))?)
        })?;
        if refused { Err(Exit::BadInput.silently()) } else { Ok(()) }
    }

    fn row(&self, answers: &[CanMate; 2]) -> String {
        let [(white, white_line), (black, black_line)] =
            answers.each_ref().map(|answer| match answer {
                CanMate::Yes(line) => {
                    ("true", line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
                }
                CanMate::No => ("false", String::new()),
                CanMate::Undecided => ("unknown", String::new()),
            });
        if self.lines {
            format!("{white},{black},{white_line},{black_line}")
        } else {
            format!("{white},{black}")
        }
    }
}

fn answers(fen: &str) -> Result<[CanMate; 2], String> {
    let position = fen.parse::<Position>().map_err(|error| error.to_string())?;
    if !position.is_regular() {
        return Err(format!("{position} is not a legal position"));
    }
    Ok([Color::White, Color::Black].map(|side| can_mate(&position, side)))
}

/// Makes every line end `\n`. A FEN is ASCII, so the extra bytes of UTF-16 can simply be left out.
fn plain(bytes: impl Iterator<Item = io::Result<u8>>) -> impl Iterator<Item = io::Result<u8>> {
    let mut previous = 0;
    bytes.filter_map(move |byte| match byte {
        Ok(0 | 0xFE | 0xFF) => None,
        Ok(byte) => match (std::mem::replace(&mut previous, byte), byte) {
            (b'\r', b'\n') => None,
            (_, b'\r') => Some(Ok(b'\n')),
            _ => Some(Ok(byte)),
        },
        error => Some(error),
    })
}

fn next_line(bytes: &mut impl Iterator<Item = io::Result<u8>>) -> io::Result<Option<String>> {
    let mut line = None::<Vec<u8>>;
    for byte in bytes {
        let line = line.get_or_insert_default();
        match byte? {
            b'\n' => break,
            byte if line.len() < LONGEST_LINE => line.push(byte),
            _ => {}
        }
    }
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"');
    Ok(line.map(|line| String::from_utf8_lossy(&line).trim_matches(is_padding).to_owned()))
}
