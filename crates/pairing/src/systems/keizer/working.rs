//! The working behind one player's score.

use flagfall_text::plural;

use super::ladder::MOST_PASSES;
use super::{Ladder, Points, Revaluing};
use crate::words::who;
use crate::working::{Working, against};
use crate::{PlayerIndex, Tournament};

impl Ladder {
    /// A player's score, round by round. `tournament` is the one that the ladder was made from.
    pub fn explain(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        let (mut working, rungs, rounds) = (Working::default(), self.rungs(), self.rounds());
        let Some(place) = rungs.iter().position(|rung| rung.player == player) else {
            return working;
        };
        let (rung, name) = (rungs[place], who(tournament, player));
        working.heading(
            plural!(rounds, "{name} after 1 round", "{name} after {rounds} rounds").to_string(),
        );
        if rung.value == 0 {
            working.say("They have left the ladder or have yet to join it, and so have no score.");
            return working;
        }
        working.say(self.method());
        let headers = ["Round", "Result", "Share", "Of", "Value", "Points"];
        working.table(headers, self.lines(tournament, player));
        let (score, rounded) = (rung.score.to_string(), rung.score.rounded());
        working.say(match score.contains('/') {
            true => format!("The score is {score}, shown as {rounded}."),
            false => format!("The score is {score}."),
        });
        working.say(format!("Place {} on the ladder has the value {}.", place + 1, rung.value));
        if rungs.iter().any(|it| it.player != player && it.value > 0 && it.score == rung.score) {
            working.say("Players with equal scores keep the order that they had before.");
        }
        working
    }

    fn method(&self) -> String {
        match self.rules.revaluing {
            Revaluing::Repeat if self.cycles => format!(
                "The order still changed after {MOST_PASSES} revaluings, so every round counts \
                 with the values from before the last of them."
            ),
            Revaluing::Repeat => "Every round counts with the present values.".into(),
            Revaluing::Once => {
                "Every round counts with the values from before the last evening.".into()
            }
            Revaluing::Frozen => "Each round counts with the values that it was played with, and \
                                  the own value is that of the last evening."
                .into(),
        }
    }

    fn lines(&self, tournament: &Tournament, player: PlayerIndex) -> Vec<[String; 6]> {
        let points = |units| Points::new(units, self.unit).to_string();
        let lump = |what: &str, units: i128| {
            (units != 0).then(|| ["", what, "", "", "", &points(units)].map(String::from))
        };
        let is_frozen = self.rules.revaluing == Revaluing::Frozen;
        let rounds = self.terms[player.0].iter().zip(1..).map(|(term, round)| {
            let entry = tournament[player].entry(round);
            let whose = match (term.opponent, self.rules.leaver) {
                (None, _) => "own".to_owned(),
                (Some(gone), Some(share)) if !is_frozen && self.used.get(gone.0) == Some(&0) => {
                    format!("{share} of own, for a leaver")
                }
                (Some(_), _) => "opponent's".to_owned(),
            };
            let result = match entry.opponent() {
                Some(_) => format!("{}, {}", term.in_words(entry), against(tournament, entry)),
                None => term.in_words(entry),
            };
            [
                round.to_string(),
                result,
                term.share.to_string(),
                whose,
                points(self.basis(player, round)),
                points(self.earned(player, round)),
            ]
        });
        let bonus = lump("bonuses and penalties", self.bonus(tournament, player));
        lump("own value", self.own_part(player)).into_iter().chain(rounds).chain(bonus).collect()
    }
}
