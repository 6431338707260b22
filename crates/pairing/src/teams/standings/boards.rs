//! Tie-breaks from the single boards: article 12 of C.07, the Berlin count, and counts of games.

use std::cmp::Reverse;

use super::crosstable::Crosstable;
use super::specifier::TeamKind;
use crate::standings::ranking::Groups;
use crate::standings::sheet::Sheet;
use crate::standings::specifier::Kind;
use crate::standings::tally::{Tally, Term};
use crate::teams::{BoardResult, TeamEntry};
use crate::working::Decimal;
use crate::{Bye, Colour, Outcome, PlayerIndex, Score, Scoring};

/// A team's side of each board of a round, with its colour. A pairing-allocated bye is a win on
/// every board, whatever it scored (12).
fn sides(table: &Crosstable, entry: TeamEntry) -> Vec<Option<(BoardResult, Option<Colour>)>> {
    let everywhere = |result| vec![Some((result, None)); table.event.boards()];
    match entry {
        TeamEntry::Match { of, side } => (of.boards.iter())
            .map(|board| {
                let colour = if side == 0 { board.colour } else { !board.colour };
                Some((board.result?[side], Some(colour)))
            })
            .collect(),
        TeamEntry::Bye(Bye::Pairing | Bye::Full) => everywhere(BoardResult::ForfeitWin),
        TeamEntry::Bye(Bye::Half) => everywhere(BoardResult::Played(Outcome::Draw)),
        TeamEntry::Bye(Bye::Zero) => Vec::new(),
    }
}

/// A team's points on each board over the whole event.
pub(super) fn points_by_board(table: &Crosstable, team: PlayerIndex) -> Vec<Score> {
    let mut totals = vec![Score::ZERO; table.event.boards()];
    for round in 1..=table.rounds {
        for (total, side) in totals.iter_mut().zip(sides(table, table.entry(team, round))) {
            *total += side.map_or(Score::ZERO, |it| it.0.points(&table.event.games.scoring));
        }
    }
    totals
}

/// Each board's points with what they are multiplied by, for board count or the Berlin count.
pub(super) fn weighted(table: &Crosstable, kind: TeamKind, team: PlayerIndex) -> Vec<(Score, i64)> {
    let boards = table.event.boards() as i64;
    let weight = |board| if kind == TeamKind::Berlin { boards + 1 - board } else { board };
    points_by_board(table, team).into_iter().zip((1..).map(weight)).collect()
}

pub(super) fn product((points, weight): (Score, i64)) -> Decimal {
    Decimal::hundredths(i64::from(points.hundredths()) * weight, 1)
}

pub(super) fn count(table: &Crosstable, kind: TeamKind, team: PlayerIndex) -> Decimal {
    Decimal::sum(weighted(table, kind, team).into_iter().map(product), 1)
}

/// Splits a tied group by board count, top board results or bottom board elimination.
pub(super) fn split(table: &Crosstable, kind: TeamKind, group: &[PlayerIndex]) -> Groups {
    let key = |team| -> Vec<i64> {
        let points = points_by_board(table, team).into_iter().map(|it| i64::from(it.hundredths()));
        let points: Vec<_> = points.collect();
        match kind {
            TeamKind::TopBoard => points,
            TeamKind::BottomBoard => {
                (1..points.len()).rev().map(|kept| points[..kept].iter().sum()).collect()
            }
            _ => vec![-count(table, kind, team).ten_thousandths()],
        }
    };
    let mut sorted: Vec<_> = group.iter().map(|&team| (Reverse(key(team)), team)).collect();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a.0 == b.0).map(|run| run.iter().map(|it| it.1).collect()).collect()
}

/// Whether a tie-break counts rounds, and so on game points counts single games.
pub(super) fn counts_games(kind: Kind) -> bool {
    use Kind::{GamesWithBlack, GamesWon, RoundsElected, StandardPoints, Wins, WinsWithBlack};
    matches!(
        kind,
        Wins | GamesWon | GamesWithBlack | WinsWithBlack | RoundsElected | StandardPoints
    )
}

/// WIN, WON, BPG, BWG, REP or STD over the games of a team's players (7).
pub(super) fn games(table: &Crosstable, sheet: &Sheet, kind: Kind, team: PlayerIndex) -> Tally {
    let worth = |(result, colour): (BoardResult, Option<Colour>)| {
        let is_forfeit_win = result == BoardResult::ForfeitWin;
        // With a fixed schedule a forfeit win is a game (15.2).
        let played = colour.is_some()
            && (matches!(result, BoardResult::Played(_))
                || is_forfeit_win && sheet.is_round_robin());
        let won = is_forfeit_win || result == BoardResult::Played(Outcome::Win);
        let black = colour == Some(Colour::Black);
        let counts = match kind {
            Kind::StandardPoints => return result.points(&Scoring::default()).into(),
            Kind::RoundsElected => played || won,
            Kind::GamesWon => played && won,
            Kind::GamesWithBlack => played && black,
            Kind::WinsWithBlack => played && won && black,
            _ => won,
        };
        Decimal::whole(counts.into())
    };
    let places = u8::from(kind == Kind::StandardPoints);
    let term = |round: (usize, _)| {
        let sides = sides(table, table.entry(team, round.0)).into_iter().flatten();
        Term::new(round, Decimal::sum(sides.map(worth), places))
    };
    Tally::sum(sheet.entries(team).map(term).collect(), places)
}
