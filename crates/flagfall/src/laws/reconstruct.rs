//! `flagfall reconstruct`.

use std::io::{self, Write};

use clap::Args;
use flagfall_rules::Position;
use flagfall_rules::sensor::{ReadPly, Reader, Reconstruction, read_log};

use super::lines::standard_input;
use super::parallel::in_order;
use crate::exit::{Exit, Outcome};

/// A game of 300 moves by the shakiest hands takes a hundredth of this.
const LONGEST_LINE_MIB: usize = 16;

/// Read games from a board's square changes
///
/// Reads a game a line from standard input: -e2 for an emptied square, Pe4 or pe5 for a piece seen
/// (capitals are White's), | for a press of the clock, and @1500 for the time in ms of what follows.
/// Prints each game's moves in UCI, then the proposed result or *. Inferred moves, and what is still in
/// doubt at the end, go to standard error.
#[derive(Args)]
#[command(after_help = "Example:\n  echo '-e2 Pe3 -e3 Pe4 | -e7 pe5 |' | flagfall reconstruct")]
pub(crate) struct Arguments {
    /// The position that the games start from, as a FEN or a Chess960 number
    #[arg(long, value_name = "POSITION", value_parser = start)]
    start: Option<Position>,
}

fn start(text: &str) -> Result<Position, String> {
    match text.trim().parse() {
        Ok(number) => Position::chess960(number).ok_or("Chess960 numbers run from 0 to 959".into()),
        Err(_) => text.parse::<Position>().map_err(|error| error.to_string()),
    }
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let start = self.start.unwrap_or_default();
        let lines = (1..).zip(standard_input(LONGEST_LINE_MIB << 20));
        let read = |(number, line): (u64, io::Result<String>)| {
            (number, line.map(|log| game(&start, &log)))
        };
        let (mut out, mut refused) = (io::stdout().lock(), false);
        in_order(lines, read, |(number, game)| {
            let game = game?;
            refused |= game.is_err();
            let notes = game.as_ref().map_or_else(|cause| vec![cause.clone()], notes);
            notes.iter().for_each(|note| tell!("line {number}: {note}"));
            Ok(writeln!(out, "{}", game.as_ref().map_or_else(|_| "*".into(), row))?)
        })?;
        if refused { Err(Exit::BadInput.silently()) } else { Ok(()) }
    }
}

fn game(start: &Position, log: &str) -> Result<Reconstruction, String> {
    if log.len() + 1 >= LONGEST_LINE_MIB << 20 {
        return Err(format!("longer than the limit of {LONGEST_LINE_MIB} MiB"));
    }
    let mut reader = Reader::new(start);
    for (event, at) in read_log(log).map_err(|error| error.to_string())? {
        reader.apply(&event, at);
    }
    Ok(reader.finish())
}

fn legal_plies(game: &Reconstruction) -> impl Iterator<Item = &ReadPly> {
    game.plies.iter().take_while(|ply| ply.legal)
}

fn row(game: &Reconstruction) -> String {
    let result = game.result.map_or_else(|| "*".into(), |result| result.to_string());
    legal_plies(game).map(|ply| format!("{} ", ply.uci)).chain([result]).collect()
}

fn notes(game: &Reconstruction) -> Vec<String> {
    let named = |ply: &ReadPly| format!("{} (ply {})", ply.uci, ply.index + 1);
    let inferred: Vec<_> = legal_plies(game).filter(|ply| ply.inferred).map(named).collect();
    let illegal = game.plies.iter().find(|ply| !ply.legal);
    let notes = [
        (!inferred.is_empty()).then(|| format!("inferred: {}", inferred.join(", "))),
        illegal.map(|ply| format!("{} is illegal, so the moves stop there", named(ply))),
        game.doubt.as_ref().map(ToString::to_string),
    ];
    notes.into_iter().flatten().collect()
}
