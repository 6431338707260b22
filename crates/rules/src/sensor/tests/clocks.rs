//! Presses and faces as evidence.

use super::*;
use crate::sensor::Half::{self, Left, Right};
use crate::sensor::{Face, Press};

const MOVES: [&str; 4] = ["-e2 Pe4", "-e7 pe5", "-g1 Nf3", "-b8 nc6"];

fn press(reader: &mut Reader, half: Half, seconds: u64) {
    reader.apply(
        &Event::Press(Press { half: Some(half), left: Some(Duration::from_secs(seconds)) }),
        None,
    );
}

fn face(reader: &mut Reader, running: Option<Half>) {
    reader.apply(&Event::Face(Some(Face { running, ..Face::default() })), None);
}

/// Four moves, each followed by its presses.
fn pressed(presses: [&[(Half, u64)]; 4]) -> Reader {
    let mut reader = reading("", "");
    for (log, presses) in MOVES.into_iter().zip(presses) {
        feed(&mut reader, log);
        presses.iter().for_each(|&(half, seconds)| press(&mut reader, half, seconds));
    }
    reader
}

/// In seconds, with 0 for unknown.
fn times(reader: &Reader) -> Vec<u64> {
    reader.plies_from(0).iter().map(|ply| ply.clock.map_or(0, |clock| clock.as_secs())).collect()
}

#[test]
fn situation_10_a_late_exchange_keeps_the_time_of_the_first_press() {
    let mut reader = reading("8/4P3/8/8/k7/8/8/6K1 w - - 0 60", "-e7 Pe8");
    press(&mut reader, Left, 41);
    feed(&mut reader, "-e8 Re8");
    assert_eq!((&*confirmed(&reader), times(&reader)), ("e7e8r", vec![41]));
}

#[test]
fn situation_25_the_first_presses_tell_the_sides_and_the_arbiter_can_overrule() {
    let mut reader = pressed([&[(Right, 59)], &[(Left, 48)], &[(Right, 57)], &[(Left, 46)]]);
    assert_eq!(
        (times(&reader), reader.color_of(Right)),
        (vec![59, 48, 57, 46], crate::Color::White)
    );
    reader.swap_clock();
    assert_eq!(times(&reader), [48, 57, 46, 0]);
    reader.swap_clock();
    assert_eq!(times(&reader), [59, 48, 57, 46]);
}

#[test]
fn situation_26_moves_stand_whatever_the_lever_does() {
    let forgotten = pressed([&[(Left, 59)], &[], &[], &[(Right, 46)]]);
    assert_eq!(times(&forgotten), [59, 0, 0, 46]);
    let double = pressed([
        &[(Left, 59), (Right, 60), (Left, 61)],
        &[(Right, 48)],
        &[(Left, 57)],
        &[(Right, 46)],
    ]);
    assert_eq!(times(&double), [59, 48, 57, 46]);
    let late = pressed([&[(Left, 59)], &[], &[(Right, 48), (Left, 57)], &[(Right, 46)]]);
    assert_eq!(times(&late), [59, 48, 57, 46]);
    check("", &[("| -e2 | Pe4 -e7 pe5 | | | -g1 | | Nf3", "e2e4 e7e5 g1f3"), ("| | |", "")]);
}

#[test]
fn situation_27_a_zero_is_unknown_and_a_clock_taken_away_holds_nothing_up() {
    let mut reader = pressed([&[(Left, 59)], &[(Right, 0)], &[(Left, 57)], &[(Right, 46)]]);
    assert_eq!(reader.plies_from(1)[0].clock, None);
    face(&mut reader, None);
    reader.apply(&Event::Face(None), None);
    feed(&mut reader, "-f1 Bc4 -f8 bc5 -c2 Pc3");
    assert_eq!((reader.plies_from(0).len(), &*doubt(&reader)), (6, ""));
}

#[test]
fn situation_28_the_clock_is_followed_whenever_it_adds_time() {
    let reader = pressed([&[(Left, 30)], &[(Right, 1830)], &[(Left, 1815)], &[(Right, 1790)]]);
    assert_eq!(times(&reader), [30, 1830, 1815, 1790]);
}

#[test]
fn situation_31_moves_on_a_stopped_clock_are_held_until_it_runs_again() {
    let mut reader = reading("", FOUR_PLIES);
    face(&mut reader, None);
    feed(&mut reader, "-f1 Bc4 -f8 bc5 -c2 Pc3");
    assert_eq!(doubt(&reader), "moves are being made while the clock is stopped");
    assert_eq!((reader.plies_from(0).len(), &*reader.provisional()), (4, "3.Bc4 Bc5 4.c3"));
    face(&mut reader, Some(Right));
    assert_eq!((reader.plies_from(0).len(), &*doubt(&reader)), (6, ""));
}
