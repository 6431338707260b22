//! Crosstables to pair.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    Bye, Colour, Entry, ForbiddenGroup, Outcome, Player, PlayerIndex, Score, Tournament,
    VirtualPoints,
};

pub(super) fn entered(players: usize, rounds: usize) -> Tournament {
    let player = |start_number| Player { start_number, ..Player::default() };
    Tournament {
        players: (1..=players as u32).map(player).collect(),
        planned_rounds: Some(rounds),
        initial_colour: Some(Colour::White),
        ..Tournament::default()
    }
}

/// Rounds written like `1-3 4=2 5`: White wins, a draw, the bye.
pub(super) fn played(rounds: &[&str], players: usize, planned: usize) -> Tournament {
    let mut tournament = entered(players, planned);
    let index = |number: &str| number.parse::<usize>().unwrap() - 1;
    for game in rounds.iter().flat_map(|round| round.split(' ')) {
        let outcome = if game.contains('=') { Outcome::Draw } else { Outcome::Win };
        match game.split_once(['-', '=']) {
            Some((white, black)) => record(&mut tournament, index(white), index(black), outcome),
            None => tournament.players[index(game)].rounds.push(Entry::Bye(Bye::Pairing)),
        }
    }
    tournament
}

fn record(tournament: &mut Tournament, white: usize, black: usize, outcome: Outcome) {
    let reverse = [Outcome::Win, Outcome::Draw, Outcome::Loss][outcome as usize];
    for (player, opponent, colour, outcome) in
        [(white, black, Colour::White, outcome), (black, white, Colour::Black, reverse)]
    {
        let entry = Entry::Played { opponent: PlayerIndex(opponent), colour, outcome, rated: true };
        tournament.players[player].rounds.push(entry);
    }
}

/// A crosstable and the round to pair. Its games were drawn by lot, so it is far more awkward than
/// any that a Swiss system leads to.
pub(super) fn position(rng: &mut Rng, players: RangeInclusive<usize>) -> (Tournament, usize) {
    let players = rng.usize(players);
    let round = rng.usize(1..=(players / 2 + 1).min(8));
    let mut tournament = entered(players, round + rng.usize(..2));
    let (draws, absences) = (rng.choice([0, 30, 90, 100]).unwrap(), rng.choice([0, 15]).unwrap());
    let white_wins = rng.choice([50, 50, 100]).unwrap();
    for _ in 1..round {
        let mut waiting: Vec<_> = (0..players).collect();
        rng.shuffle(&mut waiting);
        while let Some(white) = waiting.pop() {
            let Some(black) = waiting.pop_if(|_| rng.u8(..100) >= absences) else {
                let bye = rng.choice([Bye::Pairing, Bye::Full, Bye::Half, Bye::Half, Bye::Zero]);
                tournament.players[white].rounds.push(Entry::Bye(bye.unwrap()));
                continue;
            };
            let outcome = match (rng.u8(..100) < draws, rng.u8(..100) < white_wins) {
                (true, _) => Outcome::Draw,
                (_, true) => Outcome::Win,
                _ => Outcome::Loss,
            };
            record(&mut tournament, white, black, outcome);
        }
    }
    for _ in 0..rng.choice([0, 0, 1, 3, players / 2]).unwrap() {
        let size = rng.usize(..=players / 2 + 1);
        let group = (0..size).map(|_| PlayerIndex(rng.usize(..players))).collect();
        tournament.forbidden.push(ForbiddenGroup { rounds: 1..=round, players: group });
    }
    if rng.u8(..5) == 0 {
        let players = PlayerIndex(0)..=PlayerIndex(rng.usize(..players));
        let rounds = 1..=rng.usize(1..=round);
        tournament.acceleration.push(VirtualPoints { points: Score::ONE, rounds, players });
    }
    (tournament, round)
}
