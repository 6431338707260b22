//! Crosstables for tests, written as text.

use crate::{Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating, System, Tournament};

/// One line a player: a rating (0 for none), then a word a round. A game is the opponent's number,
/// `w` or `b`, and one of `1 = 0 + - ?`; a bye is `U`, `F`, `H` or `Z`.
pub(crate) fn crosstable(system: System, lines: &[&str]) -> Tournament {
    let player = |(index, line): (usize, &&str)| {
        let mut words = line.split_whitespace();
        Player {
            start_number: index as u32 + 1,
            name: format!("Player {}", index + 1),
            rating: Rating::new(words.next().unwrap().parse().unwrap()),
            rounds: words.map(entry).collect(),
            ..Player::default()
        }
    };
    let players = lines.iter().enumerate().map(player).collect();
    Tournament { players, system, ..Tournament::default() }
}

fn entry(word: &str) -> Entry {
    let byes = [("U", Bye::Pairing), ("F", Bye::Full), ("H", Bye::Half), ("Z", Bye::Zero)];
    if let Some(&(_, bye)) = byes.iter().find(|bye| bye.0 == word) {
        return Entry::Bye(bye);
    }
    let (number, result) = word.split_once(['w', 'b']).unwrap();
    let opponent = PlayerIndex(number.parse::<usize>().unwrap() - 1);
    let colour = if word.contains('w') { Colour::White } else { Colour::Black };
    let outcome = match result {
        "?" => return Entry::Pending { opponent, colour },
        "+" | "-" => return Entry::Forfeit { opponent, colour: Some(colour), won: result == "+" },
        "1" => Outcome::Win,
        "=" => Outcome::Draw,
        _ => Outcome::Loss,
    };
    Entry::Played { opponent, colour, outcome, rated: true }
}
