//! The order of the teams for pairing (3.2).

use std::cmp::Reverse;

use crate::Outcome;
use crate::teams::pairing::History;
use crate::teams::standings::{TeamRules, TeamStandings, TeamTieBreak};
use crate::teams::{BoardResult, RankKey, TeamIndex};

/// The teams that play this round, highest first.
pub(super) fn ranking(history: &History, key: RankKey) -> Vec<TeamIndex> {
    let tournament = history.tournament;
    let game_points = |team| history[team].points.games.hundredths().into();
    let tie_breaks = match key {
        RankKey::Number => vec![0; tournament.teams.len()],
        RankKey::GamePoints => tournament.indices().map(game_points).collect(),
        RankKey::SonnebornBerger => sonneborn_berger(history),
    };
    let mut teams: Vec<_> = history.present().collect();
    teams.sort_by_key(|&team| Reverse((history[team].score, tie_breaks[team.0])));
    teams
}

/// The figures of the standings, with unfinished games as draws (5).
fn sonneborn_berger(history: &History) -> Vec<i64> {
    let mut event = history.tournament.clone();
    event.rounds.truncate(history.round - 1);
    let matches = event.rounds.iter_mut().flat_map(|round| &mut round.matches);
    for board in matches.flat_map(|it| &mut it.boards) {
        board.result.get_or_insert([BoardResult::Played(Outcome::Draw); 2]);
    }
    let rules = TeamRules::new(TeamTieBreak::parse_list("OTHER_OSB").unwrap_or_default());
    let mut figures = vec![0; event.teams.len()];
    for row in TeamStandings::after(&event, event.rounds.len(), &rules).rows() {
        let figure = row.values.first().and_then(|value| value.get());
        figures[row.team.0] = figure.map_or(0, |it| it.ten_thousandths());
    }
    figures
}
