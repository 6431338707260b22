//! `flagfall can-mate`.

use std::io::{self, Write};

use clap::Args;
use flagfall_rules::{CanMate, Color, Position, can_mate};

use super::lines::standard_input;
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
        let lines = standard_input(LONGEST_LINE);
        let filled =
            (1..).zip(lines).filter(|(_, line)| !line.as_ref().is_ok_and(String::is_empty));
        let (mut out, mut refused) = (io::stdout().lock(), false);
        let search =
            |(number, line): (u64, io::Result<String>)| (number, line.map(|fen| answers(&fen)));
        in_order(filled, search, |(number, answers)| {
            let answers = answers?.unwrap_or_else(|cause| {
                tell!("line {number}: {cause}");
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
