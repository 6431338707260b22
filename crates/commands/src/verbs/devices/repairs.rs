//! Looking at how a game's squares are read, and putting that right.

use clap::Args;
use flagfall_model::Game;
use flagfall_proto::v1::boards_action::Action;
use flagfall_proto::v1::{
    ClockSide, GetMovesRequest, MoveGame, Repair, RepairReading, SensorReading, Side,
};

use super::execute;
use crate::answer::Outcome;
use crate::declare::verbs;
use crate::verbs::incidents::{BoardRef, Colour};
use crate::{BoardNumber, CommandError, Desk, Report, words};

verbs! {
    /// Show how a game's squares are read: its provisional and inferred moves, and any doubt
    #[example("reading 12")]
    #[facts(Kind::Report, Scope::Game)]
    Reading(BoardRef),
    /// Confirm the moves, or the takeback, that a board is holding or asking you about
    #[example("accept-line 12")]
    #[facts(Kind::Change, Scope::Game)]
    AcceptLine(BoardRef),
    /// Read on from the position that a board shows, although no moves lead to it
    #[example("continue-from-board 12 --reason 'cable was out'")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    ContinueFromBoard {
        #[command(flatten)]
        at: BoardRef,
        /// Who is to move, if not the side whose clock runs
        #[arg(long)]
        turn: Option<Colour>,
    },
    /// Read a board, and its clock, the other way round
    #[example("flip 12")]
    #[facts(Kind::Change, Scope::Game)]
    Flip(BoardRef),
    /// Give each player the other side of the clock, for the earlier moves too
    #[example("swap-clock 12")]
    #[facts(Kind::Change, Scope::Game)]
    SwapClock(BoardRef),
    /// Carry a game on at a free table, with its moves
    #[example("move-game 12 40")]
    #[facts(Kind::Change, Scope::Game)]
    MoveGame(Destination),
    /// Put right two games whose players sat at each other's tables; each gets its own moves
    #[example("swap-games 12 13")]
    #[facts(Kind::AsksFirst, Scope::Game)]
    SwapGames(Destination),
}

#[derive(Clone, Args)]
pub(crate) struct Destination {
    #[command(flatten)]
    at: BoardRef,
    /// The table at which its players sit
    table: u32,
}

impl Verb {
    pub(crate) async fn run(self, desk: &Desk) -> Outcome {
        let repair = |at: BoardRef, repair: Repair, turn: Side| -> Outcome<Action> {
            let (game, repair, turn) = (at.game(desk)?.id, repair.into(), turn.into());
            Ok(Action::RepairReading(RepairReading { game: game.0, repair, turn }))
        };
        let moved = |Destination { at, table }, played_there| -> Outcome<Action> {
            Ok(Action::MoveGame(MoveGame { game: at.game(desk)?.id.0, table, played_there }))
        };
        let action = match self {
            Self::Reading(at) => return reading(desk, at.game(desk)?).await,
            Self::AcceptLine(at) => repair(at, Repair::AcceptLine, Side::Unspecified),
            Self::ContinueFromBoard { at, turn } => {
                repair(at, Repair::ContinueFromBoard, turn.map(Side::from).unwrap_or_default())
            }
            Self::Flip(at) => repair(at, Repair::Flip, Side::Unspecified),
            Self::SwapClock(at) => repair(at, Repair::SwapClock, Side::Unspecified),
            Self::MoveGame(destination) => moved(destination, false),
            Self::SwapGames(destination) => moved(destination, true),
        };
        execute(desk, action?).await
    }
}

async fn reading(desk: &Desk, game: &Game) -> Outcome {
    let (reading, board) =
        (desk.records.readings.get(game.id), BoardNumber::of(&desk.records, game));
    let Some((reading, sensor)) = reading.and_then(|it| Some((it, it.sensor.as_ref()?))) else {
        return Err(CommandError::NotNow(format!(
            "board {board} has shown no squares for this game"
        )));
    };
    let moves =
        desk.session.client().get_moves(GetMovesRequest { game: game.id.0 }).await?.into_inner();
    let written = |&ply: &u32| {
        let index = (ply as usize).checked_sub(1)?;
        Some(words::move_number(moves.positions.get(index)?) + &moves.plies.get(index)?.san)
    };
    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
    let inferred: Vec<_> = sensor.inferred.iter().filter_map(written).collect();
    let mut lines = vec![format!("Last move: {}", or_none(words::last_move(reading)))];
    // What is moved after a result is analysis.
    if !game.is_finished() {
        lines.push(format!("Provisional: {}", or_none(sensor.provisional.clone())));
    }
    lines.push(format!("Inferred: {}", or_none(inferred.join(", "))));
    lines.push(format!("The game has:    {}", reading.fen.split(' ').next().unwrap_or_default()));
    lines.extend(board_lines(desk, game, sensor));
    if let Some(doubt) = sensor.doubt.as_ref().filter(|it| it.holds_the_game || !game.is_finished())
    {
        lines.push(format!("In doubt: {}.", doubt.summary));
        lines.extend(doubt.evidence.iter().cloned());
    }
    Ok(Report::prose(format!("Board {board} at table {}", game.table.unwrap_or(0)), lines).into())
}

/// What the game's board shows, for as long as it is that game's and is heard from.
fn board_lines(desk: &Desk, game: &Game, sensor: &SensorReading) -> Vec<String> {
    let device = desk
        .records
        .devices
        .get(sensor.device)
        .filter(|device| desk.records.seating().get(&device.table) == Some(&game.id));
    let Some(device) = device else { return vec!["No board shows this game now.".into()] };
    let mut lines = vec![
        format!("The board shows: {}", sensor.placement),
        format!(
            "The board stands {}, and White has the {} of the clock.",
            if sensor.flipped { "turned round" } else { "the usual way" },
            if sensor.white_clock() == ClockSide::Right { "right" } else { "left" }
        ),
    ];
    let stale = device.silent_since().map(words::time_of_day);
    lines.extend(stale.map(|since| format!("{} is silent since {since}.", device.name)));
    lines
}
