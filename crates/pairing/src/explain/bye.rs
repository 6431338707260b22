//! Why the bye of a Dubov or Burstein round goes to this player.

use super::{BracketExplanation, Criterion, MOST_PASSED_OVER, Verdict};
use crate::PlayerIndex;
use crate::matching::Bits;
use crate::systems::SwissField;
use crate::systems::bye_first::claim;
use crate::words::{bye_bar, who};

/// The step before the brackets, which is told like one. `field` still has the `taker`, and `lowest`
/// words the system's last test, such as `has the last pairing number`.
pub(crate) fn explain(
    field: &SwissField,
    taker: PlayerIndex,
    lowest: &str,
) -> Option<BracketExplanation> {
    let (tournament, legal) = (field.tournament, field.legal_pairs());
    let mut claimants: Vec<_> = field.entrants.iter().enumerate().collect();
    claimants.sort_by_key(|(_, entrant)| claim(entrant));
    let place = claimants.iter().position(|(_, entrant)| entrant.player == taker)?;

    let (_, forest) = legal.maximum_matching(0..field.entrants.len());
    let is_rival = |vertex| forest.outer().has(vertex) && field.may_take_bye(&legal, vertex);
    let rival = claimants[place + 1..].iter().find(|&&(vertex, _)| is_rival(vertex));
    let (score, games, _) = claim(claimants[place].1);
    let cause = match rival.map(|(_, entrant)| claim(entrant)) {
        None => "nobody else can have it".to_owned(),
        Some((other, ..)) if other != score => {
            "has the fewest points of those who can have it".to_owned()
        }
        Some((_, other, _)) if other != games => {
            "has played the most games of those on the fewest points who can have it".to_owned()
        }
        Some(_) => format!("{lowest} of those who can have it and are level on points and games"),
    };
    let verdict = |player, criterion, predicate: String| {
        let sentence = format!("{} {predicate} ({criterion}).", who(tournament, player));
        Verdict { player, criterion, sentence }
    };
    let passed_over = claimants[..place].iter().take(MOST_PASSED_OVER).map(|&(vertex, entrant)| {
        let bar = bye_bar(tournament, entrant.player, field.round);
        let (criterion, cause) = match bar.filter(|_| !field.may_take_bye(&legal, vertex)) {
            Some(bar) => (Criterion::ByeEligibility, bar),
            None => (Criterion::Completion, format!("otherwise {}", Criterion::Completion.harm())),
        };
        verdict(
            entrant.player,
            criterion,
            format!("would come first for the bye but does not get it: {cause}"),
        )
    });
    Some(BracketExplanation {
        score,
        residents: vec![taker],
        floaters: vec![verdict(taker, Criterion::ByeFirst, format!("gets the bye: {cause}"))],
        passed_over: passed_over.collect(),
        summary: "The number of players is odd, so the bye is given first.".to_owned(),
        ..BracketExplanation::default()
    })
}
