//! A federation's national rating and classes.
//!
//! ```
//! use flagfall_formats::scheme;
//!
//! let romania = scheme::read(scheme::ROMANIA_2005.as_bytes())?;
//! assert_eq!(romania.classes[0].name, "Master");
//! # Ok::<(), flagfall_formats::ReadError>(())
//! ```

#[cfg(test)]
mod tests;

use std::str::FromStr;

use flagfall_pairing::national::{Band, Class, Scheme};
use flagfall_pairing::{Score, Title};

use crate::settings::{self, Section, Setting, yes_or_no};
use crate::{Problem, ReadError};

/// The scheme file of Romania's CIV rating and categories of 2005, a model for any other.
pub const ROMANIA_2005: &str = include_str!("romania-2005.txt");

/// The value of a number that the federation has yet to supply.
const MISSING: &str = "?";
const UNKNOWN: &str = "no such setting here; `flagfall categories --print-scheme` shows them all";

/// Reads a scheme file, or refuses it with every bad line.
pub fn read(bytes: &[u8]) -> Result<Scheme, ReadError> {
    let settings::File { top, sections, mut problems } = settings::read(bytes)?;
    let mut scheme = Scheme::default();
    settings::apply(&top, &mut problems, |setting| general(setting, &mut scheme));
    for name in ["name", "start"].into_iter().filter(|&name| top.iter().all(|s| s.name != name)) {
        problems.push(Problem::general(format!("the line `{name} = ...` is missing")));
    }
    scheme.classes = sections.iter().map(|section| class(section, &mut problems)).collect();
    let missing = |setting: &&Setting| setting.value == MISSING;
    scheme.missing.extend(top.iter().filter(missing).map(|setting| setting.name.clone()));
    for section in &sections {
        let named = |setting: &Setting| format!("{} of {}", setting.name, section.heading);
        scheme.missing.extend(section.settings.iter().filter(missing).map(named));
    }
    if problems.is_empty() { Ok(scheme) } else { Err(ReadError::new(problems)) }
}

fn general(Setting { name, value, .. }: &Setting, scheme: &mut Scheme) -> Result<(), String> {
    match name.as_str() {
        "name" => scheme.name.clone_from(value),
        "start" => scheme.start = number(value)?,
        "fide offset" => scheme.fide_offset = Some(number(value)?),
        "k" => scheme.k = if_supplied(value)?,
        "largest difference" => scheme.largest_difference = if_supplied(value)?,
        "minimum score" => scheme.minimum_score = Some(score_of_games(value)?),
        "forfeit voids" => scheme.forfeit_voids = yes_or_no(value)?,
        "drop wins" => scheme.drop_wins = yes_or_no(value)?,
        "claim early" => scheme.claim_early = yes_or_no(value)?,
        "last forfeit counts" => scheme.last_forfeit_counts = yes_or_no(value)?,
        "surplus adds games" => scheme.surplus_adds_games = yes_or_no(value)?,
        _ => return Err(UNKNOWN.to_owned()),
    }
    Ok(())
}

fn class(section: &Section, problems: &mut Vec<Problem>) -> Class {
    let mut class = Class::default();
    class.name.clone_from(&section.heading);
    settings::apply(&section.settings, problems, |setting| of_a_class(setting, &mut class));
    if class.norms > 0 && section.settings.iter().all(|setting| setting.name != "games") {
        let cause = format!("[{}] has norms, so it needs a line like `games = 9`", class.name);
        problems.push(Problem::at(section.line, cause));
    }
    class
}

fn of_a_class(Setting { name, value, .. }: &Setting, class: &mut Class) -> Result<(), String> {
    let words = || value.split([',', ';', ' ']).filter(|word| !word.is_empty());
    let title = |word| Title::from_code(word).ok_or_else(|| format!("{word:?} is no FIDE title"));
    match name.as_str() {
        "codes" => class.codes = words().map(str::to_owned).collect(),
        "norms" => class.norms = number(value)?,
        "games" => class.games = number(value)?,
        "games in all" => class.games_in_all = number(value)?,
        "performance" => class.performance.open = if_supplied(value)?,
        "women performance" => {
            (class.performance.women, class.women_missing) =
                (if_supplied(value)?, value == MISSING);
        }
        "table" => class.table = value.split(';').map(band).collect::<Result<_, _>>()?,
        "fide rating" => class.fide_rating.open = Some(number(value)?),
        "women fide rating" => class.fide_rating.women = Some(number(value)?),
        "national rating" => class.national_rating.open = Some(number(value)?),
        "women national rating" => class.national_rating.women = Some(number(value)?),
        "clubs" => class.clubs = Some(number(value)?),
        "most from one club" => class.most_from_one_club = Some(percentage(value)?),
        "fide rated" => class.fide_rated = Some(percentage(value)?),
        "rounds a day" => class.rounds_a_day = Some(number(value)?),
        "minutes" => class.minutes = Some(number(value)?),
        "titles" => class.titles = words().map(title).collect::<Result<_, _>>()?,
        "any fide rating" => class.any_fide_rating = yes_or_no(value)?,
        _ => return Err(UNKNOWN.to_owned()),
    }
    Ok(())
}

fn number<T: FromStr>(value: &str) -> Result<T, String> {
    let plain = value.trim().replace(['−', '–'], "-");
    let plain = plain.strip_suffix(".0").unwrap_or(&plain);
    plain.parse().map_err(|_| format!("{value:?} is not a whole number that fits here"))
}

fn if_supplied(value: &str) -> Result<Option<u16>, String> {
    (value != MISSING).then(|| number(value)).transpose()
}

fn percentage(value: &str) -> Result<u8, String> {
    let share = number(value.trim_end_matches('%')).ok().filter(|&share| share <= 100);
    share.ok_or_else(|| format!("{value:?} is not a percentage like 50%"))
}

/// `3.5 of 11`, or `3.5/11`.
fn score_of_games(value: &str) -> Result<(Score, u8), String> {
    let read = || {
        let plain = value.to_lowercase().replace("of", "/");
        let (score, games) = plain.split_once('/')?;
        let (score, games): (Score, u8) = (score.parse().ok()?, number(games).ok()?);
        (games > 0 && (0..=100 * i32::from(games)).contains(&score.hundredths()))
            .then_some((score, games))
    };
    read().ok_or_else(|| format!("{value:?} is not a score like `3.5 of 11`"))
}

/// `7 of 11 from 1199`.
fn band(value: &str) -> Result<Band, String> {
    let plain = value.to_lowercase();
    let (score, average) = (plain.split_once("from"))
        .ok_or_else(|| format!("{value:?} is not like `7 of 11 from 1199`; put ; between bands"))?;
    let (score, games) = score_of_games(score.trim())?;
    Ok(Band { games, from_average: number(average)?, score })
}
