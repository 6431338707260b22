//! What one user likes, whatever the event.

use flagfall_rules::Award::{
    self, BlackByForfeit, BlackWins, DoubleForfeit, Draw, WhiteByForfeit, WhiteWins,
};
use serde::{Deserialize, Serialize};

const RECENT_VERBS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) result_keys: ResultKeys,
    /// The user has said whose keys they know.
    pub(crate) keys_chosen: bool,
    pub(crate) bell: bool,
    pub(crate) mouse: bool,
    pub(crate) colour: bool,
    pub(crate) symbols: bool,
    /// The verbs last chosen from the menu, newest first.
    pub(crate) recent: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            result_keys: ResultKeys::Vega,
            keys_chosen: false,
            bell: false,
            mouse: true,
            colour: true,
            symbols: true,
            recent: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    ResultKeys(ResultKeys),
    Bell,
    Mouse,
    Colour,
    Symbols,
}

impl Preferences {
    pub(crate) fn has(&self, setting: Setting) -> bool {
        match setting {
            Setting::ResultKeys(keys) => self.result_keys == keys,
            Setting::Bell => self.bell,
            Setting::Mouse => self.mouse,
            Setting::Colour => self.colour,
            Setting::Symbols => self.symbols,
        }
    }

    pub(crate) fn switch(&mut self, setting: Setting) {
        match setting {
            Setting::ResultKeys(keys) => (self.result_keys, self.keys_chosen) = (keys, true),
            Setting::Bell => self.bell ^= true,
            Setting::Mouse => self.mouse ^= true,
            Setting::Colour => self.colour ^= true,
            Setting::Symbols => self.symbols ^= true,
        }
    }

    pub(crate) fn remember(&mut self, verb: &str) {
        self.recent.retain(|earlier| earlier != verb);
        self.recent.insert(0, verb.to_owned());
        self.recent.truncate(RECENT_VERBS);
    }
}

/// Whose habits the digits follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ResultKeys {
    Vega,
    SwissManager,
    SharlyChess,
}

impl ResultKeys {
    pub(crate) const ALL: [Self; 3] = [Self::Vega, Self::SwissManager, Self::SharlyChess];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vega => "Vega",
            Self::SwissManager => "Swiss-Manager",
            Self::SharlyChess => "Sharly Chess",
        }
    }

    pub(crate) fn legend(self) -> impl Iterator<Item = (char, Option<Award>)> {
        let digits = match self {
            Self::Vega => "1503429",
            Self::SwissManager => "1234560",
            Self::SharlyChess => "1324560",
        };
        let forfeits = [WhiteByForfeit, BlackByForfeit, DoubleForfeit];
        digits
            .chars()
            .zip([WhiteWins, Draw, BlackWins].into_iter().chain(forfeits).map(Some).chain([None]))
    }

    /// `1 for 1-0, 5 for 1/2-1/2, 0 for 0-1`.
    pub(crate) fn in_words(self) -> String {
        let keys = self
            .legend()
            .take(3)
            .map(|(key, result)| format!("{key} for {}", flagfall_model::notation(result)));
        keys.collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn key(self, result: Option<Award>) -> Option<char> {
        self.legend().find(|&(_, each)| each == result).map(|(key, _)| key)
    }
}
