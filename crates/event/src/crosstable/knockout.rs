//! A knockout as a crosstable: each round holds a match's outcome, and none of its games.

use flagfall_model::Game;
use flagfall_model::knockout::BracketMatch;
use flagfall_pairing::knockout::Seat;
use flagfall_pairing::{Bye, Colour, Entry, Outcome};

use super::Crosstable;
use crate::state::State;

impl Crosstable<'_> {
    pub(super) fn enter_matches(&mut self, state: &State, rounds: u32) -> Option<()> {
        let bracket = state.records.bracket(self.section)?;
        for (matches, round) in bracket.rounds.iter().zip(1..=rounds as usize) {
            let third_place = bracket.third_place.iter().filter(|_| round == bracket.rounds.len());
            for of in matches.iter().chain(third_place) {
                self.enter_match(state, of, round);
            }
        }
        Some(())
    }

    fn enter_match(&mut self, state: &State, of: &BracketMatch, round: usize) -> Option<()> {
        let Some(score) = &of.score else {
            return self.enter(of.winner.player()?, round, Entry::Bye(Bye::Full));
        };
        let was_played =
            of.games.iter().filter_map(|&id| state.records.games.get(id)).any(Game::was_played);
        let [white, black] = score.sides;
        for (player, other, colour) in
            [(white, black, Colour::White), (black, white, Colour::Black)]
        {
            let (opponent, won) = (self.index(other)?, of.winner == Seat::Player(player));
            let outcome = if won { Outcome::Win } else { Outcome::Loss };
            let entry = match of.winner {
                Seat::Open => Entry::Pending { opponent, colour },
                _ if was_played => Entry::Played { opponent, colour, outcome, rated: false },
                _ => Entry::Forfeit { opponent, colour: Some(colour), won },
            };
            self.enter(player, round, entry)?;
        }
        Some(())
    }
}
