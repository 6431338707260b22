//! The same person entered twice.

use std::collections::HashMap;

use flagfall_pairing::Player;

use super::{Entrant, values};
use crate::Problem;

/// What two spellings of one name share: accents, capitals, punctuation and the order of the
/// words make no difference.
pub fn name_key(name: &str) -> String {
    let mut words: Vec<_> = name.split([' ', ',', '-', '.']).map(values::key).collect();
    words.retain(|word| !word.is_empty());
    words.sort_unstable();
    words.join(" ")
}

pub(super) const CURE: &str = "remove one, or tell two people apart by FIDE id or birth date";

/// Two places in a list that hold one person.
pub(super) struct Duplicate {
    pub(super) index: usize,
    pub(super) first: usize,
    /// The name or the FIDE id.
    pub(super) shared: String,
}

/// The rows that repeat an earlier one. Namesakes whom only a rating or a club tells apart, and
/// one person in two sections, go to `warnings`.
pub(super) fn find(entrants: &[Entrant], warnings: &mut Vec<Problem>) -> Vec<Duplicate> {
    let mut by_id = HashMap::<u64, Vec<&Entrant>>::new();
    let mut by_name = HashMap::<String, Vec<&Entrant>>::new();
    let mut found = Vec::new();
    for (index, entrant) in entrants.iter().enumerate() {
        let player = &entrant.player;
        let namesakes = by_name.entry(name_key(&player.name)).or_default();
        let same_id = player.fide_id.and_then(|id| by_id.get(&id)).into_iter().flatten();
        let maybe_same = || namesakes.iter().filter(|other| !are_two(player, &other.player));
        let mut same = same_id.chain(maybe_same().filter(|other| !differ(player, &other.player)));
        let shared = |other: &Entrant| match player.fide_id {
            Some(id) if other.player.fide_id == Some(id) => format!("FIDE id {id}"),
            _ => player.name.clone(),
        };
        if let Some(other) = same.clone().find(|other| other.section == entrant.section) {
            let first = other.player.start_number as usize - 1;
            found.push(Duplicate { index, first, shared: shared(other) });
            continue;
        }
        if let Some(other) = same.next().or_else(|| maybe_same().next()) {
            let (what, line) = (shared(other), other.line);
            warnings.push(Problem::at(entrant.line, format!("{what} is also on line {line}")));
        }
        namesakes.push(entrant);
        if let Some(id) = player.fide_id {
            by_id.entry(id).or_default().push(entrant);
        }
    }
    found
}

/// Of two lines with one name and one id or day of birth, in one section, keeps the later: a form was sent twice.
pub(super) fn drop_resubmissions(list: &mut super::EntryList) {
    let mut later = HashMap::<_, Vec<Entrant>>::new();
    let mut kept = Vec::new();
    for entrant in std::mem::take(&mut list.entrants).into_iter().rev() {
        let (player, id) = (&entrant.player, &entrant.extras.national_id);
        let is_same = |other: &&Entrant| {
            let has_one_id = player.fide_id.is_some() && player.fide_id == other.player.fide_id
                || !id.is_empty() && *id == other.extras.national_id;
            let has_one_birthday = player.born.is_some_and(|it| it.month_and_day.is_some())
                && player.born == other.player.born;
            (has_one_id || has_one_birthday) && !are_two(player, &other.player)
        };
        let namesakes = later.entry((name_key(&player.name), entrant.section.clone())).or_default();
        match namesakes.iter().find(is_same) {
            Some(other) => {
                let why = format!(
                    "{} is on line {} again, which is taken in place of this one",
                    player.name, other.line
                );
                list.warnings.push(Problem::at(entrant.line, why));
            }
            None => {
                namesakes.push(entrant.clone());
                kept.push(entrant);
            }
        }
    }
    list.entrants = kept.into_iter().rev().collect();
    list.entrants
        .iter_mut()
        .zip(1..)
        .for_each(|(entrant, place)| entrant.player.start_number = place);
}

fn both_known_and_unequal<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}

fn are_two(a: &Player, b: &Player) -> bool {
    let [day_a, day_b] = [a, b].map(|player| player.born.and_then(|born| born.month_and_day));
    both_known_and_unequal(a.fide_id, b.fide_id)
        || both_known_and_unequal(a.born.map(|born| born.year), b.born.map(|born| born.year))
        || both_known_and_unequal(day_a, day_b)
}

fn differ(a: &Player, b: &Player) -> bool {
    let unequal = |a: &str, b: &str| !a.is_empty() && !b.is_empty() && a != b;
    both_known_and_unequal(a.rating, b.rating)
        || both_known_and_unequal(a.sex, b.sex)
        || unequal(&a.club, &b.club)
        || unequal(&a.federation, &b.federation)
}
