//! Boards on a pseudo-terminal, at the real speed of the line.

use std::io::{Read, Write};

use super::{invent_games, random_bytes};
use crate::support::bridge::{
    Bridge, Emulator, comes_out_as_played, place, plies_reach, slowly,
    twelve_boards_through_an_outage,
};
use crate::support::hall::Served;

#[test]
fn twelve_boards_on_a_bus_come_out_as_played_though_the_hall_and_the_bridge_are_killed() {
    let folder = tempfile::tempdir().unwrap();
    let clocks = twelve_boards_through_an_outage(&invent_games(folder.path(), 12, 40, 10), 40);
    assert!(clocks > 0.9, "only {clocks} of the clock times came through");
}

#[test]
fn a_cable_that_is_pulled_and_then_gives_random_bytes_is_silent_and_loses_and_adds_no_move() {
    let hall = Served::in_play(4);
    let (games, port) = (invent_games(hall.path(), 2, 20, 10), hall.path().join("row"));
    let options = format!("--games '{}' --link '{}'", games.display(), port.display());
    let mut row = Emulator::start(&format!("dgt --boards 2 --speed 100 {options}"));
    let mut bridge = Bridge::start(&hall, &format!("--serial '{}'", port.display()));
    place(&hall, &mut bridge, 2);
    row.order("go");
    plies_reach(&hall, 2);
    row.order("unplug");
    bridge.logs("unplugged", 1);

    let noisy = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    std::os::unix::fs::symlink(noisy.master.tty_name().unwrap(), &port).unwrap();
    noisy.master.try_clone_reader().unwrap().read_exact(&mut [0]).unwrap();
    // A pseudo-terminal holds a few kilobytes, so this ends only if the bridge reads on.
    let mut line = noisy.master.take_writer().unwrap();
    line.write_all(&random_bytes(&mut fastrand::Rng::with_seed(1), 1 << 20)).unwrap();
    let is_silent = |state: &String| state.starts_with("silent since");
    slowly("silent boards", &hall, || hall.column("boards", "state").iter().all(is_silent));

    drop((line, noisy));
    row.order("plug");
    comes_out_as_played(&hall, &games);
    assert_eq!(hall.rows("devices").len(), 2);
}

#[test]
fn one_bridge_reads_several_ports() {
    let hall = Served::in_play(4);
    let games = invent_games(hall.path(), 1, 8, 10);
    let options = format!("--games '{}' --speed 100", games.display());
    let mut rows = ["1001 --single", "1002 --model sparse"]
        .map(|it| Emulator::start(&format!("dgt --first-serial {it} {options}")));
    rows[0].order("drain 1001");
    let ports = format!("--serial {} {} never-plugged-in", rows[0].address, rows[1].address);
    let mut bridge = Bridge::start(&hall, &ports);
    bridge.logs("waiting for it to be plugged in", 1);
    place(&hall, &mut bridge, 2);
    slowly("a low battery", &hall, || hall.done("readiness").contains("battery at 9%"));
    rows.iter_mut().for_each(|row| row.order("go"));
    std::fs::write(&games, std::fs::read(&games).unwrap().repeat(2)).unwrap();
    comes_out_as_played(&hall, &games);
}
