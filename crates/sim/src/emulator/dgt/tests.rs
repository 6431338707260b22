//! The emulator against the protocol's byte examples, and the real driver against the emulator.

mod rig;

use flagfall_board::bridge::Mode;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{ClockFace, ClockSide};
use rig::{Link, Rig};
use shakmaty::{Color, Square};

use super::firmware::Firmware;
use super::*;
use crate::emulator::table::{Table, Touch};

#[test]
fn a_board_answers_as_in_the_protocols_examples() {
    let (mut table, rng) = (Table::new(1025), &mut fastrand::Rng::with_seed(1));
    (table.face.left_ms, table.face.right_ms) = (Some(5_347_000), Some(330_000));
    table.face = ClockFace { running: ClockSide::Left.into(), ..table.face };
    table.pieces.set_piece_at(Square::A1, Color::White.king());
    let mut board = Firmware::new(&table, &of_model(Model::Older));
    let mut ask = |board: &mut Firmware, code| {
        format!("{:02X?}", board.bus_command(&table, code, [0x08, 0x01], rng).unwrap().1)
    };
    let e4 =
        [Touch::Square(Square::E2, None), Touch::Square(Square::E4, Some(Color::White.pawn()))];
    ask(&mut board, 0x83);
    assert_eq!(ask(&mut board, 0x87), "[87, 00, 06, 08, 01, 16]");
    assert_eq!(ask(&mut board, 0x83), "[85, 00, 06, 08, 01, 14]");
    for touch in e4.into_iter().chain([Touch::Lever(ClockSide::Left, 5_425_000)]) {
        board.notice(&table, touch);
    }
    for code in [0x83, 0x84] {
        assert_eq!(ask(&mut board, code), "[85, 00, 0D, 08, 01, 40, 34, 41, 24, 71, 30, 25, 3A]");
    }
    assert_eq!(ask(&mut board, 0x81), "[84, 00, 0D, 08, 01, 20, 05, 30, 21, 29, 07, 11, 51]");
    assert_eq!(ask(&mut board, 0x85), "[88, 00, 06, 08, 01, 17]");

    let clock = board.single_command(&table, 0x41).unwrap().1;
    assert_eq!(clock, [0x8D, 0x00, 0x0A, 0x20, 0x05, 0x30, 0x21, 0x29, 0x07, 0x11]);
    assert_eq!(board.single_command(&table, 0x49).unwrap().1[..3], [0x8F, 0x3E, 0x03]);
    board.single_command(&table, 0x44);
    let pushed = e4.map(|touch| board.notice(&table, touch).unwrap().1);
    assert_eq!(pushed, [[0x8E, 0x00, 0x05, 0x34, 0x00], [0x8E, 0x00, 0x05, 0x24, 0x01]]);
}

#[test]
fn a_newer_board_alternates_its_updates_and_gives_each_record_of_its_memory_once() {
    let (table, rng) = (Table::new(1025), &mut fastrand::Rng::with_seed(1));
    let mut board = Firmware::new(&table, &of_model(Model::Newer));
    let ids = [0x83, 0x84, 0x83, 0x84, 0x83]
        .map(|code| board.bus_command(&table, code, [0x08, 0x01], rng).unwrap().1[0]);
    assert_eq!(ids, [0x8B, 0x8B, 0x85, 0x85, 0x8B]);

    assert_eq!(board.single_command(&table, 0x49).unwrap().1[..4], [0x8F, 0x3E, 0x03, 0xFF]);
    board.notice(&table, Touch::Square(Square::E2, None));
    board.notice(&table, Touch::Clock);
    let since = [0x8F, 0x00, 0x08, 0x6E, 0x40, 0x34, 0x7D, 0x6B];
    assert_eq!(board.single_command(&table, 0x49).unwrap().1, since);
}

fn of_model(model: Model) -> Cable {
    Cable { model, ..Cable::default() }
}

fn damaged(damage: f64) -> Cable {
    Cable { damage, ..Cable::default() }
}

/// `FLAGFALL_SEEDS` asks for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("FLAGFALL_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

#[test]
fn twelve_boards_are_found_and_followed_through_damaged_bytes() {
    for seed in seeds(3) {
        let model = [Model::Newer, Model::Older][seed as usize % 2];
        let mut rig = Rig::new(12, 10.0, seed, Cable { model, ..damaged(0.002) }, Mode::Auto);
        assert_eq!(
            rig.run(20.0).order(Order::Go).finish().missing_presses(Link::Bus),
            [],
            "seed {seed}"
        );
    }
}

#[test]
fn a_bus_loses_and_repeats_nothing_through_cables_power_cuts_and_restarts() {
    for seed in seeds(6) {
        let (mut rig, odd) =
            (Rig::new(3, 4.0, seed, damaged(0.0002), Mode::Auto), seed as f64 * 0.013);
        rig.run(10.0).order(Order::Go).run(3.0 + odd).unplug_for(8.0).run(6.0);
        rig.restart_bridge().unplug_for(4.0 + odd).run(9.0).order(Order::Unplug(Some(1002)));
        rig.run(5.0).order(Order::Reboot(1002)).run(7.0 + odd).restart_bridge();
        assert_eq!(rig.finish().missing_presses(Link::Bus), [], "seed {seed}");
        assert_eq!([0, 1].map(|board| rig.silences(board)), [1, 2], "seed {seed}");
    }
}

