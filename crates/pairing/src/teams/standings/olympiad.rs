//! The Olympiad's own tie-breaks (Olympiad regulations, appendix 2), which treat unplayed rounds
//! differently from C.07.

use crate::standings::sheet::Sheet;
use crate::standings::tally::{Measure, Tally, Term};
use crate::working::Decimal;
use crate::{Bye, Entry, PlayerIndex, Score};

/// The sum of the opponents' match points without one round. With `games`, each is first multiplied
/// by the game points made against that opponent.
pub(super) fn sum<'a>(matches: &'a Sheet, games: Option<&'a Sheet>) -> Measure<'a> {
    let credits: Vec<_> = matches.tournament.indices().map(|team| credit(matches, team)).collect();
    let term = move |team: PlayerIndex, (round, entry): (usize, Entry)| {
        let (score, note) = match entry.opponent() {
            None if matches.is_round_robin() => return None,
            None => (Score::ZERO, ""),
            Some(opponent)
                if games.is_some() && left_by_default(matches, opponent, round, entry) =>
            {
                let before: Score = (1..round).map(|earlier| matches.earned(team, earlier)).sum();
                let note = "they never played again: own match points before the round, and a draw \
                            for each round that they were not paired";
                (before + credits[opponent.0], note)
            }
            Some(opponent) if credits[opponent.0] == Score::ZERO => (matches.points(opponent), ""),
            Some(opponent) => (
                matches.points(opponent) + credits[opponent.0],
                "with a draw for each round that they were not paired",
            ),
        };
        let mut term = Term { note, ..Term::new((round, entry), score) };
        if let Some(games) = games {
            term.basis = Some(term.value);
            term.value = Decimal::product(score, games.earned(team, round));
        }
        Some(term)
    };
    Box::new(move |team| {
        let mut terms: Vec<_> =
            matches.entries(team).filter_map(|round| term(team, round)).collect();
        let least = terms.iter_mut().min_by_key(|term| {
            (
                term.entry != Entry::Bye(Bye::Pairing),
                term.entry.opponent().is_some(),
                term.basis,
                term.value,
            )
        });
        if let Some(least) = least {
            least.left_out = true;
        }
        Tally::sum(terms, 1)
    })
}

/// What a team's opponents add to its match points: a draw for each round that it was not paired.
fn credit(matches: &Sheet, team: PlayerIndex) -> Score {
    let absent =
        |(_, entry): &(usize, Entry)| *entry == Entry::Bye(Bye::Zero) && !matches.is_round_robin();
    matches.entries(team).filter(absent).map(|_| matches.tournament.scoring.draw).sum()
}

/// Whether `entry` is a win by default against an opponent that played no later match.
fn left_by_default(matches: &Sheet, opponent: PlayerIndex, round: usize, entry: Entry) -> bool {
    matches!(entry, Entry::Forfeit { won: true, .. })
        && matches.entries(opponent).skip(round).all(|(_, later)| later.opponent_met().is_none())
}
