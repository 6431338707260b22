//! `flagfall explain` on a team event.

use std::io::{self, Write};

use flagfall_pairing::teams::{self, TeamIndex, TeamPairingError, TeamTournament, explain};
use flagfall_text::{Cell, Table};

use super::Arguments;
use crate::exit::{Exit, Outcome};
use crate::pairing::teams::{TeamFile, unpaired};

impl Arguments {
    pub(super) fn explain_teams(&self, mut file: TeamFile) -> Outcome {
        if self.player.is_some() || self.board.is_some() {
            return Err(self.bad_input(
                "in a team event it is teams that are paired; ask with --team or --match",
            ));
        }
        file.end_if_unplanned();
        let (event, next) = (&file.event, file.next_round());
        let round = self.round.unwrap_or(next.min(event.games.planned_rounds.unwrap_or(next)));
        if round >= next {
            self.open_games.allow_teams(&file, &self.trf)?;
        }
        match self.sentences(event, round)? {
            Ok((kind, sentences)) => {
                if round < next && file.check(round).is_ok_and(|found| found.is_some()) {
                    super::warn_of_difference(round);
                }
                self.print_sentences(round, kind, &sentences)
            }
            Err(TeamPairingError::NoLegalPairing(deadlock)) => {
                let summary = format!("No legal pairing exists: {}.", deadlock.summary);
                self.print_sentences(
                    round,
                    "deadlock",
                    &[vec![summary], deadlock.details].concat(),
                )?;
                Err(Exit::No.silently())
            }
            Err(error) => Err(unpaired(&self.trf, &error)),
        }
    }

    /// The kind of question, and its answer.
    fn sentences(
        &self,
        event: &TeamTournament,
        round: usize,
    ) -> Outcome<Result<(&'static str, Vec<String>), TeamPairingError>> {
        let find = |number: u32| {
            let found = event.indices().find(|&team| event[team].number == number);
            found.ok_or_else(|| self.bad_input(&format!("no team has the number {number}")))
        };
        let of_team = |team: TeamIndex| explain::team(event, round, team);
        let (kind, answer) = if let Some(&[one, other]) = self.why_not.as_deref() {
            ("why-not", explain::why_not(event, round, [find(one)?, find(other)?]))
        } else if let Some(number) = self.team {
            ("team", of_team(find(number)?))
        } else if let Some(number) = self.of_match {
            let matches = match teams::pair(event, round) {
                Ok(pairing) => pairing.matches,
                Err(error) => return Ok(Err(error)),
            };
            let Some(&[white, black]) = number.checked_sub(1).and_then(|index| matches.get(index))
            else {
                return Err(self.bad_input(&format!(
                    "round {round} has no match {number}; it has {}",
                    matches.len()
                )));
            };
            // Both teams' accounts end with the same sentence on the colours.
            let both = of_team(white).and_then(|mut sentences| {
                let others = of_team(black)?;
                sentences.retain(|sentence| !others.contains(sentence));
                Ok([sentences, others].concat())
            });
            ("match", both)
        } else {
            ("round", explain::round(event, round))
        };
        Ok(answer.map(|sentences| (kind, sentences)))
    }

    fn print_sentences(&self, round: usize, kind: &str, sentences: &[String]) -> Outcome {
        let Some(format) = self.format else {
            return Ok(writeln!(io::stdout(), "Round {round}\n\n{}", sentences.join("\n"))?);
        };
        let mut rows = Table::new(["round", "kind", "sentence"]);
        for sentence in sentences {
            rows.push([Cell::number(round), Cell::code(kind), Cell::text(sentence)]);
        }
        format.print(&rows)
    }
}
