//! Everything that an arbiter may see, and finding things in it.

use std::sync::Arc;

use flagfall_proto::v1::{
    Broadcast, Credential, Device, EventDetails, Incident, Keeping, PlayerRequest, Reading,
    RequestRules,
};
use flagfall_proto::{Row, Table};

use crate::{
    Game, GameId, Match, Pairing, Player, PlayerId, Round, RoundId, Section, SectionId, Team,
    TeamId,
};

/// Everything that an arbiter may see, as of one revision. Cloning it is free.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records {
    /// How many journal entries it reflects.
    pub revision: u64,
    /// What the arbiter has said about the event.
    pub event: Arc<EventDetails>,
    /// The last entry that changed that. 0: the event has never been described.
    pub event_revision: u64,
    /// The sections.
    pub sections: Table<Section, SectionId>,
    /// The players of every section.
    pub players: Table<Player, PlayerId>,
    /// The teams of every section.
    pub teams: Table<Team, TeamId>,
    /// The rounds of every section, drafts included.
    pub rounds: Table<Round, RoundId>,
    /// The games of every published round.
    pub games: Table<Game, GameId>,
    /// What the hall has read from each game's reports.
    pub readings: Table<Reading, GameId>,
    /// The incidents, open and closed.
    pub incidents: Table<Incident>,
    /// The boards and clocks.
    pub devices: Table<Device>,
    /// The join codes issued.
    pub credentials: Table<Credential>,
    /// The broadcast's settings.
    pub broadcast: Arc<Broadcast>,
    /// The settings for backups and the standby.
    pub keeping: Arc<Keeping>,
    /// What players have asked for, answered or not.
    pub requests: Table<PlayerRequest>,
    /// Which requests the event takes. It has one row, or none.
    pub request_rules: Table<RequestRules>,
}

macro_rules! rows {
    ($($kind:ident),*) => {$(
        impl Row for $kind {
            fn id(&self) -> u32 {
                self.id.0
            }
        }
    )*};
}

rows!(Section, Player, Team, Round, Game);

impl Records {
    /// A player's name for a sentence, or `?` if they have been removed.
    pub fn name(&self, player: impl Into<PlayerId>) -> &str {
        self.players.get(player.into()).map_or("?", Player::name)
    }

    /// A section's name for a sentence, or `?` if it has been removed.
    pub fn section_name(&self, section: impl Into<SectionId>) -> &str {
        self.sections.get(section.into()).map_or("?", Section::name)
    }

    /// The sections' names, for a sentence.
    pub fn section_names(&self) -> String {
        self.sections.iter().map(Section::name).collect::<Vec<_>>().join(", ")
    }

    /// The event's section, if it has exactly one.
    pub fn only_section(&self) -> Option<&Section> {
        self.sections.iter().next().filter(|_| self.sections.len() == 1)
    }

    /// A section's players in pairing-number order.
    pub fn players_of<'a>(&'a self, section: &'a Section) -> impl Iterator<Item = &'a Player> {
        section.start_list.iter().filter_map(|&id| self.players.get(id))
    }

    /// A section's rounds in order, a draft last.
    pub fn rounds_of(&self, section: SectionId) -> impl DoubleEndedIterator<Item = &Round> {
        self.rounds.iter().filter(move |round| round.section == section)
    }

    /// A section's rounds in order, without the draft.
    pub fn published_rounds(&self, section: SectionId) -> impl DoubleEndedIterator<Item = &Round> {
        self.rounds_of(section).filter(|round| round.is_published())
    }

    /// How many rounds of a section are published.
    pub fn rounds_published(&self, section: SectionId) -> u32 {
        self.published_rounds(section).next_back().map_or(0, |round| round.number)
    }

    /// One round of a section, by its number.
    pub fn round(&self, section: SectionId, number: u32) -> Option<&Round> {
        self.rounds_of(section).find(|round| round.number == number)
    }

    /// A game's round.
    pub fn round_of(&self, game: &Game) -> Option<&Round> {
        self.round(game.section, game.round)
    }

    /// The match that a game belongs to.
    pub fn match_of(&self, game: &Game) -> Option<&Match> {
        self.round_of(game)?.board(game.board)
    }

    /// A round's games in board order.
    pub fn games_of<'a>(&'a self, round: &'a Round) -> impl Iterator<Item = &'a Game> {
        round.game_ids().filter_map(|id| self.games.get(id))
    }

    /// A match's games in the order of play.
    pub fn games_in<'a>(&'a self, of: &'a Match) -> impl DoubleEndedIterator<Item = &'a Game> {
        of.games().iter().filter_map(|&id| self.games.get(id))
    }

    /// All the games of a game's match, itself among them.
    pub fn legs_with<'a>(&'a self, game: &Game) -> impl Iterator<Item = &'a Game> + use<'a> {
        self.match_of(game).into_iter().flat_map(|of| self.games_in(of))
    }

    /// A round's boards in order, whether it is a draft or published.
    pub fn pairings(&self, round: &Round) -> Vec<Pairing> {
        let seated = |of: &Match| Pairing {
            table: self.games.get(of.first_game()).and_then(|game| game.table),
            ..Pairing::unseated(of.sides)
        };
        match round.draft() {
            Some(draft) => draft.pairings.clone(),
            None => round.matches().iter().map(seated).collect(),
        }
    }

    /// Groups a round's games into matches again, after they have changed. `added` join them.
    pub fn regroup(
        &mut self,
        round: RoundId,
        added: impl IntoIterator<Item = GameId>,
    ) -> Option<()> {
        let round = self.rounds.get_mut(round)?;
        let games = round.game_ids().chain(added).filter_map(|id| self.games.get(id));
        round.play_mut()?.matches = Match::group(games);
        Some(())
    }
}
