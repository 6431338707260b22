//! Team pairings, board pairings, live matches and the schedule.

use std::collections::HashMap;

use askama::Template;
use flagfall_hall::Refusal;
use flagfall_proto::v1::{
    Fixture, GameResult, PublicBoard, PublicMatch, PublicRound, PublicScheduledRound,
    PublicTeamBye, PublicTeamRules,
};
use flagfall_text::points_text;

use super::TeamLabel;
use crate::pages::{Frame, Link, Pages, PlayerLabel, ROWS_ON_THE_FRONT, html, result_in_words};
use crate::resource::Resource;
use crate::teams::{
    Meeting, Sitting, TeamTable, absence, forfeit_mark, has_score, is_complete, is_overruled,
};

/// A round's matches, a line each.
#[derive(Template)]
#[template(path = "teams/match-table.html")]
pub(in crate::pages) struct MatchTable<'a> {
    rules: &'a PublicTeamRules,
    round: &'a PublicRound,
    matches: &'a [PublicMatch],
    byes: &'a [PublicTeamBye],
    /// Each team's score before the round. Empty: none is shown.
    points: HashMap<u32, i32>,
}

impl<'a> MatchTable<'a> {
    pub(in crate::pages) fn top(rules: &'a PublicTeamRules, round: &'a PublicRound) -> Self {
        let matches = &round.matches[..round.matches.len().min(ROWS_ON_THE_FRONT)];
        Self { rules, round, matches, byes: &[], points: HashMap::new() }
    }

    fn before(&self, team: &u32) -> String {
        self.points.get(team).copied().map(points_text).unwrap_or_default()
    }

    fn measure(&self) -> &'static str {
        if self.rules.ranks_by_game_points { "GP" } else { "MP" }
    }

    fn why(&self, bye: &PublicTeamBye) -> String {
        match (absence(self.rules, bye), bye.points.filter(|&it| it != Default::default())) {
            (why, None) => why.into(),
            (why, Some(it)) => {
                format!(
                    "{why}: {} MP, {} GP",
                    points_text(it.match_points),
                    points_text(it.game_points)
                )
            }
        }
    }
}

/// One match, with its boards from the first-named team's side.
#[derive(Template)]
#[template(path = "teams/match.html")]
pub(super) struct MatchSheet<'a> {
    pub(super) rules: &'a PublicTeamRules,
    pub(super) round: &'a PublicRound,
    pub(super) of: &'a PublicMatch,
    /// It stands among matches of other rounds.
    pub(super) names_round: bool,
}

impl<'a> MatchSheet<'a> {
    fn seats(&self, board: &'a PublicBoard) -> [Sitting<'a>; 2] {
        [0, 1].map(|side| Sitting { meeting: Meeting { of: self.of, side }, board })
    }

    /// What the arbiter has scored otherwise than it was played.
    fn notes(&self) -> Vec<String> {
        let note = |board: &PublicBoard| match board.as_played() {
            GameResult::Unspecified => {
                format!("* Board {} is scored by the arbiter.", board.number)
            }
            played => format!(
                "* Board {} is scored by the arbiter. As played, it was {}.",
                board.number,
                result_in_words(played)
            ),
        };
        self.of.boards.iter().filter(|board| is_overruled(board)).map(note).collect()
    }
}

/// `2½–1½`, or a dash while no board has a result.
pub(super) fn score_text(of: &PublicMatch) -> String {
    match has_score(of) {
        true => {
            [0, 1].map(|side| points_text(of.sides[side].game_points)).join("–") + forfeit_mark(of)
        }
        false => "–".into(),
    }
}

/// The class of a score, which is marked while it can still change.
fn score_class(of: &PublicMatch) -> &'static str {
    if is_complete(of) { "final" } else { "so-far" }
}

/// `9–12`, or empty for a match that has no tables.
pub(in crate::pages) fn tables_text(rules: &PublicTeamRules, of: &PublicMatch) -> String {
    match (of.first_table, rules.boards) {
        (0, _) => String::new(),
        (first, ..=1) => first.to_string(),
        (first, boards) => format!("{first}–{}", first + boards - 1),
    }
}

