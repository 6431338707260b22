//! What happens on a real board. Each test is one situation, numbered as in the manual.

mod clocks;
mod endings;
mod guesses;
mod moves;
mod noise;
mod trouble;

use std::time::Duration;

use shakmaty::Position as _;

use super::{Event, ReadPly, Reader, Reconstruction, read_log};
use crate::Position;

const E4_E5: &str = "-e2 Pe4 | -e7 pe5 |";
const FOUR_PLIES: &str = "-e2 Pe4 | -e7 pe5 | -g1 Nf3 | -b8 nc6 |";

/// An empty FEN is the usual start.
fn position(fen: &str) -> Position {
    if fen.is_empty() { Position::default() } else { fen.parse().unwrap() }
}

fn reading(fen: &str, log: &str) -> Reader {
    let mut reader = Reader::new(&position(fen));
    feed(&mut reader, log);
    reader
}

fn feed(reader: &mut Reader, log: &str) {
    read_log(log).unwrap().iter().for_each(|(event, at)| reader.apply(event, *at));
}

fn place(reader: &mut Reader, fen: &str) {
    reader.apply(&Event::Placement(position(fen).board().clone()), None);
}

fn rest(reader: &mut Reader, seconds: u64) {
    reader.rest(Duration::from_secs(seconds));
}

/// An inferred move is followed by `?`, and an illegal one by `!`.
fn marked(plies: &[ReadPly]) -> String {
    let word = |ply: &ReadPly| match ply {
        ReadPly { inferred: true, uci, .. } => format!("{uci}?"),
        ReadPly { legal: false, uci, .. } => format!("{uci}!"),
        ReadPly { uci, .. } => uci.to_string(),
    };
    plies.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn confirmed(reader: &Reader) -> String {
    marked(&reader.plies_from(0))
}

fn doubt(reader: &Reader) -> String {
    reader.doubt().map(|doubt| doubt.to_string()).unwrap_or_default()
}

fn outcome(reader: Reader) -> String {
    let Reconstruction { plies, result, .. } = reader.finish();
    format!("{} {}", marked(&plies), result.map(|it| it.to_string()).unwrap_or_default())
        .trim()
        .to_owned()
}

/// Each case is a log, then the moves and the result.
#[track_caller]
fn check(fen: &str, cases: &[(&str, &str)]) {
    for (log, expected) in cases {
        assert_eq!(outcome(reading(fen, log)), *expected, "{log}");
    }
}

/// The same, and again with no presses, since a clock is never a requirement.
#[track_caller]
fn check_both(fen: &str, cases: &[(&str, &str)]) {
    check(fen, cases);
    for (log, expected) in cases {
        check(fen, &[(&log.replace('|', ""), expected)]);
    }
}
