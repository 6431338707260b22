//! Games in play, and their results.

mod games;

use clap::ValueEnum;
use flagfall_model::{SectionId, convert, notation};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    self, ConfirmResults, EnterResult, EnterResults, GameResult, ResultOfGame, SecondEntry,
    day_action,
};
use flagfall_text::{Cell, Table};

use self::games::{boards, moves};
use super::{knockouts, teams};
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::values::one_of;
use crate::{BoardNumber, CommandError, Desk, Report};

const RESULTS: &[&str] =
    &["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-", "1/2-0", "0-1/2", "0-0", "*"];

verbs! {
    /// Show every game in the hall: clocks, last move and what it needs
    #[example("boards")]
    #[facts(Kind::Report, Scope::Event)]
    Boards,
    /// Show one game's moves and clock times
    #[example("game 12")]
    #[facts(Kind::Report, Scope::Game)]
    Game {
        /// The board's number, or in a team section like 3.2
        board: BoardNumber,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
        /// In a match or a double round, which game, if not the one being played
#[arg(long, value_name = "N")]
        game: Option<u32>,
    },
    /// Enter, correct or clear a result
    ///
    /// It is read from White's side, in a team section too; match-result reads from the first-named team's.
    /// In a knockout it is for the game in turn. The same result twice running, or one with a reason, needs --game.
    #[example("result 12 1-0")]
    #[facts(Kind::Change, Scope::Game)]
    Result {
        /// The board's number, or in a team section like 3.2
        board: BoardNumber,
        /// +/- is White's win by forfeit; * clears the result
        #[arg(allow_hyphen_values = true, value_parser = one_of::<GameResult>(RESULTS))]
        result: GameResult,
        /// In a double round, the second game's result too, from its own White
        #[arg(allow_hyphen_values = true, value_parser = one_of::<GameResult>(RESULTS))]
        second: Option<GameResult>,
        /// In a match or a double round, which game, if not the first that has no result
#[arg(long, value_name = "N", conflicts_with = "second")]
        game: Option<u32>,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
        /// Score it but do not rate it, because the players did not both move
        #[arg(long)]
        unrated: bool,
        /// What a correction counts for; two rounds on, a Swiss's reaches the report only
        #[arg(long)]
        reach: Option<Reach>,
    },
    /// Enter a result a second time, as a check; it changes no score
    #[example("second-entry 12 1-0")]
    #[facts(Kind::Change, Scope::Game)]
    SecondEntry {
        /// The board's number, or in a team section like 3.2
        board: BoardNumber,
        /// As the scoresheet has it; * clears it
        #[arg(allow_hyphen_values = true, value_parser = one_of::<GameResult>(RESULTS))]
        result: GameResult,
        /// In a match or a double round, which game, if not the first that has no second entry
#[arg(long, value_name = "N")]
        game: Option<u32>,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Show the results that differ from their second entry or their e-board
    #[example("differences --round 3")]
    #[facts(Kind::Report, Scope::Round)]
    Differences {
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Confirm the result that a board proposes, or all the clear ones
    #[example("confirm 12")]
    #[facts(Kind::Change, Scope::Game)]
    Confirm {
        /// The board's number; none for every proposal that nothing speaks against
        board: Option<BoardNumber>,
        /// The board's round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Reach {
    /// The standings and later pairings too, as after an upheld appeal
    Standings,
    /// The rating report alone
    Report,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let action = match self {
            Self::Boards => return Ok(boards(desk).into()),
            Self::Game { board, round, game } => {
                return moves(desk, desk.leg(round, board, game)?).await;
            }
            Self::Result { board, result, second, game, round, unrated, reach } => {
                let mut first = desk.leg(round, board, second.and(Some(1)).or(game))?;
                if first.stage.is_some() && second.is_some() {
                    return Err(CommandError::input(
                        "each result of a knockout's match decides which game is next, so enter one at a time",
                    ));
                }
                if first.stage.is_some() && game.is_none() {
                    first = knockouts::results::game_meant(
                        desk,
                        desk.board(round, board)?,
                        first,
                        result,
                    )?;
                }
                let mut results = vec![(first, result)];
                if let Some(second) = second {
                    results.push((desk.leg(round, board, Some(2))?, second));
                }
                let results = results.into_iter().map(|(game, result)| ResultOfGame {
                    game: game.id.0,
                    result: result.into(),
                    unrated,
                });
                let reach = reach.map_or(v1::Reach::Unspecified, |reach| match reach {
                    Reach::Standings => v1::Reach::Standings,
                    Reach::Report => v1::Reach::RatingReport,
                });
                let enter = EnterResults { results: results.collect(), reach: reach.into() };
                let answer = desk.execute(day_action::Action::EnterResults(enter).into()).await?;
                return Ok(match first.stage {
                    Some(_) => knockouts::results::echoing_match(desk, answer, first).await,
                    None => teams::results::echoing_game(desk, answer, first).await,
                });
            }
            Self::SecondEntry { board, result, game, round } => {
                let unchecked = desk
                    .records
                    .games_in(desk.board(round, board)?)
                    .find(|it| it.second_result.is_none());
                let game =
                    desk.leg(round, board, game.or(unchecked.map(|it| it.leg.unwrap_or(1))))?.id;
                day_action::Action::SecondEntry(SecondEntry { game: game.0, result: result.into() })
                    .into()
            }
            Self::Differences { round } => return differences(desk, round),
            Self::Confirm { board: None, .. } => {
                Action::ConfirmResults(ConfirmResults { section: SectionId::or_zero(desk.section) })
            }
            Self::Confirm { board: Some(board), round } => {
                let game = desk.game(round, board)?;
                let result = desk
                    .records
                    .board_result(game)
                    .or(desk.records.agreed_report(game))
                    .ok_or_else(|| {
                    CommandError::NotNow(format!(
                        "board {board} proposes no result; enter one yourself"
                    ))
                })?;
                Action::EnterResult(EnterResult {
                    game: game.id.0,
                    result: convert::result(result).into(),
                    unrated: false,
                })
            }
        };
        desk.execute(action).await
    }
}

fn differences(desk: &Desk, round: Option<u32>) -> Outcome {
    let (records, round) = (&desk.records, desk.published_round(round)?);
    let columns = "board,white,black,result,entered_by,second_entry,second_by,e_board";
    let mut table = Table::new(columns.split(','));
    for game in records.games_of(round).filter(|game| records.result_differs(game)) {
        let checked = game.second_result;
        table.push([
            BoardNumber::of(records, game).cell(),
            Cell::text(records.name(game.white)),
            Cell::text(records.name(game.black)),
            Cell::code(notation(game.rated_result())),
            Cell::text(&game.entered_by),
            checked.map_or(Cell::Empty, Cell::code),
            checked.map_or(Cell::Empty, |_| Cell::text(&game.second_by)),
            records.board_result(game).map_or(Cell::Empty, Cell::code),
        ]);
    }
    let checked = records.games_of(round).filter(|game| game.second_result.is_some()).count();
    let (games, differing) = (round.game_ids().count(), table.rows().len());
    let note = format!("Entered a second time: {checked} of {games}. Differences: {differing}.");
    Ok(Report::table(format!("Differences in round {}", round.number), table)
        .with_notes([note])
        .into())
}
