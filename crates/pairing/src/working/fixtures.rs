//! Team events for tests, written as text.

use crate::teams::{
    Board, BoardResult, Team, TeamIndex, TeamMatch, TeamRound, TeamSystem, TeamTournament,
};
use crate::{Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating};

pub(crate) const LEAGUE: TeamSystem =
    TeamSystem::RoundRobin { cycles: 1, swaps_last_rounds: false };

/// One line a round, and in it one word a match: `1-2:1=0+` has the teams, then each board from the
/// first one's side as one of `1 = 0 + - ?`. A team whose number has a `'` rests its board 1, and the
/// others move up. `5:U` is the pairing's bye, and `5:H` a half-point bye.
///
/// A squad is one player longer than a match. Team t's player p is rated 2500 - 100t - 10p.
pub(crate) fn team_event(
    system: TeamSystem,
    teams: usize,
    boards: usize,
    rounds: &[&str],
) -> TeamTournament {
    let colours = [Colour::White, Colour::Black].into_iter().cycle().take(boards).collect();
    let mut event = TeamTournament { system, colours, ..TeamTournament::default() };
    for number in 1..=teams {
        let first = event.games.players.len();
        event.games.players.extend((1..=boards + 1).map(|place| Player {
            start_number: (first + place) as u32,
            name: format!("Player {number}.{place}"),
            rating: Rating::new((2500 - 100 * number - 10 * place) as u16),
            rounds: vec![Entry::Bye(Bye::Zero); rounds.len()],
            ..Player::default()
        }));
        event.teams.push(Team {
            number: number as u32,
            name: format!("Team {number}"),
            squad: (first..=first + boards).map(PlayerIndex).collect(),
            ..Team::default()
        });
    }
    for line in rounds {
        event.rounds.push(TeamRound::default());
        line.split_whitespace().for_each(|word| add(&mut event, word));
    }
    event
}

fn add(event: &mut TeamTournament, word: &str) {
    let round = event.rounds.len();
    let index = |text: &str| TeamIndex(text.trim_end_matches('\'').parse::<usize>().unwrap() - 1);
    let (teams, results) = word.split_once(':').unwrap();
    let Some((first, second)) = teams.split_once('-') else {
        match results {
            "U" => event.rounds[round - 1].bye = Some(index(teams)),
            _ => event.teams[index(teams).0].byes.extend([(round, Bye::Half)]),
        }
        return;
    };
    let mut boards = Vec::new();
    for (board, symbol) in results.chars().enumerate() {
        let seat = |team: &str| event[index(team)].squad[board + usize::from(team.ends_with('\''))];
        let (players, colour, result) =
            ([first, second].map(seat), event.colours[board], sides(symbol));
        for (side, colour) in [(0, colour), (1, !colour)] {
            let opponent = players[1 - side];
            event.games.players[players[side].0].rounds[round - 1] = match result.map(|it| it[side])
            {
                None => Entry::Pending { opponent, colour },
                Some(BoardResult::Played(outcome)) => {
                    Entry::Played { opponent, colour, outcome, rated: true }
                }
                Some(forfeit) => Entry::Forfeit {
                    opponent,
                    colour: Some(colour),
                    won: forfeit == BoardResult::ForfeitWin,
                },
            };
        }
        boards.push(Board { players: players.map(Some), colour, result });
    }
    event.rounds[round - 1].matches.push(TeamMatch { teams: [first, second].map(index), boards });
}

fn sides(symbol: char) -> Option<[BoardResult; 2]> {
    use Outcome::{Draw, Loss, Win};
    Some(match symbol {
        '1' => [Win, Loss].map(BoardResult::Played),
        '=' => [Draw, Draw].map(BoardResult::Played),
        '0' => [Loss, Win].map(BoardResult::Played),
        '+' => [BoardResult::ForfeitWin, BoardResult::ForfeitLoss],
        '-' => [BoardResult::ForfeitLoss, BoardResult::ForfeitWin],
        _ => return None,
    })
}
