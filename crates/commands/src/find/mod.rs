//! From what an arbiter types to the section or player meant. Case and accents never matter.

mod teams;

use deunicode::deunicode;
use flagfall_model::{Player, Records, Section};
use flagfall_model::{PlayerId, Step};
use std::collections::HashMap;

use crate::CommandError;
use crate::answer::Outcome;

pub(crate) use self::teams::{squad_member, team, team_by_name, team_named, two_teams};

const CANDIDATES_SHOWN: usize = 6;

fn words(text: &str) -> Vec<String> {
    let plain = deunicode(text).to_lowercase();
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// The first letters of some words, to look for in many texts. They sort as in a dictionary.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Search(Vec<String>);

impl Search {
    /// A search for what was typed.
    pub fn new(typed: &str) -> Self {
        Self(words(typed))
    }

    /// If every word typed begins a word of its own in `text`, the place of the first one there, from 0.
    /// `roo a` finds `Rookery, Ada` at 0, and `ada` finds it at 1.
    pub fn place_in(&self, text: &str) -> Option<usize> {
        let (text, mut taken) = (words(text), Vec::new());
        // The longest first, since a shorter one has more words to choose from.
        let mut starts: Vec<_> = self.0.iter().enumerate().collect();
        starts.sort_by_key(|(_, start)| std::cmp::Reverse(start.len()));
        for (order, start) in starts {
            let is_free = |place: &usize| taken.iter().all(|(_, used)| used != place);
            let place = (0..text.len()).filter(is_free).find(|&it| text[it].starts_with(start))?;
            taken.push((order, place));
        }
        taken.into_iter().min().map(|(_, place)| place)
    }
}

fn matches_name(name: &str, typed: &str) -> bool {
    Search::new(typed).place_in(name).is_some()
}

/// Those whose name is just what was typed, or failing that, those whose name it begins.
fn best_matches<T>(
    candidates: impl Iterator<Item = T>,
    name: impl Fn(&T) -> &str,
    typed: &str,
) -> Vec<T> {
    let mut found: Vec<T> =
        candidates.filter(|each| name(each) == typed || matches_name(name(each), typed)).collect();
    let exactly: [&dyn Fn(&str) -> bool; 2] =
        [&|name| name == typed, &|name| words(name) == words(typed)];
    if let Some(is_exact) =
        exactly.into_iter().find(|is_exact| found.iter().any(|each| is_exact(name(each))))
    {
        found.retain(|each| is_exact(name(each)));
    }
    found
}

/// The section that `typed` names: by its name, the start of it, or its place in the list from 1.
pub fn section<'a>(records: &'a Records, typed: &str) -> Result<&'a Section, CommandError> {
    let by_place =
        || records.sections.iter().nth(typed.trim().parse::<usize>().ok()?.checked_sub(1)?);
    match best_matches(records.sections.iter(), |section| section.name(), typed)[..] {
        [section] => Ok(section),
        _ if records.sections.is_empty() => only_section(records),
        _ => by_place().ok_or_else(|| {
            CommandError::input(format!(
                "{typed:?} names no one section; the sections are {}",
                records.section_names()
            ))
        }),
    }
}

/// The one section that has this name, but for capitals, accents and spaces. A file gets no more
/// leeway, since `U14` is not `U1400`.
pub(crate) fn section_named<'a>(records: &'a Records, name: &str) -> Option<&'a Section> {
    let plain = |name: &str| deunicode(name).to_lowercase().replace(char::is_whitespace, "");
    let (all, wanted) = (|| records.sections.iter(), plain(name));
    let mut alike = all().filter(|section| plain(section.name()) == wanted);
    let only = alike.next().filter(|_| alike.next().is_none());
    all().find(|section| section.name() == name).or(only)
}

pub(crate) fn only_section(records: &Records) -> Outcome<&Section> {
    records.only_section().ok_or_else(|| {
        CommandError::input(match records.sections.is_empty() {
            true => "the event has no section yet; add one with add-section".into(),
            false => format!("say which section, with --section: {}", records.section_names()),
        })
    })
}

pub(crate) fn player_by_number<'a>(
    records: &'a Records,
    section: &'a Section,
    number: usize,
) -> Outcome<&'a Player> {
    number.checked_sub(1).and_then(|index| records.players_of(section).nth(index)).ok_or_else(
        || {
            let (name, players) = (section.name(), section.start_list.len());
            CommandError::input(format!(
                "{name} has {players} players, and none with start number {number}"
            ))
        },
    )
}

/// The entry of which this one is a copy, by way of any others, or else itself.
fn first_entry(records: &Records, player: &Player) -> PlayerId {
    let before = |player: &&Player| {
        records.players.get(PlayerId(player.record.came_from)).filter(|it| it.id < player.id)
    };
    std::iter::successors(Some(player), before).last().unwrap_or(player).id
}

pub(crate) fn player_by_name<'a>(
    records: &'a Records,
    sections: impl Iterator<Item = &'a Section>,
    typed: &str,
) -> Outcome<&'a Player> {
    let numbered = sections.flat_map(|section| {
        records.players_of(section).zip(1..).map(move |(p, n)| (p, section, n))
    });
    let mut found = best_matches(numbered, |(player, ..)| player.name(), typed);
    // Somebody who has gone on to a play-off or a final is meant there while it lasts, and then where they began.
    let mut preferred = HashMap::new();
    for &(player, section, _) in &found {
        let chosen = preferred.entry(first_entry(records, player)).or_insert(player.id);
        if *chosen != player.id && records.next_step(section) != Step::Finished {
            *chosen = player.id;
        }
    }
    found.retain(|(player, ..)| preferred[&first_entry(records, player)] == player.id);
    match found.as_slice() {
        [] => {
            Err(CommandError::input(format!("no player's name matches {typed:?}; see `players`")))
        }
        [(player, ..)] => Ok(player),
        several => {
            let shown = several.iter().take(CANDIDATES_SHOWN).map(|(player, section, number)| {
                format!("{} ({} no. {number})", player.name(), section.name())
            });
            let (count, shown) = (several.len(), shown.collect::<Vec<_>>().join("; "));
            Err(CommandError::input(format!(
                "{typed:?} matches {count} players: {shown}. Type more, or the start number"
            )))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_by_the_start_of_any_of_its_words() {
        for typed in ["moll", "MØL", "anna møller", "m a", "Møller, Anna-Lise", "lise"] {
            assert!(matches_name("Møller, Anna-Lise", typed), "{typed}");
        }
        for typed in ["", "oller", "anna b", "moller m"] {
            assert!(!matches_name("Møller, Anna-Lise", typed), "{typed}");
        }
    }

    #[test]
    fn a_whole_name_beats_a_longer_one_that_it_begins() {
        let names = ["Pin, Ada", "Pinnock, Ada", "Pín, Ada"];
        let found = |typed| best_matches(names.into_iter(), |name| name, typed);
        assert_eq!(found("Pin, Ada"), ["Pin, Ada"]);
        assert_eq!(found("pin ada"), ["Pin, Ada", "Pín, Ada"]);
        assert_eq!(found("pi"), names);
    }
}
