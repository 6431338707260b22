//! Which teams meet in a round, by their players' games and by the team records.

use flagfall_pairing::teams::{TeamIndex, TeamPairing};
use flagfall_pairing::{Bye, Tournament};

use super::records::{ByeRecord, MatchRecord, Says};
use super::squads::Squads;
use crate::Problem;
use crate::trf::seating::Meeting;

/// The matches of one round.
pub(super) struct Meetings<'a> {
    squads: &'a Squads,
    pub(super) round: usize,
    /// Each with the line that last spoke of it.
    pub(super) list: Vec<(Meeting, usize)>,
    pub(super) bye: Option<TeamIndex>,
    /// Whether a comment gave the whole pairing, so that nothing is left to infer.
    pub(super) is_spelled_out: bool,
    /// For each team, its place in `list`.
    places: Vec<Option<usize>>,
}

impl<'a> Meetings<'a> {
    pub(super) fn new(squads: &'a Squads, round: usize) -> Self {
        let places = vec![None; squads.lines.len()];
        Self { squads, round, list: Vec::new(), bye: None, is_spelled_out: false, places }
    }

    pub(super) fn of(&self, team: TeamIndex) -> Option<&Meeting> {
        Some(&self.list[self.places[team.0]?].0)
    }

    pub(super) fn line_of(&self, team: TeamIndex) -> usize {
        self.squads.lines[team.0].line
    }

    /// The teams that have no match.
    pub(super) fn idle(&self) -> impl Iterator<Item = TeamIndex> {
        (0..self.places.len()).map(TeamIndex).filter(|&team| self.of(team).is_none())
    }

    fn fault(&self, line: usize, cause: &str) -> Problem {
        Problem::at(line, format!("round {}: {cause}", self.round))
    }

    pub(super) fn fault_of(&self, meeting: &Meeting, line: usize, cause: &str) -> Problem {
        let [one, other] = meeting.teams.map(|team| self.squads.number(team));
        self.fault(line, &format!("teams {one} and {other}: {cause}"))
    }

    /// The match between two teams, which is added if it is new.
    pub(super) fn meet(
        &mut self,
        teams: [TeamIndex; 2],
        line: usize,
    ) -> Result<&mut Meeting, Problem> {
        let place = match teams.map(|team| self.places[team.0]) {
            [Some(one), Some(other)] if one == other => one,
            [None, None] => {
                teams.iter().for_each(|team| self.places[team.0] = Some(self.list.len()));
                self.list.push((Meeting::between(teams), line));
                self.list.len() - 1
            }
            [Some(place), _] => return Err(self.second_match(teams, place, line)),
            [_, Some(place)] => return Err(self.second_match([teams[1], teams[0]], place, line)),
        };
        self.list[place].1 = line;
        Ok(&mut self.list[place].0)
    }

    fn second_match(&self, [team, opponent]: [TeamIndex; 2], place: usize, line: usize) -> Problem {
        let (other, other_line) = &self.list[place];
        let earlier = other.teams[usize::from(other.teams[0] == team)];
        let [team, opponent, earlier] = [team, opponent, earlier].map(|it| self.squads.number(it));
        let cause = format!(
            "team {team} meets team {opponent}, but also team {earlier} (line {other_line})"
        );
        self.fault(line, &cause)
    }

    /// Adds the matches that the players' games show. `lines` has each player's line.
    pub(super) fn add_games(
        &mut self,
        games: &Tournament,
        lines: &[usize],
        problems: &mut Vec<Problem>,
    ) {
        for player in games.indices() {
            let opponent = games[player].entry(self.round).opponent();
            let Some(opponent) = opponent.filter(|&opponent| player < opponent) else { continue };
            let number = |player| games[player].start_number;
            let outsider = |player| {
                let cause = format!("player {} has a game, but is in no team", number(player));
                self.fault(lines[player.0], &cause)
            };
            let problem = match [player, opponent].map(|player| self.squads.of(player)) {
                [Some(one), Some(other)] if one != other => {
                    self.meet([one, other], lines[player.0]).err()
                }
                [Some(team), Some(_)] => {
                    let (one, other) = (number(player), number(opponent));
                    let team = self.squads.number(team);
                    let cause =
                        format!("players {one} and {other} meet, but both are in team {team}");
                    Some(self.fault(lines[player.0], &cause))
                }
                [None, _] => Some(outsider(player)),
                [_, None] => Some(outsider(opponent)),
            };
            problems.extend(problem);
        }
    }

    pub(super) fn add_record(&mut self, record: &MatchRecord) -> Result<(), Problem> {
        let &MatchRecord { line, teams, ref says } = record;
        let meeting = self.meet(teams, line)?;
        let (what, differs) = match says {
            Says::LineUp(players) => {
                let side = usize::from(meeting.teams[0] != teams[0]);
                let earlier = meeting.line_ups[side].replace(players.clone());
                ("line-up (300)", earlier.is_some_and(|earlier| earlier != *players))
            }
            &Says::Forfeit(won) => {
                meeting.put_first(teams[0]);
                (
                    "forfeit (330)",
                    meeting.forfeit.replace(won).is_some_and(|earlier| earlier != won),
                )
            }
        };
        if differs {
            let team = self.squads.number(teams[0]);
            return Err(self.fault(line, &format!("team {team} has another {what} already")));
        }
        Ok(())
    }

    /// Takes in a pairing-allocated bye, and holds any bye against the matches.
    pub(super) fn add_bye(
        &mut self,
        &ByeRecord { line, team, bye }: &ByeRecord,
    ) -> Result<(), Problem> {
        let number = |team| self.squads.number(team);
        if let Some(place) = self.places[team.0] {
            let other = self.list[place].1;
            let cause = format!("team {} has a bye, but also a match (line {other})", number(team));
            return Err(self.fault(line, &cause));
        }
        if bye == Bye::Pairing
            && let Some(other) = self.bye.replace(team).filter(|&other| other != team)
        {
            let (one, other) = (number(team), number(other));
            let cause = format!("teams {other} and {one} both have the pairing-allocated bye");
            return Err(self.fault(line, &cause));
        }
        Ok(())
    }

    /// Takes the matches' order, their first-named teams and the bye from a comment, unless the
    /// records say otherwise.
    pub(super) fn spell_out(&mut self, pairing: &TeamPairing, line: usize) -> Option<()> {
        let mut spelled = Self::new(self.squads, self.round);
        for &teams in &pairing.matches {
            spelled.meet(teams, line).ok()?.put_first(teams[0]);
        }
        for (meeting, line) in &self.list {
            let [one, other] = meeting.teams.map(|team| spelled.places[team.0]);
            let slot = &mut spelled.list[one.filter(|_| one == other)?];
            let first = slot.0.teams[0];
            *slot = (meeting.clone(), *line);
            slot.0.put_first(first);
        }
        *self = Self { bye: pairing.bye, is_spelled_out: true, ..spelled };
        Some(())
    }
}
