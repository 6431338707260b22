//! The byte examples of the protocol, and noise. The emulator's tests cover whole conversations.

use fastrand::Rng;
use flagfall_proto::v1::{ClockFace, ClockPress, ClockSide};

use super::clock::{Lever, Reading};
use super::frame::{Frame, bus_command};
use super::memory::{Records, anchored};
use super::*;
use crate::cases;
use crate::event::{BoardEvent, EMPTY, Placement, Step};

const LIFT_E2: Step = Step::Square { square: 12, piece: EMPTY };
const PAWN_E4: Step = Step::Square { square: 28, piece: b'P' };

fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

fn frames(bytes: &[u8]) -> Vec<Frame> {
    let mut decoder = Decoder::default();
    [decoder.decode(Duration::ZERO, bytes), decoder.decode(Duration::from_secs(1), &[])].concat()
}

fn steps(records: &[u8]) -> Vec<Step> {
    let (mut reader, mut steps) = (Records::default(), Vec::new());
    reader.read(records, &mut steps);
    reader.read(&[], &mut steps);
    steps
}

#[test]
fn bus_commands_carry_the_address_in_halves_and_a_checksum() {
    for (code, address, bytes) in [
        (0x87, 0, "87 00 00 07"),
        (0x87, 1025, "87 08 01 10"),
        (0x83, 1025, "83 08 01 0C"),
        (0x81, 1025, "81 08 01 0A"),
        (0x85, 1025, "85 08 01 0E"),
    ] {
        assert_eq!(bus_command(code, address)[..], hex(bytes));
    }
}

#[test]
fn a_move_reads_the_same_pushed_or_polled() {
    let pushed = frames(&hex("8E 00 05 34 00 8E 00 05 24 01"));
    let changes: Vec<_> =
        pushed.iter().map(|it| frame::change(it.body()[0], it.body()[1])).collect();
    assert_eq!(changes, [Some(LIFT_E2), Some(PAWN_E4)]);

    let polled = frames(&hex("85 00 0D 08 01 40 34 41 24 71 30 25 3A"));
    let (address, records) = polled[0].on_bus().unwrap();
    let press = ClockPress { side: ClockSide::Left.into(), left_over_ms: Some(5_425_000) };
    assert_eq!((address, steps(records)), (1025, vec![LIFT_E2, PAWN_E4, Step::Press(press)]));
}

#[test]
fn a_clock_reading_has_the_right_side_first() {
    let face = ClockFace {
        left_ms: Some(5_347_000),
        right_ms: Some(330_000),
        running: ClockSide::Left.into(),
        ..ClockFace::default()
    };
    let pushed = frames(&hex("8D 00 0A 20 05 30 21 29 07 11"));
    let polled = frames(&hex("84 00 0D 08 01 20 05 30 21 29 07 11 51"));
    for bytes in [pushed[0].body(), polled[0].on_bus().unwrap().1] {
        assert_eq!(Reading::read(bytes).unwrap().face, face);
    }
}

#[test]
fn only_a_frozen_zero_is_a_flag() {
    for (why, bytes, flag) in [
        ("the clock's version", "0A 10 09 0A 20 00 00", None),
        ("a button", "0A 10 08 2A 05 31 00", None),
        ("zeros after a clock command", "00 00 00 00 00 00 00", None),
        ("minutes above 59", "10 60 00 00 00 00 01", None),
        ("no clock attached", "10 00 00 10 00 00 20", Some(false)),
        ("a flag shown as the next period begins", "40 30 00 00 01 00 03", Some(false)),
        ("frozen at zero", "10 00 00 00 01 00 02", Some(true)),
    ] {
        assert_eq!(Reading::read(&hex(bytes)).map(|it| it.face.right_flag), flag, "{why}");
    }
}

#[test]
fn the_falling_time_outranks_the_lever() {
    let mut lever = Lever::default();
    let running = [9, 8, 7, 6, 5].map(|right_seconds| {
        lever.correct(Reading::read(&[0, 1, right_seconds, 0, 1, 0, 1]).unwrap()).face.running()
    });
    let (left, right) = (ClockSide::Left, ClockSide::Right);
    assert_eq!(running, [left, left, left, right, right]);
}

#[test]
fn pieces_listed_after_a_power_up_are_a_position_and_no_moves() {
    let memory = hex("45 24 41 7F 7F 7F 6A 45 3C 4B 04 41 34 00 40 34 51 24 6E 7A 6B");
    let listed = Placement::from_fen("4k3/8/8/8/8/8/4P3/4K3").unwrap();
    assert_eq!(
        steps(anchored(&memory).unwrap()),
        [Step::Whole(listed), LIFT_E2, PAWN_E4, Step::Whole(Placement::START.turned())]
    );
}

#[test]
fn blank_memory_and_unknown_records_are_passed_over() {
    let dump = hex("8F 00 16 FF FF 6F 13 40 34 7D 2A 7E 48 41 24 3F 7E 65 6E 6B FF FF");
    let start = Step::Whole(Placement::START);
    assert_eq!(steps(frames(&dump)[0].body()), [start, LIFT_E2, PAWN_E4]);
    let history = hex("86 00 08 08 01 FF 6F 05");
    assert_eq!(steps(frames(&history)[0].on_bus().unwrap().1), [start]);
}

#[test]
fn a_board_that_answers_only_pings_on_the_bus_is_read_in_single_board_mode() {
    let (mut line, mut out, mut now) =
        (SerialDriver::new(Mode::Auto), Output::default(), Duration::ZERO);
    while out.events.is_empty() && now < Duration::from_secs(60) {
        let answer = match std::mem::take(&mut out.bytes)[..] {
            [0x87 | 0x8A, ..] => "87 00 06 08 01 16",
            [0x45] => "91 00 08 30 31 30 32 35",
            _ => "",
        };
        now += Duration::from_millis(10);
        line.handle(now, &hex(answer), &mut out);
    }
    assert_eq!(out.events, [("dgt-01025".into(), BoardEvent::Present)]);
    assert!(matches!(line.dialect, Dialect::Single(_)));
}

