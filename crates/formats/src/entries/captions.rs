//! Lines among the players that name an event, a day or a section.

use std::ops::RangeInclusive;

use super::heading::{Heading, Tag};
use super::values::key;
use crate::date::{self, Reading};

/// The numbers that are more likely an event's year than a rating, where words point that way.
const YEARS: RangeInclusive<u64> = 2020..=2060;
const EVENT_WORDS: &str = "open|tournament|championship|championships|cup|entries|participants|\
    players|rapid|rapidplay|blitz|congress|memorial|festival|swiss|league|turnier|torneo|tournoi|\
    entry|entrants|registrations|meisterschaft|campeonato|championnat";
const CLUB_WORDS: &str = "chess|club|schach|schachklub|ajedrez|echecs";
const SECTION_WORDS: &str = "open|under|over|u|reserve|reserves|waiting|waitlist|list|late|\
    entries|players|juniors|seniors|veterans|women|ladies|girls|boys|rated";
/// Words of a heading or a title that are in nobody's name.
const HEADING_WORDS: &str = "details|information|info|roster|register|registration|signup|signups|\
    attendance|attendees|competitors|contestants|learners|pupils|athletes|champions|members|people|\
    person|parent|parents|guardian|guardians|families|squad|team|teams|class|grade|year|school|academy|\
    college|university|girls|boys|juniors|seniors|beginners|confirmed|sheet|round|event|competition|\
    liste|lista|anmeldung|anmeldungen|klasse|schule|inscritos|inscrits|inscripciones|inscriptions|\
    iscritti|datos|dados|daten|escuela|ecole";
/// Words that may each be a name, but together are a heading, like `Young Champion`.
const ORDINARY_WORDS: &str = "young|little|future|rising|new|our|the|my|your|top|junior|senior|kid|\
    child|champion|champ|star|stars|hero|heroes|genius|talent|master|masters|grandmaster|knights|\
    rooks|pawns|kings|queens|list|start|sign|up|main|final|spring|summer|autumn|winter|monday|\
    tuesday|wednesday|thursday|friday|saturday|sunday|morning|evening|night|day";

fn keys(line: &str) -> impl Iterator<Item = String> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(key)
}

fn is_among(words: &str, word: &str) -> bool {
    words.split('|').any(|it| it == word)
}

/// `Reserves:`, `U1400`, `Under 1600` or `Group B`.
pub(super) fn names_a_section(line: &str) -> bool {
    let letters = |word: String| word.trim_matches(|c: char| c.is_ascii_digit()).to_owned();
    let words: Vec<_> = keys(line).map(letters).filter(|word| !word.is_empty()).collect();
    line.ends_with(':')
        || line.len() > 1
            && !words.is_empty()
            && words.iter().all(|word| is_among(SECTION_WORDS, word))
        || !line.contains(',') && words.iter().any(|word| is_among("section|group|category", word))
}

pub(super) fn names_an_event(line: &str) -> bool {
    keys(line).any(|word| is_among(EVENT_WORDS, &word))
}

/// Whether the words of a line are those of a column's heading or a list's title.
pub(super) fn reads_like_a_heading(line: &str) -> bool {
    let means_a_player = |word: &str| {
        let heading = Heading::read(word);
        heading.has(Tag::Player) && heading.is_telling()
    };
    let words: Vec<_> = keys(line).collect();
    line.ends_with('?')
        || line.split([' ', ',']).any(means_a_player) && !has_a_number(line)
        || words.iter().any(|word| is_among(HEADING_WORDS, word))
        || words.len() > 1 && words.iter().all(|word| is_among(ORDINARY_WORDS, word))
}

/// `Player 1` is an invented name, not a heading.
fn has_a_number(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn names_a_club(line: &str) -> bool {
    !line.contains([',', ';', '(']) && keys(line).any(|word| is_among(CLUB_WORDS, &word))
}

pub(super) fn numbers(line: &str) -> impl Iterator<Item = u64> {
    keys(line).filter_map(|word| word.parse().ok())
}

pub(super) fn is_a_year(number: u64) -> bool {
    YEARS.contains(&number)
}

pub(super) fn has_a_year(line: &str) -> bool {
    numbers(line).any(is_a_year)
}

/// `1 March 2027` or `1-3 March 2027`.
pub(super) fn names_a_day(line: &str) -> bool {
    let is_day = |text| matches!(date::read(text), Some(Reading::Day(_) | Reading::Either { .. }));
    has_a_year(line) && (is_day(line) || line.rsplit(['-', '–']).next().is_some_and(is_day))
}
