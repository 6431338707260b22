//! The best players of a team event, on each board and overall.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::rating::tables;
use crate::teams::{BoardResult, TeamIndex, TeamTournament};
use crate::words::{game_count, who};
use crate::working::{Decimal, Working, against, cell, result};
use crate::{Entry, PlayerIndex, Score};

/// An unrated opponent counts as the lowest rating that FIDE publishes.
const UNRATED: i64 = 1400;

/// What players are compared by. Only games played over the board count, and none that the
/// arbiter has taken from the team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum BoardMeasure {
    /// The performance rating, then more games.
    #[default]
    Performance,
    /// The percentage, then more games, then the performance.
    Percentage,
    /// The points, then the percentage, then the performance.
    Points,
}

/// Which board a player competes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardRule {
    /// Their place in the squad, wherever they sat. Reserves compete as the board after the last.
    #[default]
    SquadPlace,
    /// Where they played most games, and of two such boards the higher.
    MostPlayed,
}

/// How an event's board prizes are decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardPrizeRules {
    /// What ranks.
    pub measure: BoardMeasure,
    /// The games that it takes to qualify. It always takes one.
    pub least_games: u32,
    /// Who competes on which board.
    pub board: BoardRule,
}

/// One player's results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerRow {
    /// The player.
    pub player: PlayerIndex,
    /// Their team.
    pub team: TeamIndex,
    /// The board that they compete on, from 1.
    pub board: usize,
    /// How many games they played over the board.
    pub games: usize,
    /// Their points in those.
    pub points: Score,
    /// Their score at 1, ½ and 0 as a percentage, to one decimal. Absent without a game.
    pub percentage: Option<Decimal>,
    /// The opponents' mean rating plus dp (C.07, 10.2). Absent without a game.
    pub performance: Option<i64>,
    /// Whether they have played enough games.
    pub qualifies: bool,
    /// Their rank among all who qualify.
    pub rank: Option<usize>,
    /// Their rank among those who qualify on their board.
    pub board_rank: Option<usize>,
    half_points: i64,
}

/// Every squad's players after `rounds` rounds, best first, and those who qualify before the others.
pub fn best_players(
    event: &TeamTournament,
    rounds: usize,
    rules: &BoardPrizeRules,
) -> Vec<PlayerRow> {
    let (seats, annulled) = (games_by_board(event, rounds), annulled_games(event));
    let mut rows = Vec::new();
    for team in event.indices() {
        let squad = event[team].squad.iter().zip(1..).filter(|(it, _)| it.0 < seats.len());
        rows.extend(squad.map(|(&player, place)| {
            let most_played = (seats[player.0].iter().zip(1..))
                .filter(|&(&games, _)| games > 0 && rules.board == BoardRule::MostPlayed)
                .min_by_key(|&(games, _)| Reverse(games));
            let board = most_played.map_or(place.min(event.boards() + 1), |(_, board)| board);
            PlayerRow::new(event, rounds, rules, &annulled, (player, team, board))
        }));
    }
    let merit = |row: &PlayerRow| (row.qualifies, row.merit(rules.measure));
    rows.sort_by_cached_key(|row| Reverse(merit(row)));
    let (mut ahead, mut ahead_on_board) = (0, vec![0; event.boards() + 2]);
    for level in rows.chunk_by_mut(|a, b| merit(a) == merit(b)).filter(|level| level[0].qualifies) {
        for row in level.iter_mut() {
            (row.rank, row.board_rank) = (Some(ahead + 1), Some(ahead_on_board[row.board] + 1));
        }
        level.iter().for_each(|row| ahead_on_board[row.board] += 1);
        ahead += level.len();
    }
    rows
}

/// For each player, how many games they played on each board.
fn games_by_board(event: &TeamTournament, rounds: usize) -> Vec<Vec<u32>> {
    let mut seats = vec![vec![0; event.boards()]; event.games.players.len()];
    for of in event.rounds.iter().take(rounds).flat_map(|round| &round.matches) {
        for (index, board) in of.boards.iter().enumerate() {
            let sides = board.players.into_iter().zip(board.result.into_iter().flatten());
            for (player, _) in sides.filter(|(_, result)| matches!(result, BoardResult::Played(_)))
            {
                if let Some(games) = player.and_then(|it| seats.get_mut(it.0)?.get_mut(index)) {
                    *games += 1;
                }
            }
        }
    }
    seats
}

/// The players whose board counts for less than they made on it, each with that round's index.
fn annulled_games(event: &TeamTournament) -> HashSet<(PlayerIndex, usize)> {
    let mut annulled = HashSet::new();
    for (round, paired) in event.rounds.iter().enumerate() {
        for board in paired.matches.iter().flat_map(|of| &of.boards) {
            for (player, counted) in
                board.players.into_iter().zip(board.result.into_iter().flatten())
            {
                let Some((player, &entry)) = player
                    .and_then(|it| Some((it, event.games.players.get(it.0)?.rounds.get(round)?)))
                else {
                    continue;
                };
                let scoring = &event.games.scoring;
                if matches!(entry, Entry::Played { .. })
                    && counted.points(scoring) < scoring.points(entry)
                {
                    annulled.insert((player, round));
                }
            }
        }
    }
    annulled
}

