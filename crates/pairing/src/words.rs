//! Players and counts in sentences.

use crate::systems::swiss;
use crate::{Bye, Entry, PlayerIndex, Tournament};

/// A longer list of players ends in "and 12 others".
const LONGEST_LIST: usize = 6;

/// `Lind, Ada (12)`, or `Player 12` for one without a name.
pub(crate) fn who(tournament: &Tournament, player: PlayerIndex) -> String {
    let player = &tournament[player];
    match player.name.replace(char::is_control, " ").trim() {
        "" => format!("Player {}", player.start_number),
        name => format!("{name} ({})", player.start_number),
    }
}

pub(crate) fn names(tournament: &Tournament, players: &[PlayerIndex]) -> String {
    let shown = if players.len() > LONGEST_LIST { LONGEST_LIST - 1 } else { players.len() };
    let mut items: Vec<_> = players[..shown].iter().map(|&one| who(tournament, one)).collect();
    if shown < players.len() {
        items.push(format!("{} others", players.len() - shown));
    }
    list(&items)
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `1 pair`, `2 pairs`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What bars `player` from the bye, such as `won by forfeit in round 2`.
pub(crate) fn bye_bar(
    tournament: &Tournament,
    player: PlayerIndex,
    round: usize,
) -> Option<String> {
    let earlier = swiss::bye_barred_by(tournament, player, round)?;
    let deed = match tournament[player].entry(earlier) {
        Entry::Bye(Bye::Pairing) => "had the bye",
        Entry::Forfeit { won: true, .. } => "won by forfeit",
        _ => "got a win's points without playing",
    };
    Some(format!("{deed} in round {earlier}"))
}
