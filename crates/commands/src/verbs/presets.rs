//! The usual regulations of the usual kinds of event.

use clap::ValueEnum;
use flagfall_proto::v1::{Laws, PairingSystem, SectionSettings};

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Preset {
    Classical,
    RoundRobin,
    Rapid,
    Blitz,
    School,
}

/// Each preset's word, what it is in a line, and its settings, which have no name yet.
pub fn presets() -> Vec<(&'static str, &'static str, SectionSettings)> {
    use Preset::{Blitz, Classical, Rapid, RoundRobin, School};
    let all = [
        (Classical, "classical", "A classical open: 9 rounds of 90+30, fit for norms"),
        (RoundRobin, "round-robin", "All play all at 90+30, numbered by lot, fit for norms"),
        (Rapid, "rapid", "A rapid open: 7 rounds of 15+10"),
        (Blitz, "blitz", "A blitz open: 11 rounds of 3+2"),
        (
            School,
            "school",
            "A school event: 5 rounds of 15+5, lenient, and with no surnames in public",
        ),
    ];
    all.into_iter().map(|(preset, word, about)| (word, about, preset.settings())).collect()
}

impl Preset {
    pub(super) fn settings(self) -> SectionSettings {
        let of = |rounds, time_control: &str, regime: &str, default_minutes| SectionSettings {
            system: PairingSystem::Dutch.into(),
            rounds,
            time_control: time_control.into(),
            laws: Some(Laws {
                regime: regime.into(),
                default_minutes: Some(default_minutes),
                mild_device_rule: matches!(self, Self::School),
                ..Default::default()
            }),
            ..Default::default()
        };
        match self {
            Self::Classical => SectionSettings {
                half_byes: Some(1),
                last_bye_round: 7,
                ..of(9, "90+30", "standard", 30)
            },
            Self::RoundRobin => SectionSettings {
                system: PairingSystem::RoundRobin.into(),
                ..of(0, "90+30", "standard", 15)
            },
            Self::Rapid => SectionSettings { half_byes: Some(1), ..of(7, "15+10", "rapid", 10) },
            Self::Blitz => of(11, "3+2", "blitz", 3),
            Self::School => SectionSettings { hide_names: true, ..of(5, "15+5", "rapid", 15) },
        }
    }
}
