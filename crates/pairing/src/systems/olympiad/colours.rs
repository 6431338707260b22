//! The colour limits, and who gets which colour (7).

use super::Olympiad;
use crate::Colour::{self, Black, White};
use crate::teams::TeamIndex;
use crate::teams::pairing::Colours;

impl Olympiad<'_> {
    /// The colour that `team` needs so as not to have one three times running, nor three times more
    /// than the other (7.3). Where the two limits disagree, the difference comes first.
    pub(super) fn needed_colour(&self, team: TeamIndex) -> Option<Colour> {
        let history = &self.history[team].colours;
        match history.difference() {
            ..=-2 => Some(White),
            2.. => Some(Black),
            _ => history.repeated().map(|colour| !colour),
        }
    }

    /// Whether one of the two must go beyond a colour limit if they meet.
    pub(super) fn colours_clash(&self, teams: [TeamIndex; 2]) -> bool {
        let [a, b] = teams.map(|team| self.needed_colour(team));
        a.is_some() && a == b
    }

    pub(super) fn allocate_colours(&self, mut teams: [TeamIndex; 2]) -> Colours {
        teams.sort_by_key(|team| self.ranks[team.0]);
        let (colour, rule) = self.higher_teams_colour(teams);
        Colours::new(teams, colour, rule)
    }

    fn higher_teams_colour(&self, teams: [TeamIndex; 2]) -> (Colour, &'static str) {
        let [own_need, other_need] = teams.map(|team| self.needed_colour(team));
        if let Some(colour) = own_need.or(other_need.map(|colour| !colour))
            && own_need != other_need
        {
            return (colour, "the other way round would break a colour limit (7.3)");
        }
        let [own, other] = teams.map(|team| &self.history[team].colours);
        if own.difference() != other.difference() {
            let colour = if own.difference() < other.difference() { White } else { Black };
            return (colour, "White goes to the lower colour difference (7)");
        }
        if let Some(colour) = own.latest_difference(other) {
            return (!colour, "they swap the colours that they had when these last differed (7)");
        }
        if own.difference() != 0 {
            let colour = if own.difference() < 0 { White } else { Black };
            return (
                colour,
                "their colours never differed, and the higher-ranked team evens out its own (7)",
            );
        }
        match (own.colours().last(), other.colours().last()) {
            (Some(&last), _) => {
                (!last, "their colours never differed, and the higher-ranked team alternates (7)")
            }
            (None, Some(&last)) => (last, "the one that has played alternates its colour (7)"),
            (None, None) => (
                match self.ranks[teams[0].0] % 2 {
                    0 => self.initial_colour,
                    _ => !self.initial_colour,
                },
                "neither has played, so the higher-ranked team takes the colour drawn if its rank \
                 is odd, and else the other (7)",
            ),
        }
    }
}
