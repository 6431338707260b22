//! Moves typed from a scoresheet.

use flagfall_proto::v1::{MovesTyped, TypeMoves, laws_change};
use flagfall_rules::{Color, Game};
use flagfall_text::message;
use shakmaty::Position as _;

use super::assess::Board;
use super::raising::{journalled, offered};
use crate::context::{Context, Decision};
use crate::devices::alerts;
use crate::{Refusal, checks};

/// Room for the longest game ever played, in long notation, several times over.
const SCORESHEET_BYTES: usize = 32 << 10;

pub(crate) fn type_moves(context: &Context, typed: &TypeMoves) -> Decision {
    checks::at_most("the scoresheet's length", typed.text.len(), SCORESHEET_BYTES)?;
    let board = Board::of(context.state, typed.game)?;
    if board.read.is_adjourned() {
        return Err(Refusal::not_now("the game is adjourned; open its envelope first"));
    }
    let language = board.language(&typed.language)?;
    let first = first_ply(&typed.text, &board.read)?;
    let sheet =
        language.read_scoresheet(&typed.text, &board.read.position_at(first).unwrap_or_default());
    if let Some((number, fault)) = sheet.stopped {
        return Err(Refusal::invalid(message!("move {number} {fault}; no move was recorded")));
    }
    if sheet.moves.is_empty() {
        return Err(Refusal::invalid("there is no move in that"));
    }
    // What the record has already stays, with its clock times.
    let recorded = board.read.plies().get(first..).unwrap_or_default();
    let same = recorded.iter().zip(&sheet.moves).take_while(|(ply, uci)| ply.uci == **uci).count();
    if same == sheet.moves.len() {
        return Ok(Vec::new());
    }
    if let Some(replaced) = recorded.get(same) {
        let (number, dots) = (replaced.number, replaced.by.fold_wb(".", "..."));
        let replaced = format!("{number}{dots}{}", language.write(replaced.san));
        context.need_reason(message!("this replaces the record from {replaced} on"))?;
    }
    let mut changes = vec![journalled(laws_change::Change::MovesTyped(MovesTyped {
        game: board.game.id.0,
        after_ply: (first + same) as u32,
        uci: sheet.moves[same..].iter().map(ToString::to_string).collect(),
    }))];
    if typed.text.trim_end().ends_with("(=)") {
        let opener = board.read.position_at(first).unwrap_or_default().turn();
        changes.push(offered(&board, Some(opener ^ sheet.moves.len().is_multiple_of(2))));
    }
    Ok(alerts::answering(context.state, board.game.id, changes))
}

/// Where the text joins the record: at the move whose number it begins with, or else at the end.
fn first_ply(text: &str, game: &Game) -> Result<usize, Refusal> {
    let text =
        text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let Ok(number @ 1..) = text[..text.len() - rest.len()].parse::<u32>() else {
        return Ok(game.plies().len());
    };
    let dots = rest.split(char::is_alphanumeric).next().unwrap_or_default();
    let by = Color::from_white(dots.matches('.').count() < 2 && !dots.contains('…'));
    let next = (game.position().fullmoves().get(), game.turn());
    let mut moves = game.plies().iter().map(|ply| (ply.number, ply.by)).chain([next]);
    moves.position(|each| each == (number, by)).ok_or_else(|| {
        let (number, dots) = (next.0, next.1.fold_wb(".", "..."));
        Refusal::invalid(message!(
            "the record's next move is {number}{dots} Begin there, or earlier"
        ))
    })
}
