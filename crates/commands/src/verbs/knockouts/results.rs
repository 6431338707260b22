//! Which game of a match a result is for, and what its receipt says.

use flagfall_model::{Game, Match, Records, convert};
use flagfall_proto::v1::GameResult;

use crate::answer::Outcome;
use crate::{Answer, CommandError, Desk, words};

/// The game for a result that names only its board. The next game exists as soon as one has its
/// result, so a repeated command or a correction would otherwise score a game that nobody has played.
pub(crate) fn game_meant<'a>(
    desk: &'a Desk,
    of: &'a Match,
    in_turn: &'a Game,
    result: GameResult,
) -> Outcome<&'a Game> {
    let records = &desk.records;
    let before = records.games_in(of).take_while(|game| game.id != in_turn.id).last();
    let Some(before) = before.filter(|_| !in_turn.is_finished()) else { return Ok(in_turn) };
    let Some(result) = convert::award(result) else { return Ok(before) };
    let doubt = match before.result() == Some(result) {
        true if !records.has_moves(in_turn) => format!("has {result} already"),
        false if !desk.reason.trim().is_empty() => "may be what this corrects".into(),
        _ => return Ok(in_turn),
    };
    let (board, [last, next]) = (of.board, [before, in_turn].map(|game| game.leg.unwrap_or(1)));
    let white = records.name(in_turn.white);
    Err(CommandError::input(format!(
        "game {last} on board {board} {doubt}; add --game {next} for the next game, in which \
         {white} has White, or --game {last}"
    )))
}

/// Adds to a receipt the score of a match that goes on, and what comes next. The hall names a winner itself.
pub(crate) async fn echoing_match(desk: &Desk, mut answer: Answer, game: &Game) -> Answer {
    if let Answer::Done(receipt) = &mut answer
        && let Ok(watcher) = desk.session.watch_into::<Records>().await
        && let records = watcher.records()
        && let Some((round, of)) = records.round_of(game).zip(records.match_of(game))
        && records.knockout_score(round, of).is_some_and(|score| !score.is_over())
        && let Some(sentences) = words::match_state(records, round, of)
    {
        receipt.notes.insert(0, sentences.join(" "));
    }
    answer
}
