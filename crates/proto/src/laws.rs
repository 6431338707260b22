//! Reading the records that the Laws leave.

use crate::v1::{Incident, Laws, Ruling, Urgency};

impl Incident {
    /// Whether it waits for an arbiter.
    pub fn is_open(&self) -> bool {
        self.closed_by.is_empty()
    }

    /// Its urgency, where one that has none counts as soon. The most urgent sorts first.
    pub fn priority(&self) -> Urgency {
        match self.urgency() {
            Urgency::Unspecified => Urgency::Soon,
            urgency => urgency,
        }
    }
}

impl Ruling {
    /// Whether it has a game that was over go on, or begin again.
    pub fn reopens(&self) -> bool {
        self.orders.iter().any(|order| order == "play-on" || order == "new-game")
    }
}

impl Laws {
    /// Each setting by name, as an arbiter would type it. Empty leaves it to the edition.
    pub fn in_words(&self) -> [(&'static str, String); 17] {
        let or = |name: &str, usual: &str| if name.is_empty() { usual } else { name }.to_owned();
        let number = |value: Option<u32>| value.map(|it| it.to_string()).unwrap_or_default();
        let unless_zero = |value: u32| number(Some(value).filter(|&value| value != 0));
        let yes_no = |value: bool| if value { "yes" } else { "no" }.to_owned();
        let starts: Vec<_> = self.chess960.iter().map(u32::to_string).collect();
        [
            ("edition", or(&self.edition, "2023")),
            ("regime", or(&self.regime, "standard")),
            ("language", or(&self.language, "english")),
            ("chess960", starts.join(",")),
            ("default_time", number(self.default_minutes)),
            ("no_draw_before", unless_zero(self.moves_before_draw)),
            ("agreed_draws", yes_no(!self.no_agreed_draws)),
            ("quickplay", yes_no(self.quickplay)),
            ("expel_at_forfeit", number(self.expelling_forfeit)),
            ("protest_time", number(self.protest_minutes)),
            ("appeal_time", number(self.appeal_minutes)),
            ("device_loses", yes_no(!self.mild_device_rule)),
            ("period_on_move", yes_no(self.period_time_on_move)),
            ("both_flags_rule", yes_no(!self.both_flags_by_the_letter)),
            ("blitz_by_the_letter", yes_no(self.blitz_by_the_letter)),
            ("longer_endings", unless_zero(self.longer_endings)),
            ("short_blitz_penalties", yes_no(self.short_blitz_penalties)),
        ]
    }
}
