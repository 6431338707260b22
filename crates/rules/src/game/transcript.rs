//! A game's line as plain data, to put on record and to take back in.

use std::time::Duration;

use shakmaty::uci::UciMove;

use super::{Ending, Game, Record};
use crate::Position;

/// The moves and times of a game, apart from how they were come by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Each move, legal or left standing, with the mover's time if it was read.
    pub plies: Vec<(UciMove, Option<Duration>)>,
    /// As [`Game::set_positions`].
    pub set_positions: Vec<(usize, Position)>,
    /// How many of the last plies were played after the ending.
    pub void_plies: usize,
}

impl Game {
    /// Its line as it stands.
    pub fn transcript(&self) -> Transcript {
        let mut plies: Vec<_> = self.plies_newest_first().map(|ply| (ply.uci, ply.clock)).collect();
        plies.reverse();
        Transcript {
            plies,
            set_positions: self.set_positions().to_vec(),
            void_plies: self.plies_newest_first().take_while(|ply| ply.void).count(),
        }
    }

    /// An ending on the board is found again in the new line. One that was reported or ruled stays.
    pub(super) fn adopt(&mut self, transcript: &Transcript) {
        let mut record = Record::new(&self.terms.start);
        record.taken_back = std::mem::take(&mut self.record.taken_back);
        for count in 0..=transcript.plies.len() {
            if let Some((_, set)) = transcript.set_positions.iter().find(|(at, _)| *at == count) {
                record.set_position(set.clone());
            }
            if let Some(&(uci, clock)) = transcript.plies.get(count) {
                record.push_by_hand(uci, clock, false);
            }
        }
        (self.record, self.held) = (record, None);
        let counted = self.ply_count().saturating_sub(transcript.void_plies);
        match self.ending.take().filter(|it| it.ruled || !it.kind.is_on_the_board()) {
            Some(reported) => self.ending = Some(Ending { ply: counted, ..reported }),
            None => self.look_back(counted),
        }
        self.void_from(counted);
        self.trust_the_next_readings();
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Color;

    use crate::{EndingKind, Game, Input, Terms};

    fn played(moves: &str) -> Game {
        let mut game = Game::new(Terms::new("5+0".parse().unwrap()));
        for (uci, seconds) in moves.split_whitespace().zip((0..300).rev()) {
            game.apply(Input::Move { uci, clock: Some(std::time::Duration::from_secs(seconds)) });
        }
        game
    }

    #[test]
    fn a_transcript_replaces_the_line_and_its_ending_on_the_board() {
        let (mate, quiet) = (played("f2f3 e7e5 g2g4 d8h4"), played("e2e4 e7e5"));
        for (mut game, recorded) in [(quiet.clone(), &mate), (mate.clone(), &quiet)] {
            game.apply(Input::Transcript(&recorded.transcript()));
            assert_eq!((game.plies(), game.ending()), (recorded.plies(), recorded.ending()));
        }
    }

    #[test]
    fn a_transcript_keeps_set_positions_void_plies_and_a_resignation() {
        let mut recorded = played("e2e4");
        recorded.apply(Input::SetPosition("4k3/7p/8/8/8/8/P7/4K3 b - - 0 9".parse().unwrap()));
        recorded.apply(Input::Move { uci: "h7h5", clock: None });
        recorded.apply(Input::Resignation(Color::White));
        recorded.apply(Input::Move { uci: "a2a4", clock: None });

        let mut game = played("d2d4");
        game.apply(Input::Resignation(Color::White));
        game.apply(Input::Transcript(&recorded.transcript()));
        assert_eq!((game.transcript(), game.fen()), (recorded.transcript(), recorded.fen()));
        let ending = game.ending().unwrap();
        assert_eq!((ending.kind, ending.ply), (EndingKind::Resignation(Color::White), 2));
    }
}
