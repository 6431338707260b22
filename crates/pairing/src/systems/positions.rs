//! Crosstables to pair.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Edge;
use crate::matching::Graph;
use crate::{
    Bye, Colour, Entry, ForbiddenGroup, Outcome, Player, PlayerIndex, Rating, Score, System,
    Tournament, VirtualPoints,
};

pub(crate) fn entered(players: usize, rounds: usize) -> Tournament {
    let player = |start_number| Player { start_number, ..Player::default() };
    Tournament {
        players: (1..=players as u32).map(player).collect(),
        planned_rounds: Some(rounds),
        initial_colour: Some(Colour::White),
        ..Tournament::default()
    }
}

/// Rounds written like `1-3 4=2 5`: White wins, a draw, the bye.
pub(crate) fn played(rounds: &[&str], players: usize, planned: usize) -> Tournament {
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
pub(crate) fn position(rng: &mut Rng, players: RangeInclusive<usize>) -> (Tournament, usize) {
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

/// A [`position`] after the seeding rounds, in another system and with ratings that often tie.
pub(crate) fn position_in(
    system: System,
    seed: u64,
    players: RangeInclusive<usize>,
) -> (Tournament, usize) {
    let mut rng = Rng::with_seed(seed);
    let (mut tournament, round) = position(&mut rng, players);
    tournament.system = system;
    if tournament.system_in(round) != system {
        tournament.planned_rounds = Some(round);
    }
    for player in &mut tournament.players {
        player.rating = Rating::new(2000 + 25 * rng.u16(..8));
    }
    (tournament, round)
}

/// Every way to pair all of `players` in `graph`.
pub(crate) fn pairings(graph: &Graph, players: &[usize]) -> Vec<Vec<Edge>> {
    let Some((&a, rest)) = players.split_first() else { return vec![Vec::new()] };
    let with = |&b: &usize| {
        pairings(graph, &without(rest, &[b])).into_iter().map(move |r| [&[(a, b)], &r[..]].concat())
    };
    rest.iter().filter(|&&b| graph.has_edge(a, b)).flat_map(with).collect()
}

pub(crate) fn without(all: &[usize], some: &[usize]) -> Vec<usize> {
    all.iter().copied().filter(|one| !some.contains(one)).collect()
}

/// In lexicographic order.
pub(crate) fn subsets(all: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let from = |i: usize| {
        subsets(&all[i + 1..], size - 1).into_iter().map(move |rest| [&all[i..=i], &rest].concat())
    };
    (0..all.len()).flat_map(from).collect()
}

pub(crate) fn transpositions(s1: &[usize], s2: &[usize]) -> Vec<Vec<Edge>> {
    let Some((&head, s1)) = s1.split_first() else { return vec![Vec::new()] };
    let with = |&opponent: &usize| {
        let pair = (head.min(opponent), head.max(opponent));
        let rests = transpositions(s1, &without(s2, &[opponent]));
        rests.into_iter().map(move |rest| [&[pair], &rest[..]].concat())
    };
    s2.iter().flat_map(with).collect()
}
