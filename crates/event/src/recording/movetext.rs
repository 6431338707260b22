//! The part of a game that other programs can replay.

use flagfall_rules::Position;
use shakmaty::Position as _;

/// What other programs can replay: the moves up to an illegal one, or to a position set by hand.
#[derive(PartialEq)]
pub struct Movetext {
    /// The position before the first ply.
    pub start: Position,
    /// The plies, in order.
    pub plies: Vec<flagfall_rules::Ply>,
}

impl Movetext {
    /// The line of a game as it has been read.
    pub fn of(read: &flagfall_rules::Game) -> Self {
        let set = read.set_positions();
        let start = set.iter().find(|(ply, _)| *ply == 0).map_or(&read.terms().start, |it| &it.1);
        let mut plies = Vec::with_capacity(read.ply_count());
        plies.extend(read.plies_newest_first().copied());
        plies.reverse();
        let breaks = set.iter().map(|&(ply, _)| ply).filter(|&ply| ply > 0);
        let illegal = plies.iter().position(|ply| ply.illegal);
        plies.truncate(breaks.chain(illegal).fold(plies.len(), usize::min));
        // That a game is over unnoticed is for the arbiter to tell the players, not for a screen.
        plies.iter_mut().for_each(|ply| ply.void = false);
        Self { start: start.clone(), plies }
    }

    /// Tells one starting position from another, and is never 0.
    pub fn start_checksum(&self) -> u32 {
        // Nearly every game has the usual one, which is not worth writing out at each move.
        if self.start == Position::default() {
            1
        } else {
            crc32fast::hash(self.start.to_string().as_bytes()).max(2)
        }
    }

    /// The position after the last ply.
    pub fn end(&self) -> Position {
        let mut position = self.start.clone();
        for ply in &self.plies {
            if let Ok(played) = ply.uci.to_move(&position) {
                position.play_unchecked(played);
            }
        }
        position
    }
}
