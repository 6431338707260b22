//! What the rounds so far mean for the next one.

use std::fmt;
use std::ops::Index;

use super::TeamPairingError;
use crate::colours::ColourHistory;
use crate::teams::{Points, TeamEntry, TeamIndex, TeamSystem, TeamTournament};
use crate::{Bye, Colour, Outcome, Score};

/// The graph of who may meet grows with the square of the field.
const MOST_TEAMS: usize = 9999;

/// Every team's record when a round is paired.
pub(crate) struct History<'a> {
    pub(crate) tournament: &'a TeamTournament,
    pub(crate) round: usize,
    records: Vec<Record>,
}

/// One team's rounds so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// With adjustments, and with boards that have no result counted as draws.
    pub(crate) points: Points,
    /// The primary score with virtual points, which makes the scoregroups.
    pub(crate) score: Score,
    /// One colour for each match played.
    pub(crate) colours: ColourHistory,
    /// Each opponent played, with the round.
    pub(crate) met: Vec<(TeamIndex, usize)>,
    /// Whether it played a team of another score in the round just before.
    pub(crate) floated: bool,
    pub(crate) bye_bar: Option<ByeBar>,
}

/// What keeps a team from the pairing-allocated bye, with its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByeBar {
    HadTheBye(usize),
    FullPointBye(usize),
    WonByForfeit(usize),
    /// Under the Olympiad's rules only.
    EnteredLate,
}

impl fmt::Display for ByeBar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HadTheBye(round) => write!(f, "had the bye in round {round}"),
            Self::FullPointBye(round) => write!(f, "had a full-point bye in round {round}"),
            Self::WonByForfeit(round) => write!(f, "won by forfeit in round {round}"),
            Self::EnteredLate => write!(f, "entered after round 1"),
        }
    }
}

impl Index<TeamIndex> for History<'_> {
    type Output = Record;

    fn index(&self, team: TeamIndex) -> &Record {
        &self.records[team.0]
    }
}

impl<'a> History<'a> {
    /// The records that hold when `round` is paired.
    pub(crate) fn before(
        tournament: &'a TeamTournament,
        round: usize,
    ) -> Result<Self, TeamPairingError> {
        check_can_pair(tournament, round)?;
        let records = vec![Record::default(); tournament.teams.len()];
        let mut history = Self { tournament, round, records };
        history.settle_scores(1);
        for earlier in 1..round {
            history.add_round(earlier);
            history.settle_scores(earlier + 1);
        }
        Ok(history)
    }

    fn add_round(&mut self, round: usize) {
        let tournament = self.tournament;
        for (team, entry) in tournament.indices().zip(tournament.entries(round)) {
            let opponent = entry.played().and(entry.opponent());
            let floated = opponent.is_some_and(|other| self[other].score != self[team].score);
            let record = &mut self.records[team.0];
            record.floated = floated;
            record.points = record.points + tournament.points_for_pairing(entry);
            record.bye_bar = record.bye_bar.or(bye_bar(tournament, entry, round));
            if let Some((opponent, colour)) = opponent.zip(entry.colour()) {
                record.met.push((opponent, round));
                record.colours.push(colour);
            }
        }
    }

    /// Adds the adjustments of the round before `round`, and works out the scores that pair it.
    fn settle_scores(&mut self, round: usize) {
        let tournament = self.tournament;
        for adjustment in tournament.adjustments.iter().filter(|it| it.round == round - 1) {
            if let Some(record) = self.records.get_mut(adjustment.team.0) {
                record.points = record.points + adjustment.points;
            }
        }
        for (team, record) in tournament.indices().zip(&mut self.records) {
            let mut lines = tournament.acceleration.iter();
            let line = lines.rfind(|it| it.rounds.contains(&round) && it.teams.contains(&team));
            let extra = line.map_or(Points::default(), |line| line.points);
            record.score = (record.points + extra).of(tournament.system.primary());
        }
    }

    /// Fails if there is no such team.
    pub(crate) fn check_team(&self, team: TeamIndex) -> Result<(), TeamPairingError> {
        self.records.get(team.0).map(drop).ok_or(TeamPairingError::UnknownTeam(team))
    }