#[test]
fn a_board_added_to_a_busy_bus_is_found() {
    let mut rig = Rig::new(2, 1.0, 1, Cable::default(), Mode::Bus);
    assert_eq!(rig.order(Order::Unplug(Some(1002))).run(10.0).boards.len(), 1);
    assert_eq!(rig.order(Order::Plug(Some(1002))).run(25.0).boards.len(), 2);
}

/// Plays a game on one board through a pulled cable and a restart of the bridge.
#[track_caller]
fn followed_through_gaps(seed: u64, cable: Cable, link: Link) -> Rig {
    let why = format!("seed {seed}, {cable:?}");
    let mut rig = Rig::new(1, 1.0, seed, cable, Mode::Auto);
    rig.run(25.0).order(Order::Go).run(30.0).unplug_for(40.0).run(40.0).restart_bridge();
    assert_eq!(rig.finish().missing_presses(link), [], "{why}");
    assert_eq!(rig.silences(0), 1, "{why}");
    rig
}

fn is_charged(seen: &Seen) -> bool {
    matches!(seen, Seen::Health(it) if it.battery_percent == Some(84))
}

#[test]
fn a_board_that_knows_no_bus_is_followed_and_a_gap_is_filled_from_its_memory() {
    for seed in seeds(3) {
        for model in [Model::Newer, Model::Older] {
            let cable = Cable { single: true, no_bus: true, ..of_model(model) };
            assert!(followed_through_gaps(seed, cable, Link::Single).seen(0).any(is_charged));
        }
    }
}

#[test]
fn a_lone_board_stays_on_the_bus_and_gives_its_battery_all_the_same() {
    for seed in seeds(3) {
        let cable = Cable { single: true, ..Cable::default() };
        assert!(followed_through_gaps(seed, cable, Link::Bus).seen(0).any(is_charged));
    }
}

#[test]
fn the_boards_of_a_chain_are_never_asked_for_their_batteries() {
    let mut rig = Rig::new(2, 1.0, 1, Cable { single: true, ..Cable::default() }, Mode::Auto);
    assert!(rig.run(130.0).sent.chunks(4).all(|command| command[0] >= 0x80));
}

#[test]
fn a_board_that_gives_neither_clock_nor_squares_on_the_bus_is_followed() {
    for seed in seeds(3) {
        followed_through_gaps(seed, of_model(Model::Sparse), Link::Bus);
    }
}

#[test]
fn a_board_whose_memory_is_mostly_blank_is_followed_after_one_reading_of_it() {
    let mut rig = Rig::new(1, 1.0, 1, of_model(Model::Older), Mode::Single);
    assert!(rig.run(11.0).seen(0).any(|seen| matches!(seen, Seen::Placement(_))));
    assert_eq!(rig.sent.iter().filter(|&&command| command == 0x49).count(), 1);
}

#[test]
fn damage_makes_up_nothing_even_without_a_checksum() {
    let (mut missing, mut reported) = (0, 0);
    // Under seed 34 a reading of the stopped clock is lost while a gap is being filled.
    let models = |seed| [Model::Newer, Model::Older].map(|model| (seed, model));
    for (seed, model) in seeds(3).chain([34]).flat_map(models) {
        let mut rig = Rig::new(1, 1.0, seed, Cable { model, ..damaged(0.003) }, Mode::Single);
        missing += rig
            .run(45.0)
            .order(Order::Go)
            .finish()
            .run(30.0)
            .missing_presses(Link::SingleDamaged)
            .len();
        reported += rig.seen(0).filter(|seen| matches!(seen, Seen::Press(_))).count();
    }
    assert!(missing * 10 < reported, "{missing} presses missing, {reported} seen");
}

#[test]
fn a_board_whose_memory_will_not_read_is_stale_until_the_bridge_goes_on() {
    let mut rig = Rig::new(1, 1.0, 1, Cable { model: Model::Older, ..damaged(0.01) }, Mode::Single);
    rig.run(90.0).order(Order::Go).run(120.0);
    let before = rig.silences(0);
    rig.restart_bridge().run(20.0);
    let is_silent = |rig: &Rig| {
        let health = rig.seen(0).filter_map(|seen| match seen {
            Seen::Health(it) => Some(it.silent),
            _ => None,
        });
        health.last()
    };
    assert_eq!((is_silent(&rig), rig.silences(0)), (Some(true), before + 1));
    assert_eq!(is_silent(rig.run(30.0)), Some(false));
}

#[test]
fn a_drained_board_reports_the_batteries_that_it_has() {
    for (single, mode, board) in
        [(false, Mode::Auto, None), (true, Mode::Auto, Some(9)), (true, Mode::Single, Some(9))]
    {
        let mut rig = Rig::new(1, 1.0, 1, Cable { single, ..Cable::default() }, mode);
        rig.run(25.0).order(Order::Drain(1001)).run(65.0);
        let health = rig.seen(0).filter_map(|seen| match seen {
            Seen::Health(it) => Some((it.battery_percent, it.clock_battery_low)),
            _ => None,
        });
        assert_eq!(health.last(), Some((board, true)));
    }
}
