//! Making Lichess's team table, which sums the games that it is sent, show the matches as scored.

use flagfall_proto::v1::{
    GameResult, PublicBoard, PublicGame, PublicMatch, PublicMatchPlace, PublicPlayer, PublicRound,
    PublicTeamRules, Side,
};

use super::entries::Entry;
use crate::teams::mirrored;

/// The points that Lichess takes for a result, in hundredths.
const POINTS: std::ops::RangeInclusive<i32> = 0..=1000;

/// The fields of a new round that say what a match and a board are worth.
pub(super) fn scoring_fields(rules: &PublicTeamRules) -> Vec<(String, String)> {
    let mut scales = vec![("teamCustomScoring", [rules.match_win, rules.match_draw])];
    let board = [rules.board_win, rules.board_draw];
    if board != [100, 50] {
        scales.extend([("customScoring.white", board), ("customScoring.black", board)]);
    }
    scales.retain(|(_, points)| points.iter().all(|it| POINTS.contains(it)));
    let fields = scales.into_iter().flat_map(|(name, [win, draw])| {
        [(format!("{name}.win"), win), (format!("{name}.draw"), draw)]
    });
    fields.map(|(name, points)| (name, (f64::from(points) / 100.0).to_string())).collect()
}

/// A board by its running number.
fn board_at(round: &PublicRound, running_number: u32) -> Option<(&PublicMatch, &PublicBoard)> {
    round.matches.iter().find_map(|of| {
        let before = (of.number - 1) * of.boards.len() as u32;
        Some((of, of.boards.get(running_number.checked_sub(before + 1)? as usize)?))
    })
}

fn from_whites_side(board: &PublicBoard) -> GameResult {
    if board.colour() == Side::White { board.result() } else { mirrored(board.result()) }
}

/// The result that an arbiter has given a game's board in place of its own. `round` is a heading.
pub(super) fn overruling(round: &PublicRound, game: &PublicGame) -> Option<GameResult> {
    let result = from_whites_side(board_at(round, game.board)?.1);
    Some(result).filter(|&result| result != GameResult::Unspecified && result != game.result())
}

/// A board with an empty seat, as a game with a result and no moves.
pub(super) fn as_a_game(round: &PublicRound, running_number: u32) -> Option<PublicGame> {
    let (of, board) = board_at(round, running_number)?;
    let [white, black] = if board.colour() == Side::White { [0, 1] } else { [1, 0] };
    // Lichess drops a game in which a side has no name.
    let nobody = |side: usize| PublicPlayer {
        name: format!("No player ({})", of.sides[side].name),
        ..Default::default()
    };
    let seat =
        |side: usize| [&board.first, &board.second][side].clone().or_else(|| Some(nobody(side)));
    Some(PublicGame {
        id: Entry::EmptyBoard(running_number).key(),
        section: round.section,
        round: round.number,
        board: running_number,
        white: seat(white),
        black: seat(black),
        result: from_whites_side(board).into(),
        date: of.date.clone(),
        team_match: Some(PublicMatchPlace {
            number: of.number,
            board: board.number,
            white_team: of.sides[white].team,
            white_name: of.sides[white].name.clone(),
            black_team: of.sides[black].team,
            black_name: of.sides[black].name.clone(),
        }),
        ..Default::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_sent_unless_it_is_lichess_s_own_or_beyond_it() {
        let fields = |[match_win, match_draw, board_win, board_draw]: [i32; 4]| {
            let rules = PublicTeamRules {
                match_win,
                match_draw,
                board_win,
                board_draw,
                ..Default::default()
            };
            let fields = scoring_fields(&rules).into_iter();
            fields.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>()
        };
        assert_eq!(
            fields([100, 50, 100, 50]),
            ["teamCustomScoring.win=1", "teamCustomScoring.draw=0.5"]
        );
        assert_eq!(
            fields([2000, 100, 300, 100])[..2],
            ["customScoring.white.win=3", "customScoring.white.draw=1"]
        );
    }
}