    pub(crate) fn sits_out(&self, team: TeamIndex) -> bool {
        self.tournament[team].byes.contains_key(&self.round)
    }

    /// The teams that play this round, in pairing-number order.
    pub(crate) fn present(&self) -> impl Iterator<Item = TeamIndex> {
        self.tournament.indices().filter(|&team| !self.sits_out(team))
    }

    /// The round in which the two played each other.
    pub(crate) fn met_in(&self, [a, b]: [TeamIndex; 2]) -> Option<usize> {
        self[a].met.iter().find(|&&(opponent, _)| opponent == b).map(|&(_, round)| round)
    }

    /// The groups of teams that may not meet in this round.
    pub(crate) fn bans(&self) -> impl Iterator<Item = &[TeamIndex]> {
        let bans = self.tournament.bans.iter().filter(|ban| ban.rounds.contains(&self.round));
        bans.map(|ban| &ban.teams[..])
    }

    pub(crate) fn kept_apart(&self, teams: [TeamIndex; 2]) -> bool {
        self.bans().any(|ban| teams.iter().all(|team| ban.contains(team)))
    }

    /// Whether the two have neither played each other nor are kept apart.
    pub(crate) fn may_meet(&self, teams: [TeamIndex; 2]) -> bool {
        self.met_in(teams).is_none() && !self.kept_apart(teams)
    }

    /// The colour drawn before round 1: as recorded, or else as the first round's first team shows
    /// it. `takes_it` says whether that team takes the colour drawn, or the other one.
    pub(crate) fn initial_colour(
        &self,
        takes_it: impl Fn(TeamIndex) -> bool,
    ) -> Result<Colour, TeamPairingError> {
        let shown = || {
            let round = self.tournament.rounds.iter().find(|round| !round.matches.is_empty())?;
            let sides = round
                .matches
                .iter()
                .flat_map(|it| [(it.teams[0], Colour::White), (it.teams[1], Colour::Black)]);
            let (team, colour) = sides.min_by_key(|&(team, _)| team)?;
            Some(if takes_it(team) { colour } else { !colour })
        };
        self.tournament
            .games
            .initial_colour
            .or_else(shown)
            .ok_or(TeamPairingError::UnknownInitialColour)
    }
}

fn check_can_pair(tournament: &TeamTournament, round: usize) -> Result<(), TeamPairingError> {
    let (teams, paired) = (tournament.teams.len(), tournament.rounds.len());
    let planned = tournament.games.planned_rounds;
    if round == 0 || planned.is_some_and(|planned| round > planned) {
        return Err(TeamPairingError::NoSuchRound { round, planned: planned.unwrap_or(paired) });
    }
    if round > paired + 1 {
        return Err(TeamPairingError::EarlierRoundMissing { round, missing: paired + 1 });
    }
    if teams > MOST_TEAMS {
        return Err(TeamPairingError::TooManyTeams { teams, limit: MOST_TEAMS });
    }
    let matches = tournament.rounds[..round - 1].iter().flat_map(|round| &round.matches);
    let unknown = matches.flat_map(|it| it.teams).find(|team| team.0 >= teams);
    unknown.map_or(Ok(()), |team| Err(TeamPairingError::UnknownTeam(team)))
}

/// C.04.6, C2; D.02, 4.
fn bye_bar(tournament: &TeamTournament, entry: TeamEntry<'_>, round: usize) -> Option<ByeBar> {
    match entry {
        TeamEntry::Bye(Bye::Pairing) => Some(ByeBar::HadTheBye(round)),
        TeamEntry::Bye(Bye::Full) => Some(ByeBar::FullPointBye(round)),
        TeamEntry::Bye(Bye::Zero) if round == 1 => {
            matches!(tournament.system, TeamSystem::Olympiad(_)).then_some(ByeBar::EnteredLate)
        }
        TeamEntry::Match { of, side } if !of.is_played() => {
            (tournament.outcomes(of)?[side] == Outcome::Win).then_some(ByeBar::WonByForfeit(round))
        }
        TeamEntry::Bye(Bye::Zero | Bye::Half) | TeamEntry::Match { .. } => None,
    }
}
