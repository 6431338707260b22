//! Who has White.

use std::cmp::Ordering;

use super::ColourRule;
use crate::colours::ColourHistory;
use crate::{Colour, Pair, PlayerIndex, Tournament};

/// The board of two players, of whom the first stands higher, and why its White has that colour.
pub(super) fn allocate(
    tournament: &Tournament,
    round: usize,
    [higher, lower]: [PlayerIndex; 2],
) -> (Pair, &'static str) {
    let rule = tournament.keizer.colours;
    let count = |player: PlayerIndex| {
        let history = ColourHistory::before(&tournament[player], round);
        let whites = history.colours().iter().filter(|&&colour| colour == Colour::White);
        match rule {
            ColourRule::Balance => history.difference(),
            ColourRule::FewerWhites => whites.count() as isize,
        }
    };
    let by_count = match rule {
        ColourRule::Balance => "for the lower count of Whites less Blacks",
        ColourRule::FewerWhites => "for having had it less often",
    };
    let last_game =
        tournament[higher].before(round).iter().rfind(|it| it.opponent_met() == Some(lower));
    let (higher_has_white, why) = match (count(higher).cmp(&count(lower)), last_game) {
        (Ordering::Equal, Some(game)) => {
            (game.colour() == Some(Colour::Black), "to reverse their last game")
        }
        (Ordering::Equal, None) => (false, "as the lower-ranked, since their colours are level"),
        (order, _) => (order == Ordering::Less, by_count),
    };
    let [white, black] = if higher_has_white { [higher, lower] } else { [lower, higher] };
    (Pair { white, black }, why)
}
