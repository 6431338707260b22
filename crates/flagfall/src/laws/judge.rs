//! `flagfall judge`.

use std::path::PathBuf;

use clap::Args;
use flagfall_formats::pgn::{self, GameResult, ResultConflict};
use flagfall_rules::{
    Award, Color, Edition, Ending, Game, Input, Language, Terms, TimeControl, Verdict,
};
use flagfall_text::{Cell, Table, printable};
use shakmaty::CastlingMode;

use super::parallel::in_order;
use crate::exit::{Exit, Outcome};
use crate::output::Format;
use crate::pairing::refusal;
use crate::{input, progress};

/// Find how each game of a PGN file ended under the Laws, and check its recorded result
///
/// The ending is the earliest that the moves show. A game that has none agrees, unless it was won by
/// a player who could not mate, or its Result tag contradicts the result after its moves. A game
/// with a bad move is reported and judged up to that move.
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall judge round3.pgn --laws 2009 --format csv")]
pub(crate) struct Arguments {
    /// The games, or - for standard input
    pgn: PathBuf,
    /// The edition of the Laws: 2023, 2009 or 2005
    #[arg(long, default_value_t, value_name = "YEAR")]
    laws: Edition,
    /// The language of the piece letters, like german
    #[arg(long, default_value_t)]
    language: Language,
    /// Exit with 1 if a result disagrees or a game has a bad move
    #[arg(long)]
    strict: bool,
    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (text, bar) = (input::read(&self.pgn)?, progress::bar("reading", 1));
        let games =
            pgn::read_in(&text, self.language).map_err(|error| refusal(&self.pgn, &error))?;
        drop(text);
        bar.set_length(games.len() as u64);
        bar.set_message("judging");
        // No reading is fed in, so any control will do.
        let control =
            TimeControl::from_pgn("3600").map_err(|error| Exit::Internal.because(error))?;
        let mut terms = Terms::new(control);
        terms.edition = self.laws;
        let mut rows =
            Table::new(["game", "plies", "result", "ending", "ending_ply", "article", "agrees"]);
        let (mut disagree, mut bad) = (0, 0);
        let work = |(number, game)| (number, game, ending(game, terms.clone()));
        in_order((1..).zip(&games), work, |(number, game, ending): (u64, &pgn::Game, _)| {
            if let Some(fault) = &game.fault {
                let fault = printable(&fault.to_string());
                bar.suspend(|| tell!("game {number}, {fault}"));
                bad += 1;
            }
            if let Some(conflict) = game.result_conflict {
                bar.suspend(|| tell!("warning: game {number}, {conflict}"));
            }
            bar.inc(1);
            let agrees = agrees(game, ending);
            disagree += usize::from(agrees == Some(false));
            rows.push([
                Cell::number(number),
                Cell::number(game.moves.len()),
                Cell::code(game.result),
                ending.map_or(Cell::Empty, |ending| Cell::code(ending.kind.subject())),
                Cell::optional_number(ending.map(|ending| ending.ply)),
                ending.map_or(Cell::Empty, |ending| Cell::code(ending.article())),
                agrees.map_or(Cell::Empty, Cell::code),
            ]);
            Ok(())
        })?;
        drop(bar);
        self.format.print(&rows)?;
        tell!("games judged: {}, disagreeing: {disagree}, with a bad move: {bad}", games.len());
        if self.strict && disagree + bad > 0 { Err(Exit::No.silently()) } else { Ok(()) }
    }
}

/// The ending that the moves show, or the flag or resignation that should have been a draw.
fn ending(recorded: &pgn::Game, mut terms: Terms) -> Option<Ending> {
    if recorded.moves.is_empty() && recorded.fault.is_some() {
        return None;
    }
    terms.start = recorded.start.clone().into();
    let mut game = Game::new(terms);
    for ply in &recorded.moves {
        game.apply(Input::Move {
            uci: &ply.played.to_uci(CastlingMode::Chess960).to_string(),
            clock: None,
        });
    }
    if let Some(ending) = game.searched_ending() {
        return Some(ending);
    }
    let loser = match recorded.result {
        GameResult::WhiteWins if recorded.fault.is_none() => Color::Black,
        GameResult::BlackWins if recorded.fault.is_none() => Color::White,
        _ => return None,
    };
    let on_time =
        recorded.tag("Termination").is_some_and(|how| how.to_lowercase().contains("time"));
    game.apply(if on_time { Input::Flag(loser) } else { Input::Resignation(loser) });
    if let Some(question) = game.mate_question() {
        game.apply(Input::MateAnswer(&question.search()));
    }
    game.ending().filter(|ending| ending.result() == Some(Verdict::Draw))
}

/// `None` if the game breaks off at a bad move before any ending.
fn agrees(game: &pgn::Game, ending: Option<Ending>) -> Option<bool> {
    match ending {
        _ if game.result_conflict.is_some_and(ResultConflict::is_contradiction) => Some(false),
        Some(ending) => Some(ending.award() == game.result.to_string().parse::<Award>().ok()),
        None => game.fault.is_none().then_some(true),
    }
}
