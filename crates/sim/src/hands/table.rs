//! The table under the hands: its pieces, its clock, and the time.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use flagfall_rules::sensor::{Event, Face, Half, Press, differences};
use flagfall_rules::{ByColor, Color};
use shakmaty::{Bitboard, Board, Chess, Move, Piece, Position as _, Role, Square};

use super::Performance;
use super::plan::{Plan, Planned};

pub(super) struct Hands<'a> {
    pub(super) plan: &'a Plan,
    pub(super) rng: Rng,
    /// The game before the move in hand.
    pub(super) position: Chess,
    /// What the sensors read, with White's first rank as rank 1.
    pub(super) board: Board,
    /// A pawn taken en passant that is still on the board.
    pub(super) lingering: Option<Square>,
    pub(super) has_clock: bool,
    pub(super) times: ByColor<Duration>,
    pub(super) now: Duration,
    /// When the last move was complete.
    pub(super) moved_at: Duration,
    pub(super) done: Performance,
    is_turned: bool,
    white_half: Half,
}

impl<'a> Hands<'a> {
    pub(super) fn new(plan: &'a Plan, seed: u64) -> Self {
        Self {
            plan,
            rng: Rng::with_seed(seed),
            position: plan.start.clone(),
            board: plan.start.board().clone(),
            lingering: None,
            has_clock: true,
            times: plan.times,
            now: Duration::ZERO,
            moved_at: Duration::ZERO,
            done: Performance::default(),
            is_turned: false,
            white_half: Half::Left,
        }
    }

    /// Whether something happens that does so many times in a thousand.
    pub(super) fn chance(&mut self, per_mille: u32) -> bool {
        self.rng.u32(..1000) < per_mille
    }

    /// Draws whether a numbered situation comes up, and counts it if so.
    pub(super) fn happens(&mut self, situation: u8, per_mille: u32) -> bool {
        let happens = self.chance(per_mille);
        self.done.situations.extend(happens.then_some(situation));
        happens
    }

    pub(super) fn pick(&mut self, squares: Bitboard) -> Option<Square> {
        self.rng.choice(squares)
    }

    pub(super) fn wait(&mut self, ms: Range<u64>) {
        self.now += Duration::from_millis(self.rng.u64(ms));
    }

    /// How the board and the clock stand, and what is done to them before the first move.
    pub(super) fn sit_down(&mut self) {
        let is_array = self.board.occupied() == Board::new().occupied();
        self.is_turned = is_array && self.happens(23, 100);
        if self.is_turned != self.happens(25, 80) {
            self.white_half = Half::Right;
        }
        // Only a press tells a king's last move from the first step of the signal.
        let ends_with_king = self.plan.plies.last().is_some_and(|last| last.m.role() == Role::King);
        self.has_clock = ends_with_king || !self.happens(27, 40);
        let right = self.board.clone();
        if is_array && self.happens(24, 30) {
            let [king, queen] = [Color::White.king(), Color::White.queen()];
            right.by_piece(king).for_each(|square| self.board.set_piece_at(square, queen));
            right.by_piece(queen).for_each(|square| self.board.set_piece_at(square, king));
        }
        self.show_all();
        self.arrange(&right);
        self.show_face(None);
        if is_array && self.happens(33, 100) {
            let plies = self.rng.usize(1..=3);
            self.play_about(plies);
            self.arrange(&right);
        }
        self.done.preparation = self.done.events.len();
        self.wait(500..1500);
        self.show_face(Some(self.position.turn()));
        self.moved_at = self.now;
    }

    /// Makes a few moves that are no part of the game.
    pub(super) fn play_about(&mut self, plies: usize) {
        let mut position = self.position.clone();
        for _ in 0..plies {
            let Some(m) = self.rng.choice(position.legal_moves()) else { break };
            self.wait(500..2500);
            self.arrange(&after(&self.board, m, position.turn()));
            position.play_unchecked(m);
        }
    }

