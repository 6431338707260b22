//! Rounds, drafts and constraints. The schemas list a round's games, and its matches follow from them.

use flagfall_proto::Table;
use flagfall_proto::v1::{self, PlayerGroup, PlayerPair, RoundStage};

use super::{day, text_or_empty, unless_zero};
use crate::{
    Constraints, Draft, Game, GameId, Match, Pairing, Play, PlayerId, Round, RoundId, SectionId,
    Stage,
};

/// Two players from the schemas.
pub fn pair(written: &PlayerPair) -> [PlayerId; 2] {
    [written.first, written.second].map(PlayerId)
}

/// Two players for the schemas.
pub fn written_pair([first, second]: [PlayerId; 2]) -> PlayerPair {
    PlayerPair { first: first.0, second: second.0 }
}

fn groups(written: &[PlayerGroup]) -> Vec<Vec<PlayerId>> {
    written.iter().map(|group| PlayerId::all(&group.players)).collect()
}

fn written_groups(groups: &[Vec<PlayerId>]) -> Vec<PlayerGroup> {
    groups.iter().map(|group| PlayerGroup { players: PlayerId::numbers(group) }).collect()
}

/// A round's stage for the schemas.
pub fn round_stage(stage: &Stage) -> RoundStage {
    match stage {
        Stage::Draft(_) => RoundStage::Draft,
        Stage::Published(_) => RoundStage::Published,
        Stage::Started(_) => RoundStage::Started,
        Stage::Closed(_) => RoundStage::Closed,
    }
}

impl From<&v1::Pairing> for Pairing {
    fn from(written: &v1::Pairing) -> Self {
        Self {
            white: PlayerId(written.white),
            black: PlayerId(written.black),
            table: unless_zero(written.table),
        }
    }
}

impl From<&Pairing> for v1::Pairing {
    fn from(pairing: &Pairing) -> Self {
        Self { white: pairing.white.0, black: pairing.black.0, table: pairing.table.unwrap_or(0) }
    }
}

impl From<&v1::Constraints> for Constraints {
    fn from(written: &v1::Constraints) -> Self {
        Self {
            forced: written.forced.iter().map(pair).collect(),
            forbidden: written.forbidden.iter().map(pair).collect(),
            bye: PlayerId::optional(written.bye),
        }
    }
}

impl From<&Constraints> for v1::Constraints {
    fn from(constraints: &Constraints) -> Self {
        Self {
            forced: constraints.forced.iter().copied().map(written_pair).collect(),
            forbidden: constraints.forbidden.iter().copied().map(written_pair).collect(),
            bye: PlayerId::or_zero(constraints.bye),
        }
    }
}

impl From<&v1::Draft> for Draft {
    fn from(written: &v1::Draft) -> Self {
        Self {
            pairings: written.pairings.iter().map(Pairing::from).collect(),
            bye: PlayerId::optional(written.bye),
            basis: written.basis,
            constraints: written.constraints.as_ref().map(Constraints::from).unwrap_or_default(),
            warnings: written.warnings.clone(),
            edited: written.edited,
            teams: written.teams.as_ref().map(Into::into).unwrap_or_default(),
            kept_apart: groups(&written.kept_apart),
        }
    }
}

impl From<&Draft> for v1::Draft {
    fn from(draft: &Draft) -> Self {
        Self {
            pairings: draft.pairings.iter().map(v1::Pairing::from).collect(),
            bye: PlayerId::or_zero(draft.bye),
            basis: draft.basis,
            constraints: Some((&draft.constraints).into()),
            warnings: draft.warnings.clone(),
            edited: draft.edited,
            teams: unless_zero((&draft.teams).into()),
            kept_apart: written_groups(&draft.kept_apart),
        }
    }
}

impl Round {
    /// A round from the schemas, whose games are among `games` already.
    pub fn read(written: &v1::Round, games: &Table<Game, GameId>) -> Self {
        let play = || Play {
            matches: Match::group(written.games.iter().filter_map(|&id| games.get(GameId(id)))),
            bye: PlayerId::optional(written.bye),
            date: day(&written.date),
            published_at_ms: written.published_at_ms,
            started_at_ms: unless_zero(written.started_at_ms),
            basis: written.basis,
            constraints: written.constraints.as_ref().map(Constraints::from).unwrap_or_default(),
            to_tell: PlayerId::all(&written.to_tell),
            teams: written.teams.as_ref().map(Into::into).unwrap_or_default(),
            kept_apart: groups(&written.kept_apart),
            awarded: written.awarded.iter().map(|(&board, &id)| (board, PlayerId(id))).collect(),
        };
        Self {
            id: RoundId(written.id),
            revision: written.revision,
            section: SectionId(written.section),
            number: written.number,
            amendments: written.amendments,
            stage: match (&written.draft, written.stage()) {
                (Some(draft), _) => Stage::Draft(draft.into()),
                (None, RoundStage::Started) => Stage::Started(play()),
                (None, RoundStage::Closed) => Stage::Closed(play()),
                (None, _) => Stage::Published(play()),
            },
        }
    }
}

impl From<&Round> for v1::Round {
    fn from(round: &Round) -> Self {
        let heading = Self {
            id: round.id.0,
            revision: round.revision,
            section: round.section.0,
            number: round.number,
            amendments: round.amendments,
            stage: round_stage(&round.stage).into(),
            draft: round.draft().map(v1::Draft::from),
            ..Self::default()
        };
        let Some(play) = round.play() else { return heading };
        Self {
            games: round.game_ids().map(u32::from).collect(),
            bye: PlayerId::or_zero(play.bye),
            date: text_or_empty(play.date),
            published_at_ms: play.published_at_ms,
            started_at_ms: play.started_at_ms.unwrap_or(0),
            basis: play.basis,
            constraints: unless_zero((&play.constraints).into()),
            to_tell: PlayerId::numbers(&play.to_tell),
            teams: unless_zero((&play.teams).into()),
            kept_apart: written_groups(&play.kept_apart),
            awarded: play.awarded.iter().map(|(&board, id)| (board, id.0)).collect(),
            ..heading
        }
    }
}
