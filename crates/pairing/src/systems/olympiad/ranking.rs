//! The order of the teams for pairing (3.2).

use std::cmp::Reverse;

use crate::teams::pairing::History;
use crate::teams::{RankKey, TeamEntry, TeamIndex};

/// The teams that play this round, highest first.
pub(super) fn ranking(history: &History, key: RankKey) -> Vec<TeamIndex> {
    let tournament = history.tournament;
    let tie_breaks: Vec<_> = match key {
        RankKey::Number => vec![0; tournament.teams.len()],
        RankKey::GamePoints => tournament
            .indices()
            .map(|team| history[team].points.games.hundredths().into())
            .collect(),
        RankKey::SonnebornBerger => sonneborn_berger(history),
    };
    let mut teams: Vec<_> = history.present().collect();
    teams.sort_by_key(|&team| Reverse((history[team].score, tie_breaks[team.0])));
    teams
}

/// For each team, its opponents' match points so far times the game points scored against them. The
/// opponent with the fewest is left out, or else a round without an opponent.
fn sonneborn_berger(history: &History) -> Vec<i128> {
    let tournament = history.tournament;
    let rounds: Vec<_> = (1..history.round).map(|round| tournament.entries(round)).collect();
    let term = |entry: TeamEntry<'_>| {
        let theirs = history[entry.opponent()?].points.matches.hundredths();
        let scored = tournament.points_for_pairing(entry).games.hundredths();
        Some((theirs, i128::from(theirs) * i128::from(scored)))
    };
    let of_team = |team: TeamIndex| {
        let mut terms: Vec<_> = rounds.iter().map(|entries| term(entries[team.0])).collect();
        terms.sort_unstable();
        terms.into_iter().skip(1).flatten().map(|(_, product)| product).sum()
    };
    tournament.indices().map(of_team).collect()
}
