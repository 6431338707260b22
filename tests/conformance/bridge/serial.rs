//! Three games that people played on a real board, through a bridge and a hall.
//!
//! The captures hold only what the board sent unasked, with no times. The test sends that in
//! order, answers the bridge's questions from it, and skips the players' thinking.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};

use flagfall_formats::pgn;
use flagfall_proto::v1::Reading;
use portable_pty::PtyPair;
use shakmaty::CastlingMode;

use crate::data;
use crate::support::bridge::{Bridge, place, plies_reach, slowly};
use crate::support::hall::{PATIENCE, Served};

const ASK_CLOCK: u8 = 0x41;
const ASK_SQUARES: u8 = 0x42;
const ASK_SERIAL: u8 = 0x45;
const ASK_MEMORY: u8 = 0x49;
const ASK_BATTERY: u8 = 0x4C;
const CLOCK: u8 = 0x8D;
const CHANGE: u8 = 0x8E;
const HEADER: usize = 3;

/// The board's end of a pseudo-terminal.
struct Board {
    line: Box<dyn Write + Send>,
    questions: Receiver<u8>,
    /// The frames that give all the squares and the clock, as they now stand.
    squares: Vec<u8>,
    clock: Vec<u8>,
}

impl Board {
    fn new(terminal: &PtyPair, squares: Vec<u8>, clock: Vec<u8>) -> Self {
        let (post, questions) = mpsc::channel();
        let mut line = terminal.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut byte = [0];
            while line.read_exact(&mut byte).is_ok() && post.send(byte[0]).is_ok() {}
        });
        Self { line: terminal.master.take_writer().unwrap(), questions, squares, clock }
    }

    fn answer_until(&mut self, awaited: u8) {
        loop {
            let question = self.questions.recv_timeout(PATIENCE).expect("the bridge asks");
            let answer: &[u8] = match question {
                ASK_CLOCK => &self.clock,
                ASK_SQUARES => &self.squares,
                ASK_SERIAL => b"\x91\x00\x0801001",
                ASK_MEMORY => &[0x8F, 0x00, 0x04, 0x6B],
                _ => &[],
            };
            self.line.write_all(answer).unwrap();
            if question == awaited {
                return;
            }
        }
    }

    /// After each start, stop or press of the clock, waits for the bridge to check it.
    fn send(&mut self, frame: &[u8]) {
        self.line.write_all(frame).unwrap();
        match *frame {
            [CHANGE, _, _, square, piece] => self.squares[HEADER + usize::from(square)] = piece,
            [CLOCK, .., status] => {
                if std::mem::replace(&mut self.clock, frame.to_vec()).last() != Some(&status) {
                    self.answer_until(ASK_CLOCK);
                    self.answer_until(ASK_SQUARES);
                }
            }
            _ => panic!("an unexpected frame: {frame:02X?}"),
        }
    }
}

/// Replays a capture at table 1. The bridge has the last of it, and the hall soon will.
fn replay(capture: &str, control: &str) -> (Served, Bridge) {
    let text = std::fs::read_to_string(data(&format!("dgt/serial/{capture}"))).unwrap();
    let frames = text.lines().map(|line| data_encoding::BASE64.decode(line.as_bytes()).unwrap());
    let frames = Vec::from_iter(frames);
    let hall = Served::with_section(2, &format!("--rounds 1 --time-control {control}"));
    hall.done("pair");
    hall.done("publish --start");

    let terminal = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let port = terminal.master.tty_name().unwrap();
    let mut board = Board::new(&terminal, frames[0].clone(), frames[1].clone());
    let mut bridge = Bridge::start(&hall, &format!("--mode single --serial {}", port.display()));
    board.answer_until(ASK_BATTERY);
    // The board has to go on answering while the arbiter gives it a table.
    std::thread::scope(|scope| {
        let placing = scope.spawn(|| place(&hall, &mut bridge, 1));
        while !placing.is_finished() {
            board.answer_until(ASK_SQUARES);
        }
    });

    frames[2..].iter().for_each(|frame| board.send(frame));
    // The next routine check comes after the bridge has passed on all that it held.
    for question in [ASK_SQUARES, ASK_CLOCK, ASK_SQUARES] {
        board.answer_until(question);
    }
    (hall, bridge)
}

fn listed_moves(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(data(&format!("dgt/serial/{file}"))).unwrap();
    let moves = text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    moves.map(String::from).collect()
}

#[test]
fn a_blitz_game_is_read_with_a_time_for_every_move() {
    let (hall, _bridge) = replay("1.inbytes", "3+2");
    plies_reach(&hall, 57);
    assert_eq!(hall.column("game 1", "uci"), listed_moves("1.uci"));
    assert_eq!(hall.export("pgn").matches("%clk").count(), 57);
    assert_eq!(hall.rows("alerts").len(), 0);
}

#[tokio::test]
async fn a_game_on_a_turned_board_is_read_and_its_result_confirms_a_last_move_with_no_press() {
    let (hall, _bridge) = replay("2.inbytes", "3+2");
    let has_last_move =
        |it: &Reading| it.sensor.as_ref().is_some_and(|it| it.provisional.starts_with("50."));
    hall.records_when(|records| records.readings.iter().any(has_last_move)).await;
    assert_eq!(hall.rows("alerts").len(), 0);
    hall.done("result 1 1-0");
    assert_eq!(hall.column("game 1", "uci"), listed_moves("2.uci"));
}

#[test]
fn a_game_that_ends_with_a_flag_fall_and_the_kings_in_the_centre_is_read_up_to_the_flag() {
    let played = pgn::read(&std::fs::read(data("dgt/serial/johan.pgn")).unwrap()).unwrap();
    let moves = played[0].moves.iter().map(|ply| ply.played.to_uci(CastlingMode::Standard));
    let (hall, _bridge) = replay("johan.inbytes", "5+5");
    slowly("the flag", &hall, || hall.done("alerts").contains("Black's flag fell"));
    assert_eq!(hall.column("game 1", "uci"), Vec::from_iter(moves.map(|it| it.to_string())));
}
