//! A round, from draft to closed, and its matches.

use crate::{
    Day, Game, GameId, PlayerId, RoundId, SectionId, TeamDraft, TeamId, TeamMatch, TeamPlay,
};
use std::collections::BTreeMap;

/// One round of one section.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Its id.
    pub id: RoundId,
    /// The last entry that changed its pairing or its stage.
    pub revision: u64,
    /// Its section.
    pub section: SectionId,
    /// Its number there, from 1.
    pub number: u32,
    /// How often its pairing has changed since players first saw it.
    pub amendments: u32,
    /// How far it has come.
    pub stage: Stage,
}

/// How far a round has come. Only a draft is hidden from players.
#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// The pairing is under review.
    Draft(Draft),
    /// Players have seen the pairing.
    Published(Play),
    /// The clocks have been started.
    Started(Play),
    /// Every game has its result, and only the chief can change one.
    Closed(Play),
}

/// A pairing that players have not seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// In board order.
    pub pairings: Vec<Pairing>,
    /// Who is left over.
    pub bye: Option<PlayerId>,
    /// The section's `pairing_revision` that it was made from. Once that moves on, it is stale.
    pub basis: u64,
    /// What the arbiter imposed on the pairing system.
    pub constraints: Constraints,
    /// Where it breaks a rule.
    pub warnings: Vec<String>,
    /// An arbiter has changed it after the system made it.
    pub edited: bool,
    /// A team section's pairing, in place of the players'.
    pub teams: TeamDraft,
    /// The team-mates whom the section's rule kept apart.
    pub kept_apart: Vec<Vec<PlayerId>>,
}

/// A round that players have seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Play {
    /// In board order.
    pub matches: Vec<Match>,
    /// Who has the pairing-allocated bye, or a round robin's free round.
    pub bye: Option<PlayerId>,
    /// The day on which it started, or until then was published. An import may lack it.
    pub date: Option<Day>,
    /// When it was published.
    pub published_at_ms: i64,
    /// When it was started.
    pub started_at_ms: Option<i64>,
    /// The `basis` of the draft that was published.
    pub basis: u64,
    /// What the arbiter imposed on that draft.
    pub constraints: Constraints,
    /// Who must be told of the latest change to its pairing.
    pub to_tell: Vec<PlayerId>,
    /// A team section's matches, whose boards with two players are `matches`.
    pub teams: TeamPlay,
    /// As in the draft that was published.
    pub kept_apart: Vec<Vec<PlayerId>>,
    /// In a knockout, the winners that an arbiter has named, by board.
    pub awarded: BTreeMap<u32, PlayerId>,
}

/// Two opponents who meet in a round, and their games. Pairing and standings work on matches;
/// boards, the Laws, ratings and norms work on games.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// Its place in the pairing, from 1. A round that was paired again may skip a number.
    pub board: u32,
    /// The side that has White in the first game, and then the other.
    pub sides: [PlayerId; 2],
    /// In the order of play. There is always one.
    games: Vec<GameId>,
}

/// Two players who are to meet, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// Who has White in the first game.
    pub white: PlayerId,
    /// The opponent.
    pub black: PlayerId,
    /// Absent until they are seated, and while their game is postponed.
    pub table: Option<u32>,
}

/// An arbiter's wishes for one round. The system pairs everyone else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// Who must meet.
    pub forced: Vec<[PlayerId; 2]>,
    /// Who must not.
    pub forbidden: Vec<[PlayerId; 2]>,
    /// Who must get the pairing-allocated bye.
    pub bye: Option<PlayerId>,
}

impl Round {
    /// Its draft, until it is published.
    pub fn draft(&self) -> Option<&Draft> {
        match &self.stage {
            Stage::Draft(draft) => Some(draft),
            Stage::Published(_) | Stage::Started(_) | Stage::Closed(_) => None,
        }
    }

    /// What it is once published.
    pub fn play(&self) -> Option<&Play> {
        match &self.stage {
            Stage::Draft(_) => None,
            Stage::Published(play) | Stage::Started(play) | Stage::Closed(play) => Some(play),
        }
    }

    /// The same, to change.
    pub fn play_mut(&mut self) -> Option<&mut Play> {
        match &mut self.stage {
            Stage::Draft(_) => None,
            Stage::Published(play) | Stage::Started(play) | Stage::Closed(play) => Some(play),
        }
    }

    /// Whether players have seen it, whatever has happened since.
    pub fn is_published(&self) -> bool {
        self.play().is_some()
    }

    /// Whether it is published, and not yet started.
    pub fn awaits_start(&self) -> bool {
        matches!(self.stage, Stage::Published(_))
    }

    /// Whether it is started, and not yet closed.
    pub fn is_in_play(&self) -> bool {
        matches!(self.stage, Stage::Started(_))
    }

