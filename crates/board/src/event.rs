//! What a driver learns of a board, whatever the protocol.

use std::fmt;

use flagfall_proto::v1::{ClockFace, ClockPress, ClockSide};

/// What a square with no piece holds, in place of a FEN letter.
pub(crate) const EMPTY: u8 = 0;

/// The FEN letter on every square, from the board's own a1 to its h8. It need not be legal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement(pub(crate) [u8; 64]);

impl Placement {
    pub(crate) const BARE: Self = Self([EMPTY; 64]);
    pub(crate) const START: Self = Self(
        *b"RNBQKBNRPPPPPPPP\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
           \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0pppppppprnbqkbnr",
    );

    /// Reads the first field of a FEN.
    pub fn from_fen(text: &str) -> Option<Self> {
        let mut squares = Vec::with_capacity(64);
        for rank in text.split(' ').next()?.rsplit('/') {
            let end = squares.len() + 8;
            for letter in rank.bytes() {
                match letter {
                    b'1'..=b'8' => squares.extend((b'0'..letter).map(|_| EMPTY)),
                    _ if b"PNBRQKpnbrqk".contains(&letter) => squares.push(letter),
                    _ => return None,
                }
            }
            if squares.len() != end {
                return None;
            }
        }
        squares.try_into().ok().map(Self)
    }

    pub(crate) fn turned(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Whether the pieces stand ready for a game, Chess960 included, either way round.
    pub(crate) fn is_set_up(&self) -> bool {
        self.0.iter().zip(Self::START.0).all(|(piece, usual)| match usual {
            EMPTY | b'P' | b'p' => piece.eq_ignore_ascii_case(&usual),
            _ => *piece != EMPTY,
        })
    }

    /// Whether both kings stand in the centre, as players put them to signal a result.
    pub(crate) fn signals_a_result(&self) -> bool {
        const CENTRE: [usize; 4] = [27, 28, 35, 36];
        CENTRE.iter().filter(|&&square| self.0[square].eq_ignore_ascii_case(&b'K')).count() == 2
    }

    /// The changes that lead to `other`, lifts first.
    pub(crate) fn changes_to(&self, other: &Self) -> Vec<Step> {
        let mut changed: Vec<_> = (0..)
            .zip(other.0)
            .filter(|&(square, piece)| self.0[usize::from(square)] != piece)
            .collect();
        changed.sort_by_key(|&(_, piece)| piece != EMPTY);
        changed
            .into_iter()
            .map(|(square, piece): (u8, u8)| Step::Square { square, piece })
            .collect()
    }

    /// Follows a step.
    pub fn apply(&mut self, step: &Step) {
        match *step {
            Step::Square { square, piece } => {
                if let Some(place) = self.0.get_mut(usize::from(square)) {
                    *place = piece;
                }
            }
            Step::Whole(placement) => *self = placement,
            Step::Press(_) => {}
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, rank) in self.0.rchunks(8).enumerate() {
            f.write_str(if index == 0 { "" } else { "/" })?;
            for run in rank.chunk_by(|&a, &b| a == EMPTY && b == EMPTY) {
                match run[0] {
                    EMPTY => write!(f, "{}", run.len()),
                    letter => write!(f, "{}", char::from(letter)),
                }?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One thing that happened on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// A square changed.
    Square {
        /// 0 is the board's own a1, and 63 its h8.
        square: u8,
        /// A FEN letter, or 0 for none.
        piece: u8,
    },
    /// The board stood like this, however it came to.
    Whole(Placement),
    /// The clock's lever was pressed.
    Press(ClockPress),
}

impl Step {
    /// The press that lies between two readings of a clock, if one does.
    pub(crate) fn press_between(before: &ClockFace, after: &ClockFace) -> Option<Self> {
        let left_over_ms = match (before.running(), after.running()) {
            (ClockSide::Left, ClockSide::Right) => after.left_ms,
            (ClockSide::Right, ClockSide::Left) => after.right_ms,
            _ => return None,
        };
        Some(Self::Press(ClockPress { side: before.running, left_over_ms }))
    }
}

/// Something that a driver has learned of one board.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardEvent {
    /// The board answers, for the first time or again.
    Present,
    /// The board has stopped answering.
    Silent,
    /// What has happened since the last steps.
    Steps(Vec<Step>),
    /// What the board remembers, up to now. Some of it may have been reported already.
    Memory(Vec<Step>),
    /// What the board remembers from an unknown moment and position on. The last step is the whole
    /// position.
    Excerpt(Vec<Step>),
    /// A reading of the clock, which may be no news.
    Clock(ClockFace),
    /// Whether the clock's battery is low.
    ClockBatteryLow(bool),
    /// The board's battery, in percent.
    Battery(u32),
}

/// A board's name as a device, and an event of that board.
pub(crate) type NamedEvent = (String, BoardEvent);

/// The name of the DGT board with this serial number, if that is fit to name a file as well.
pub(crate) fn dgt_name(serial: &str) -> Option<String> {
    let is_plain = serial.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    (is_plain && (1..=20).contains(&serial.len())).then(|| format!("dgt-{serial:0>5}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placement_is_the_first_field_of_a_fen() {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
        assert_eq!(Placement::from_fen(start), Some(Placement::START));
        let kingless = "7q/8/2p2P2/8/8/8/8/N7";
        assert_eq!(Placement::from_fen(kingless).unwrap().to_string(), kingless);
        for wrong in
            ["", "8/8/8/8/8/8/8", "8/8/8/8/8/8/7/P8", "8/8/8/8/8/8/8/7♞", "x7/8/8/8/8/8/8/8"]
        {
            assert_eq!(Placement::from_fen(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_serial_number_cannot_leave_the_outbox_folder() {
        assert_eq!(["1025", "../x", ""].map(dgt_name), [Some("dgt-01025".into()), None, None]);
    }
}
