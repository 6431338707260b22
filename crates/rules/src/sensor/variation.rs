//! A line of play, which shares its earlier moves with every line that branched from it.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use shakmaty::uci::UciMove;
use shakmaty::{Color, Move, Position as _, Square};

use super::{Half, Press};
use crate::Position;

/// Players who pressed the clock within this many plies are taken to press it as a rule.
const HABIT_PLIES: usize = 5;
/// Up to this many plies may be made together, with all their presses coming after the last.
pub(super) const TOGETHER: usize = 3;
/// More unpressed plies than this in a row are play without a clock.
const LONGEST_RETREAT: usize = 6;

/// A move as it was read from the squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadPly {
    /// How many plies came before it.
    pub index: usize,
    /// Chess960 castling is the king to its rook's square.
    pub uci: UciMove,
    /// The mover's time at the press that completed it.
    pub clock: Option<Duration>,
    /// The board never showed it. It was worked out from what came after.
    pub inferred: bool,
    /// Whether it keeps to Article 3.
    pub legal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Seen,
    /// A pawn was seen on its last rank, and what it became is a guess.
    StandIn,
    Inferred,
    Illegal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) m: Move,
    pub(super) evidence: Evidence,
    /// When it was read.
    pub(super) at: u32,
    /// When its piece was lifted.
    pub(super) began: u32,
    /// When the square that it goes to last changed.
    pub(super) landed: u32,
    /// How many kings were off their squares at the time.
    pub(super) kings_away: u8,
}

#[derive(Clone)]
pub(super) struct Node {
    parent: Option<Variation>,
    /// `None` for a position that was given.
    pub(super) step: Option<Step>,
    pub(super) position: Position,
    pub(super) depth: usize,
    /// A hash of the moves, whatever the presses.
    id: u64,
    /// The first press after the move, and the first of the other half after that.
    presses: [Option<Press>; 2],
    /// The piece had left its square again when the clock was pressed.
    pub(super) lifted_at_press: bool,
    /// The depths of the moves that the board has left to guesswork, in order.
    pub(super) guessed: Vec<usize>,
}

/// A long line must not be dropped by recursion.
impl Drop for Node {
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut node) = next.and_then(|line| Arc::into_inner(line.0)) {
            next = node.parent.take();
        }
    }
}

#[derive(Clone)]
pub(super) struct Variation(Arc<Node>);

impl Deref for Variation {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl PartialEq for Variation {
    fn eq(&self, other: &Self) -> bool {
        (self.depth, self.id) == (other.depth, other.id)
    }
}

impl fmt::Debug for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plies = self.plies_from(0, Half::Left);
        f.debug_list().entries(plies.iter().map(|ply| ply.uci.to_string())).finish()
    }
}

impl Variation {
    /// A position after `depth` plies, of which `earlier` holds those that were read.
    pub(super) fn given(position: Position, depth: usize, earlier: Option<Self>) -> Self {
        let id = position.key().0;
        Self(Arc::new(Node {
            parent: earlier,
            step: None,
            position,
            depth,
            id,
            presses: [None; 2],
            lifted_at_press: false,
            guessed: Vec::new(),
        }))
    }