/// A well-formed reply from board 1025, with any payload.
fn reply(id: u8, rng: &mut Rng) -> Vec<u8> {
    let longest = rng.choice([0, 8, 200]).unwrap();
    let length = 6 + rng.u8(..=longest);
    let mut bytes = vec![id, length / 128, length % 128, 0x08, 0x01];
    bytes.extend((6..length).map(|_| rng.u8(..0x80)));
    bytes.push((bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 128) as u8);
    bytes
}

#[test]
fn whole_frames_come_through_however_the_bytes_are_divided_and_torn_ones_do_not() {
    for seed in cases() {
        let (rng, mut stream, mut sent) = (&mut Rng::with_seed(seed), Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..6) {
            let bytes = reply(rng.u8(0x83..=0x89), rng);
            if rng.bool() {
                stream.extend(&bytes[..rng.usize(..bytes.len())]);
            } else {
                stream.extend(&bytes);
                sent.push((bytes[0], Some((1025, bytes[5..bytes.len() - 1].to_vec()))));
            }
        }
        let (mut decoder, mut now, mut found) = (Decoder::default(), Duration::ZERO, Vec::new());
        while !stream.is_empty() {
            let part: Vec<_> = stream.drain(..rng.usize(..=stream.len())).collect();
            now += Duration::from_millis(rng.u64(..6));
            found.extend(decoder.decode(now, &part));
        }
        found.extend(decoder.decode(now + Duration::from_secs(1), &[]));
        let read = |it: &Frame| (it.id(), it.on_bus().map(|(from, body)| (from, body.to_vec())));
        assert_eq!(Vec::from_iter(found.iter().map(read)), sent, "seed {seed}");
    }
}

/// Whether the events of a reply are believed after one byte is changed, or lost.
fn passes_with(whole: &[u8], at: usize, byte: Option<u8>) -> bool {
    let mut damaged = whole.to_vec();
    damaged.splice(at..=at, byte);
    let passes = |it: &Frame| it.id() == 0x85 && it.on_bus().is_some_and(|it| it.0 == 1025);
    frames(&damaged).iter().any(passes)
}

#[test]
fn no_one_damaged_or_lost_byte_passes_on_the_bus() {
    let whole = hex("85 00 0D 08 01 40 34 41 24 71 30 25 3A");
    for at in 0..whole.len() {
        for byte in (0..=255).map(Some).chain([None]) {
            assert_eq!(passes_with(&whole, at, byte), byte == Some(whole[at]), "{at}: {byte:02X?}");
        }
    }
    for seed in cases() {
        let rng = &mut Rng::with_seed(seed);
        let whole = reply(0x85, rng);
        let (at, byte) = (rng.usize(..whole.len()), Some(rng.u8(..)).filter(|_| rng.u8(..4) > 0));
        assert_eq!(passes_with(&whole, at, byte), byte == Some(whole[at]), "seed {seed}");
    }
}

/// Bytes that look enough like frames to get past the decoder.
fn noise(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..rng.usize(..6) {
        let length = rng.choice([0, 3, 5, 6, 8, 10, 12, 13, 67, 70]).unwrap();
        let top = rng.choice([0x0F, 0x7F, 0xFF]).unwrap();
        bytes.extend([rng.u8(0x80..=0xA2), 0, length]);
        bytes.extend((3..length + rng.u8(..2)).map(|_| rng.u8(..=top)));
    }
    bytes
}

#[test]
fn the_decoder_finds_the_next_frame_after_any_noise() {
    let frame = hex("8E 00 05 24 01");
    for seed in cases() {
        let mut rng = Rng::with_seed(seed);
        let found = frames(&[noise(&mut rng), frame.clone()].concat());
        assert_eq!(found.last(), frames(&frame).first(), "seed {seed}");
        for frame in found {
            let may_be_blank = matches!(frame.id(), 0x86 | 0x8F);
            let is_payload = |&byte: &u8| byte < 0x80 || may_be_blank && byte == 0xFF;
            assert!(frame.body().iter().all(is_payload), "seed {seed}");
            let faces = Reading::read(frame.body()).map(|reading| reading.face.left_ms);
            assert!(faces.flatten() < Some(36_000_000), "seed {seed}");
            let on_board = |step: &Step| !matches!(step, Step::Square { square: 64.., .. });
            assert!(steps(frame.body()).iter().all(on_board), "seed {seed}");
        }
    }
}

#[test]
fn a_line_of_noise_shows_no_move_and_is_sent_nothing_harmful() {
    for seed in cases().step_by(100) {
        let mut rng = Rng::with_seed(seed);
        let mode = [Mode::Auto, Mode::Bus, Mode::Single][seed as usize % 3];
        let (mut line, mut now) = (SerialDriver::new(mode), Duration::ZERO);
        for _ in 0..1_000 {
            let mut out = Output::default();
            now += Duration::from_millis(rng.u64(..200));
            line.handle(now, &noise(&mut rng), &mut out);
            let is_move = |event: &BoardEvent| {
                matches!(
                    event,
                    BoardEvent::Steps(_) | BoardEvent::Memory(_) | BoardEvent::Excerpt(_)
                )
            };
            assert!(!out.events.iter().any(|(_, event)| is_move(event)), "seed {seed}: {out:?}");
            assert!(!matches!(out.bytes[..], [0x4E | 0x50..=0x54]), "seed {seed}");
        }
    }
}
