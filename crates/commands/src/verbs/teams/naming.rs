//! The team or the match that a verb names.

use clap::Args;
use flagfall_model::{Player, Round, Section, Team, TeamId, TeamMatch};
use flagfall_proto::v1::MatchRef;

use crate::answer::Outcome;
use crate::{CommandError, Desk, find};

#[derive(Clone, Args)]
pub(crate) struct MatchName {
    /// The match's number, or the name of either team
    #[arg(id = "match", value_name = "MATCH")]
    pub(super) typed: String,
    /// The round, if not the latest
    #[arg(long)]
    pub(super) round: Option<u32>,
}

impl MatchName {
    pub(super) fn find<'a>(&self, desk: &'a Desk) -> Outcome<(&'a Round, &'a TeamMatch)> {
        desk.team_match(self.round, &self.typed)
    }
}

pub(crate) enum TeamOrPlayer<'a> {
    Team(&'a Team),
    Player(&'a Player),
}

pub(super) fn reference(round: &Round, of: &TeamMatch) -> MatchRef {
    MatchRef { section: round.section.0, round: round.number, number: of.number }
}

impl Desk {
    /// The section meant, which must have teams. Where only one has, it need not be named.
    pub(crate) fn team_section(&self) -> Outcome<&Section> {
        let mut with_teams = self.sections().filter(|section| section.has_teams());
        let section = match (with_teams.next(), with_teams.next()) {
            (Some(only), None) => only,
            _ => self.section()?,
        };
        if !section.has_teams() {
            return Err(CommandError::input(format!(
                "{} is a section for individuals; add one for teams with add-section --preset team-swiss \
                 or league, or rank its clubs with club-ranking",
                section.name()
            )));
        }
        Ok(section)
    }

    /// A team by its number, its short name, or the first letters of its name.
    pub(crate) fn team(&self, typed: &str) -> Outcome<&Team> {
        let has_teams = self.sections().any(Section::has_teams);
        if typed.trim().parse::<usize>().is_ok() || !has_teams {
            return find::team(&self.records, self.team_section()?, typed);
        }
        find::team_by_name(&self.records, self.sections(), typed)
    }

    /// Where either may be meant: the team that is named, or else the player. A number is a team's.
    pub(crate) fn team_or_player(&self, typed: &str) -> Outcome<TeamOrPlayer<'_>> {
        let in_team_section = self.section().is_ok_and(Section::has_teams);
        let is_number = typed.trim().parse::<usize>().is_ok();
        match (self.team(typed), self.player(typed)) {
            (Ok(team), player) if in_team_section || player.is_err() && !is_number => {
                Ok(TeamOrPlayer::Team(team))
            }
            (Err(error), player) if in_team_section && (is_number || player.is_err()) => Err(error),
            (_, player) => player.map(TeamOrPlayer::Player),
        }
    }

    pub(super) fn team_ids(&self, texts: &[String]) -> Outcome<Vec<TeamId>> {
        let section = self.team_section()?;
        texts.iter().map(|typed| Ok(find::team(&self.records, section, typed)?.id)).collect()
    }

    /// The id of one whom the section pairs and ranks: a team if it has teams, or else a player.
    pub(crate) fn competitor(&self, typed: &str) -> Outcome<u32> {
        let section = self.section()?;
        Ok(if section.has_teams() {
            find::team(&self.records, section, typed)?.id.0
        } else {
            self.player(typed)?.id.0
        })
    }

    pub(crate) fn competitors(&self, texts: &[String]) -> Outcome<Vec<u32>> {
        texts.iter().map(|typed| self.competitor(typed)).collect()
    }

    /// The same, two by two.
    pub(crate) fn opponents(&self, texts: &[String]) -> Outcome<Vec<[u32; 2]>> {
        let who = if self.section()?.has_teams() { "team" } else { "player" };
        match self.competitors(texts)?.as_chunks() {
            (pairs, []) => Ok(pairs.to_vec()),
            _ => Err(CommandError::input(format!("the last {who} named has no opponent"))),
        }
    }

    /// The team section's published round of that number, or its latest.
    pub(super) fn team_round(&self, number: Option<u32>) -> Outcome<&Round> {
        self.published_round_of(self.team_section()?, number)
    }

    /// A published match by its number or by either team.
    pub(super) fn team_match(
        &self,
        round: Option<u32>,
        typed: &str,
    ) -> Outcome<(&Round, &TeamMatch)> {
        if let Ok(number) = typed.trim().parse() {
            let round = self.team_round(round)?;
            return Ok((round, numbered_match(round, number)?));
        }
        let team = self.team(typed)?;
        let round = self.published_round_of(self.section_of(team)?, round)?;
        let of = round.match_of_team(team.id).ok_or_else(|| {
            CommandError::input(format!("{} has no match in round {}", team.name(), round.number))
        })?;
        Ok((round, of))
    }

    pub(super) fn section_of(&self, team: &Team) -> Outcome<&Section> {
        let section = self.records.sections.get(team.section);
        section.ok_or_else(|| CommandError::input("that section has been removed"))
    }

    /// Why a board of a team section's round has no game.
    pub(crate) fn lack_of_game(&self, round: &Round, number: u32, board: u32) -> CommandError {
        let of = match numbered_match(round, number) {
            Ok(of) => of,
            Err(error) => return error,
        };
        let seats = of.boards.get(board as usize - 1).map(|it| it.players);
        let [first, second] = of.teams.map(|id| self.records.team_name(id));
        let cause = match seats {
            None if of.is_postponed() => "its match is postponed; see play-match".into(),
            None => "the line-ups are not out; see publish-line-ups".into(),
            Some([None, Some(_)]) => format!("{first} has nobody there"),
            Some([Some(_), None]) => format!("{second} has nobody there"),
            Some(_) => "neither team has a player there".into(),
        };
        CommandError::NotNow(format!(
            "board {number}.{board} ({first} - {second}) has no game: {cause}"
        ))
    }
}

pub(super) fn numbered_match(round: &Round, number: u32) -> Outcome<&TeamMatch> {
    round.team_match(number).ok_or_else(|| {
        let last = round.team_matches().last().map_or(0, |it| it.number);
        CommandError::input(format!(
            "round {} has no match {number}: its matches are 1 to {last}",
            round.number
        ))
    })
}
