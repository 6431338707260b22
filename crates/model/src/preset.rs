//! The usual regulations of the usual kinds of event. The hall applies them, and a front end shows them.

use flagfall_proto::v1::{ClubRules, Laws, PairingSystem, SectionSettings, TeamSettings};

/// A usual kind of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// A Swiss at a standard rate of play.
    Classical,
    /// All play all, at a standard rate of play.
    RoundRobin,
    /// A rapid Swiss.
    Rapid,
    /// A blitz Swiss.
    Blitz,
    /// A rapid Swiss for children.
    School,
    /// A Swiss for teams.
    TeamSwiss,
    /// All teams play all, home and away.
    League,
    /// A club's weekly evenings.
    Club,
    /// A bracket of matches.
    Knockout,
}

impl Preset {
    /// In the order in which they are offered.
    pub const ALL: [Self; 9] = [
        Self::Classical,
        Self::RoundRobin,
        Self::Rapid,
        Self::Blitz,
        Self::School,
        Self::TeamSwiss,
        Self::League,
        Self::Club,
        Self::Knockout,
    ];

    /// As it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classical => "classical",
            Self::RoundRobin => "round-robin",
            Self::Rapid => "rapid",
            Self::Blitz => "blitz",
            Self::School => "school",
            Self::TeamSwiss => "team-swiss",
            Self::League => "league",
            Self::Club => "club",
            Self::Knockout => "knockout",
        }
    }

    /// What it is, in a line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Classical => "A classical open: 9 rounds of 90+30, fit for norms",
            Self::RoundRobin => "All play all at 90+30, numbered by lot, fit for norms",
            Self::Rapid => "A rapid open: 7 rounds of 15+10",
            Self::Blitz => "A blitz open: 11 rounds of 3+2",
            Self::School => {
                "A school event: 5 rounds of 15+5, lenient, and with no surnames in public"
            }
            Self::TeamSwiss => "A Swiss for teams of 4 boards: 7 rounds of 90+30",
            Self::League => "A league on 4 boards at 90+30: all play all, home and away",
            Self::Club => "A club's season, Swiss or Keizer: 30 evenings, for those who come",
            Self::Knockout => "A knockout: two games of 90+30, then rapid, blitz and Armageddon",
        }
    }

    /// Its settings, which have no name yet.
    pub fn settings(self) -> SectionSettings {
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
            Self::Club => SectionSettings {
                club: Some(ClubRules {
                    attendance: true,
                    rematch_after: Some(6),
                    ..Default::default()
                }),
                ..of(30, "90+30", "standard", 30)
            },
            Self::Blitz => of(11, "3+2", "blitz", 3),
            Self::School => SectionSettings { hide_names: true, ..of(5, "15+5", "rapid", 15) },
            Self::TeamSwiss => SectionSettings {
                system: PairingSystem::TeamSwiss.into(),
                teams: Some(TeamSettings { boards: 4, ..Default::default() }),
                ..of(7, "90+30", "standard", 30)
            },
            Self::Knockout => SectionSettings {
                system: PairingSystem::Knockout.into(),
                ..of(0, "90+30", "standard", 15)
            },
            Self::League => SectionSettings {
                system: PairingSystem::TeamRoundRobin.into(),
                teams: Some(TeamSettings { boards: 4, cycles: 2, ..Default::default() }),
                ..of(0, "90+30", "standard", 30)
            },
        }
    }
}
