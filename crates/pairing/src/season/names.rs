//! Names, folded so that two spellings of one can be compared.

use crate::standings::groups::name_key;

/// A name's words in order of the alphabet, without capitals, accents or punctuation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name(Vec<String>);

/// How much two names have in common, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Unlike,
    /// They share a word.
    Related,
    /// They are two letters apart, or short and one apart.
    Similar,
    /// They are a letter apart, or one is short for the other.
    Close,
    Same,
}

/// In a name of fewer letters, one letter is too often the whole difference between two people.
const SHORT: usize = 8;

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let parts = name.split(|it: char| it.is_whitespace() || ",-.،".contains(it));
        let mut words: Vec<_> = parts.map(name_key).collect();
        words.iter_mut().for_each(|word| word.retain(char::is_alphanumeric));
        words.retain(|word| !word.is_empty());
        words.sort_unstable();
        Self(words)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The beginnings of its words. Two spellings of one name have one of them in common.
    pub(super) fn stems(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|word| word.chars().take(3).collect())
    }

    pub(super) fn likeness(&self, other: &Self) -> Likeness {
        if self.is_empty() || other.is_empty() {
            return Likeness::Unlike;
        }
        if self == other {
            return Likeness::Same;
        }
        let (ours, theirs) = (self.words_not_in(other), other.words_not_in(self));
        let shares_a_word = ours.len() < self.0.len();
        let otherwise = if shares_a_word { Likeness::Related } else { Likeness::Unlike };
        // A number is there to tell people apart.
        if ours.iter().chain(&theirs).any(|word| word.contains(char::is_numeric)) {
            return otherwise;
        }
        let is_short_for = |short: &[&str], long: &[&str]| {
            short.iter().all(|start| long.iter().any(|word| word.starts_with(start)))
        };
        if shares_a_word && (is_short_for(&ours, &theirs) || is_short_for(&theirs, &ours)) {
            return Likeness::Close;
        }
        let orders = |words: &[&str]| [words.concat(), words.iter().rev().copied().collect()];
        let distances =
            orders(&ours).map(|a| orders(&theirs).map(|b| strsim::osa_distance(&a, &b)));
        let letters = |name: &Self| name.0.iter().map(|word| word.chars().count()).sum::<usize>();
        let is_short = letters(self).min(letters(other)) < SHORT;
        match (distances.concat().into_iter().fold(usize::MAX, usize::min), is_short) {
            (0, _) | (1, false) => Likeness::Close,
            (1, true) | (2, false) => Likeness::Similar,
            _ => otherwise,
        }
    }

    fn words_not_in(&self, other: &Self) -> Vec<&str> {
        self.0.iter().filter(|word| !other.0.contains(word)).map(String::as_str).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Likeness::{Close, Related, Same, Similar, Unlike};
    use super::*;

    #[test]
    fn two_spellings_are_as_alike_either_way_round() {
        let cases = [
            ("Rookery, Ada", "ADA ROOKERY", Same),
            ("Șahist, Ioană", "Sahist Ioana", Same),
            ("O'Tempo, Cem", "OTempo, Cem", Same),
            ("Rookery, Ada", "Rookery, A.", Close),
            ("Rookery, Ada", "Rookery, Ada Maria", Close),
            ("Rookery, Ada", "Rokoery, Ada", Close),
            ("Türmer, Ada", "Tuermer, Ada", Close),
            ("van Tempo, Cem", "Vantempo, Cem", Close),
            ("Rookery, Ada", "Rookerie, Ada", Similar),
            ("Ek, Bo", "Ek, Jo", Similar),
            ("Rookery, Ada", "Rookery, Cem", Related),
            ("Player 01", "Player 02", Related),
            ("王伟", "汪伟", Similar),
            ("Rookery, Ada", "Tempo, Cem", Unlike),
            ("", "", Unlike),
        ];
        for (one, other, likeness) in cases {
            let [a, b] = [one, other].map(Name::new);
            assert_eq!([a.likeness(&b), b.likeness(&a)], [likeness; 2], "{one} and {other}");
        }
    }
}