    pub(super) fn then(&self, step: Step) -> Self {
        let Step { m, evidence, .. } = step;
        let mut position = self.position.clone();
        match evidence {
            Evidence::Illegal => position = position.after_any(Some(m)),
            _ => position.play_unchecked(m),
        }
        let code = (m.from().map_or(0, u64::from) << 9)
            | (u64::from(m.to()) << 3)
            | m.promotion().map_or(0, |role| role as u64);
        let id = (self.id.rotate_left(17) ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let (parent, depth) = (Some(self.clone()), self.depth + 1);
        Self(Arc::new(Node {
            parent,
            step: Some(step),
            position,
            depth,
            id,
            presses: [None; 2],
            lifted_at_press: false,
            guessed: self.guessed.clone(),
        }))
    }

    /// Adds a press, and returns whether the line has one more pressed move. Of moves made
    /// together, the last is pressed first, and passes that press back when the next one comes.
    pub(super) fn press(&mut self, press: Press) -> bool {
        self.press_among(TOGETHER, press)
    }

    fn press_among(&mut self, plies: usize, press: Press) -> bool {
        match self.presses {
            _ if plies == 0 || self.step.is_none() => return false,
            [None, _] => {}
            [Some(first), None] if first.half != press.half || first.half.is_none() => {
                let mut parent = self.parent.clone();
                if !parent.as_mut().is_some_and(|it| it.press_among(plies - 1, first)) {
                    Arc::make_mut(&mut self.0).presses[1] = Some(press);
                    return false;
                }
                Arc::make_mut(&mut self.0).parent = parent;
            }
            _ => return false,
        }
        Arc::make_mut(&mut self.0).presses[0] = Some(press);
        true
    }

    pub(super) fn note_lifted_at_press(&mut self) {
        Arc::make_mut(&mut self.0).lifted_at_press = true;
    }

    pub(super) fn note_a_guess(&mut self, depth: usize) {
        if let Err(place) = self.guessed.binary_search(&depth) {
            Arc::make_mut(&mut self.0).guessed.insert(place, depth);
        }
    }

    /// Copies the presses from `same`, which has the same moves, and keeps this line's own guessed
    /// plies.
    pub(super) fn take_presses_of(&mut self, same: &Self) {
        let guessed = self.guessed.clone();
        *self = same.clone();
        if self.guessed != guessed {
            Arc::make_mut(&mut self.0).guessed = guessed;
        }
    }

    /// The line as far as the last move to `square`.
    pub(super) fn arrival(&self, square: Square) -> Option<&Self> {
        self.back().find(|line| line.step.is_some_and(|step| step.m.to() == square))
    }

    pub(super) fn is_pressed(&self) -> bool {
        self.presses[0].is_some()
    }

    pub(super) fn has_habit_of_pressing(&self) -> bool {
        self.back().take(HABIT_PLIES).any(Self::is_pressed)
    }

    /// How many last plies, none of them pressed, put the pieces back as they stood before as many
    /// pressed ones. A takeback looks just the same.
    pub(super) fn retreats(&self) -> Option<usize> {
        let plies = self.back().take(LONGEST_RETREAT + 1).position(Self::is_pressed)?;
        let before = self.back().nth(2 * plies).filter(|_| plies > 1)?;
        (before.position.board() == self.position.board()).then_some(plies)
    }

    /// The line before two moves that were taken back as hands do it: the later first, and with no
    /// press. Until play goes on, they may yet be two moves of one scan with their presses to come.
    pub(super) fn taken_back(&self) -> Option<&Self> {
        let (last, before) = (self.step?, self.parent()?.step?);
        let is_reversed = last.landed < before.began;
        (is_reversed && self.retreats() == Some(2)).then(|| self.back_to(self.depth - 4))
    }

    /// Whether the last move only made room for a signal: unpressed, with both kings off their squares.
    pub(super) fn makes_room(&self) -> bool {
        !self.is_pressed() && self.step.is_some_and(|step| step.kings_away > 1)
    }

    pub(super) fn has(&self, evidence: Evidence) -> bool {
        self.step.is_some_and(|step| step.evidence == evidence)
    }

    pub(super) fn mover(&self) -> Color {
        !self.position.turn()
    }

    /// The line without its last move. A given position has none to lose.
    pub(super) fn parent(&self) -> Option<&Self> {
        self.parent.as_ref().filter(|_| self.step.is_some())
    }

    /// This line, then ever shorter ones, down to the last position that was given.
    pub(super) fn back(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |line| line.parent())
    }

    /// This line, then ever shorter ones, on through the positions that were given.
    pub(super) fn history(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |line| line.parent.as_ref())
    }

    /// The lines after `depth` plies, longest first.
    pub(super) fn beyond(&self, depth: usize) -> impl Iterator<Item = &Self> {
        self.back().take_while(move |line| line.depth > depth && line.step.is_some())
    }

    pub(super) fn back_to(&self, depth: usize) -> &Self {
        self.beyond(depth).last().and_then(Self::parent).unwrap_or(self)
    }

    pub(super) fn contains(&self, other: &Self) -> bool {
        self.back_to(other.depth) == other
    }

    /// How many plies two lines share.
    pub(super) fn fork(&self, other: &Self) -> usize {
        let mut pairs = self.back_to(other.depth).back().zip(other.back_to(self.depth).back());
        pairs.find(|(ours, theirs)| ours == theirs).map_or(0, |(shared, _)| shared.depth)
    }

    pub(super) fn uci(&self) -> Option<UciMove> {
        Some(self.step?.m.to_uci(self.position.castles().mode()))
    }

    /// The moves after `depth` plies, as a scoresheet has them.
    pub(super) fn written_from(&self, depth: usize) -> String {
        let mut moves: Vec<_> = self.beyond(depth).filter_map(Self::uci).collect();
        moves.reverse();
        self.back_to(depth).position.write_line(&moves, crate::Language::default())
    }

    pub(super) fn plies_from(&self, index: usize, white: Half) -> Vec<ReadPly> {
        let (mut plies, mut next_press) = (Vec::new(), None);
        for line in self.history().take_while(|line| line.depth > index) {
            let half = line.mover().fold_wb(white, !white);
            let own = line.presses.into_iter().flatten().find(|it| it.half != Some(!half));
            // The reply may have been quicker than the mover's hand.
            let late = next_press.filter(|press: &Press| press.half == Some(half));
            plies.extend(line.uci().map(|uci| ReadPly {
                index: line.depth - 1,
                uci,
                clock: own.or(late).and_then(|press| press.left).filter(|left| !left.is_zero()),
                inferred: line.has(Evidence::Inferred),
                legal: !line.has(Evidence::Illegal),
            }));
            next_press = line.presses[0];
        }
        plies.reverse();
        plies
    }
}
