//! Teams and their scores in sentences.

use super::History;
use crate::teams::{Measure, TeamIndex, TeamTournament};
use crate::words::short_list;
use crate::{Colour, Score};

/// `Rook Lane (12)`, or `Team 12` for one without a name.
pub(crate) fn who(tournament: &TeamTournament, team: TeamIndex) -> String {
    let team = &tournament[team];
    match team.name.replace(char::is_control, " ").trim() {
        "" => format!("Team {}", team.number),
        name => format!("{name} ({})", team.number),
    }
}

/// `1 team`, `2 teams`, `no team`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    match number {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        _ => format!("{number} {many}"),
    }
}

impl History<'_> {
    pub(crate) fn who(&self, team: TeamIndex) -> String {
        who(self.tournament, team)
    }

    pub(crate) fn names(&self, teams: &[TeamIndex]) -> String {
        short_list(teams.iter().map(|&team| self.who(team)))
    }

    /// `4.0 match points`.
    pub(crate) fn score_in_words(&self, score: Score) -> String {
        match self.tournament.system.primary() {
            Measure::MatchPoints => format!("{score} match points"),
            Measure::GamePoints => format!("{score} game points"),
        }
    }

    /// `WBB`, oldest first.
    pub(crate) fn colours_in_words(&self, team: TeamIndex) -> String {
        let letter = |&colour: &Colour| if colour == Colour::White { 'W' } else { 'B' };
        match self[team].colours.colours() {
            [] => "none".to_owned(),
            colours => colours.iter().map(letter).collect(),
        }
    }

    /// Why none of `passed_over`, who stood ahead in the order for the bye, has it.
    pub(crate) fn not_given_the_bye(&self, passed_over: &[TeamIndex]) -> Vec<String> {
        const MOST_NAMED: usize = 6;
        let sentence = |&team: &TeamIndex| match self[team].bye_bar {
            Some(bar) => format!("{} {bar}, and so may not take the bye.", self.who(team)),
            None => {
                format!("If {} took the bye, the others could not all be paired.", self.who(team))
            }
        };
        let (named, rest) = passed_over.split_at(passed_over.len().min(MOST_NAMED));
        let rest = (!rest.is_empty())
            .then(|| format!("The bye also passes over {}, for such reasons.", self.names(rest)));
        named.iter().map(sentence).chain(rest).collect()
    }
}
