//! From a section's settings to the terms of one game.

use flagfall_model::Game;
use flagfall_model::{Settings, convert};
use flagfall_proto::v1::{Laws, SectionSettings};
use flagfall_rules::{Language, Terms};
use flagfall_text::message;

use super::parsed_if_any;
use crate::{Refusal, limits};

/// The section's rules when a game began, so that a later change of settings leaves it alone.
#[derive(Clone, PartialEq, prost::Message)]
pub(crate) struct GameTerms {
    #[prost(string, tag = 1)]
    time_control: String,
    #[prost(message, optional, tag = 2)]
    laws: Option<Laws>,
    /// A FEN. Empty: the usual one.
    #[prost(string, tag = 3)]
    start_position: String,
}

/// What a game is played under, if it begins now.
pub(crate) fn of_game(settings: &Settings, game: &Game) -> GameTerms {
    let mut terms = GameTerms {
        time_control: settings.written().time_control.clone(),
        laws: settings.written().laws.clone(),
        start_position: convert::text_or_empty(settings.chess960_start(game.round)),
    };
    if let Some(stage) = &game.stage {
        terms.time_control = stage.time_control.to_short();
        terms.laws.get_or_insert_default().regime = stage.regime.to_string();
    }
    terms
}

pub(crate) fn language(name: &str) -> Result<Language, Refusal> {
    Ok(parsed_if_any("the language", name)?.unwrap_or_default())
}

pub(crate) fn read(stored: &GameTerms) -> Result<Terms, Refusal> {
    let control = parsed_if_any("the time control", &stored.time_control)?;
    let mut terms = convert::terms(control, &stored.laws.clone().unwrap_or_default())
        .map_err(Refusal::invalid)?;
    terms.start = parsed_if_any("the start", &stored.start_position)?.unwrap_or_default();
    Ok(terms)
}

/// A section's Laws as they will be stored, with each name in its one spelling.
pub(crate) fn checked(settings: &SectionSettings) -> Result<Option<Laws>, Refusal> {
    let Some(laws) = &settings.laws else { return Ok(None) };
    let terms = convert::terms(None, laws).map_err(Refusal::invalid)?;
    if let Some(number) = laws.chess960.iter().find(|&&number| number >= 960) {
        return Err(Refusal::invalid(message!(
            "there is no Chess960 start {number}: they are numbered 0 to 959"
        )));
    }
    if laws.chess960.len() > limits::ROUNDS as usize {
        return Err(Refusal::invalid("there are more Chess960 starts than there can be rounds"));
    }
    if (1..50).contains(&laws.longer_endings) {
        return Err(Refusal::invalid("the 50 moves may be raised for an ending, but not lowered"));
    }
    Ok(Some(Laws {
        edition: terms.edition.to_string(),
        regime: terms.regime.to_string(),
        language: terms.language.to_string(),
        ..laws.clone()
    }))
}
