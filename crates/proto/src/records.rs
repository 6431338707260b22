//! An event's records, as the hall holds them and as a client mirrors them.

use std::sync::LazyLock;

use crate::v1::{self, record};
use crate::{Row, Table};

macro_rules! records {
    ($($(#[$doc:meta])* $field:ident: $kind:ident,)*) => {
        /// Everything that an arbiter may see, as of one revision. Cloning it is free.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Records {
            /// How many journal entries it reflects.
            pub revision: u64,
            $($(#[$doc])* pub $field: Table<v1::$kind>,)*
        }

        $(impl Row for v1::$kind {
            fn id(&self) -> u32 {
                self.id
            }
        })*

        impl Records {
            /// The update that turns `earlier` into these records.
            pub fn update_since(&self, earlier: &Self) -> v1::Update {
                let mut update = v1::Update { revision: self.revision, ..Default::default() };
                $(
                    let wrap = |row| v1::Record { record: Some(record::Record::$kind(row)) };
                    let changed = self.$field.changed_since(&earlier.$field);
                    update.changed.extend(changed.cloned().map(wrap));
                    let removed = self.$field.removed_since(&earlier.$field);
                    update.removed.extend(removed.map(|id| wrap(v1::$kind { id, ..Default::default() })));
                )*
                update
            }

            /// Takes in an update. Kinds of record from a later release are passed over.
            pub fn merge(&mut self, update: v1::Update) {
                self.revision = update.revision;
                for row in update.changed.into_iter().filter_map(|row| row.record) {
                    match row {
                        $(record::Record::$kind(row) => self.$field.put(row),)*
                    }
                }
                for row in update.removed.into_iter().filter_map(|row| row.record) {
                    match row {
                        $(record::Record::$kind(row) => self.$field.remove(row.id),)*
                    }
                }
            }
        }

        impl v1::Record {
            /// The name of its table, and its id there.
            pub fn key(&self) -> Option<(&'static str, u32)> {
                Some(match self.record.as_ref()? {
                    $(record::Record::$kind(row) => (stringify!($field), row.id),)*
                })
            }
        }
    };
}

records! {
    /// The event, once described. See [`Records::event`].
    events: Event,
    /// The sections.
    sections: Section,
    /// The players of every section.
    players: Player,
    /// The rounds of every section, drafts included.
    rounds: Round,
    /// The games of every published round.
    games: Game,
    /// What the boards reported, by game id.
    readings: Reading,
    /// The incidents, open and closed.
    incidents: Incident,
    /// The boards and clocks.
    devices: Device,
    /// The join codes issued.
    credentials: Credential,
    /// The broadcast's settings, once any are set.
    broadcasts: Broadcast,
    /// The settings for backups and the standby, once any are set.
    keeping: Keeping,
}

impl Records {
    /// The event's details, empty until it has been described.
    pub fn event(&self) -> &v1::EventDetails {
        static EMPTY: LazyLock<v1::EventDetails> = LazyLock::new(Default::default);
        self.events.iter().find_map(|event| event.details.as_ref()).unwrap_or(&EMPTY)
    }

    /// A player's name, or `?` for an unknown id.
    pub fn name(&self, player: u32) -> &str {
        self.players.get(player).map_or("?", |player| &player.details().name)
    }

    /// A section's players in pairing-number order.
    pub fn players_of<'a>(
        &'a self,
        section: &'a v1::Section,
    ) -> impl Iterator<Item = &'a v1::Player> {
        section.start_list.iter().filter_map(|&id| self.players.get(id))
    }

    /// A section's rounds in order, a draft last.
    pub fn rounds_of(&self, section: u32) -> impl DoubleEndedIterator<Item = &v1::Round> {
        self.rounds.iter().filter(move |round| round.section == section)
    }

    /// A section's rounds in order, without the draft.
    pub fn published_rounds(&self, section: u32) -> impl DoubleEndedIterator<Item = &v1::Round> {
        self.rounds_of(section).filter(|round| round.draft.is_none())
    }

    /// One round of a section, by its number.
    pub fn round(&self, section: u32, number: u32) -> Option<&v1::Round> {
        self.rounds_of(section).find(|round| round.number == number)
    }

    /// A round's games in board order.
    pub fn games_of<'a>(&'a self, round: &'a v1::Round) -> impl Iterator<Item = &'a v1::Game> {
        round.games.iter().filter_map(|&id| self.games.get(id))
    }

    /// The event's section, if it has exactly one.
    pub fn only_section(&self) -> Option<&v1::Section> {
        self.sections.iter().next().filter(|_| self.sections.len() == 1)
    }

    /// The sections' names, for a sentence.
    pub fn section_names(&self) -> String {
        let names: Vec<_> = self.sections.iter().map(|it| it.settings().name.as_str()).collect();
        names.join(", ")
    }

    /// A round's boards in order, whether it is a draft or published.
    pub fn pairings(&self, round: &v1::Round) -> Vec<v1::Pairing> {
        let published = self.games_of(round).filter(|game| game.leg != 2).map(|game| v1::Pairing {
            white: game.white,
            black: game.black,
            table: game.table,
        });
        round.draft.iter().flat_map(|draft| &draft.pairings).copied().chain(published).collect()
    }

    /// The incidents that wait for an arbiter, oldest first.
    pub fn open_incidents(&self) -> impl Iterator<Item = &v1::Incident> {
        self.incidents.iter().filter(|incident| incident.closed_by.is_empty())
    }
}

impl v1::Section {
    /// Whether each round is paired from the results so far.
    pub fn is_swiss(&self) -> bool {
        !self.settings().system().is_round_robin()
    }

    /// Its settings. The hall never leaves them out.
    pub fn settings(&self) -> &v1::SectionSettings {
        static EMPTY: LazyLock<v1::SectionSettings> = LazyLock::new(Default::default);
        self.settings.as_ref().unwrap_or(&EMPTY)
    }
}

impl v1::SectionSettings {
    /// Lifts every ban from the rounds after this one. Earlier rounds keep those they were paired under.
    pub fn end_bans_after(&mut self, round: u32) {
        self.forbidden.retain(|group| group.first_round.max(1) <= round);
        for group in &mut self.forbidden {
            group.last_round =
                if group.last_round == 0 { round } else { group.last_round.min(round) };
        }
    }

    /// The same for virtual points.
    pub fn end_virtual_points_after(&mut self, round: u32) {
        self.virtual_points.retain(|line| line.first_round <= round);
        self.virtual_points
            .iter_mut()
            .for_each(|line| line.last_round = line.last_round.min(round));
    }
}

impl v1::Player {
    /// Their details. The hall never leaves them out.
    pub fn details(&self) -> &v1::PlayerDetails {
        static EMPTY: LazyLock<v1::PlayerDetails> = LazyLock::new(Default::default);
        self.details.as_ref().unwrap_or(&EMPTY)
    }
}

impl v1::Round {
    /// Who has the bye, whether it is a draft or published. 0: nobody.
    pub fn left_over(&self) -> u32 {
        self.draft.as_ref().map_or(self.bye, |draft| draft.bye)
    }
}

impl v1::Draft {
    /// The ids of all who have a board or the bye.
    pub fn players(&self) -> impl Iterator<Item = u32> {
        let seated = self.pairings.iter().flat_map(|pairing| [pairing.white, pairing.black]);
        seated.chain(Some(self.bye).filter(|&bye| bye != 0))
    }
}

impl v1::Game {
    /// Whether it has a confirmed result.
    pub fn is_finished(&self) -> bool {
        self.result() != v1::GameResult::Unspecified
    }
}

impl v1::GameResult {
    /// Whether it is the result of a game played over the board.
    pub fn is_played(self) -> bool {
        !matches!(
            self,
            Self::Unspecified
                | Self::WhiteWinsByForfeit
                | Self::BlackWinsByForfeit
                | Self::DoubleForfeit
        )
    }
}

impl v1::PairingSystem {
    /// Whether the whole schedule is fixed before play.
    pub fn is_round_robin(self) -> bool {
        matches!(self, Self::RoundRobin | Self::DoubleRoundRobin)
    }
}

impl Row for v1::Scoresheet {
    fn id(&self) -> u32 {
        self.id
    }
}

/// A copy of an event that updates keep in step with the hall's.
pub trait Mirror: Default + Send {
    /// Takes in a whole update.
    fn merge(&mut self, update: v1::Update);

    /// How many journal entries it reflects.
    fn revision(&self) -> u64;

    /// The epoch of the hall in charge, and the addresses at which its standbys would listen.
    fn halls(&self) -> (u32, Vec<&str>);
}

impl Mirror for Records {
    fn merge(&mut self, update: v1::Update) {
        self.merge(update);
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn halls(&self) -> (u32, Vec<&str>) {
        let Some(keeping) = self.keeping.iter().next() else { return (1, Vec::new()) };
        (
            keeping.epoch(),
            keeping.invited_standbys(&self.credentials).map(|it| &*it.address).collect(),
        )
    }
}
