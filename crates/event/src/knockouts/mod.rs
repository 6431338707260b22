//! Knockouts: pairing from the bracket, and matches that get each game as it falls due.

pub(crate) mod actions;
pub(crate) mod changes;
pub(crate) mod next_games;
pub(crate) mod rounds;
pub(crate) mod settings;
#[cfg(test)]
pub(crate) mod tests;

use flagfall_model::{Match, Records, Round, Section};
use flagfall_text::{Message, message};

use crate::Refusal;

/// Refuses in a knockout what makes no sense there. `why` goes on from "it is a knockout, in which".
pub(crate) fn need_none(section: &Section, why: &'static str) -> Result<(), Refusal> {
    match section.traits().eliminates {
        true => Err(Refusal::not_now(message!(
            "{} is a knockout, in which {}",
            section.name(),
            Message::from(why)
        ))),
        false => Ok(()),
    }
}

/// `Cup round 2 board 1 (Rookery, Ada - Zugzwang, Ben)`.
fn match_label(records: &Records, round: &Round, of: &Match) -> Message {
    let (section, [first, second]) =
        (records.section_name(round.section), of.sides.map(|id| records.name(id)));
    message!("{section} round {} board {} ({first} - {second})", round.number, of.board)
}
