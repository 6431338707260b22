//! Teams, their lists and their matches.

use flagfall_pairing::Score;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::{self, TeamPair, TeamPoints};

use super::{award, bye_kind, byes, day, result, text_or_empty, unless_zero};
use crate::{
    Fixture, LineUp, PlayerId, SectionId, Team, TeamBoard, TeamConstraints, TeamDraft, TeamId,
    TeamList, TeamMatch, TeamPlay,
};

/// Both of a team's scores from the schemas.
pub fn team_points(written: TeamPoints) -> Points {
    Points {
        matches: Score::from_hundredths(written.match_points),
        games: Score::from_hundredths(written.game_points),
    }
}

/// Both of a team's scores for the schemas.
pub fn written_team_points(points: Points) -> TeamPoints {
    TeamPoints { match_points: points.matches.hundredths(), game_points: points.games.hundredths() }
}

/// A line-up from the schemas.
pub fn line_up(written: &v1::LineUp) -> LineUp {
    written.players.iter().copied().map(PlayerId::optional).collect()
}

/// A line-up for the schemas.
pub fn written_line_up(line_up: &LineUp) -> v1::LineUp {
    v1::LineUp { players: line_up.iter().copied().map(PlayerId::or_zero).collect() }
}

/// Two teams from the schemas.
pub fn team_pair(written: &TeamPair) -> [TeamId; 2] {
    [written.first, written.second].map(TeamId)
}

/// Two teams for the schemas.
pub fn written_team_pair([first, second]: [TeamId; 2]) -> TeamPair {
    TeamPair { first: first.0, second: second.0 }
}

impl From<v1::Team> for Team {
    fn from(written: v1::Team) -> Self {
        Self {
            id: TeamId(written.id),
            revision: written.revision,
            section: SectionId(written.section),
            details: written.details.unwrap_or_default(),
            squad: PlayerId::all(&written.squad),
            withdrawn: written.withdrawn,
            byes: byes(&written.byes),
            adjustments: written
                .adjustments
                .into_iter()
                .map(|(round, it)| (round, team_points(it)))
                .collect(),
            line_ups: written.line_ups.iter().map(|(&round, it)| (round, line_up(it))).collect(),
        }
    }
}

impl From<&Team> for v1::Team {
    fn from(team: &Team) -> Self {
        Self {
            id: team.id.0,
            revision: team.revision,
            section: team.section.0,
            details: Some(team.details.clone()),
            squad: PlayerId::numbers(&team.squad),
            withdrawn: team.withdrawn,
            byes: team.byes.iter().map(|(&round, &bye)| (round, bye_kind(bye).into())).collect(),
            adjustments: team
                .adjustments
                .iter()
                .map(|(&round, &it)| (round, written_team_points(it)))
                .collect(),
            line_ups: team
                .line_ups
                .iter()
                .map(|(&round, it)| (round, written_line_up(it)))
                .collect(),
        }
    }
}

impl From<&v1::Fixture> for Fixture {
    fn from(written: &v1::Fixture) -> Self {
        Self { teams: [written.first, written.second].map(TeamId), date: day(&written.date) }
    }
}

impl From<&Fixture> for v1::Fixture {
    fn from(&Fixture { teams: [first, second], date }: &Fixture) -> Self {
        Self { first: first.0, second: second.0, date: text_or_empty(date) }
    }
}

impl From<&v1::TeamList> for TeamList {
    fn from(written: &v1::TeamList) -> Self {
        let round = |round: &v1::Fixtures| round.matches.iter().map(Fixture::from).collect();
        Self {
            teams: TeamId::all(&written.teams),
            fixed: written.fixed,
            last_accelerated: TeamId::optional(written.last_accelerated),
            fixtures: written.fixtures.iter().map(round).collect(),
        }
    }
}

