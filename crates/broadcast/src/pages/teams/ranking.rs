//! The ranking of the teams, their crosstable, and the section in figures.

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_pairing::teams::standings::TeamTieBreak;
use flagfall_proto::v1::{PublicRound, PublicTeamRules, Side, Standings, TeamStanding};
use flagfall_text::points_text;

use super::TeamLabel;
use crate::pages::{Frame, Link, Pages, ROWS_ON_THE_FRONT, html};
use crate::resource::Resource;
use crate::teams::{Meeting, Statistics, Tally, TeamTable, is_complete, is_forfeited};

#[derive(Template)]
#[template(path = "teams/ranking-table.html")]
pub(in crate::pages) struct RankingTable<'a> {
    rules: &'a PublicTeamRules,
    table: &'a TeamTable,
    round: u32,
    rows: &'a [TeamStanding],
    /// Each tie-break's code and its name in words.
    tie_breaks: Vec<(&'a str, String)>,
    /// 1 if the first tie-break is the other score, which has its column already.
    skipped: usize,
}

impl<'a> RankingTable<'a> {
    fn whole(table: &'a TeamTable, standings: &'a Standings) -> Self {
        let rules = &table.rules;
        let name = |code: &str| code.parse().map_or_else(|_| code.to_owned(), TeamTieBreak::name);
        let other_score = if rules.ranks_by_game_points { "MPTS" } else { "GPTS" };
        let skipped =
            usize::from(standings.team_tie_breaks.first().is_some_and(|it| it == other_score));
        let tie_breaks =
            standings.team_tie_breaks.iter().skip(skipped).map(|code| (code.as_str(), name(code)));
        Self {
            rules,
            table,
            round: standings.round,
            rows: &standings.teams,
            tie_breaks: tie_breaks.collect(),
            skipped,
        }
    }

    pub(in crate::pages) fn top(table: &'a TeamTable, standings: &'a Standings) -> Self {
        let rows = &standings.teams[..standings.teams.len().min(ROWS_ON_THE_FRONT)];
        Self {
            rules: &table.rules,
            table,
            round: standings.round,
            rows,
            tie_breaks: Vec::new(),
            skipped: 0,
        }
    }

    pub(in crate::pages) fn heading(standings: &Standings, rounds: &[PublicRound]) -> String {
        let counted = rounds.iter().take(standings.round as usize);
        let is_open =
            counted.flat_map(|round| &round.matches).any(|of| !of.postponed && !is_complete(of));
        match standings.round {
            0 => "Standings".into(),
            round if is_open => format!("Standings during round {round}"),
            round => format!("Standings after round {round}"),
        }
    }
}

fn record(row: &TeamStanding) -> [u32; 4] {
    [row.played, row.won, row.drawn, row.lost]
}

/// The headings of a team's two scores, the one that ranks first before the other.
fn measures(rules: &PublicTeamRules) -> [&'static str; 2] {
    if rules.ranks_by_game_points { ["GP", "MP"] } else { ["MP", "GP"] }
}

/// The scores in that order.
fn totals(rules: &PublicTeamRules, row: &TeamStanding) -> [String; 2] {
    let [matches, games] = [row.match_points, row.game_points].map(points_text);
    if rules.ranks_by_game_points { [games, matches] } else { [matches, games] }
}

#[derive(Template)]
#[template(path = "teams/standings.html")]
struct StandingsPage<'a> {
    frame: Frame<'a>,
    rounds: Vec<Link>,
    table: RankingTable<'a>,
}

#[derive(Template)]
#[template(path = "teams/crosstable.html")]
struct CrosstablePage<'a> {
    frame: Frame<'a>,
    table: &'a TeamTable,
    rows: &'a [TeamStanding],
    rounds: &'a [PublicRound],
    /// It has a column for each team, and not for each round.
    is_grid: bool,
}

impl<'a> CrosstablePage<'a> {
    /// A team's matches, by the line of their opponent.
    fn against_each(&self, row: &TeamStanding) -> Vec<Vec<(&'a PublicRound, Meeting<'a>)>> {
        let mut cells = vec![Vec::new(); self.rows.len()];
        for round in self.rounds {
            let Some(meeting) = self.table.meeting(row.team, round) else { continue };
            let line = self.table.line(meeting.opponent().team).checked_sub(1);
            line.and_then(|line| cells.get_mut(line))
                .into_iter()
                .for_each(|cell| cell.push((round, meeting)));
        }
        cells
    }

    /// `14w`.
    fn opponent(&self, meeting: &Meeting) -> String {
        let colour = match meeting.colour() {
            _ if is_forfeited(meeting.of) => '·',
            Side::White => 'w',
            _ => 'b',
        };
        format!("{}{colour}", self.table.line(meeting.opponent().team))
    }
}

#[derive(Template)]
#[template(path = "teams/statistics.html")]
struct StatisticsPage<'a> {
    frame: Frame<'a>,
    teams: usize,
    players: usize,
    statistics: Statistics,
}

impl StatisticsPage<'_> {
    fn tallies(&self) -> Vec<(String, [u32; 5])> {
        let rounds = (1..).map(|round: u32| round.to_string()).zip(&self.statistics.rounds);
        let figures = |it: &Tally| [it.matches, it.white_wins, it.draws, it.black_wins, it.others];
        let all = rounds.chain([("All".to_owned(), &self.statistics.total)]);
        all.map(|(round, tally)| (round, figures(tally))).collect()
    }

    fn counts(&self) -> [(&'static str, Vec<(String, u32)>); 3] {
        let Statistics { scores, titles, federations, .. } = &self.statistics;
        let scores = scores.iter().map(|(score, count)| (score.map(points_text).join("–"), *count));
        [
            ("Matches by score", scores.collect()),
            ("Players by title", titles.clone()),
            ("Players by federation", federations.clone()),
        ]
    }
}

impl Pages<'_> {
    /// For round 0, as they stand.
    pub(crate) fn team_standings(&self, section: u32, after: u32) -> Result<String, Refusal> {
        let about = self.public.section(section)?;
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let earlier = (after != 0).then(|| self.public.standings(section, after)).transpose()?;
        let standings = earlier.as_ref().unwrap_or(&crosstable.standings);
        let mut rounds = self.rounds(about, |round| Resource::StandingsAfter { section, round });
        let now = Link {
            text: "Now".into(),
            to: Resource::Standings { section },
            is_current: after == 0,
        };
        rounds.extend((about.published_rounds > 0).then_some(now));
        html(&StandingsPage {
            frame: self.frame(RankingTable::heading(standings, &crosstable.rounds), Some(about)),
            table: RankingTable::whole(crosstable.with_teams()?, standings),
            rounds,
        })
    }

    pub(in crate::pages) fn team_crosstable(&self, section: u32) -> Result<String, Refusal> {
        let about = self.public.section(section)?;
        let crosstable = self.renderer.crosstable(self.public, section)?;
        html(&CrosstablePage {
            frame: self.frame("Crosstable", Some(about)),
            table: crosstable.with_teams()?,
            rows: &crosstable.standings.teams,
            rounds: &crosstable.rounds,
            is_grid: about.round_robin,
        })
    }

    pub(crate) fn statistics(&self, section: u32) -> Result<String, Refusal> {
        let crosstable = self.renderer.crosstable(self.public, section)?;
        let table = crosstable.with_teams()?;
        html(&StatisticsPage {
            frame: self.frame("Statistics", Some(self.public.section(section)?)),
            teams: table.about.teams.len(),
            players: table.about.teams.iter().map(|team| team.squad.len()).sum(),
            statistics: crosstable.statistics()?,
        })
    }
}
