//! Who belongs together in an individual event.

use std::collections::BTreeMap;

use crate::Player;

/// What makes players team-mates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Grouping {
    /// Their club. A school is a club.
    #[default]
    Club,
    /// Their federation.
    Federation,
}

impl Grouping {
    /// A player's club or federation as it was typed, or empty.
    pub fn name_of(self, player: &Player) -> &str {
        match self {
            Self::Club => player.club.trim(),
            Self::Federation => player.federation.trim(),
        }
    }

    /// Sorts `items` into groups, each in the order given. Those who have no group are left out.
    pub(crate) fn sort<'a, T>(self, items: impl Iterator<Item = (T, &'a Player)>) -> Vec<Vec<T>> {
        let mut groups = BTreeMap::<String, Vec<T>>::new();
        for (item, player) in items {
            groups.entry(name_key(self.name_of(player))).or_default().push(item);
        }
        groups.remove("");
        groups.into_values().collect()
    }
}

/// What is equal for names that differ only in letter case, accents or spacing.
pub(crate) fn name_key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for letter in name.chars().flat_map(char::to_lowercase).filter(|it| !it.is_whitespace()) {
        // Beyond the alphabets of Europe, different names would be spelled alike in ASCII.
        match letter {
            ..='\u{52f}' | '\u{1e00}'..='\u{206f}' => {
                key += deunicode::deunicode_char(letter).unwrap_or("")
            }
            _ => key.push(letter),
        }
    }
    key.to_ascii_lowercase()
}
