//! Which half of the clock is White's.

use shakmaty::Color;

use super::Half;

/// So many presses in a row by the wrong half swap the halves. One alone may only be late.
const PRESSES_THAT_TELL: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Halves {
    pub(super) white: Half,
    /// Presses in a row that came from the other half than the mover's.
    contrary: u8,
    /// The arbiter has said which it is.
    fixed: bool,
}

impl Halves {
    pub(super) fn new() -> Self {
        Self { white: Half::Left, contrary: 0, fixed: false }
    }

    pub(super) fn color_of(self, half: Half) -> Color {
        Color::from_white(half == self.white)
    }

    /// `half` was pressed after a move of `mover`, and perhaps after another press.
    pub(super) fn pressed(&mut self, half: Half, mover: Color, is_first: bool) {
        if self.color_of(half) == mover {
            self.contrary = 0;
        } else if is_first && !self.fixed {
            self.contrary += 1;
            if self.contrary == PRESSES_THAT_TELL {
                self.turn();
            }
        }
    }

    /// `half` runs before the first move, which is `first`'s.
    pub(super) fn started(&mut self, half: Half, first: Color) {
        if self.color_of(half) != first && !self.fixed {
            self.turn();
        }
    }

    pub(super) fn turn(&mut self) {
        (self.white, self.contrary) = (!self.white, 0);
    }

    pub(super) fn loosen(&mut self) {
        self.fixed = false;
    }

    pub(super) fn swap_for_good(&mut self) {
        self.turn();
        self.fixed = true;
    }
}