    /// Whether it is closed.
    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed(_))
    }

    /// Moves a published round to another stage, such as `Stage::Closed`. A draft stays one.
    pub fn move_to(&mut self, stage: fn(Play) -> Stage) {
        if let Some(play) = self.play_mut() {
            self.stage = stage(std::mem::take(play));
        }
    }

    /// Who has the bye, in a draft too.
    pub fn bye(&self) -> Option<PlayerId> {
        match &self.stage {
            Stage::Draft(draft) => draft.bye,
            Stage::Published(play) | Stage::Started(play) | Stage::Closed(play) => play.bye,
        }
    }

    /// The day on which it started, or until then was published.
    pub fn date(&self) -> Option<Day> {
        self.play()?.date
    }

    /// When it was started.
    pub fn started_at_ms(&self) -> Option<i64> {
        self.play()?.started_at_ms
    }

    /// Its matches in board order. A draft has none yet.
    pub fn matches(&self) -> &[Match] {
        self.play().map_or(&[], |play| &play.matches)
    }

    /// The match on a board.
    pub fn board(&self, board: u32) -> Option<&Match> {
        let matches = self.matches();
        matches.get(matches.binary_search_by_key(&board, |it| it.board).ok()?)
    }

    /// A player's match.
    pub fn match_of(&self, player: PlayerId) -> Option<&Match> {
        self.matches().iter().find(|it| it.sides.contains(&player))
    }

    /// Its matches between teams, in order. A draft has none yet.
    pub fn team_matches(&self) -> &[TeamMatch] {
        self.play().map_or(&[], |play| &play.teams.matches)
    }

    /// The match between teams that has this number.
    pub fn team_match(&self, number: u32) -> Option<&TeamMatch> {
        let matches = self.team_matches();
        matches.get(matches.binary_search_by_key(&number, |it| it.number).ok()?)
    }

    /// A team's match.
    pub fn match_of_team(&self, team: TeamId) -> Option<&TeamMatch> {
        self.team_matches().iter().find(|it| it.teams.contains(&team))
    }

    /// The team that is left over, in a draft too.
    pub fn team_bye(&self) -> Option<TeamId> {
        self.draft().map_or_else(|| self.play()?.teams.bye, |draft| draft.teams.bye)
    }

    /// Whether a team has a match in it, or the bye.
    pub fn has_paired_team(&self, team: TeamId) -> bool {
        self.is_published() && self.team_bye() == Some(team) || self.match_of_team(team).is_some()
    }

    /// When its line-ups come out by themselves.
    pub fn line_ups_due_at_ms(&self) -> Option<i64> {
        self.play()?.teams.line_ups_due_at_ms
    }

    /// Whether a player has a match in it, a board of a team's, or the bye.
    pub fn has_paired(&self, player: PlayerId) -> bool {
        self.play().is_some_and(|play| play.bye == Some(player))
            || self.match_of(player).is_some()
            || self.team_matches().iter().any(|it| it.seat_of(player).is_some())
    }

    /// The games of all its matches, in board order.
    pub fn game_ids(&self) -> impl DoubleEndedIterator<Item = GameId> {
        self.matches().iter().flat_map(|it| it.games.iter().copied())
    }
}

impl Draft {
    /// Whether an arbiter has imposed anything on it.
    pub fn has_constraints(&self) -> bool {
        !self.constraints.is_empty() || !self.teams.constraints.is_empty()
    }

    /// All who have a board or the bye.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.pairings.iter().flat_map(|pairing| pairing.players()).chain(self.bye)
    }
}

impl Match {
    /// The matches that a round's games make up, in board order.
    pub fn group<'a>(games: impl IntoIterator<Item = &'a Game>) -> Vec<Self> {
        let mut games: Vec<_> = games.into_iter().collect();
        games.sort_by_key(|game| (game.board, game.leg));
        games.dedup_by_key(|game| game.id);
        let of_board = |games: &[&Game]| Self {
            board: games[0].board,
            sides: games[0].players(),
            games: games.iter().map(|game| game.id).collect(),
        };
        games.chunk_by(|a, b| a.board == b.board).map(of_board).collect()
    }

    /// Its games in the order of play.
    pub fn games(&self) -> &[GameId] {
        &self.games
    }

    /// The game that it begins with.
    pub fn first_game(&self) -> GameId {
        self.games[0]
    }
}

impl Pairing {
    /// Two players with no table yet, White first.
    pub fn unseated([white, black]: [PlayerId; 2]) -> Self {
        Self { white, black, table: None }
    }

    /// White and Black.
    pub fn players(self) -> [PlayerId; 2] {
        [self.white, self.black]
    }
}

impl Constraints {
    /// Whether nothing is imposed.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