    /// Changes one square, with no time passing.
    pub(super) fn set(&mut self, square: Square, piece: Option<Piece>) {
        if self.board.piece_at(square) != piece {
            Event::Square(square, piece).change(&mut self.board);
            self.emit(Event::Square(
                if self.is_turned { square.rotate_180() } else { square },
                piece,
            ));
        }
    }

    pub(super) fn lift(&mut self, square: Square) -> Option<Piece> {
        let piece = self.board.piece_at(square);
        self.wait(80..350);
        self.set(square, None);
        piece
    }

    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        self.wait(80..350);
        self.set(square, Some(piece));
    }

    /// Takes up what is out of place and puts down what is lacking, a piece at a time.
    pub(super) fn arrange(&mut self, wanted: &Board) {
        let mut wrong = differences(wanted, &self.board);
        self.rng.shuffle(&mut wrong);
        for difference in &wrong {
            let Some(piece) = difference.expected else { continue };
            let source = wrong.iter().map(|it| it.square).find(|&square| {
                self.board.piece_at(square) == Some(piece) && wanted.piece_at(square) != Some(piece)
            });
            source.map(|square| self.lift(square));
            self.lift(difference.square);
            self.put(difference.square, piece);
        }
        for difference in wrong.iter().filter(|it| it.expected.is_none()) {
            self.lift(difference.square);
        }
    }

    /// Reports every change at one moment, in the order in which a board scans its squares.
    pub(super) fn scan(&mut self, wanted: &Board) {
        let mut changes = differences(wanted, &self.board);
        changes.sort_by_key(|change| change.square.flip_vertical());
        if self.is_turned {
            changes.reverse();
        }
        self.wait(200..250);
        changes.into_iter().for_each(|change| self.set(change.square, change.expected));
    }

    pub(super) fn show_all(&mut self) {
        let mut board = self.board.clone();
        if self.is_turned {
            board.rotate_180();
        }
        self.emit(Event::Placement(board));
    }

    pub(super) fn press(&mut self, ply: &Planned) {
        self.times[ply.by] = ply.clock.unwrap_or(self.times[ply.by]);
        if self.has_clock {
            self.wait(50..300);
            self.emit(Event::Press(Press { half: Some(self.half(ply.by)), left: ply.clock }));
        }
    }

    pub(super) fn show_face(&mut self, running: Option<Color>) {
        let face = self.has_clock.then(|| self.face(running));
        self.emit(Event::Face(face));
    }

    pub(super) fn face(&self, running: Option<Color>) -> Face {
        let left = Color::from_white(self.white_half == Half::Left);
        let times = [self.times[left], self.times[!left]];
        Face { times, running: running.map(|color| self.half(color)), flags: [false; 2] }
    }

    pub(super) fn half(&self, color: Color) -> Half {
        color.fold_wb(self.white_half, !self.white_half)
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.done.events.push((self.now, event));
    }

    /// Pieces of the game that the sensors do not read.
    pub(super) fn unseen(&self) -> Bitboard {
        self.position.board().occupied() & !self.board.occupied()
    }
}

pub(super) fn origin(m: Move) -> Square {
    m.from().unwrap_or(m.to())
}

/// The piece that lands: the one that was lifted, even if it only stands in for another.
pub(super) fn landing(board: &Board, m: Move, by: Color) -> Piece {
    m.promotion().or(board.role_at(origin(m))).unwrap_or(m.role()).of(by)
}

pub(super) fn passed_pawn(m: Move) -> Option<Square> {
    m.is_en_passant().then(|| Square::from_coords(m.to().file(), origin(m).rank()))
}

/// What the sensors read once a move is over.
pub(super) fn after(board: &Board, m: Move, by: Color) -> Board {
    let mut next = board.clone();
    [origin(m), m.to()].into_iter().chain(passed_pawn(m)).for_each(|it| next.discard_piece_at(it));
    match m.castling_side() {
        Some(side) => next.extend([(side.king_to(by), by.king()), (side.rook_to(by), by.rook())]),
        None => next.set_piece_at(m.to(), landing(board, m, by)),
    }
    next
}
