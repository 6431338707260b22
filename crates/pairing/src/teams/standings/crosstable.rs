//! A team event as two individual crosstables, one in match points and one in game points. Each
//! "player" of them is a team, so that articles 6 to 10 and 14 to 16 of C.07 are written once.

use std::borrow::Cow;

use super::TeamRules;
use crate::rating::tables;
use crate::standings::sheet::Sheet;
use crate::teams::{
    BoardResult, Measure, Points, Team, TeamEntry, TeamIndex, TeamSystem, TeamTournament,
};
use crate::{
    Adjustment, Bye, Colour, Entry, Outcome, Player, PlayerIndex, Rating, Scoring, System,
    Tournament,
};

pub(super) struct Crosstable<'a> {
    pub(super) event: &'a TeamTournament,
    pub(super) rounds: usize,
    annulled: Vec<PlayerIndex>,
    /// Round by round, one for each team.
    entries: Vec<Vec<TeamEntry<'a>>>,
    /// Team by team, `rounds` each.
    earned: Vec<Points>,
    in_match_points: Tournament,
    in_game_points: Tournament,
}

impl<'a> Crosstable<'a> {
    pub(super) fn new(event: &'a TeamTournament, rounds: usize, annulled: &[TeamIndex]) -> Self {
        let rounds = rounds.min(event.rounds.len());
        let entries: Vec<_> = (1..=rounds).map(|round| event.entries(round)).collect();
        let of_team = |team: usize| entries.iter().map(move |round| round[team]);
        let earned = (0..event.teams.len()).flat_map(of_team).map(|it| event.points(it)).collect();
        let line = |(index, team): (usize, &Team)| Player {
            start_number: team.number,
            name: if team.name.trim().is_empty() { "Team".to_owned() } else { team.name.clone() },
            rating: rating(event, team),
            rounds: of_team(index).map(|entry| as_one_game(event, entry)).collect(),
            ..Player::default()
        };
        let lines: Vec<_> = event.teams.iter().enumerate().map(line).collect();
        Self {
            event,
            rounds,
            annulled: annulled.iter().map(|team| PlayerIndex(team.0)).collect(),
            in_match_points: scored_in(event, Measure::MatchPoints, lines.clone()),
            in_game_points: scored_in(event, Measure::GamePoints, lines),
            entries,
            earned,
        }
    }

    pub(super) fn sheet(&self, measure: Measure) -> Sheet<'_> {
        let tournament = match measure {
            Measure::MatchPoints => &self.in_match_points,
            Measure::GamePoints => &self.in_game_points,
        };
        let earned = self.earned.iter().map(|points| points.of(measure)).collect();
        Sheet::of_teams(tournament, self.rounds, self.annulled.clone(), earned)
    }

    /// What a team did in a round, counted from 1.
    pub(super) fn entry(&self, team: PlayerIndex, round: usize) -> TeamEntry<'a> {
        let entries = round.checked_sub(1).and_then(|index| self.entries.get(index));
        entries.map_or(TeamEntry::Bye(Bye::Zero), |entries| entries[team.0])
    }
}

fn scored_in(event: &TeamTournament, measure: Measure, players: Vec<Player>) -> Tournament {
    let [win, draw] = [Bye::Full, Bye::Half].map(|bye| event.bye_points(bye).of(measure));
    let adjustments = event.adjustments.iter().map(|it| Adjustment {
        player: PlayerIndex(it.team.0),
        round: it.round,
        points: it.points.of(measure),
    });
    // C.07 has one set of rules for every schedule that is fixed beforehand (15.2).
    let is_fixed = event.system.traits().has_fixed_schedule;
    Tournament {
        players,
        system: if is_fixed { System::RoundRobin } else { System::Dutch },
        scoring: Scoring { win, draw, ..Scoring::default() },
        adjustments: adjustments.filter(|it| it.points != Default::default()).collect(),
        ..Tournament::default()
    }
}

fn as_one_game(event: &TeamTournament, entry: TeamEntry<'_>) -> Entry {
    let (of, side) = match entry {
        TeamEntry::Match { of, side } => (of, side),
        TeamEntry::Bye(bye) => return Entry::Bye(bye),
    };
    let opponent = PlayerIndex(of.teams[1 - side].0);
    let colour = entry.colour().unwrap_or(Colour::White);
    match event.outcomes(of).map(|outcomes| outcomes[side]) {
        None => Entry::Pending { opponent, colour },
        Some(outcome) if of.is_played() => Entry::Played { opponent, colour, outcome, rated: true },
        Some(outcome) => {
            Entry::Forfeit { opponent, colour: Some(colour), won: outcome != Outcome::Loss }
        }
    }
}

/// The mean of a squad's highest ratings, one for each board, if it has that many.
pub(crate) fn rating(event: &TeamTournament, team: &Team) -> Option<Rating> {
    let ratings = team.squad.iter().filter_map(|player| event.games.players.get(player.0)?.rating);
    let mut ratings: Vec<_> = ratings.map(|rating| i64::from(rating.get())).collect();
    ratings.sort_unstable();
    let highest = &ratings[ratings.len().checked_sub(event.boards())?..];
    Rating::new(tables::average(highest)?.try_into().ok()?)
}

/// The event as it counts once teams have left a fixed schedule, and those whose matches are struck out.
pub(super) fn as_counted<'a>(
    event: &'a TeamTournament,
    rules: &TeamRules,
) -> (Cow<'a, TeamTournament>, Vec<TeamIndex>) {
    if rules.withdrawn.is_empty() || !event.system.traits().has_fixed_schedule {
        return (Cow::Borrowed(event), Vec::new());
    }
    let has_left = |team: &TeamIndex| rules.withdrawn.contains(team);
    let annulled: Vec<_> = (event.indices().filter(has_left))
        .filter(|&team| rules.annuls_early_leavers && left_early(event, team))
        .collect();
    let mut event = event.clone();
    for round in &mut event.rounds {
        round.matches.retain(|of| !of.teams.iter().any(|team| annulled.contains(team)));
        for of in round.matches.iter_mut().filter(|of| of.teams.iter().any(has_left)) {
            let forfeit = of.teams.map(|team| match has_left(&team) {
                true => BoardResult::ForfeitLoss,
                false => BoardResult::ForfeitWin,
            });
            of.boards.iter_mut().for_each(|board| board.result = board.result.or(Some(forfeit)));
        }
    }
    (Cow::Owned(event), annulled)
}

/// Whether a team finished under half of its matches over the board.
fn left_early(event: &TeamTournament, team: TeamIndex) -> bool {
    let matches = event.rounds.iter().flat_map(|round| &round.matches);
    let own: Vec<_> = matches.filter(|of| of.teams.contains(&team)).collect();
    let scheduled = match event.system {
        TeamSystem::RoundRobin { cycles, .. } => cycles as usize * (event.teams.len() - 1),
        TeamSystem::Fixtures => {
            own.len() + event.games.planned_rounds.unwrap_or(0).saturating_sub(event.rounds.len())
        }
        TeamSystem::Scheveningen { .. } | TeamSystem::Swiss(_) | TeamSystem::Olympiad(_) => 0,
    };
    2 * own.iter().filter(|of| of.is_complete() && of.is_played()).count() < scheduled
}
