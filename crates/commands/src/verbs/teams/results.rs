//! A match's results, which are typed from the first-named team's side.

use flagfall_model::{BoardView, Game, Records, Round, TeamMatch};
use flagfall_proto::v1::teams_action::Action;
use flagfall_proto::v1::{
    DeclareIneligible, EnterMatchResults, ForfeitMatch, GameResult, ScoreBoards,
};

use super::listings;
use super::naming::{MatchName, numbered_match, reference};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::{Answer, BoardNumber, CommandError, Desk};

const KEYS: &str =
    "1, ½ or =, 0, + or - for a forfeit, x if neither came, * to clear, or . to pass over a board";

verbs! {
    /// Enter a match's results board by board, from the side of the team that is named first
    ///
    /// The side is the same whichever team you name the match by. The answer shows names, colours and
    /// the score.
    #[example("match-result 3 1 ½ 0 1")]
    #[facts(Kind::Change, Scope::Match)]
    MatchResult {
        #[command(flatten)]
        of: MatchName,
        /// From board 1: 1, ½ or =, 0; + or - for a forfeit, x if neither came; . passes over, * clears
        #[arg(required = true)]
        results: Vec<String>,
        /// The board of the first result, to enter only some
        #[arg(long = "board", value_name = "BOARD")]
        from_board: Option<usize>,
    },
    /// Score a match as forfeited on every board, by a team that stayed away or by both
    #[example("forfeit-match 3 Elm")]
    #[facts(Kind::AsksFirst, Scope::Match)]
    ForfeitMatch {
        #[command(flatten)]
        of: MatchName,
        /// The team that stayed away, unless the match is named by it; or both; nobody takes it back
        absent: Option<String>,
    },
    /// Say how a board counts for its match, and leave the game as played for the ratings
    #[example("score-board 3.2 0 --reason 'wrong board order'")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    ScoreBoard {
        /// The match and the board, like 3.2
        board: BoardNumber,
        /// From the side of the team that is named first: 1, ½, 0, +, -, 0-0; * lets the game count again
        #[arg(allow_hyphen_values = true)]
        result: String,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Take from a team what it won with a player who should not have played; the games stay rated
    ///
    /// The section's --ineligible-penalty says how many boards are lost.
    #[example("ineligible Zugzwang --round 2 --reason 'not registered'")]
    #[facts(Kind::AsksFirst, Scope::Player)]
    Ineligible {
        /// A start number, or the first letters of a name
        player: String,
        /// Only in this round; otherwise in all that the player has played
        #[arg(long = "round", value_name = "ROUND", value_parser = clap::value_parser!(u32).range(1..))]
        only_round: Option<u32>,
    },
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let (round, of, action) = match self {
            Self::MatchResult { of, results, from_board } => {
                let (round, of) = of.find(desk)?;
                if !of.has_line_ups() {
                    return Err(desk.lack_of_game(round, of.number, 1));
                }
                let boards = desk.records.boards_of(round, of);
                let results = by_board(&boards, &results, from_board).map_err(|cause| {
                    CommandError::input(format!(
                        "{}: {cause}",
                        listings::match_name(&desk.records, of)
                    ))
                })?;
                let results =
                    results.into_iter().map(|(board, result)| (board, result.into())).collect();
                (
                    round,
                    of,
                    Action::EnterResults(EnterMatchResults {
                        of: Some(reference(round, of)),
                        results,
                    }),
                )
            }
            Self::ForfeitMatch { of: named, absent } => {
                let (round, of) = named.find(desk)?;
                let [first_absent, second_absent] =
                    absentees(desk, of, &named.typed, absent.as_deref())?;
                let forfeit =
                    ForfeitMatch { of: Some(reference(round, of)), first_absent, second_absent };
                return desk.execute(Action::ForfeitMatch(forfeit).into()).await;
            }
            Self::ScoreBoard { board, result, round } => {
                board.running(desk.team_section()?)?;
                let (round, (number, board)) =
                    (desk.team_round(round)?, board.in_its_match("adjust-team")?);
                let of = numbered_match(round, number)?;
                let result =
                    one_result(&result).ok_or_else(|| CommandError::input(no_result(&result)))?;
                let scored = [(board, result.into())].into();
                (
                    round,
                    of,
                    Action::ScoreBoards(ScoreBoards { of: Some(reference(round, of)), scored }),
                )
            }
            Self::Ineligible { player, only_round } => {
                let (player, round) = (desk.player(&player)?.id.0, only_round.unwrap_or(0));
                return desk
                    .execute(Action::DeclareIneligible(DeclareIneligible { player, round }).into())
                    .await;
            }
        };
        let answer = desk.execute(action.into()).await?;
        Ok(echoing(desk, answer, round, of, listings::match_sheet).await)
    }
}

/// Adds to the receipt for one game of a match who had which colour, and the match's score.
pub(crate) async fn echoing_game(desk: &Desk, answer: Answer, game: &Game) -> Answer {
    let Some((round, (of, number))) =
        desk.records.round_of(game).zip(desk.records.team_match_of(game))
    else {
        return answer;
    };
    let lines = |records: &Records, round: &Round, of: &TeamMatch| {
        let board = records.boards_of(round, of).into_iter().find(|board| board.number == number);
        let board = board.map(|board| listings::line_from_white(records, of, &board));
        board.into_iter().chain([listings::score_line(records, round, of)]).collect()
    };
    echoing(desk, answer, round, of, lines).await
}

/// Adds to a receipt what `lines` says of a match as it now stands, so that a result from the wrong
/// side shows at once.
async fn echoing(
    desk: &Desk,
    mut answer: Answer,
    round: &Round,
    of: &TeamMatch,
    lines: impl Fn(&Records, &Round, &TeamMatch) -> Vec<String>,
) -> Answer {
    if let Answer::Done(receipt) = &mut answer
        && let Ok(watcher) = desk.session.watch_into::<Records>().await
        && let Some(round) = watcher.records().rounds.get(round.id)
        && let Some(of) = round.team_match(of.number)
    {
        receipt.notes.splice(..0, lines(watcher.records(), round, of));
    }
    answer
}

/// Whether each team of a match stayed away.
fn absentees(
    desk: &Desk,
    of: &TeamMatch,
    match_named: &str,
    absent: Option<&str>,
) -> Outcome<[bool; 2]> {
    let refusal = |cause: &str| {
        CommandError::input(format!("{}: {cause}", listings::match_name(&desk.records, of)))
    };
    let team = match absent.map(str::trim) {
        Some("both") => return Ok([true; 2]),
        Some("nobody") => return Ok([false; 2]),
        Some(typed) => desk.team(typed)?,
        None if match_named.trim().parse::<u32>().is_err() => desk.team(match_named)?,
        None => return Err(refusal("say who stayed away: a team's name, both or nobody")),
    };
    let side = of
        .side_of(team.id)
        .ok_or_else(|| refusal(&format!("{} does not play in it", team.name())))?;
    Ok([side == 0, side == 1])
}

/// One key, or a result written out.
fn one_result(typed: &str) -> Option<GameResult> {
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

fn no_result(typed: &str) -> String {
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
fn by_board(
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