#[derive(Template)]
#[template(path = "teams/pairings.html")]
struct PairingsPage<'a> {
    frame: Frame<'a>,
    rounds: Vec<Link>,
    round: &'a PublicRound,
    table: MatchTable<'a>,
    sheets: Vec<MatchSheet<'a>>,
}

#[derive(Template)]
#[template(path = "teams/boards.html")]
struct BoardsPage<'a> {
    frame: Frame<'a>,
    rounds: Vec<Link>,
    section: u32,
    round: u32,
    boards: u32,
    last_match: u32,
}

#[derive(Template)]
#[template(path = "teams/schedule.html")]
struct SchedulePage<'a> {
    frame: Frame<'a>,
    section: u32,
    table: &'a TeamTable,
    rounds: &'a [PublicRound],
}

impl<'a> SchedulePage<'a> {
    fn label(&self, team: &u32) -> TeamLabel<'a> {
        TeamLabel::new(*team, self.table.team(*team).map_or("", |it| &it.name))
    }

    /// The match that a fixture has become.
    fn played(&self, round: &PublicScheduledRound, fixture: &Fixture) -> Option<&'a PublicMatch> {
        let round = self.rounds.iter().find(|it| it.number == round.number)?;
        Some(self.table.meeting(fixture.first, round)?.of)
    }

    /// Its own day, and where it is played.
    fn when_and_where(&self, round: &PublicScheduledRound, fixture: &Fixture) -> String {
        let is_postponed = self.played(round, fixture).is_some_and(|of| of.postponed);
        let venue = self.table.team(fixture.first).map_or("", |team| &team.venue);
        let parts = [if is_postponed { "postponed" } else { "" }, &fixture.date, venue];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    fn free(&self, round: &PublicScheduledRound) -> Vec<TeamLabel<'a>> {
        let plays =
            |team: u32| round.matches.iter().any(|it| [it.first, it.second].contains(&team));
        self.table.about.teams.iter().filter(|team| !plays(team.id)).map(TeamLabel::of).collect()
    }
}

impl Pages<'_> {
    pub(in crate::pages) fn team_pairings(
        &self,
        section: u32,
        number: u32,
    ) -> Result<String, Refusal> {
        let (about, round) = (self.public.section(section)?, &self.public.round(section, number)?);
        let rules = self.team_rules(section)?;
        let points = match number {
            1 => self.public.team_ids(section).iter().map(|&team| (team, 0)).collect(),
            _ => {
                let rows = self.public.standings(section, number - 1)?.teams.into_iter();
                let by_games = rules.ranks_by_game_points;
                rows.map(|it| (it.team, if by_games { it.game_points } else { it.match_points }))
                    .collect()
            }
        };
        let (matches, byes) = (&round.matches, &round.team_byes);
        let sheet = |of| MatchSheet { rules, round, of, names_round: false };
        html(&PairingsPage {
            frame: self.frame(format!("Round {number}"), Some(about)),
            rounds: self.rounds(about, |round| Resource::Pairings { section, round }),
            table: MatchTable { rules, round, matches, byes, points },
            sheets: matches.iter().map(sheet).collect(),
            round,
        })
    }

    pub(in crate::pages) fn live_matches(
        &self,
        section: u32,
        round: u32,
    ) -> Result<String, Refusal> {
        let (about, heading) =
            (self.public.section(section)?, self.public.round_heading(section, round)?);
        html(&BoardsPage {
            frame: self.frame(format!("Round {round}"), Some(about)),
            rounds: self.rounds(about, |round| Resource::Boards { section, round }),
            boards: self.team_rules(section)?.boards,
            last_match: heading.matches.last().map_or(0, |of| of.number),
            section,
            round,
        })
    }

    pub(crate) fn schedule(&self, section: u32) -> Result<String, Refusal> {
        let crosstable = self.renderer.crosstable(self.public, section)?;
        html(&SchedulePage {
            frame: self.frame("Schedule", Some(self.public.section(section)?)),
            table: crosstable.with_schedule()?,
            rounds: &crosstable.rounds,
            section,
        })
    }
}
