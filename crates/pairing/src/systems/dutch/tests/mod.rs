//! The fast solver against the plain one, and that against the rules taken word for word.

mod by_hand;
mod explanations;
mod literal;

use fastrand::Rng;

use super::*;
use crate::systems::positions::{self, position};

/// Calls `check` on each bracket of many seeded positions, paired as `check` returns. Gives the
/// number of brackets.
fn each_bracket(
    seeds: std::ops::Range<u64>,
    players: std::ops::RangeInclusive<usize>,
    mut check: impl FnMut(&Bracket, &mut fast::Solver, u64) -> Vec<Edge>,
) -> usize {
    let mut brackets = 0;
    for seed in seeds {
        let (tournament, round) = position(&mut Rng::with_seed(seed), players.clone());
        let field = field_of(&tournament, round).unwrap();
        let Ok(graph) = field.graph() else { continue };
        let mut solver = fast::Solver::new(&field);
        let mut next = Bracket::first(&field, &graph, &Dutch);
        while let Some(bracket) = next {
            next = bracket.following(&check(&bracket, &mut solver, seed));
            brackets += 1;
        }
    }
    brackets
}

fn fast_agrees(bracket: &Bracket, solver: &mut fast::Solver, seed: u64) -> Vec<Edge> {
    let pairs = plain::pair_bracket(bracket).unwrap();
    assert_eq!(solver.pair_bracket(bracket).as_ref(), Some(&pairs), "seed {seed}");
    pairs
}

#[test]
fn the_fast_solver_agrees_with_the_plain_one() {
    assert!(each_bracket(0..1500, 2..=20, fast_agrees) > 3000);
    assert!(each_bracket(0..150, 20..=44, fast_agrees) > 300);
    assert!(each_bracket(0..6, 65..=80, fast_agrees) > 12);
}

#[test]
#[ignore = "takes minutes; run it after changing a solver"]
fn the_solvers_agree_at_length() {
    assert!(each_bracket(2000..102_000, 2..=24, fast_agrees) > 200_000);
    assert!(each_bracket(2000..12_000, 24..=50, fast_agrees) > 20_000);
    assert!(each_bracket(2000..2300, 60..=140, fast_agrees) > 600);
}

#[test]
fn the_plain_solver_agrees_with_the_rules_word_for_word() {
    let literal_agrees = |bracket: &Bracket, _: &mut fast::Solver, seed| {
        let pairs = plain::pair_bracket(bracket).unwrap();
        assert_eq!(pairs, literal::pair_bracket(bracket), "seed {seed}");
        pairs
    };
    assert!(each_bracket(0..1200, 2..=8, literal_agrees) > 2000);
    assert!(each_bracket(0..20, 9..=10, literal_agrees) > 40);
}

#[test]
fn round_one_is_top_half_against_bottom_half() {
    for players in 1..40 {
        let tournament = positions::entered(players, 5);
        let field = field_of(&tournament, 1).unwrap();
        let graph = field.graph().unwrap();
        assert_eq!(
            halves(&field),
            plain::pair_bracket(&Bracket::first(&field, &graph, &Dutch).unwrap())
        );
    }
}

#[test]
fn a_broken_tournament_is_an_error() {
    use crate::{Colour, Entry, ForbiddenGroup, PlayerIndex};
    let refusal = |round, spoil: Spoil| {
        let mut tournament = positions::played(&["1-3 4-2"], 4, 3);
        spoil(&mut tournament);
        pair(&tournament, round).unwrap_err().to_string()
    };
    fn against(opponent: usize, colour: Colour) -> Entry {
        Entry::Pending { opponent: PlayerIndex(opponent), colour }
    }
    type Spoil = fn(&mut Tournament);
    let cases: [(usize, Spoil, &str); 10] = [
        (0, |_| (), "there is no round 0"),
        (4, |_| (), "no round 4 in a tournament of 3 rounds"),
        (3, |_| (), "round 3 cannot be paired before round 2"),
        (2, |t| t.planned_rounds = None, "number of rounds is not known"),
        (2, |t| t.players[0].rounds[0] = against(9, Colour::White), "not in the tournament"),
        (2, |t| t.players[0].rounds[0] = against(0, Colour::White), "their own opponent"),
        (2, |t| t.players[0].rounds[0] = against(2, Colour::Black), "the same colour"),
        (2, |t| t.players[2].rounds.clear(), "player 1, round 1: the opponent's line"),
        (
            2,
            |t| t.forbidden.push(ForbiddenGroup { rounds: 1..=3, players: vec![PlayerIndex(4)] }),
            "no player in place 5",
        ),
        (
            1,
            |t| *t = Tournament { initial_colour: None, ..positions::entered(4, 3) },
            "initial colour",
        ),
    ];
    for (round, spoil, expected) in cases {
        assert!(refusal(round, spoil).contains(expected), "{}", refusal(round, spoil));
    }
}

#[test]
fn an_empty_field_has_an_empty_pairing() {
    assert_eq!(pair(&positions::entered(0, 3), 1), Ok(RoundPairing::default()));
}
