//! Changing a published Swiss round on as few boards as possible (C.04.2, 4.4).

use std::collections::HashSet;

use crate::systems::swiss;
use crate::{
    Breach, Constraints, Pair, PairingError, PlayerIndex, RoundPairing, Tournament, Warning,
    pair_with, review,
};

/// Two boards at a time are tried among this many.
const NEAREST: usize = 12;

/// Pairs whoever is in `round` and on none of the `fixed` and `movable` boards.
///
/// If they have no legal pairing among themselves, it breaks up one movable board, or else two, or
/// else more, nearest in score first. It returns the new boards, and the bye.
pub fn pair_again(
    tournament: &Tournament,
    round: usize,
    fixed: &[Pair],
    movable: &[Pair],
    constraints: &Constraints,
) -> Result<RoundPairing, PairingError> {
    swiss::check(tournament, round)?;
    let players = |pair: &Pair| [pair.white, pair.black];
    let mut settled: HashSet<_> = fixed.iter().chain(movable).flat_map(players).collect();
    if let Some(&unknown) = settled.iter().find(|player| player.0 >= tournament.players.len()) {
        return Err(PairingError::UnknownPlayer(unknown));
    }
    let chosen: Vec<_> =
        constraints.forced.iter().flat_map(|&(a, b)| [a, b]).chain(constraints.bye).collect();
    settled.extend(&chosen);
    let scores = swiss::pairing_scores(tournament, round);
    let is_waiting = |&p: &PlayerIndex| !settled.contains(&p) && !tournament[p].sits_out(round);
    let waiting: Vec<_> = tournament.indices().filter(is_waiting).collect();
    let mut nearest = movable.to_vec();
    nearest.sort_by_cached_key(|pair| {
        let gap = |(a, b): (PlayerIndex, PlayerIndex)| {
            (scores[a.0].hundredths().abs_diff(scores[b.0].hundredths()), a.0.abs_diff(b.0))
        };
        waiting.iter().flat_map(|&one| players(pair).map(|other| gap((one, other)))).min()
    });

    let attempt = |broken: &[usize]| {
        let unbroken = nearest.iter().enumerate().filter(|(at, _)| !broken.contains(at));
        let kept: Vec<_> = fixed.iter().chain(unbroken.map(|(_, pair)| pair)).collect();
        let mut constraints = constraints.clone();
        constraints.forced.extend(kept.iter().map(|pair| (pair.white, pair.black)));
        let mut pairing = pair_with(tournament, round, &constraints)?;
        let staying: HashSet<_> = kept.into_iter().flat_map(players).collect();
        pairing.pairs.retain(|pair| !staying.contains(&pair.white));
        Ok(pairing)
    };
    let boards = nearest.len();
    let ones = (0..boards).map(|one| vec![one]);
    let twos = (1..boards.min(NEAREST)).flat_map(|b| (0..b).map(move |a| vec![a, b]));
    let more = (3..=boards).filter(|&n| n <= NEAREST || n.is_power_of_two() || n == boards);
    let mut choices = ones.chain(twos).chain(more.map(|count| (0..count).collect()));

    // Where rules can give way, a round is blocked if it bends more of them than it must.
    let bent = |pairing: &RoundPairing| {
        let warnings = review(tournament, round, pairing);
        let is_bent = |warning: &&Warning| {
            matches!(
                warning.breach,
                Breach::Rematch
                    | Breach::SecondBye
                    | Breach::ColourDifference
                    | Breach::ThirdColour
            ) && !warning.players.iter().all(|player| chosen.contains(player))
        };
        warnings.iter().filter(is_bent).count()
    };
    let harm = |outcome: &Result<RoundPairing, PairingError>| match outcome {
        Ok(pairing) => bent(pairing),
        Err(PairingError::NoLegalPairing(_)) => usize::MAX,
        Err(_) => 0,
    };
    let mut outcome = attempt(&[]);
    while harm(&outcome) > 0
        && let Some(broken) = choices.next()
    {
        let wider = attempt(&broken);
        if wider.is_err() && outcome.is_err() || harm(&wider) < harm(&outcome) {
            outcome = wider;
        }
    }
    outcome
}
