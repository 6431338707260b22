//! Keeping a hidden player's surname out of the name of a captain, which is only text.

use deunicode::deunicode;
use flagfall_event::broadcast::names::short_name;
use flagfall_event::state::State;
use flagfall_model::{Player, PlayerId, Team};

pub(super) struct Captains<'a> {
    state: &'a State,
    hidden: Vec<HiddenName>,
}

struct HiddenName {
    player: PlayerId,
    short: String,
    /// The words of the name that the public does not have.
    secret: Vec<String>,
    /// The given name that it has.
    given: Vec<String>,
}

/// In plain small letters, without initials.
fn words(name: &str) -> Vec<String> {
    let plain = deunicode(name).to_lowercase();
    let words = plain.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| word.len() > 1).map(String::from).collect()
}

impl HiddenName {
    fn of(player: &Player) -> Self {
        let short = short_name(player.name());
        let shown = words(&short);
        let (given, secret) = words(player.name()).into_iter().partition(|it| shown.contains(it));
        Self { player: player.id, short, secret, given }
    }

    fn is_given_away_by(&self, words: &[String]) -> bool {
        self.secret.iter().any(|word| words.contains(word))
    }
}

impl<'a> Captains<'a> {
    pub(super) fn of(state: &'a State) -> Self {
        let hidden = state.records.players.iter().filter(|player| state.is_hidden(player.id));
        Self { state, hidden: hidden.map(HiddenName::of).collect() }
    }

    /// Shortened if the section hides its names, if the captain is a hidden player of any section,
    /// or if the captain has the surname of a hidden player in the squad, as a parent would.
    pub(super) fn public_name(&self, team: &Team) -> String {
        let (name, typed) = (&team.details.captain, words(&team.details.captain));
        let namesakes: Vec<_> =
            self.hidden.iter().filter(|it| it.is_given_away_by(&typed)).collect();
        let is_captain = |it: &&&HiddenName| it.given.iter().all(|word| typed.contains(word));
        if let Some(player) = namesakes.iter().find(is_captain) {
            return player.short.clone();
        }
        let relative = namesakes.iter().find(|it| team.squad.contains(&it.player));
        let hides_all = self.state.section(team.section).is_ok_and(|it| it.settings.hide_names);
        match (relative, short_name(name)) {
            (Some(relative), short) if relative.is_given_away_by(&words(&short)) => {
                initials(&short)
            }
            (Some(_), short) => short,
            (None, short) if hides_all => short,
            (None, _) => name.clone(),
        }
    }
}

fn initials(name: &str) -> String {
    let letters = name.split_whitespace().filter_map(|word| word.chars().next());
    letters.map(|letter| format!("{letter}.")).collect::<Vec<_>>().join(" ")
}
