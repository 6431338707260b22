//! A match's results as they are typed: a key a board.

use flagfall_model::BoardView;
use flagfall_proto::v1::GameResult;

const KEYS: &str =
    "1, ½ or =, 0, + or - for a forfeit, x if neither came, * to clear, or . to pass over a board";

/// One key, or a result written out.
pub(super) fn one_result(typed: &str) -> Option<GameResult> {
    match typed.trim() {
        "1" => Some(GameResult::WhiteWins),
        "0" => Some(GameResult::BlackWins),
        "0.5" | "0,5" | ".5" => Some(GameResult::Draw),
        "+" => Some(GameResult::WhiteWinsByForfeit),
        "-" => Some(GameResult::BlackWinsByForfeit),
        "x" | "X" => Some(GameResult::DoubleForfeit),
        written_out => written_out.parse().ok(),
    }
}

pub(super) fn no_result(typed: &str) -> String {
    format!("{typed:?} is not a result; type {KEYS}")
}

/// The results in order, with `None` for a board that is passed over. Keys may run together: `1=01`.
fn in_order(typed: &[String]) -> Result<Vec<Option<GameResult>>, String> {
    let key = |key: char| match key {
        '.' => Some(None),
        _ => one_result(&key.to_string()).map(Some),
    };
    let mut results = Vec::new();
    for word in typed.iter().flat_map(|text| text.split_whitespace()) {
        // `1-1` is a match's score, and not three boards.
        let is_a_score = matches!(word.split_once('-'), Some((a, b)) if [a, b].iter().all(|it| it.chars().count() == 1));
        let keys = || word.chars().map(key).collect::<Option<Vec<_>>>().filter(|_| !is_a_score);
        let whole = one_result(word).map(|result| vec![Some(result)]);
        results.extend(whole.or_else(keys).ok_or_else(|| no_result(word))?);
    }
    Ok(results)
}

/// Each result with its board. Unless `from` says that only some are meant, every game needs one.
pub(super) fn by_board(
    boards: &[BoardView],
    typed: &[String],
    from: Option<usize>,
) -> Result<Vec<(u32, GameResult)>, String> {
    let (results, count) = (in_order(typed)?, boards.len());
    let skipped = from.unwrap_or(1).checked_sub(1).filter(|&it| it < count);
    let boards = &boards[skipped.ok_or_else(|| format!("its boards are 1 to {count}"))?..];
    let given = results.len();
    let Some((boards, rest)) = boards.split_at_checked(given) else {
        return Err(format!("{given} results are too many: its boards are 1 to {count}"));
    };
    if from.is_none() && rest.iter().any(|board| board.players.iter().all(Option::is_some)) {
        return Err(format!(
            "give a result for each of its {count} boards, not for {given}; type . for a board that is \
             still playing, or name the first with --board"
        ));
    }
    // Where neither team came, the first-named one lost by forfeit too.
    let entered =
        boards.iter().zip(results).filter_map(|(board, result)| match (board.players, result?) {
            ([None, None], GameResult::BlackWins | GameResult::BlackWinsByForfeit) => {
                Some((board.number, GameResult::DoubleForfeit))
            }
            (_, result) => Some((board.number, result)),
        });
    Ok(entered.collect())
}

#[cfg(test)]
mod tests {
    use flagfall_model::PlayerId;
    use flagfall_pairing::Colour;

    use super::*;

    /// `seats` has a word a board, with a letter for a player and a dash for nobody.
    fn read(seats: &str, typed: &str, from: Option<usize>) -> Result<String, String> {
        let board = |(seats, number): (&str, u32)| BoardView {
            number,
            players: [0, 1].map(|side| (seats.as_bytes()[side] != b'-').then_some(PlayerId(1))),
            colour: Colour::White,
            game: None,
            scored: None,
        };
        let boards: Vec<_> = seats.split(' ').zip(1..).map(board).collect();
        let results = by_board(&boards, &[typed.into()], from)?;
        Ok(results
            .iter()
            .map(|(board, result)| format!("{board}:{result}"))
            .collect::<Vec<_>>()
            .join(" "))
    }

    const FULL: &str = "ab ab ab ab";

    #[test]
    fn a_key_a_board_apart_or_together_or_written_out() {
        for typed in ["1 ½ 0 1", "1 = 0 1", "1=01", "1 0.5 0 1", "1-0 1/2 0-1 1-0"] {
            assert_eq!(read(FULL, typed, None).unwrap(), "1:1-0 2:1/2-1/2 3:0-1 4:1-0", "{typed}");
        }
        assert_eq!(read(FULL, "+ - x *", None).unwrap(), "1:+/- 2:-/+ 3:-/- 4:*");
        assert_eq!(read(FULL, ". 1 . .", None).unwrap(), "2:1-0");
        assert_eq!(read(FULL, "0 1", Some(3)).unwrap(), "3:0-1 4:1-0");
    }

    #[test]
    fn a_result_too_many_or_too_few_would_shift_the_others_and_is_refused() {
        assert!(
            read(FULL, "1 0 1", None)
                .unwrap_err()
                .starts_with("give a result for each of its 4 boards")
        );
        assert!(read(FULL, "1 0 1 1 1", None).unwrap_err().starts_with("5 results are too many"));
        assert!(read(FULL, "1 0", Some(4)).is_err() && read(FULL, "1", Some(0)).is_err());
        for score in ["3-1", "1-1 1", "2½"] {
            assert!(read(FULL, score, None).unwrap_err().contains("is not a result"), "{score}");
        }
    }

    #[test]
    fn a_board_that_both_left_empty_is_lost_by_both_and_the_last_need_no_result() {
        assert_eq!(read("ab -b -- --", "1 - - 0", None).unwrap(), "1:1-0 2:-/+ 3:-/- 4:-/-");
        assert_eq!(read("ab ab a- --", "1 0", None).unwrap(), "1:1-0 2:0-1");
    }
}
