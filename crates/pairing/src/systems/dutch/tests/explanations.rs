use fastrand::Rng;

use super::literal::{Quality, candidates, quality};
use crate::explain::{self, Answer, ColourRule, Criterion};
use crate::systems::dutch::{Dutch, field_of, pair_brackets};
use crate::systems::positions::{played, position};
use crate::{Deadlock, PairingError, PlayerIndex, Tournament, pair};

fn why_not(tournament: &Tournament, round: usize, a: usize, b: usize) -> explain::WhyNot {
    explain::why_not(tournament, round, PlayerIndex(a - 1), PlayerIndex(b - 1)).unwrap()
}

/// The label of the first criterion on which `other` is worse.
fn first_difference(best: &Quality, other: Option<&Quality>) -> String {
    let Some(other) = other else { return "C4".to_owned() };
    let place = best.iter().zip(other).position(|(best, other)| best != other);
    place.map_or("article 4".to_owned(), |place| format!("C{}", place + 5))
}

#[test]
fn the_deciding_criterion_is_the_one_that_every_other_candidate_loses_on() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..700 {
        let (tournament, round) = position(&mut Rng::with_seed(seed), 4..=7);
        let Ok(explanation) = explain::round(&tournament, round) else { continue };
        assert_eq!(Ok(&explanation.pairing), pair(&tournament, round).as_ref());
        let field = field_of(&tournament, round).unwrap();
        let (legal, graph) = (field.legal_pairs(), field.graph().unwrap());
        for ((bracket, pairs), told) in
            pair_brackets(&field, &graph, &Dutch).unwrap().iter().zip(&explanation.brackets)
        {
            let best = quality(bracket, &legal, pairs).unwrap();
            let floats =
                |pairs: &[_], player| field.players(bracket.floaters(pairs)).contains(&player);
            for verdict in told.floaters.iter().chain(&told.passed_over) {
                let mut others = candidates(bracket);
                others
                    .retain(|other| floats(other, verdict.player) != floats(pairs, verdict.player));
                let other = others.iter().filter_map(|other| quality(bracket, &legal, other)).min();
                if verdict.criterion > Criterion::MostPairs
                    || other.as_ref().is_some_and(|o| o[0] == best[0])
                {
                    assert_eq!(
                        verdict.criterion.to_string(),
                        first_difference(&best, other.as_ref()),
                        "seed {seed}"
                    );
                    seen.insert(verdict.criterion);
                }
            }
        }
    }
    assert!(seen.len() >= 9, "{seen:?}");
}

#[test]
fn why_not_has_an_answer_for_any_two_players() {
    let mut compared = 0;
    for seed in 0..250 {
        let (tournament, round) = position(&mut Rng::with_seed(seed), 4..=7);
        let field = field_of(&tournament, round).unwrap();
        let (legal, Ok(graph)) = (field.legal_pairs(), field.graph()) else { continue };
        let brackets = pair_brackets(&field, &graph, &Dutch).unwrap();
        for edge @ (a, b) in (0..field.entrants.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let (one, other) = (field.entrants[a].player, field.entrants[b].player);
            let answer = explain::why_not(&tournament, round, one, other).unwrap().answer;
            assert_eq!(answer == Answer::TheyMeet, brackets.iter().any(|(_, p)| p.contains(&edge)));
            assert_eq!(
                matches!(answer, Answer::Breaks(c) if c < Criterion::Completion),
                !legal.has_edge(a, b)
            );
            let Answer::Loses { criterion, bracket: score } = answer else { continue };
            let (bracket, pairs) = brackets.iter().find(|(b, _)| b.score() == score).unwrap();
            if bracket.residents.contains(&b) {
                let forced = candidates(bracket).into_iter().filter(|pairs| pairs.contains(&edge));
                let forced = forced.filter_map(|pairs| quality(bracket, &legal, &pairs)).min();
                let best = quality(bracket, &legal, pairs).unwrap();
                assert_eq!(
                    criterion.to_string(),
                    first_difference(&best, forced.as_ref()),
                    "seed {seed}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 300);
}

#[test]
fn why_not_speaks_plainly() {
    let tournament = played(&["1=5 6=2 3=7 8=4"], 8, 5);
    let cases = [
        (1, 5, "Player 1 and Player 5 may not meet: they played each other in round 1 (C1)."),
        (1, 7, "Player 1 and Player 7 do meet."),
        (
            1,
            6,
            "Player 1 and Player 6 do not meet: if they did, in the bracket on 0.5 points more players would not get the colour they are due, 2 instead of 0 (C12).",
        ),
    ];
    for (a, b, expected) in cases {
        assert_eq!(why_not(&tournament, 2, a, b).sentence, expected);
    }
    assert!(
        why_not(&tournament, 2, 1, 2)
            .sentence
            .ends_with("it pairs Player 1 with Player 7 (article 4).")
    );
}

#[test]
fn the_bye_and_the_colours_are_explained() {
    let tournament = played(&["1=4 5=2 3-6 7", "7-3 2=1 4-5 6"], 7, 5);
    let explanation = explain::round(&tournament, 3).unwrap();
    assert_eq!(explanation.bye.unwrap().player, explanation.pairing.bye.unwrap());
    let board = explain::board(&tournament, 3, PlayerIndex(4), PlayerIndex(0)).unwrap();
    assert_eq!((board.pair.white, board.rule), (PlayerIndex(0), ColourRule::HigherRank));
    assert_eq!(
        board.sentence,
        "Player 1 has White: Player 1 is due White after WB and Player 5 is due White after WB; \
         with equal claims the higher-ranked, Player 1, wins (5.2.4)."
    );
}

fn deadlock(tournament: &Tournament, round: usize) -> Option<Deadlock> {
    match pair(tournament, round) {
        Err(PairingError::NoLegalPairing(deadlock)) => Some(deadlock),
        _ => None,
    }
}

#[test]
fn a_deadlock_names_who_blocks_the_round() {
    let two_camps = played(&["1-3 2-4", "1-4 2-3"], 4, 9);
    let found = deadlock(&two_camps, 3).unwrap();
    assert_eq!(
        found.summary,
        "Player 1, Player 2 and Player 3 may not meet each other, and may meet nobody else"
    );
    assert_eq!(
        found.details[0],
        "Player 1 has already met Player 3 and Player 4; must have the same colour as Player 2."
    );

    let all_rested = played(&["1-2 3", "3-1 2", "2-3 1"], 3, 9);
    let found = deadlock(&all_rested, 4).unwrap();
    assert_eq!(found.summary, "the number of players is odd, and none of them may take the bye");
}

#[test]
fn a_deadlock_is_a_proof() {
    let mut found = 0;
    for seed in 0..3000 {
        let (tournament, round) = position(&mut Rng::with_seed(seed), 2..=14);
        let Some(deadlock) = deadlock(&tournament, round) else { continue };
        let field = field_of(&tournament, round).unwrap();
        let legal = field.legal_pairs();
        assert!(deadlock.groups.len() > deadlock.opponents.len() + usize::from(deadlock.bye_open));
        for group in &deadlock.groups {
            assert_eq!(group.len() % 2, 1);
            for (a, _) in
                field.entrants.iter().enumerate().filter(|(_, e)| group.contains(&e.player))
            {
                let reachable =
                    field.players((0..field.entrants.len()).filter(|&b| legal.has_edge(a, b)));
                assert!(
                    reachable.iter().all(|b| group.contains(b) || deadlock.opponents.contains(b))
                );
                assert!(deadlock.bye_open || !field.may_take_bye(&legal, a));
            }
        }
        found += 1;
    }
    assert!(found > 100);
}
