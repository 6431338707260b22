//! Input that no game could have made.

use shakmaty::{Color, Role, Square};

use super::*;
use crate::sensor::Press;

#[test]
fn random_events_give_a_playable_line_and_no_panic() {
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut reader = reading("", FOUR_PLIES);
        for _ in 0..300 {
            let piece = Role::ALL[random.usize(..6)].of(Color::from_white(random.bool()));
            let square = Square::ALL[random.usize(..64)];
            let event = match random.u8(..8) {
                0 => Event::Press(Press::default()),
                1 | 2 => Event::Square(square, Some(piece)),
                3 => Event::Square(square, None),
                _ => Event::Square(square, Position::default().board().piece_at(square)),
            };
            reader.apply(&event, Some(Duration::from_millis(random.u64(..20_000))));
        }
        assert_playable(reader);
    }
}

fn assert_playable(reader: Reader) {
    let mut position = Position::default();
    for ply in reader.finish().plies.iter().take_while(|ply| ply.legal) {
        position.play_unchecked(position.legal(ply.uci).unwrap());
    }
}

#[test]
fn any_repair_can_come_at_any_moment() {
    let log =
        format!("{FOUR_PLIES} -f3 -c6 ne5 | | -d2 Pd4 | -d4 Pd2 -g8 ng6 | -g6 nf6 -e1 -e8 Kd4 kd5");
    let (events, start) = (read_log(&log).unwrap(), Position::default());
    let game = crate::Game::new(crate::Terms::new("3+2".parse().unwrap()));
    for seed in 0..300 {
        let (random, mut reader) = (&mut fastrand::Rng::with_seed(seed), Reader::new(&start));
        for (index, (event, at)) in events.iter().enumerate() {
            match random.u8(..40) {
                0 => reader.flip(&events[..index]),
                1 => reader.accept(),
                2 => reader.exchange_board(),
                3 => reader.restore(&start, 0, 0),
                4 => reader.retrace(&game, 0, &events[..index]),
                5 => reader.score(),
                6 => reader.reopen(),
                7 => rest(&mut reader, 60),
                _ => {}
            }
            reader.apply(event, *at);
        }
        assert_playable(reader);
    }
}

#[test]
fn a_very_long_game_is_read_and_dropped() {
    let reader = reading("", &"-g1 Nf3 | -g8 nf6 | -f3 Ng1 | -f6 ng8 | ".repeat(5_000));
    assert_eq!(reader.finish().plies.len(), 20_000);
}

#[test]
fn a_word_that_is_no_event_is_named() {
    for (log, place) in
        [("-e2 Pe9", "word 2, “Pe9”"), ("@soon", "word 1, “@soon”"), ("-e2 Pe4| é", "word 4, “é”")]
    {
        assert!(read_log(log).unwrap_err().to_string().starts_with(place), "{log}");
    }
}
