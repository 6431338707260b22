//! The moves of a game.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use shakmaty::san::{San, SanPlus, Suffix};
use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Color, Move, Position as _};

use super::plies::Plies;
use crate::Position;
use crate::words::numbered;

/// One player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// In English algebraic notation.
    pub san: SanPlus,
    /// In UCI. Chess960 castling is the king to its rook's square.
    pub uci: UciMove,
    /// The mover's time left, if it was read.
    pub clock: Option<Duration>,
    /// Played after the game had ended, or taken back.
    pub void: bool,
    /// Against Article 3, but left on the board. A PGN reader will refuse it.
    pub illegal: bool,
    /// Who played it.
    pub by: Color,
    /// Its number on a scoresheet.
    pub number: u32,
    /// Of the position play went on from.
    key: Zobrist64,
}

/// With its number, as in `4...Ng8`.
impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&numbered(self.number, self.by, self.san))
    }
}

/// A line that was taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakenBack {
    /// How many plies came before it.
    pub after_ply: usize,
    /// Its plies, all void.
    pub plies: Arc<[Ply]>,
}

impl TakenBack {
    pub(super) fn new(after_ply: usize, plies: impl Iterator<Item = Ply>) -> Self {
        Self { after_ply, plies: plies.map(|ply| Ply { void: true, ..ply }).collect() }
    }
}

/// The line on the board, from which any earlier position can be found again.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) plies: Plies,
    pub(crate) position: Position,
    /// The positions the arbiter set, each with the plies before it, in order.
    pub(super) set: Vec<(usize, Position)>,
    pub(super) taken_back: Vec<TakenBack>,
    start: Arc<Position>,
    start_key: Zobrist64,
}

impl Record {
    pub(super) fn new(start: &Position) -> Self {
        Self {
            plies: Plies::default(),
            position: start.clone(),
            set: Vec::new(),
            taken_back: Vec::new(),
            start: Arc::new(start.clone()),
            start_key: start.key(),
        }
    }

    /// Adds a move, or a bare press of the clock for `None`.
    pub(super) fn push(
        &mut self,
        m: Option<Move>,
        illegal: bool,
        clock: Option<Duration>,
        void: bool,
    ) {
        let position = &mut self.position;
        let (by, number) = (position.turn(), position.fullmoves().get());
        let uci = m.map_or(UciMove::Null, |m| m.to_uci(position.castles().mode()));
        let san = match m {
            Some(m) if !illegal => SanPlus::from_move_and_play_unchecked(position, m),
            _ => {
                *position = position.after_any(m);
                SanPlus {
                    san: m.map_or(San::Null, long_form),
                    suffix: Suffix::from_position(position),
                }
            }
        };
        self.plies.push(Ply { san, uci, clock, void, illegal, by, number, key: position.key() });
    }

    /// Adds `uci`, legal or not, and returns whether a hand could have played it.
    pub(super) fn push_by_hand(
        &mut self,
        uci: UciMove,
        clock: Option<Duration>,
        void: bool,
    ) -> bool {
        let legal = self.position.legal(uci);
        let m = legal.or_else(|| self.position.by_hand(uci));
        let possible = m.is_some() || uci.is_null();
        if possible {
            self.push(m, legal.is_none(), clock, void);
        }
        possible
    }

    pub(crate) fn moves_by(&self, color: Color) -> u32 {
        self.plies.count_by(color)
    }

    pub(super) fn set_position(&mut self, position: Position) {
        let ply = self.plies.len();
        self.plies.edit(|plies| {
            *plies.last_mut().map_or(&mut self.start_key, |last| &mut last.key) = position.key()
        });
        self.set.retain(|&(at, _)| at < ply);
        self.set.push((ply, position.clone()));
        self.position = position;
    }

    /// Returns whether there was anything to take back.
    pub(super) fn take_back(&mut self, to_ply: usize) -> bool {
        let Some(position) = self.position_at(to_ply).filter(|_| to_ply < self.plies.len()) else {
            return false;
        };
        self.taken_back
            .push(self.plies.edit(|plies| TakenBack::new(to_ply, plies.drain(to_ply..))));
        self.set.retain(|&(at, _)| at <= to_ply);
        self.position = position;
        true
    }

    /// Every position in order, from the start to the present.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let mut position = Position::clone(&self.start);
        (0..=self.plies.len()).map(move |count| {
            if let Some((_, set)) = self.set.iter().find(|&&(at, _)| at == count) {
                position = set.clone();
            } else if let Some(ply) = self.plies[..count].last() {
                match position.legal(ply.uci) {
                    Some(m) => position.play_unchecked(m),
                    None => position = position.after_any(position.by_hand(ply.uci)),
                }
            }
            position.clone()
        })
    }

    pub(crate) fn position_at(&self, ply: usize) -> Option<Position> {
        if ply == self.plies.len() {
            Some(self.position.clone())
        } else {
            self.positions().nth(ply)
        }
    }

    /// How many [`Self::occurrences`] there are of the position after `until` plies. None can come
    /// before the last capture or pawn move, unless the arbiter has set a position.
    pub(super) fn times_seen(&self, position: &Position, until: usize) -> usize {
        let reach = if self.set.is_empty() { position.halfmoves() as usize } else { until };
        let keys = self.plies.back_from(until).map(|ply| ply.key).chain([self.start_key]);
        let key = position.key();
        keys.take(reach + 1).filter(|&other| other == key).count()
    }

    /// The ply counts, up to `until`, after which `position` stood on the board (9.2.3).
    pub(crate) fn occurrences(
        &self,
        position: &Position,
        until: usize,
    ) -> impl Iterator<Item = usize> {
        let key = position.key();
        let keys = std::iter::once(self.start_key).chain(self.plies.iter().map(|ply| ply.key));
        (0..=until).zip(keys).filter(move |&(_, other)| other == key).map(|(count, _)| count)
    }
}

/// With both squares, since an illegal move cannot be told by where it ends.
fn long_form(m: Move) -> San {
    m.castling_side().map_or_else(
        || San::Normal {
            role: m.role(),
            file: m.from().map(|from| from.file()),
            rank: m.from().map(|from| from.rank()),
            capture: m.is_capture(),
            to: m.to(),
            promotion: m.promotion(),
        },
        San::Castle,
    )
}
