//! Random tournaments for testing pairing engines. One recipe and one seed always give the same
//! tournament.
//!
//! ```
//! use flagfall_pairing::generate::{Generator, Kind, Recipe};
//!
//! let mut generator = Generator::new(Recipe::of_kind(Kind::Unplayed, 40, 7, 1), 1)?;
//! while let Some(round) = generator.next_round() {
//!     let pairing = flagfall_pairing::pair(generator.tournament(), round)?;
//!     generator.play(&pairing);
//! }
//! assert_eq!(generator.tournament().paired_rounds(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod recipe;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::baku::{self, UnsuitableScoring};
use crate::{
    Bye, Colour, Entry, ForbiddenGroup, Outcome, Pair, PairingError, Player, PlayerIndex, Rating,
    RoundPairing, Score, Tournament, VirtualPoints, pair, round_robin, start_list,
};

pub use recipe::{Acceleration, Chance, Kind, Recipe};

/// A random tournament in progress.
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    rng: Rng,
    tournament: Tournament,
    /// The rounds for which each player is at the venue.
    stays: Vec<RangeInclusive<usize>>,
    played: usize,
}

impl Generator {
    /// Invents the players and announces the byes of round 1.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Self, UnsuitableScoring> {
        let mut rng = Rng::with_seed(seed);
        let (one, other) = recipe.ratings.clone().into_inner();
        let mut ratings: Vec<_> =
            (0..recipe.players).map(|_| rng.u16(one.min(other)..=one.max(other))).collect();
        ratings.sort_unstable();
        let player = |(start_number, rating)| Player {
            start_number,
            name: format!("Player{start_number:04}, Test"),
            rating: Rating::new(rating),
            ..Player::default()
        };
        let players = (1..).zip(ratings.into_iter().rev()).map(player).collect();
        Self::with_players(Tournament { players, ..Tournament::default() }, recipe, rng.u64(..))
    }

    /// Like [`Self::new`], but for the players of `model`, who start again from nothing. They keep
    /// their virtual points and forbidden groups; the rest comes from the recipe.
    pub fn with_players(
        mut model: Tournament,
        mut recipe: Recipe,
        seed: u64,
    ) -> Result<Self, UnsuitableScoring> {
        let mut rng = Rng::with_seed(seed);
        recipe.players = model.players.len();
        if recipe.system.is_round_robin() {
            recipe.rounds = round_robin::rounds(recipe.players, recipe.system);
        }
        model.players.iter_mut().for_each(|player| player.rounds.clear());
        model.system = recipe.system;
        model.scoring = recipe.scoring;
        model.planned_rounds = Some(recipe.rounds);
        model.initial_colour = Some(if rng.bool() { Colour::White } else { Colour::Black });
        model.acceleration.extend(acceleration(&recipe, &mut rng)?);
        model.forbidden.extend(forbidden_groups(&recipe, &mut rng));
        let stays = (0..recipe.players).map(|_| stay(&recipe, &mut rng)).collect();
        let mut generator = Self { recipe, rng, tournament: model, stays, played: 0 };
        generator.announce_byes();
        Ok(generator)
    }

    /// The rounds played so far, and the byes announced for the next.
    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// The round to pair, or `None` once all are played.
    pub fn next_round(&self) -> Option<usize> {
        (self.played < self.recipe.rounds && self.recipe.players > 0).then_some(self.played + 1)
    }

    /// Invents the results of the next round, which must have been paired as `pairing`. The order
    /// of its boards makes no difference.
    pub fn play(&mut self, pairing: &RoundPairing) {
        let mut pairs = pairing.pairs.clone();
        pairs.sort_unstable();
        for pair in pairs {
            let [white, black] = self.game(pair);
            self.tournament.players[pair.white.0].rounds.push(white);
            self.tournament.players[pair.black.0].rounds.push(black);
        }
        if let Some(player) = pairing.bye {
            let bye = if self.recipe.system.is_round_robin() { Bye::Zero } else { Bye::Pairing };
            self.tournament.players[player.0].rounds.push(Entry::Bye(bye));
        }
        self.played += 1;
        self.announce_byes();
    }

    /// Pairs and plays every round that is left, or up to one that cannot be paired.
    pub fn play_to_end(&mut self) -> Result<(), PairingError> {
        while let Some(round) = self.next_round() {
            self.play(&pair(&self.tournament, round)?);
        }
        Ok(())
    }

    fn announce_byes(&mut self) {
        let recipe = &self.recipe;
        let Some(round) = self.next_round().filter(|_| !recipe.system.is_round_robin()) else {
            return;
        };
        let asked = [
            (recipe.full_byes, Bye::Full),
            (recipe.half_byes, Bye::Half),
            (recipe.zero_byes, Bye::Zero),
        ];
        for (player, stay) in self.tournament.players.iter_mut().zip(&self.stays) {
            let bye = if stay.contains(&round) {
                asked.iter().find(|(chance, _)| chance.happens(&mut self.rng)).map(|&(_, bye)| bye)
            } else if round < *stay.start() && self.rng.u8(..3) == 0 {
                Some(Bye::Half)
            } else {
                Some(Bye::Zero)
            };
            player.rounds.extend(bye.map(Entry::Bye));
        }
    }

    fn game(&mut self, Pair { white, black }: Pair) -> [Entry; 2] {
        let sides = [(black, Colour::White), (white, Colour::Black)];
        if self.recipe.forfeits.happens(&mut self.rng) {
            let winner = [Colour::White, Colour::Black][usize::from(self.rng.bool())];
            let both_absent = self.rng.u8(..8) == 0;
            return sides.map(|(opponent, colour)| Entry::Forfeit {
                opponent,
                colour: Some(colour),
                won: colour == winner && !both_absent,
            });
        }
        let winner = self.winner(white, black);
        let rated = !self.recipe.unrated_games.happens(&mut self.rng);
        sides.map(|(opponent, colour)| {
            let decided = |winner| if winner == colour { Outcome::Win } else { Outcome::Loss };
            Entry::Played {
                opponent,
                colour,
                outcome: winner.map_or(Outcome::Draw, decided),
                rated,
            }
        })
    }

    /// The stronger player's chances grow, and those of a draw shrink, with the gap in rating.
    fn winner(&mut self, white: PlayerIndex, black: PlayerIndex) -> Option<Colour> {
        const DECISIVE_GAP: i32 = 400;
        let rating = |player| self.tournament[player].rating.map_or(1400, |r| i32::from(r.get()));
        let lead = (rating(white) - rating(black)).clamp(20 - DECISIVE_GAP, DECISIVE_GAP - 20);
        let rng = &mut self.rng;
        if self.recipe.white_wins.happens(rng) {
            Some(Colour::White)
        } else if self.recipe.draws.happens(rng) && rng.i32(0..2 * DECISIVE_GAP) >= lead.abs() {
            None
        } else if rng.i32(-DECISIVE_GAP..DECISIVE_GAP) < lead {
            Some(Colour::White)
        } else {
            Some(Colour::Black)
        }
    }
}

