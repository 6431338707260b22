//! Who is public, and under which name.

use flagfall_model::{PlayerId, SectionId};

use crate::state::State;

impl State {
    /// Nobody is public before the chief publishes the start list or a round.
    pub fn has_public_players(&self, section: SectionId) -> bool {
        self.broadcast().start_lists_published.contains(&section.0)
            || self.rounds_published(section) > 0
    }

    /// Whether the public knows the player only by [`short_name`].
    pub fn is_hidden(&self, player: PlayerId) -> bool {
        let section =
            self.records.players.get(player).and_then(|it| self.records.sections.get(it.section));
        section.is_some_and(|section| section.settings.hide_names)
            || self.broadcast().hidden_players.binary_search(&player.0).is_ok()
    }
}

/// A given name and an initial: `Ada R.` for `Rookery, Ada`. Without a comma, the surname is a
/// first word in capitals, or else the last word.
pub fn short_name(name: &str) -> String {
    let name = name.trim();
    let (surname, given) = name.split_once(',').unwrap_or_else(|| {
        let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
        let is_in_capitals =
            |word: &str| word == word.to_uppercase() && word != word.to_lowercase();
        let mut later = rest.split_whitespace();
        match later.clone().find(|word| !is_in_capitals(word)) {
            Some(given) if is_in_capitals(first) && !first.contains('.') => (first, given),
            _ => later.next_back().map_or((first, ""), |last| (last, first)),
        }
    });
    let given = given.split([' ', ',']).find(|word| !word.is_empty());
    // In `Rookery A` the word that is spelt out may be either name.
    let is_in_doubt = !name.contains(',') && surname.trim_end_matches('.').chars().count() == 1;
    let given = if is_in_doubt { given.and_then(initial_of) } else { given.map(String::from) };
    given.into_iter().chain(initial_of(surname)).collect::<Vec<_>>().join(" ")
}

fn initial_of(word: &str) -> Option<String> {
    let letter = word.chars().find(|letter| letter.is_alphanumeric())?;
    Some(format!("{}.", letter.to_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn a_hidden_player_has_one_given_name_and_an_initial() {
        let cases = [
            ("Rookery, Ada", "Ada R."),
            ("van der Tempo,Ada Maria", "Ada V."),
            ("Ada Maria Rookery", "Ada R."),
            ("ROOKERY Ada", "Ada R."),
            ("DE ROOKERY Ada", "Ada D."),
            ("A. Rookery", "A. R."),
            ("ADA ROOKERY", "ADA R."),
            ("Rookery A", "R. A."),
            ("Rookery Ada B.", "R. B."),
            ("Rookery", "R."),
            ("Rookery,", "R."),
            ("'t Zugzwang, Ümit", "Ümit T."),
            ("Кварн, Лиза", "Лиза К."),
        ];
        for (name, public) in cases {
            assert_eq!(short_name(name), public, "{name}");
        }
    }
}
