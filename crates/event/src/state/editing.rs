//! Steps that several kinds of change take on the records.

use flagfall_model::{Game, GameId, Player, PlayerId, RoundId, Section, SectionId, Team, TeamId};

use super::State;

impl State {
    /// A player, to change in a way that pairing depends on.
    pub(crate) fn edit_player(&mut self, id: u32, revision: u64) -> Option<&mut Player> {
        self.outdate_draft(self.records.players.get(PlayerId(id))?.section, revision)?;
        self.records.players.get_mut(PlayerId(id))
    }

    /// In a Keizer section, the round from which whoever joins or leaves now does so.
    pub(crate) fn next_ladder_round(&self, section: SectionId) -> Option<u32> {
        self.records.sections.get(section)?.settings.keizer.as_ref()?;
        Some(self.rounds_published(section) + 1)
    }

    /// A team, to change in a way that pairing depends on.
    pub(crate) fn edit_team(&mut self, id: u32, revision: u64) -> Option<&mut Team> {
        self.outdate_draft(self.records.teams.get(TeamId(id))?.section, revision)?;
        self.records.teams.get_mut(TeamId(id))
    }

    /// Takes games out of a published round, and puts new or changed ones into it.
    pub(crate) fn replace_games(
        &mut self,
        round: RoundId,
        removed: &[GameId],
        games: Vec<Game>,
        revision: u64,
    ) -> Option<()> {
        for &game in removed {
            self.remove_game(game);
        }
        let ids: Vec<_> = games.iter().map(|game| game.id).collect();
        for game in games {
            let unmoved = self.records.games.get(game.id).filter(|old| old.table == game.table);
            let seated_revision = unmoved.map_or(revision, |old| old.seated_revision);
            self.put_game(Game { revision, seated_revision, ..game });
        }
        self.touched_games.extend(&ids);
        self.records.regroup(round, ids)
    }

    /// Notes that something has changed which the section's next pairing depends on.
    pub(crate) fn outdate_draft(
        &mut self,
        section: SectionId,
        revision: u64,
    ) -> Option<&mut Section> {
        let section = self.records.sections.get_mut(section)?;
        section.pairing_revision = revision;
        Some(section)
    }

    /// Adds or replaces a game, and keeps its id from being given again.
    pub(crate) fn put_game(&mut self, game: Game) {
        self.last_ids.game = self.last_ids.game.max(game.id.0);
        self.records.games.put(game);
    }

    /// Removes a game with all that was recorded of it.
    pub(crate) fn remove_game(&mut self, game: GameId) {
        self.records.games.remove(game);
        self.records.readings.remove(game);
        self.recordings.remove(game);
        self.touched_games.push(game);
    }
}
