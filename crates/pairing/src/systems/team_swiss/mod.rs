//! FIDE's Swiss Team system (C.04.6).
//!
//! The text lists sets of upfloaters, and pairings, until one will do. Here each criterion narrows
//! a [`Face`](crate::matching::Face) of matchings instead, which gives the same answer in
//! polynomial time. The tests hold it against a literal reading.

mod bracket;
mod colours;
mod explain;
#[cfg(test)]
mod tests;
mod upfloaters;

use std::cmp::Reverse;

use self::bracket::Bracket;
use crate::teams::pairing::{Colours, Field, History, SwissSystem};
use crate::teams::{SwissRules, TeamIndex, TeamPairing, TeamPairingError};
use crate::{Colour, Score};

/// The system, set up for one round.
pub(crate) struct TeamSwiss<'a> {
    history: &'a History<'a>,
    rules: SwissRules,
    initial_colour: Colour,
    /// How many rounds come after this one.
    rounds_left: usize,
}

/// How a round was paired.
struct Steps {
    bye: Option<TeamIndex>,
    /// From the top.
    brackets: Vec<Bracket>,
}

impl<'a> TeamSwiss<'a> {
    pub(crate) fn new(
        history: &'a History<'a>,
        rules: SwissRules,
    ) -> Result<Self, TeamPairingError> {
        let planned = history.tournament.games.planned_rounds;
        let rounds_left = planned.ok_or(TeamPairingError::UnknownRoundCount)? - history.round;
        let initial_colour = history.initial_colour(colours::has_odd_number)?;
        Ok(Self { history, rules, initial_colour, rounds_left })
    }

    /// Whether C7 and C10 protect `team`. They lapse in the last two rounds.
    fn floated(&self, team: TeamIndex) -> bool {
        self.rounds_left >= 2 && self.history[team].floated
    }

    /// The smallest has the first claim to the bye (3.4).
    fn bye_order(&self, team: TeamIndex) -> (Score, Reverse<usize>, Reverse<TeamIndex>) {
        (self.history[team].score, Reverse(self.history[team].met.len()), Reverse(team))
    }

    fn steps(&self, field: &Field) -> Result<Steps, TeamPairingError> {
        let possible_byes = field.possible_byes(self.history)?;
        let bye = possible_byes.into_iter().min_by_key(|&team| self.bye_order(team));
        let (mut rest, mut brackets) = (field.without(bye), Vec::new());
        while let Some(&top) = rest.teams.first() {
            // C6 looks at the next score as the round began, even if nobody is left on it.
            let mut scores = field.teams.iter().map(|&team| self.history[team].score);
            let next_score = scores.find(|&score| score < self.history[top].score);
            let bracket = self.top_bracket(&rest, next_score).ok_or(TeamPairingError::Internal)?;
            rest = rest.without(bracket.pairs.iter().flatten().copied());
            brackets.push(bracket);
        }
        Ok(Steps { bye, brackets })
    }
}

impl SwissSystem for TeamSwiss<'_> {
    fn ranking(&self) -> Vec<TeamIndex> {
        let mut teams: Vec<_> = self.history.present().collect();
        teams.sort_by_key(|&team| Reverse(self.history[team].score));
        teams
    }

    fn pair(&self, field: &Field) -> Result<TeamPairing, TeamPairingError> {
        let Steps { bye, brackets } = self.steps(field)?;
        Ok(TeamPairing { matches: brackets.into_iter().flat_map(|it| it.pairs).collect(), bye })
    }

    fn colours(&self, teams: [TeamIndex; 2]) -> Colours {
        self.allocate_colours(teams)
    }

    fn explain_round(&self, field: &Field) -> Result<Vec<String>, TeamPairingError> {
        Ok(explain::round(self, field, &self.steps(field)?))
    }

    fn explain_team(
        &self,
        field: &Field,
        team: TeamIndex,
    ) -> Result<Vec<String>, TeamPairingError> {
        explain::team(self, field, &self.steps(field)?, team)
    }

    fn objection(&self, field: &Field, narrowed: &Field) -> Result<String, TeamPairingError> {
        explain::objection(self, &self.steps(field)?, narrowed)
    }
}