/// A number in the range, or its start if it is empty; the same on every machine.
fn draw(rng: &mut Rng, range: RangeInclusive<usize>) -> usize {
    let (least, most) = range.into_inner();
    rng.u64(least as u64..=most.max(least) as u64) as usize
}

fn stay(recipe: &Recipe, rng: &mut Rng) -> RangeInclusive<usize> {
    let rounds = recipe.rounds;
    let first = if recipe.late_entries.happens(rng) { draw(rng, 2..=rounds / 2) } else { 1 };
    let leaves = recipe.withdrawals.happens(rng);
    first..=if leaves { draw(rng, first..=rounds.saturating_sub(1)) } else { rounds }
}

fn acceleration(recipe: &Recipe, rng: &mut Rng) -> Result<Vec<VirtualPoints>, UnsuitableScoring> {
    let Recipe { players, rounds, .. } = *recipe;
    match recipe.acceleration {
        Acceleration::None => Ok(Vec::new()),
        Acceleration::Baku => {
            baku::virtual_points(baku::group_a_size(players), rounds, &recipe.scoring)
        }
        Acceleration::FreeForm => {
            let line = |_| {
                let first = draw(rng, 0..=players / 2);
                VirtualPoints {
                    points: Score::from_hundredths(50 * rng.i32(1..=4)),
                    rounds: 1..=draw(rng, 1..=rounds.saturating_sub(2)),
                    players: PlayerIndex(first)..=PlayerIndex(draw(rng, first..=players * 3 / 4)),
                }
            };
            Ok((0..3.min(players / 2)).map(line).collect())
        }
    }
}

/// The groups do not overlap. Each third one holds for some rounds only.
fn forbidden_groups(recipe: &Recipe, rng: &mut Rng) -> Vec<ForbiddenGroup> {
    let mut pool: Vec<_> = (0..recipe.players).map(PlayerIndex).collect();
    start_list::draw_lots(&mut pool, rng.u64(..));
    let group = |(place, &size): (usize, &usize)| {
        let mut players = pool.split_off(pool.len().saturating_sub(size));
        players.sort_unstable();
        let mut rounds = 1..=recipe.rounds;
        if place % 3 == 2 {
            let first = draw(rng, rounds.clone());
            rounds = first..=draw(rng, first..=recipe.rounds);
        }
        (players.len() > 1).then_some(ForbiddenGroup { rounds, players })
    };
    recipe.forbidden_groups.iter().enumerate().filter_map(group).collect()
}
