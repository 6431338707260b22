//! A line that names a team or its captain, as in `3. Rooks (RtgAvg:1896, Captain: Example, Ada / TB1: 4)`.

use super::words;
use crate::entries::Row;

#[derive(Clone, Debug, Default)]
pub(super) struct Caption {
    pub(super) line: usize,
    /// Empty on a line that only gives the captain.
    pub(super) name: String,
    pub(super) captain: String,
    /// A label or chess-results' figures show that it is no player.
    pub(super) is_marked: bool,
}

impl Caption {
    pub(super) fn of(row: &Row) -> Self {
        let text = row.filled_cells().collect::<Vec<_>>().join(", ");
        // Without a label, further cells are a number, a remark or the like.
        let first = row.filled_cells().find(|cell| cell.contains(char::is_alphabetic));
        let text = first.filter(|_| !text.contains(':')).unwrap_or(&text);
        let (rest, captain) = take_captain(text);
        let figures = rest.match_indices('(').map(|(at, _)| at).find(|&at| {
            let inside = rest[at..].split(')').next().unwrap_or_default();
            inside.contains(':') || !rest[at..].contains(')') && captain.is_some()
        });
        let name = &rest[..figures.unwrap_or(rest.len())];
        let labelled = name.split_once(':').filter(|(label, _)| words::says_team(trimmed(label)));
        let name = labelled.map_or(name, |(_, name)| name);
        let starts_with_team =
            name.split_once(' ').is_some_and(|(first, _)| words::says_team(first));
        Self {
            line: row.line,
            is_marked: figures.or(labelled.map(|_| 0)).is_some()
                || captain.is_some()
                || starts_with_team
                || name.ends_with(':'),
            name: trimmed(name).to_owned(),
            captain: captain.unwrap_or_default().to_owned(),
        }
    }
}

/// Above the header a line is not cut into cells, so separators and quotation marks are still on it.
fn trimmed(text: &str) -> &str {
    let text = text.trim_matches([' ', ',', ';', '|', ':', '-', '–']);
    match text.strip_prefix('"') {
        Some(inside) => trimmed(inside.strip_suffix('"').unwrap_or(inside)),
        None => text,
    }
}

/// What stands before a label like `Captain:`, and the name after it.
fn take_captain(text: &str) -> (&str, Option<&str>) {
    let found = text.match_indices(':').find_map(|(colon, _)| {
        let label = text[..colon].trim_end().rsplit(|c: char| !c.is_alphabetic()).next()?;
        let before = text[..colon].trim_end().strip_suffix(label)?;
        let name = text[colon + 1..].split([')', '/']).next()?;
        let before = if words::says_team(before) { "" } else { before };
        words::says_captain(label).then(|| (before, Some(trimmed(name).trim_end_matches('"'))))
    });
    found.unwrap_or((text, None))
}
