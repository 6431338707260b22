//! Players and counts in sentences.

use flagfall_text::{Conjunction, Message, list, message, plural, shortened};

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
    short_list(players.iter().map(|&one| who(tournament, one)))
}

/// `A, B and C`, or the first few of a long list.
pub(crate) fn short_list(all: impl ExactSizeIterator<Item = String>) -> String {
    let shown = if all.len() > LONGEST_LIST { LONGEST_LIST - 1 } else { all.len() };
    list(shortened(all, shown, |others| message!("{others} others")), Conjunction::And).to_string()
}

/// `1 game`, `2 games`.
pub(crate) fn game_count(games: usize) -> Message {
    plural!(games, "1 game", "{games} games")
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
