//! Games in which something happens that needs an arbiter. The players wait for the ruling, and
//! play on if it has not ended their game.

use std::time::Duration;

use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Clocks, DrawAgreed, MoveSeen, Situation, SituationKind as Call};
use flagfall_rules::Color::{Black, White};
use flagfall_rules::{Color, Edition, IncidentKind as Kind, Rate, TimeControl};

use crate::invented::Board;
use crate::script::side;

const THOUGHT: Duration = Duration::from_secs(3);
const MINUTE: Duration = Duration::from_secs(60);
const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8";
const TEN_MOVES: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7";

/// Every kind of incident that can begin at a board.
pub fn stageable() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|&kind| kind != Kind::Decision)
}

/// The board once the scene is over.
pub(crate) fn scene(kind: Kind, control: &TimeControl) -> Board {
    let mut board = Board::new(start(kind), control);
    if kind == Kind::ClockSetting {
        let half = |color| Some(ms(control.starting_time(color) / 2));
        let shown = Clocks { white_ms: half(White), black_ms: half(Black), running: 0 };
        board.report(Seen::Clocks(shown)).wait();
    }
    board.start_clock();
    // A kind has its scene in one of the three.
    ending(kind, &mut board);
    mishap(kind, &mut board, control);
    matter_for_the_arbiter(kind, &mut board);
    board
}

fn start(kind: Kind) -> &'static str {
    match kind {
        Kind::Stalemate => "7k/8/5K2/8/8/8/8/6Q1 w - - 0 58",
        Kind::DeadPosition => "3k4/8/6p1/p2p4/P2P2P1/8/3K4/8 b - - 0 47",
        Kind::SeventyFiveMoves => "4k3/8/8/8/8/8/r7/4K2R w - - 148 130",
        Kind::FiftyMoveClaim => "4k3/8/8/8/8/8/r7/4K2R w - - 98 105",
        Kind::Resignation => "4k3/8/8/8/8/8/4P3/4K3 w - - 0 61",
        Kind::Flag => "8/8/8/4k3/4p3/4N3/4K3/8 w - - 0 66",
        Kind::IllegalPosition => "7k/P6p/8/8/8/8/8/K7 w - - 0 52",
        // Said even so, since the section may be playing Chess960.
        _ => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    }
}

fn ending(kind: Kind, board: &mut Board) {
    match kind {
        Kind::Mate => board.moves("f3 e5 g4 Qh4").by_hand("a2a3"),
        Kind::Stalemate => board.moves("Qg6").by_hand("h8h7"),
        Kind::DeadPosition => board.moves("g5"),
        Kind::FiveFold => board.moves(&[THERE_AND_BACK; 4].join(" ")),
        Kind::SeventyFiveMoves => board.moves("Rh3 Rb2"),
        Kind::Resignation => board.moves("Kd2 Kd7").resign(THOUGHT, White),
        Kind::Agreement => board.moves("e4").report(Seen::DrawAgreed(DrawAgreed {})),
        Kind::Flag => board.run_down(Black, MINUTE / 3).moves("Kd2 Kf4 Ke2").flag(Black),
        _ => return,
    }
    .wait();
}

/// What the hall sees for itself.
fn mishap(kind: Kind, board: &mut Board, control: &TimeControl) {
    match kind {
        Kind::Absence | Kind::Forfeits => board.wait(),
        Kind::PeriodTime => {
            let time = control.periods(White).get(1).map_or(10 * MINUTE, |period| period.time);
            board.moves("e4 e5 Nf3 Nc6").give(White, time).moves("Bb5").stop_clock().wait()
        }
        Kind::IllegalMove => {
            let minutes = if Edition::default().rate(control) == Rate::Standard { 2 } else { 1 };
            board
                .moves("e4 e5 Qh5")
                .by_hand("f7f6")
                .stop_clock()
                .wait()
                .give(White, minutes * MINUTE)
                .moves("Nc6")
        }
        Kind::IllegalPosition => {
            board.by_hand("a7a8").by_hand("h8g7").wait().moves("a8=Q");
            board.call(call(Call::IllegalPosition, None, ""))
        }
        Kind::BoardReport => board.moves("e4 e5").by_hand("a4a5").stop_clock().wait(),
        _ => board,
    };
}

