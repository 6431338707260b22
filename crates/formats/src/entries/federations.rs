//! FIDE's federations, whose codes are often not ISO's.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::values::key;

/// A line each: FIDE's code, then the country's names and ISO 3166 codes. ISO's `BRN` for Brunei
/// is missing, since it is FIDE's Bahrain.
const TABLE: &str = include_str!("federations.txt");

static BY_KEY: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let lines = TABLE.lines().filter_map(|line| line.split_once(' '));
    lines
        .flat_map(|(code, names)| names.split('|').chain([code]).map(move |it| (key(it), code)))
        .collect()
});

/// FIDE's code for `GER`, `DEU`, `DE`, `Germany`, `Deutschland` or `Allemagne (GER)`.
pub(super) fn code(cell: &str) -> Option<&'static str> {
    let (name, bracketed) = cell.rsplit_once('(').unwrap_or((cell, ""));
    let name = name.replace('&', "and").to_lowercase().replace("st. ", "saint ");
    [bracketed, name.trim_start_matches("the ")].iter().find_map(|it| BY_KEY.get(&key(it)).copied())
}

/// Three letters that are not in the table: a new federation, or a slip.
pub(super) fn unlisted_code(cell: &str) -> Option<String> {
    let code = cell.rsplit_once('(').map_or(cell, |(_, code)| code).trim_end_matches(')');
    (code.len() == 3 && code.bytes().all(|b| b.is_ascii_alphabetic())).then(|| code.to_uppercase())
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
