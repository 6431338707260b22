//! FIDE's federations, whose codes are often not ISO's.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::values::{is_blank, key};

/// A line each: FIDE's code, then the country's names and ISO 3166 codes. ISO's `BRN` for Brunei
/// is missing, since it is FIDE's Bahrain.
const TABLE: &str = include_str!("federations.txt");

static BY_KEY: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let lines = TABLE.lines().filter_map(|line| line.split_once(' '));
    lines
        .flat_map(|(code, names)| names.split('|').chain([code]).map(move |it| (key(it), code)))
        .collect()
});

/// A line for each of some countries whose lists give a state where others give the federation.
const STATES: &str = include_str!("states.txt");

/// Words in brackets that make another country of the one before them.
const DIVIDING: [&str; 7] = ["north", "south", "dpr", "dprk", "democratic", "taipei", "kinshasa"];

/// FIDE's code for `GER`, `DEU`, `DE`, `Germany` or `Deutschland`.
pub(super) fn code(name: &str) -> Option<&'static str> {
    let name = name.replace('&', "and").to_lowercase().replace("st. ", "saint ");
    BY_KEY.get(&key(name.trim_start_matches("the "))).copied()
}

/// The keys of the cells of a column that read as countries, but may be states: `SA` beside `WA`
/// is South Australia. Under a heading that `says_country`, it takes a cell that is no country.
pub(super) fn states_among<'a>(
    cells: impl Iterator<Item = &'a str>,
    says_country: bool,
) -> BTreeSet<String> {
    let mut all: BTreeSet<_> = cells.filter(|cell| !is_blank(cell)).map(key).collect();
    // The United Kingdom is several federations, but no province.
    all.remove("uk");
    let is_country = |cell: &&String| BY_KEY.contains_key(*cell);
    let mut found = BTreeSet::new();
    for (_, states) in STATES.lines().filter_map(|line| line.split_once(": ")) {
        let states: BTreeSet<_> = states.split(' ').map(key).collect();
        let shared: Vec<_> = all.intersection(&states).collect();
        let are_all_states = shared.len() == all.len() && shared.iter().all(|it| it.len() == 2);
        if !shared.iter().all(is_country) || are_all_states && !says_country && all.len() > 1 {
            found.extend(shared.into_iter().cloned());
        }
    }
    // Of any other country's provinces, most codes are no country's, and some are by chance.
    for length in [2, 3] {
        let codes = all.iter().filter(|cell| cell.len() == length);
        let (countries, others): (Vec<_>, Vec<_>) = codes.clone().partition(is_country);
        if others.len() >= countries.len() && others.len() >= length - 1 {
            found.extend(codes.cloned());
        }
    }
    found
}

/// Whether a cell has two letters that are a state's as well as a country's.
pub(super) fn is_also_a_state(cell: &str) -> bool {
    cell.len() == 2
        && code(cell).is_some()
        && STATES.split([' ', '\n']).any(|it| it.eq_ignore_ascii_case(cell))
}

/// The federation of a cell, and what is doubtful about it.
pub(super) fn read(cell: &str) -> (Option<String>, Option<String>) {
    let said = |doubt: &str| Some(format!("the federation {cell:?} {doubt}"));
    let left_out = |why: &str| (None, said(&format!("{why}, and is left out")));
    if cell.eq_ignore_ascii_case("NA") {
        return left_out("could be Namibia (NAM) or not available");
    }
    if cell == "No" {
        return left_out("could be Norway (NOR) or none");
    }
    if is_blank(cell) {
        return (None, None);
    }
    let (name, remark) = cell.rsplit_once('(').unwrap_or((cell, ""));
    let (name, remark) = (name.trim(), remark.trim_matches([' ', ')']));
    if let Some(code) = code(cell).or_else(|| code(&format!("{remark} {name}"))) {
        return (Some(code.into()), None);
    }
    // Two letters in brackets are as often a state or a province.
    let bracketed = code(remark).filter(|&it| key(remark).len() > 2 || code(name) == Some(it));
    let divides = remark.split(' ').any(|word| DIVIDING.contains(&&*key(word)));
    let letters = if remark.is_empty() { name } else { remark };
    match (code(name), bracketed) {
        (Some(one), Some(other)) if one != other => left_out(&format!("could be {one} or {other}")),
        (_, Some(code)) => (Some(code.into()), None),
        (Some(code), None) if !divides => (Some(code.into()), said(&format!("is read as {code}"))),
        // A new federation, or a slip.
        (None, None) if letters.len() == 3 && letters.bytes().all(|b| b.is_ascii_alphabetic()) => {
            let code = letters.to_uppercase();
            let doubt = format!("the federation {code} is not known as FIDE's, but is kept");
            (Some(code), Some(doubt))
        }
        _ => left_out("is not known as FIDE's"),
    }
}

/// Whether people are often called as this country or code is.
pub(super) fn is_also_a_name(word: &str) -> bool {
    let names = "ang|ban|cha|chi|lao|lie|mac|mas|nam|pak|pan|sen|tan|chad|china|england|france|\
        georgia|holland|india|iran|ireland|israel|jordan|kenya|mali|monaco|poland|portugal|\
        scotland|spain|wales";
    let word = key(word);
    names.split('|').any(|name| name == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_belongs_to_two_federations() {
        for (own, names) in TABLE.lines().map(|line| line.split_once(' ').unwrap()) {
            for name in names.split('|').chain([own]) {
                assert_eq!(code(name), Some(own), "{name}");
            }
        }
    }
}
