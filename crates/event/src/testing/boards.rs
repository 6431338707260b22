//! Boards and clocks, driven by hand.

use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{
    ClockFace, ClockPress, ClockSide, Hello, MoveSeen, Report, SquareSeen, SquaresSeen,
};
use flagfall_rules::sensor::{self, read_log};

use super::{CHIEF, Event};
use crate::Refusal;
use crate::devices::DeviceLink;

pub(crate) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
pub(crate) const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";
/// 1.e4 e5 2.Nf3 Nc6 as squares, with the clock pressed after each move.
pub(crate) const FOUR_PLIES: &str = "-e2 Pe4 | -e7 pe5 | -g1 Nf3 | -b8 nc6 |";

/// A device. It reports on the game that its table had when it connected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Device {
    pub(crate) link: DeviceLink,
    pub(crate) game: u32,
}

pub(crate) fn moved(uci: &str) -> Seen {
    Seen::Move(MoveSeen { uci: uci.into(), clock_ms: None })
}

/// A clock that shows the same time on both sides.
pub(crate) fn face(seconds: u32, running: ClockSide) -> ClockFace {
    let ms = Some(seconds * 1000);
    ClockFace { left_ms: ms, right_ms: ms, running: running.into(), ..Default::default() }
}

impl Event {
    /// Connects `board-TABLE` with a join code.
    pub(crate) fn connect(&mut self, caller: u32, table: u32) -> Result<Device, Refusal> {
        let hello = Hello { device: format!("board-{table}"), log: 1, table, ..Default::default() };
        let link = self.core.hello(caller, &hello, self.wall_ms)?;
        Ok(Device { link, game: self.state().assignment(link.device).game })
    }

    #[track_caller]
    pub(crate) fn board(&mut self, table: u32) -> Device {
        self.connect(CHIEF, table).unwrap()
    }

    /// Sends one message, of what was seen and when by the device's clock.
    #[track_caller]
    fn report_timed(&mut self, board: Device, seen: impl IntoIterator<Item = (Seen, u64)>) {
        let Device { link, game } = board;
        let held = self.state().received(link.device, link.log);
        let report = |((seen, device_time_ms), number)| Report {
            number,
            game,
            device_time_ms,
            seen: Some(seen),
        };
        let reports: Vec<_> = seen.into_iter().zip(held + 1..).map(report).collect();
        let last = held + reports.len() as u64;
        self.core.set_steady_time(Some(self.steady_ms));
        assert_eq!(self.core.reports(&link, reports, self.wall_ms), Ok(last));
        self.search_for_mates();
    }

    /// Sends one message.
    #[track_caller]
    pub(crate) fn report(&mut self, board: Device, seen: impl IntoIterator<Item = Seen>) {
        self.report_timed(board, seen.into_iter().map(|seen| (seen, 0)));
    }

    /// Reports moves given in UCI, one a message.
    pub(crate) fn play(&mut self, board: Device, moves: &str) {
        for uci in moves.split_whitespace() {
            self.report(board, [moved(uci)]);
        }
    }

    /// Connects the board of a table, which reports these moves.
    pub(crate) fn playing(&mut self, table: u32, moves: &str) -> Device {
        let board = self.board(table);
        self.play(board, moves);
        board
    }

    pub(crate) fn show(&mut self, board: Device, placement: &str) {
        self.report(board, [Seen::Placement(placement.into())]);
    }

    pub(crate) fn press(&mut self, board: Device, side: ClockSide, seconds: u32) {
        let press = ClockPress { side: side.into(), left_over_ms: Some(seconds * 1000) };
        self.report(board, [Seen::Press(press)]);
    }

    /// Reports squares and presses, written as [`read_log`] reads them, in one message.
    pub(crate) fn sense(&mut self, board: Device, log: &str) {
        let seen = |event| match event {
            sensor::Event::Square(square, piece) => {
                let piece = piece.map(|it| it.char().to_string()).unwrap_or_default();
                Seen::Squares(SquaresSeen {
                    changes: vec![SquareSeen { square: square.into(), piece }],
                })
            }
            _ => Seen::Press(ClockPress::default()),
        };
        let events = read_log(log).unwrap().into_iter();
        self.report_timed(
            board,
            events.map(|(event, at)| (seen(event), at.map_or(0, |at| at.as_millis() as u64))),
        );
    }

    /// Connects the board of a table, which shows its pieces set up and then senses `log`.
    pub(crate) fn sensing(&mut self, table: u32, log: &str) -> Device {
        let board = self.board(table);
        self.show(board, START);
        self.sense(board, log);
        board
    }
}
