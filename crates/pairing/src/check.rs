//! Holding the rounds that were played against the rules.

use crate::{Bye, Colour, Entry, Pair, PairingError, PlayerIndex, RoundPairing, Tournament, pair};

/// The boards on which a round departs from the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What the rules give instead.
    pub expected: RoundPairing,
    /// What the crosstable has.
    pub recorded: RoundPairing,
}

/// Pairs a past round again. `None` means that pairs, colours and bye are all as recorded.
pub fn round(tournament: &Tournament, round: usize) -> Result<Option<Difference>, PairingError> {
    let mut expected = pair(tournament, round)?;
    let round_robin = tournament.system.is_round_robin();
    let mut agreed = vec![false; tournament.players.len()];
    expected.pairs.retain(|&Pair { white, black }| {
        let [own, other] = [white, black].map(|player| tournament[player].entry(round));
        // Old files give a forfeit no colours, and a game of one who left a round robin no entry.
        let same = own.opponent() == Some(black) && own.colour() != Some(Colour::Black)
            || round_robin && own.opponent().is_none() && other.opponent().is_none();
        (agreed[white.0], agreed[black.0]) = (same, same);
        !same
    });
    let is_left_over = |&player: &PlayerIndex| match tournament[player].entry(round) {
        Entry::Bye(bye) => bye == Bye::Pairing || round_robin,
        _ => false,
    };
    if let Some(player) = expected.bye.take_if(|player| is_left_over(player)) {
        agreed[player.0] = true;
    }
    let recorded = recorded(tournament, round, |player| !agreed[player.0]);
    let differs = expected != RoundPairing::default();
    Ok(differs.then_some(Difference { expected, recorded }))
}

pub(crate) fn recorded(
    tournament: &Tournament,
    round: usize,
    include: impl Fn(&PlayerIndex) -> bool,
) -> RoundPairing {
    let mut pairing = RoundPairing::default();
    for white in tournament.indices().filter(include) {
        let entry = tournament[white].entry(round);
        if entry == Entry::Bye(Bye::Pairing) {
            pairing.bye = Some(white);
        } else if let Some(black) = entry.opponent()
            && entry.colour().map_or(white < black, |colour| colour == Colour::White)
        {
            pairing.pairs.push(Pair { white, black });
        }
    }
    pairing
}
