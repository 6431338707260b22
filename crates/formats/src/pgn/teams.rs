//! Where the games of a team event were played.

use std::collections::HashMap;

use super::Game;

/// A game's place in a team event. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchBoard {
    /// The round.
    pub round: u32,
    /// The match, in the round's order.
    pub of_match: u32,
    /// The board within that match.
    pub board: u32,
}

/// What one game's tags say.
struct Tagged {
    round: u32,
    /// What follows the point in `Round "3.12"`.
    within_round: Option<u32>,
    board: Option<u32>,
    /// The match, counted in the order of the file.
    in_order: u32,
}

impl Game {
    /// White's team and Black's, if the game names both.
    pub fn teams(&self) -> Option<[&str; 2]> {
        Some([self.tag("WhiteTeam")?, self.tag("BlackTeam")?])
    }
}

/// The place of each game that names its teams, round and board.
///
/// Some files number the boards through the whole round. Others have `Round "round.match"`, and start
/// `Board` again in each match. One game cannot show which it is, so this takes the whole file.
pub fn match_boards(games: &[Game]) -> Vec<Option<MatchBoard>> {
    let mut rounds = HashMap::<u32, HashMap<[&str; 2], u32>>::new();
    let mut tagged = Vec::new();
    for game in games {
        let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
        let mut parts = game.tag("Round").unwrap_or_default().split('.').map(number);
        tagged.push(parts.next().flatten().zip(game.teams()).map(|(round, mut teams)| {
            teams.sort_unstable();
            let matches = rounds.entry(round).or_default();
            let next = matches.len() as u32 + 1;
            let (within_round, last) = (parts.next().flatten(), parts.next().flatten());
            let board = last.or_else(|| number(game.tag("Board")?));
            Tagged { round, within_round, board, in_order: *matches.entry(teams).or_insert(next) }
        }));
    }
    let boards = boards_if_running(&tagged);
    let place = |game: &Tagged| {
        let (of_match, board) = match boards {
            Some(boards) => {
                game.running().map(|it| ((it - 1) / boards + 1, (it - 1) % boards + 1))?
            }
            None => (game.within_round.unwrap_or(game.in_order), game.board?),
        };
        Some(MatchBoard { round: game.round, of_match, board })
    };
    tagged.iter().map(|game| place(game.as_ref()?)).collect()
}

impl Tagged {
    fn running(&self) -> Option<u32> {
        self.board.or(self.within_round)
    }
}

/// How many boards a match has, if the numbers run through the round.
fn boards_if_running(games: &[Option<Tagged>]) -> Option<u32> {
    let (mut owners, mut spans) = (HashMap::new(), HashMap::new());
    for game in games.iter().flatten() {
        let Some(number) = game.running() else { continue };
        let starts_again =
            *owners.entry((game.round, number)).or_insert(game.in_order) != game.in_order;
        if starts_again || game.within_round.is_some_and(|it| it != number) {
            return None;
        }
        let (low, high) = spans.entry((game.round, game.in_order)).or_insert((number, number));
        (*low, *high) = (number.min(*low), number.max(*high));
    }
    spans.values().map(|(low, high)| high - low + 1).max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{GameResult, read, write_game};

    /// The second match lacks its first game.
    #[test]
    fn every_numbering_gives_the_same_boards() {
        let teams = [["Rooks", "Pawns"], ["Pawns", "Rooks"], ["Queens", "Kings \"B\""]];
        let numberings = [
            [("3", "1"), ("3", "2"), ("3", "4")],
            [("3.1", "1"), ("3.2", "2"), ("3.4", "4")],
            [("3.1", ""), ("3.2", ""), ("3.4", "")],
            [("3.1", "1"), ("3.1", "2"), ("3.2", "2")],
            [("3", "1"), ("3", "2"), ("3", "2")],
            [("3.1.1", ""), ("3.1.2", ""), ("3.2.2", "")],
        ];
        for numbers in numberings {
            let mut text = String::new();
            for ([white, black], (round, board)) in teams.into_iter().zip(numbers) {
                let tags = [
                    ("Round", round),
                    ("Board", board),
                    ("WhiteTeam", white),
                    ("BlackTeam", black),
                ];
                write_game(&mut text, tags, [("e4", None)], GameResult::Draw);
            }
            let games = read(text.as_bytes()).unwrap();
            assert_eq!(games.iter().filter_map(Game::teams).collect::<Vec<_>>(), teams);
            let expected = [(1, 1), (1, 2), (2, 2)]
                .map(|(of_match, board)| Some(MatchBoard { round: 3, of_match, board }));
            assert_eq!(match_boards(&games), expected, "{numbers:?}");
        }
    }
}
