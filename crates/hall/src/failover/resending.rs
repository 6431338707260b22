//! Making sure that a command which is sent again after a takeover does what it did the first time.
//!
//! Its ids may mean other players by then, so the two are compared by their words.

use flagfall_event::Refusal;
use flagfall_event::change::game_label;
use flagfall_event::context::Prepared;
use flagfall_event::core::Core;
use flagfall_event::dispatch::commands::Groundwork;
use flagfall_event::state::State;
use flagfall_model::SectionId;
use flagfall_proto::v1::Command;
use flagfall_proto::v1::command::Action;
use flagfall_text::message;

/// Stands for what `command` did, in a state that has it. `None` if it changed nothing.
pub(crate) fn token(state: &State, command: &Command) -> Option<String> {
    let mut words = state.answered(&command.request_id)?.lines.clone();
    // The history counts a round's boards, and does not name them.
    if let Some(Action::PublishRound(publish)) = &command.action
        && let Some(round) = state.records.round(SectionId(publish.section), publish.round)
    {
        words.extend(state.records.games_of(round).map(|game| game_label(state, game).to_string()));
    }
    Some(crc32fast::hash(words.join("\n").as_bytes()).to_string())
}

/// Tries the command on a copy of the state.
pub(crate) fn need_same_effect(
    state: &State,
    caller: u32,
    command: &Command,
    (prepared, groundwork): (Prepared, Option<Groundwork>),
    first: &str,
) -> Result<(), Refusal> {
    let (mut trial, at_ms) = (Core::new(state.clone()), prepared.now_ms);
    let receipt = trial.command(caller, command.clone(), &prepared, groundwork, at_ms)?;
    let is_done_already = state.answered(&command.request_id).is_some();
    match token(trial.state(), command) {
        Some(now) if now != first && !is_done_already => {
            Err(Refusal::not_now(message!("here it would not do the same ({})", receipt.summary)))
        }
        _ => Ok(()),
    }
}