/// What the players have to call the arbiter for.
fn matter_for_the_arbiter(kind: Kind, board: &mut Board) {
    let plain = |kind| call(kind, None, "");
    let adjourn = || call(Call::Adjournment, None, "Tomorrow at 9:00, in this hall");
    let open = |sealed| call(Call::EnvelopeOpened, None, sealed);
    match kind {
        Kind::RepetitionClaim => {
            board.moves(THERE_AND_BACK).moves("Nf3 Nf6 Ng1");
            board.call(call(Call::RepetitionClaim, Some(Black), "f6g8")).moves("Ng8")
        }
        Kind::FiftyMoveClaim => {
            board.moves("Rh3 Rb2").call(call(Call::FiftyMoveClaim, Some(White), ""))
        }
        Kind::WrongSetUp => board.moves(THERE_AND_BACK).call(plain(Call::WrongSetUp)),
        Kind::ColoursReversed => board.moves(TEN_MOVES).call(plain(Call::ColoursReversed)),
        Kind::DisplacedPiece => {
            board.moves("e4 e5").moves(THERE_AND_BACK);
            board.call(Situation { ply: Some(2), ..plain(Call::DisplacedPiece) })
        }
        Kind::TouchMove => {
            let touch = Situation { list: vec!["g1".into()], ..plain(Call::TouchMove) };
            board.moves("e4 e5").call(touch).moves("Nf3")
        }
        Kind::Pause => board.moves("e4 c5").call(plain(Call::Pause)).call(plain(Call::Resume)),
        Kind::Adjournment => board.moves("e4 e6").call(adjourn()).call(open("d4")).moves("d4"),
        Kind::SealedMove => board.moves("e4 e6").call(adjourn()).call(open("d5")),
        _ => {
            let Some(situation) = simple_call(kind) else { return };
            board.moves("d4 d5 c4 e6").call(situation)
        }
    };
}

fn simple_call(kind: Kind) -> Option<Situation> {
    Some(match kind {
        Kind::BothFlags => call(Call::BothFlags, None, ""),
        Kind::DefectiveClock => call(Call::DefectiveClock, None, ""),
        Kind::BoardTurned => call(Call::BoardTurned, None, ""),
        Kind::Disturbance => {
            Situation { time_ms: Some(ms(MINUTE)), ..call(Call::Disturbance, None, "") }
        }
        Kind::QuickplayClaim => call(Call::QuickplayClaim, Some(White), ""),
        Kind::Misconduct => call(Call::Misconduct, Some(Black), "device"),
        Kind::Dispute => call(Call::Protest, Some(White), "My opponent spoke to a spectator"),
        _ => return None,
    })
}

fn call(kind: Call, by: Option<Color>, text: &str) -> Situation {
    let side = by.map(side).unwrap_or_default().into();
    Situation { kind: kind.into(), side, text: text.into(), ..Default::default() }
}

impl Board {
    fn moves(&mut self, line: &str) -> &mut Self {
        for san in line.split(' ') {
            let played = self.read(san);
            debug_assert!(played.is_some(), "{san} in {line}");
            played.map(|played| self.play(THOUGHT.min(self.left() / 20), played));
        }
        self
    }

    /// A move that the players will have to take back.
    fn by_hand(&mut self, uci: &str) -> &mut Self {
        self.report(Seen::Move(MoveSeen { uci: uci.into(), clock_ms: None }))
    }

    fn report(&mut self, seen: Seen) -> &mut Self {
        self.script.then(THOUGHT, seen);
        self
    }

    fn call(&mut self, situation: Situation) -> &mut Self {
        self.stop_clock().report(Seen::Call(situation)).wait()
    }

    fn wait(&mut self) -> &mut Self {
        self.script.wait_for_the_arbiter();
        self
    }
}
