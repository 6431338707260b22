//! The `reconstruct` command, with less to go by than a board and a clock give.

use std::fmt::Write;

use flagfall_rules::sensor::Event;
use shakmaty::Role;

use super::*;
use crate::support::flagfall_with_input;

/// The log as `reconstruct` reads it, on a board that stands the right way round.
fn text(performance: &Performance, with_presses: bool, with_times: bool) -> String {
    let (mut log, mut board) = (String::new(), shakmaty::Board::new());
    let is_turned = performance.situations.contains(&23);
    for (at, event) in &performance.events {
        if with_times {
            write!(log, "@{} ", at.as_millis()).unwrap();
        }
        let mut seen = board.clone();
        if is_turned {
            seen.rotate_180();
        }
        event.change(&mut seen);
        if is_turned {
            seen.rotate_180();
        }
        for change in flagfall_rules::sensor::differences(&seen, &board) {
            write!(log, "{}{} ", change.expected.map_or('-', |piece| piece.char()), change.square)
                .unwrap();
        }
        board = seen;
        if with_presses && matches!(event, Event::Press(_)) {
            log += "| ";
        }
    }
    log
}

#[test]
fn reconstruct_needs_neither_presses_nor_times() {
    let mut games = games(&REAL_GAMES);
    // Without a press, a king's last move and the signal's first step are the same thing.
    games.retain(|game| game.moves.last().is_none_or(|last| last.played.role() != Role::King));
    games.truncate(200);
    let performances: Vec<_> =
        games.iter().enumerate().map(|(index, game)| perform(game, index, seeds().end)).collect();
    let mut counts = Vec::new();
    for (with_presses, with_times) in [(true, false), (false, true), (false, false)] {
        let logs: String =
            performances.iter().map(|it| text(it, with_presses, with_times) + "\n").collect();
        let rows = flagfall_with_input(["reconstruct"], logs.as_bytes()).success();
        assert_eq!(rows.lines().count(), games.len());
        let wrong =
            rows.lines().zip(&games).enumerate().filter(|(_, (row, game))| *row != expected(game));
        let wrong: Vec<_> = wrong
            .map(|(index, (row, game))| format!("{index} {}", parting(row, &expected(game))))
            .collect();
        println!(
            "presses {with_presses}, times {with_times}: of {}, all but {wrong:#?}",
            games.len()
        );
        counts.push(wrong.len());
    }
    assert!(counts.iter().all(|wrong| wrong * 50 <= games.len()), "{counts:?}");
}
