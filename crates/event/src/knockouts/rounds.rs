//! Pairing a knockout's round, which follows from the bracket.

use flagfall_model::{Draft, Match, Pairing, Records, Round, Section};
use flagfall_pairing::Colour;
use flagfall_proto::v1::RefusalCode;
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::rounds::stages;
use crate::state::State;

/// Why no pair can be forced, forbidden or swapped.
pub(crate) const BY_THE_BRACKET: &str =
    "the bracket says who meets; before round 1, draw-lots gives the seeds another order";

/// What keeps a round's matches from being over, if anything does.
pub(crate) fn undecided(records: &Records, round: &Round) -> Option<Message> {
    let is_open = |of: &&Match| records.knockout_score(round, of).is_some_and(|it| !it.is_over());
    let of = round.matches().iter().find(is_open)?;
    let bids =
        || message!("board {} of round {} waits for its Armageddon bids", of.board, round.number);
    Some(stages::missing_results(records, records.games_of(round)).unwrap_or_else(bids))
}

/// Every match must have its winner, so neither a postponed game nor a missing result can be passed over.
pub(crate) fn need_winners(state: &State, section: &Section) -> Result<(), Refusal> {
    let latest = state.records.published_rounds(section.id).next_back();
    match latest.and_then(|round| undecided(&state.records, round)) {
        Some(why) => Err(Refusal::new(
            RefusalCode::NotNow,
            message!("{why}, and a knockout's next round needs every winner"),
        )),
        None => Ok(()),
    }
}

/// The round's boards, without tables. The first colour must have been drawn.
pub(crate) fn draft(state: &State, section: &Section, round: u32) -> Result<Draft, Refusal> {
    let tree =
        state.records.tree(section).filter(|tree| !tree.rounds.is_empty()).ok_or_else(|| {
            Refusal::not_now(
                "fewer than two players are there to be paired; enter more, or look at check-in",
            )
        })?;
    let first_colour = section.settings.initial_colour.unwrap_or(Colour::White);
    let meetings = tree.by_board(round as usize).into_iter();
    let pairings = meetings.filter_map(|it| it.colours(round as usize, first_colour));
    Ok(Draft { pairings: pairings.map(Pairing::unseated).collect(), ..Draft::default() })
}
