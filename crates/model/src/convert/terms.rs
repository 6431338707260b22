//! From a section's Laws to the terms of its games.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use flagfall_proto::v1::Laws;
use flagfall_rules::{DrawOffers, Terms, TimeControl};
use flagfall_text::{Message, message};

/// The terms of a game from the usual position, or which of the names does not read.
pub fn terms(time_control: Option<TimeControl>, laws: &Laws) -> Result<Terms, Message> {
    let minutes = |count: u32| Duration::from_secs(u64::from(count) * 60);
    let mut terms = Terms::new(time_control.unwrap_or_else(TimeControl::unknown));
    terms.edition = named("the edition".into(), &laws.edition)?;
    terms.regime = named("the regime".into(), &laws.regime)?;
    terms.language = named("the language".into(), &laws.language)?;

    let rules = &mut terms.regulations;
    rules.default_time = laws.default_minutes.map(minutes);
    rules.draw_offers = match laws.moves_before_draw {
        _ if laws.no_agreed_draws => DrawOffers::Never,
        0 => DrawOffers::Free,
        moves => DrawOffers::AfterMove(moves),
    };
    rules.quickplay_announced = laws.quickplay;
    rules.both_flags_everywhere = !laws.both_flags_by_the_letter;
    rules.period_time_on_move = laws.period_time_on_move;
    rules.supervised_blitz_by_the_letter = laws.blitz_by_the_letter;
    rules.by_the_letter_in_every_edition = laws.blitz_by_the_letter;
    rules.device_loses = !laws.mild_device_rule;
    rules.longer_endings = Some(laws.longer_endings).filter(|&moves| moves != 0);
    rules.expelling_forfeit = laws.expelling_forfeit;
    rules.protest_within = laws.protest_minutes.map_or(rules.protest_within, minutes);
    rules.appeal_within = laws.appeal_minutes.map_or(rules.appeal_within, minutes);
    Ok(terms)
}

/// An empty name leaves the usual choice.
fn named<T: Default + FromStr<Err: Display>>(what: Message, name: &str) -> Result<T, Message> {
    match name.trim() {
        "" => Ok(T::default()),
        name => name.parse::<T>().map_err(|error| message!("{what}: {error}")),
    }
}
