//! Colour preferences, and who gets which colour (4).

use std::cmp::Reverse;

use super::TeamSwiss;
use crate::Colour::{Black, White};
use crate::teams::pairing::Colours;
use crate::teams::{Preferences, TeamIndex};
use crate::{Colour, Preference, Strength};

pub(super) fn has_odd_number(team: TeamIndex) -> bool {
    team.0.is_multiple_of(2)
}

impl TeamSwiss<'_> {
    /// Type A's preferences, which are Type B's strong ones, count as strong under both.
    pub(super) fn preference(&self, team: TeamIndex) -> Option<Preference> {
        let history = &self.history[team].colours;
        let (colour, strength) = match (history.difference(), history.repeated()) {
            (..=-2, _) | (-1 | 0, Some(Black)) => (White, Strength::Strong),
            (2.., _) | (0 | 1, Some(White)) => (Black, Strength::Strong),
            (-1, _) => (White, Strength::Mild),
            (1, _) => (Black, Strength::Mild),
            _ if self.rounds_left == 0 => return None,
            _ => (!*history.colours().last()?, Strength::Mild),
        };
        let counts = match self.rules.preferences {
            Preferences::TypeA => strength == Strength::Strong,
            Preferences::TypeB => true,
            Preferences::None => false,
        };
        counts.then_some(Preference { colour, strength })
    }

    pub(super) fn allocate_colours(&self, mut teams: [TeamIndex; 2]) -> Colours {
        // The first team (4.2). Virtual points do not count here.
        teams.sort_by_key(|&team| {
            let (points, primary) = (self.history[team].points, self.rules.primary);
            let secondary = self.rules.uses_secondary.then(|| points.of(primary.other()));
            (Reverse((points.of(primary), secondary)), team)
        });
        let (colour, rule) = self.first_teams_colour(teams);
        Colours::new(teams, colour, rule)
    }

    fn first_teams_colour(&self, teams: [TeamIndex; 2]) -> (Colour, &'static str) {
        const LONE: &str = "only one of them has a colour preference, and it is granted (4.3.2)";
        let preferences = teams.map(|team| self.preference(team));
        match preferences {
            [Some(own), None] => return (own.colour, LONE),
            [None, Some(other)] => return (!other.colour, LONE),
            [Some(own), Some(other)] if own.colour != other.colour => {
                return (own.colour, "they prefer opposite colours, and both get them (4.3.3)");
            }
            [Some(own), Some(other)] if own.strength != other.strength => {
                let colour = if own.strength > other.strength { own.colour } else { !own.colour };
                return (colour, "both prefer one colour, and the strong preference wins (4.3.4)");
            }
            _ => {}
        }
        let [own, other] = teams.map(|team| &self.history[team].colours);
        if own.difference() != other.difference() {
            let colour = if own.difference() < other.difference() { White } else { Black };
            return (colour, "White goes to the lower colour difference (4.3.5)");
        }
        if let Some(colour) = own.latest_difference(other) {
            return (
                !colour,
                "they swap the colours that they had when these last differed (4.3.6)",
            );
        }
        match (preferences[0], own.colours().last(), other.colours().last()) {
            (Some(own), ..) => (
                own.colour,
                "both prefer one colour, and the first team, by score and then number, gets it (4.3.7)",
            ),
            (None, Some(&last), _) => {
                (!last, "the first team, by score and then number, alternates its colour (4.3.8)")
            }
            (None, None, Some(&last)) => {
                (last, "the one that has played alternates its colour (4.3.9)")
            }
            (None, None, None) => (
                if has_odd_number(teams[0]) { self.initial_colour } else { !self.initial_colour },
                "neither has played, so the first team, by score and then number, takes the colour \
                 drawn if its number is odd, and else the other (4.3.1)",
            ),
        }
    }
}
