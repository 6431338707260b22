//! Checking a Swiss pairing that was changed by hand.

use std::fmt;

use crate::colours::ColourHistory;
use crate::systems::dutch::ColourRules;
use crate::systems::swiss;
use crate::words::{bye_bar, who};
use crate::{Colour, Pair, PlayerIndex, RoundPairing, System, Tournament};

/// A rule that a pairing breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// An index beyond the list of players.
    UnknownPlayer,
    /// A player has two places in the pairing.
    PairedTwice,
    /// A player who should play has no place in it.
    NotPaired,
    /// A player with a bye or an absence on record has a place in it.
    SitsOut,
    /// The two have already played each other.
    Rematch,
    /// The two are in one forbidden group.
    ForbiddenPair,
    /// The bye goes to someone who has had it, or a win's points without playing.
    SecondBye,
    /// A player's colour difference goes beyond two.
    ColourDifference,
    /// A player has one colour for the third time running.
    ThirdColour,
    /// The Dutch rules give the two the other colours.
    ColoursReversed,
}

/// One fault in a pairing. `Display` prints the sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// What is wrong.
    pub breach: Breach,
    /// Whom it concerns.
    pub players: Vec<PlayerIndex>,
    /// The warning in words.
    pub sentence: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

/// What `pairing` would break as `round` of a Swiss tournament: faults in who is paired, then board
/// by board, then the bye. It does not say whether a better pairing exists. A round robin gets only
/// the first kind.
pub fn review(tournament: &Tournament, round: usize, pairing: &RoundPairing) -> Vec<Warning> {
    let mut review = Review { tournament, round, warnings: Vec::new() };
    let all_known = review.attendance(pairing);
    if all_known && !tournament.system.is_round_robin() {
        let rules = ColourRules::new(tournament, round).ok();
        for &pair in pairing.pairs.iter().filter(|pair| pair.white != pair.black) {
            review.opponents(pair);
            review.colours(pair, rules.as_ref());
        }
        if let Some((bye, bar)) =
            pairing.bye.and_then(|p| Some((p, bye_bar(tournament, p, round)?)))
        {
            review.warn(Breach::SecondBye, &[bye], &format!("{bar}, and so may not take the bye"));
        }
    }
    review.warnings
}

struct Review<'a> {
    tournament: &'a Tournament,
    round: usize,
    warnings: Vec<Warning>,
}

impl Review<'_> {
    fn warn(&mut self, breach: Breach, players: &[PlayerIndex], predicate: &str) {
        let subject: Vec<_> = players.iter().map(|&player| who(self.tournament, player)).collect();
        let sentence = format!("{} {predicate}.", subject.join(" and "));
        self.warnings.push(Warning { breach, players: players.to_vec(), sentence });
    }

    /// Returns whether every index is a player's.
    fn attendance(&mut self, pairing: &RoundPairing) -> bool {
        let (tournament, round) = (self.tournament, self.round);
        let mut places = vec![0_usize; tournament.players.len()];
        for player in pairing.pairs.iter().flat_map(|p| [p.white, p.black]).chain(pairing.bye) {
            match places.get_mut(player.0) {
                Some(places) => *places += 1,
                None => self.warnings.push(Warning {
                    breach: Breach::UnknownPlayer,
                    players: vec![player],
                    sentence: "The pairing names a player who is not in the tournament.".to_owned(),
                }),
            }
        }
        let all_known = self.warnings.is_empty();
        for (player, places) in tournament.indices().zip(places) {
            let sits_out =
                tournament[player].sits_out(round) && !tournament.system.is_round_robin();
            let (breach, predicate) = match places {
                0 if !tournament[player].sits_out(round) => {
                    (Breach::NotPaired, "has neither an opponent nor the bye".to_owned())
                }
                1 if sits_out => (Breach::SitsOut, format!("is to sit out round {round}")),
                2.. => (Breach::PairedTwice, format!("is in the pairing {places} times")),
                _ => continue,
            };
            self.warn(breach, &[player], &predicate);
        }
        all_known
    }

    fn opponents(&mut self, Pair { white, black }: Pair) {
        if let Some(met) = swiss::met_in(self.tournament, (white, black), self.round) {
            self.warn(Breach::Rematch, &[white, black], &format!("already met in round {met}"));
        }
        if swiss::kept_apart(self.tournament, (white, black), self.round) {
            self.warn(Breach::ForbiddenPair, &[white, black], "are not allowed to meet");
        }
    }

    fn colours(&mut self, pair: Pair, rules: Option<&ColourRules>) {
        let rules = rules.filter(|_| self.tournament.system == System::Dutch);
        let reversed = rules.is_some_and(|rules| rules.apply(pair) != pair);
        if reversed {
            let predicate = "would have the other colours under the colour rules";
            self.warn(Breach::ColoursReversed, &[pair.white, pair.black], predicate);
        }
        // Both systems lift the limits for some pairs in the last round.
        let lifted = match self.tournament.system {
            System::Lim => self.tournament.planned_rounds == Some(self.round),
            _ => !reversed && rules.is_some_and(|rules| rules.has_topscorer(pair)),
        };
        if !lifted {
            self.colour_limits(pair.white, Colour::White);
            self.colour_limits(pair.black, Colour::Black);
        }
    }

    fn colour_limits(&mut self, player: PlayerIndex, colour: Colour) {
        let history = ColourHistory::before(&self.tournament[player], self.round);
        if history.preference().is_some_and(|wish| wish.colour == colour) {
            return;
        }
        if history.unbalanced_by(colour) {
            let more = history.difference().unsigned_abs() + 1;
            let predicate =
                format!("would have {more} more games with {colour} than with {}", !colour);
            self.warn(Breach::ColourDifference, &[player], &predicate);
        }
        if history.repeated() == Some(colour) {
            let predicate = format!("would have {colour} for the third time running");
            self.warn(Breach::ThirdColour, &[player], &predicate);
        }
    }
}