impl From<&TeamList> for v1::TeamList {
    fn from(list: &TeamList) -> Self {
        let round =
            |round: &Vec<Fixture>| v1::Fixtures { matches: round.iter().map(Into::into).collect() };
        Self {
            teams: TeamId::numbers(&list.teams),
            fixed: list.fixed,
            last_accelerated: TeamId::or_zero(list.last_accelerated),
            fixtures: list.fixtures.iter().map(round).collect(),
        }
    }
}

impl From<&v1::TeamConstraints> for TeamConstraints {
    fn from(written: &v1::TeamConstraints) -> Self {
        Self {
            forced: written.forced.iter().map(team_pair).collect(),
            forbidden: written.forbidden.iter().map(team_pair).collect(),
            bye: TeamId::optional(written.bye),
        }
    }
}

impl From<&TeamConstraints> for v1::TeamConstraints {
    fn from(constraints: &TeamConstraints) -> Self {
        Self {
            forced: constraints.forced.iter().copied().map(written_team_pair).collect(),
            forbidden: constraints.forbidden.iter().copied().map(written_team_pair).collect(),
            bye: TeamId::or_zero(constraints.bye),
        }
    }
}

impl From<&v1::TeamDraft> for TeamDraft {
    fn from(written: &v1::TeamDraft) -> Self {
        Self {
            matches: written.matches.iter().map(Fixture::from).collect(),
            bye: TeamId::optional(written.bye),
            constraints: written.constraints.as_ref().map(Into::into).unwrap_or_default(),
        }
    }
}

impl From<&TeamDraft> for v1::TeamDraft {
    fn from(draft: &TeamDraft) -> Self {
        Self {
            matches: draft.matches.iter().map(Into::into).collect(),
            bye: TeamId::or_zero(draft.bye),
            constraints: unless_zero((&draft.constraints).into()),
        }
    }
}

impl From<&v1::TeamPlay> for TeamPlay {
    fn from(written: &v1::TeamPlay) -> Self {
        Self {
            matches: written.matches.iter().map(TeamMatch::from).collect(),
            bye: TeamId::optional(written.bye),
            line_ups_due_at_ms: unless_zero(written.line_ups_due_at_ms),
            constraints: written.constraints.as_ref().map(Into::into).unwrap_or_default(),
        }
    }
}

impl From<&TeamPlay> for v1::TeamPlay {
    fn from(play: &TeamPlay) -> Self {
        Self {
            matches: play.matches.iter().map(Into::into).collect(),
            bye: TeamId::or_zero(play.bye),
            line_ups_due_at_ms: play.line_ups_due_at_ms.unwrap_or(0),
            constraints: unless_zero((&play.constraints).into()),
        }
    }
}

impl From<&v1::TeamMatch> for TeamMatch {
    fn from(written: &v1::TeamMatch) -> Self {
        let board = |board: &v1::TeamBoard| TeamBoard {
            players: [board.first, board.second].map(PlayerId::optional),
            scored: award(board.scored()),
        };
        Self {
            number: written.number,
            revision: written.revision,
            teams: [written.first, written.second].map(TeamId),
            boards: written.boards.iter().map(board).collect(),
            first_table: unless_zero(written.first_table),
            date: day(&written.date),
            forfeited_by_leaving: written.forfeited_by_leaving,
        }
    }
}

impl From<&TeamMatch> for v1::TeamMatch {
    fn from(of: &TeamMatch) -> Self {
        let board = |board: &TeamBoard| {
            let [first, second] = board.players.map(PlayerId::or_zero);
            v1::TeamBoard { first, second, scored: result(board.scored).into() }
        };
        Self {
            number: of.number,
            revision: of.revision,
            first: of.teams[0].0,
            second: of.teams[1].0,
            boards: of.boards.iter().map(board).collect(),
            first_table: of.first_table.unwrap_or(0),
            date: text_or_empty(of.date),
            forfeited_by_leaving: of.forfeited_by_leaving,
        }
    }
}