/// The opponent's rating, if `entry` is a game that counts.
fn rating_met(event: &TeamTournament, entry: Entry) -> Option<i64> {
    let Entry::Played { opponent, .. } = entry else { return None };
    Some(event.games[opponent].rating.map_or(UNRATED, |rating| rating.get().into()))
}

impl PlayerRow {
    fn new(
        event: &TeamTournament,
        rounds: usize,
        rules: &BoardPrizeRules,
        annulled: &HashSet<(PlayerIndex, usize)>,
        (player, team, board): (PlayerIndex, TeamIndex, usize),
    ) -> Self {
        let (mut opponents, mut points, mut half_points) = (Vec::new(), Score::ZERO, 0);
        for (round, &entry) in event.games[player].rounds.iter().take(rounds).enumerate() {
            if let Entry::Played { outcome, .. } = entry
                && !annulled.contains(&(player, round))
            {
                opponents.extend(rating_met(event, entry));
                points += event.games.scoring.points(entry);
                half_points += tables::half_points(outcome);
            }
        }
        let games = opponents.len();
        Self {
            player,
            team,
            board,
            games,
            points,
            percentage: Decimal::whole(50 * half_points).divided(games, 1),
            performance: tables::performance(&opponents, half_points),
            qualifies: games >= rules.least_games.max(1) as usize,
            rank: None,
            board_rank: None,
            half_points,
        }
    }

    fn merit(&self, measure: BoardMeasure) -> [Option<i64>; 3] {
        // Fine enough that only equal fractions are level.
        let share = (self.half_points << 32).checked_div(self.games as i64);
        let (games, points) = (Some(self.games as i64), Some(self.points.hundredths().into()));
        match measure {
            BoardMeasure::Performance => [self.performance, games, None],
            BoardMeasure::Percentage => [share, games, self.performance],
            BoardMeasure::Points => [points, share, self.performance],
        }
    }

    /// The figure that ranks, in words: `75.0%`.
    pub(crate) fn achievement(&self, measure: BoardMeasure) -> String {
        match measure {
            BoardMeasure::Performance => format!("a performance of {}", cell(self.performance)),
            BoardMeasure::Percentage => format!("{}%", cell(self.percentage)),
            BoardMeasure::Points => format!("{} points", self.points),
        }
    }

    /// The working of the row. The arguments are those that it was made from.
    pub fn explain(
        &self,
        event: &TeamTournament,
        rounds: usize,
        rules: &BoardPrizeRules,
    ) -> Working {
        let mut working = Working::default();
        working.heading(format!("{}, {}", who(&event.games, self.player), event[self.team].name));
        let entries = || event.games[self.player].rounds.iter().copied().take(rounds);
        let annulled = annulled_games(event);
        let counts = |round: usize| !annulled.contains(&(self.player, round - 1));
        let rows = entries().zip(1..).map(|(entry, round): (_, usize)| {
            let note = match entry {
                _ if !counts(round) => "scored against the team, left out",
                Entry::Played { opponent, .. } if event.games[opponent].rating.is_none() => {
                    "unrated"
                }
                Entry::Forfeit { .. } => "left out",
                _ => "",
            };
            let rating = cell(rating_met(event, entry));
            [
                round.to_string(),
                against(&event.games, entry),
                rating,
                result(entry),
                note.to_owned(),
            ]
        });
        working.table(["Round", "Opponent", "Rating", "Result", "Note"], rows);
        if let Some((percentage, performance)) = self.percentage.zip(self.performance) {
            let opponents: Vec<_> = entries()
                .zip(1..)
                .filter(|it| counts(it.1))
                .filter_map(|it| rating_met(event, it.0))
                .collect();
            working.say(format!(
                "{} in {} is {percentage}%, worth {:+} on the opponents' average of {}: {performance}.",
                self.points,
                game_count(self.games),
                tables::dp(self.half_points, self.games),
                cell(tables::average(&opponents)),
            ));
        }
        let why = match rules.board {
            _ if self.board > event.boards() => "as a reserve",
            BoardRule::MostPlayed if self.games > 0 => "where they played most",
            _ => "their place in the squad",
        };
        working.say(format!("The player competes on board {}, {why}.", self.board));
        working.say(match self.board_rank.zip(self.rank) {
            Some((on_board, overall)) => {
                format!(
                    "By {} that is place {on_board} on the board, and {overall} overall.",
                    rules.measure
                )
            }
            None => {
                format!("It takes {} to qualify.", game_count(rules.least_games.max(1) as usize))
            }
        });
        working
    }
}
