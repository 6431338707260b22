//! Games in play, and their results.

use clap::Subcommand;
use flagfall_formats::table::{Cell, Table};
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{ConfirmResults, EnterResult, Game, GameResult, GetMovesRequest};

use super::example;
use crate::answer::Outcome;
use crate::values::one_of;
use crate::words::{self, Boards};
use crate::{Desk, DeskError, Report};

const RESULTS: &[&str] =
    &["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-", "1/2-0", "0-1/2", "0-0", "*"];

#[derive(Clone, Subcommand)]
pub(crate) enum Verb {
    /// Show every game in the hall: clocks, last move and what it needs
    #[command(after_help = example!("boards"))]
    Boards,
    /// Show one game's moves and clock times
    #[command(after_help = example!("game 12"))]
    Game {
        /// The board's number
        board: u32,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
    /// Enter, correct or clear a result
    #[command(after_help = example!("result 12 1-0"))]
    Result {
        /// The board's number
        board: u32,
        /// +/- is White's win by forfeit; * clears the result
        #[arg(allow_hyphen_values = true, value_parser = one_of::<GameResult>(RESULTS))]
        result: GameResult,
        /// The round, if not the latest
        #[arg(long)]
        round: Option<u32>,
        /// Score it but do not rate it, because the players did not both move
        #[arg(long)]
        unrated: bool,
    },
    /// Confirm the result that a board proposes, or all the clear ones
    #[command(after_help = example!("confirm 12"))]
    Confirm {
        /// The board's number; none for every proposal that nothing speaks against
        board: Option<u32>,
        /// The board's round, if not the latest
        #[arg(long)]
        round: Option<u32>,
    },
}

impl Verb {
    pub(super) async fn run(self, desk: &Desk) -> Outcome {
        let entry = |game: &Game, result: GameResult, unrated| {
            Action::EnterResult(EnterResult { game: game.id, result: result.into(), unrated })
        };
        let action = match self {
            Self::Boards => return Ok(boards(desk).into()),
            Self::Game { board, round } => return moves(desk, desk.game(round, board)?).await,
            Self::Result { board, result, round, unrated } => {
                entry(desk.game(round, board)?, result, unrated)
            }
            Self::Confirm { board: None, .. } => {
                Action::ConfirmResults(ConfirmResults { section: desk.section.unwrap_or(0) })
            }
            Self::Confirm { board: Some(board), round } => {
                let game = desk.game(round, board)?;
                let proposal = desk
                    .records
                    .readings
                    .get(game.id)
                    .and_then(|reading| reading.proposal.as_ref());
                match proposal.map(|proposal| proposal.result()) {
                    None | Some(GameResult::Unspecified) => {
                        return Err(DeskError::NotNow(format!(
                            "board {board} proposes no result; enter one yourself"
                        )));
                    }
                    Some(result) => entry(game, result, false),
                }
            }
        };
        desk.execute(action).await
    }
}

fn clock(ms: Option<u32>) -> Cell {
    ms.map_or(Cell::Empty, |ms| Cell::code(words::clock(ms)))
}

fn boards(desk: &Desk) -> Report {
    let (records, boards) = (&desk.records, Boards::of(&desk.records));
    let mut table = Table::new([
        "table",
        "section",
        "round",
        "board",
        "white",
        "black",
        "white_clock",
        "black_clock",
        "plies",
        "last_move",
        "state",
    ]);
    for game in words::current_games(records)
        .into_iter()
        .filter(|game| desk.section.is_none_or(|id| id == game.section))
    {
        let reading = records.readings.get(game.id);
        let clocks = reading.and_then(|reading| reading.clocks).unwrap_or_default();
        table.push([
            Cell::number(game.table),
            Cell::text(desk.section_name(game.section)),
            Cell::number(game.round),
            Cell::number(game.board),
            Cell::text(records.name(game.white)),
            Cell::text(records.name(game.black)),
            clock(clocks.white_ms),
            clock(clocks.black_ms),
            Cell::number(reading.map_or(0, |reading| reading.plies)),
            Cell::code(reading.map(words::last_move).unwrap_or_default()),
            Cell::code(boards.state(game).text()),
        ]);
    }
    Report::table("Boards", table)
}

async fn moves(desk: &Desk, game: &Game) -> Outcome {
    let moves =
        desk.session.client().get_moves(GetMovesRequest { game: game.id }).await?.into_inner();
    let mut table = Table::new(["ply", "move", "uci", "clock", "note"]);
    for ((ply, after), number) in moves.plies.iter().zip(moves.positions.iter().skip(1)).zip(1..) {
        let note = if ply.void { Cell::code("void") } else { Cell::Empty };
        let written = Cell::code(words::move_number(after) + &ply.san);
        table.push([
            Cell::number(number),
            written,
            Cell::code(&ply.uci),
            clock(ply.clock_ms),
            note,
        ]);
    }
    let title = format!("{} - {}", desk.records.name(game.white), desk.records.name(game.black));
    let state = format!("{title}: {}", Boards::of(&desk.records).state(game).text());
    Ok(Report::table(title, table)
        .with_notes(std::iter::once(state).chain(moves.positions.last().cloned()))
        .into())
}
