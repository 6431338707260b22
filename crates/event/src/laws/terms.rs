//! From a section's settings to the terms of one game.

use std::time::Duration;

use flagfall_proto::v1::{GameTerms, Laws, SectionSettings};
use flagfall_rules::{DrawOffers, Language, Position, Terms, TimeControl};

use super::parsed_if_any;
use crate::{Refusal, limits};

/// What a game of `round` that begins now is played under.
pub fn of_round(settings: &SectionSettings, round: u32) -> GameTerms {
    let start = chess960_start(settings.laws(), round).map(|start| start.to_string());
    GameTerms {
        time_control: settings.time_control.clone(),
        laws: settings.laws.clone(),
        start_position: start.unwrap_or_default(),
    }
}

pub fn chess960_start(laws: &Laws, round: u32) -> Option<Position> {
    let number = laws.chess960.iter().take(round as usize).next_back()?;
    Position::chess960(u16::try_from(*number).ok()?)
}

pub fn language(name: &str) -> Result<Language, Refusal> {
    Ok(parsed_if_any("the language", name)?.unwrap_or_default())
}

pub fn read(stored: &GameTerms) -> Result<Terms, Refusal> {
    let laws = stored.laws.clone().unwrap_or_default();
    let minutes = |count: u32| Duration::from_secs(u64::from(count) * 60);
    let control = parsed_if_any("the time control", &stored.time_control)?;
    let mut terms = Terms::new(control.unwrap_or_else(TimeControl::unknown));
    terms.edition = parsed_if_any("the edition", &laws.edition)?.unwrap_or_default();
    terms.regime = parsed_if_any("the regime", &laws.regime)?.unwrap_or_default();
    terms.start = parsed_if_any("the start", &stored.start_position)?.unwrap_or_default();
    terms.language = language(&laws.language)?;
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

/// A section's Laws as they will be stored, with each name in its one spelling.
pub fn checked(settings: &SectionSettings) -> Result<Option<Laws>, Refusal> {
    let Some(laws) = &settings.laws else { return Ok(None) };
    let terms = read(&of_round(settings, 1))?;
    if let Some(number) = laws.chess960.iter().find(|&&number| number >= 960) {
        return Err(Refusal::invalid(format!(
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
        language: language(&laws.language)?.to_string(),
        ..laws.clone()
    }))
}
