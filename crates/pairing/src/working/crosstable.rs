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

/// Player 1, with this rating, against one new opponent a round, each given as `RATING:RESULT`.
pub(crate) fn one_player(rating: u16, games: &str) -> Tournament {
    let (mut own, mut others) = (rating.to_string(), Vec::new());
    for (round, game) in games.split_whitespace().enumerate() {
        let Some((opponent, result)) = game.split_once(':') else {
            own += &format!(" {game}");
            others.push("0".to_owned());
            continue;
        };
        let mirrored = &"0=1-+?"["1=0+-?".find(result).unwrap()..][..1];
        own += &format!(" {}w{result}", round + 2);
        others.push(format!("{opponent} {} 1b{mirrored}", "Z ".repeat(round)));
    }
    crosstable(System::Dutch, &[&own].into_iter().chain(&others).map(|s| &**s).collect::<Vec<_>>())
}

/// A single round robin in which `half_points(a, b)` is what `a` makes against a later `b`.
pub(crate) fn all_play_all(
    ratings: &[u16],
    half_points: impl Fn(usize, usize) -> usize,
) -> Tournament {
    let size = ratings.len();
    let rounds = size - 1 + size % 2;
    let cell = |a: usize, round: usize| {
        let b = match (round + rounds - a % rounds) % rounds {
            _ if a == rounds => (0..rounds).find(|b| 2 * b % rounds == round).unwrap(),
            b if b == a => rounds,
            b => b,
        };
        match b {
            _ if b == size => "Z".to_owned(),
            _ if a < b => format!("{}w{}", b + 1, ["0", "=", "1", "?"][half_points(a, b)]),
            _ => format!("{}b{}", b + 1, ["1", "=", "0", "?"][half_points(b, a)]),
        }
    };
    let line =
        |a: usize| (0..rounds).fold(ratings[a].to_string(), |line, r| line + " " + &cell(a, r));
    let lines: Vec<_> = (0..size).map(line).collect();
    crosstable(System::RoundRobin, &lines.iter().map(|s| &**s).collect::<Vec<_>>())
}
