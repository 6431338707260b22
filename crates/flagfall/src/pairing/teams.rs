//! A team event's file, as `pair`, `check`, `explain` and the engine work on it.

use std::path::Path;

use flagfall_formats::trf::{self, Trf};
use flagfall_pairing::teams::{
    self, TeamDifference, TeamIndex, TeamPairing, TeamPairingError, TeamSystem, TeamTournament,
};
use flagfall_pairing::{Bye, Colour, Pair, RoundPairing};
use flagfall_text::{Cell, Table};

use super::{Numbers, SystemName, bad_file, refusal};
use crate::exit::{Exit, Failure, Outcome};

pub(crate) struct TeamFile {
    pub(crate) event: TeamTournament,
    /// The organiser's own, from round 1.
    fixtures: Vec<TeamPairing>,
}

impl TeamFile {
    /// To be paired by `system`, or by its own. `event` was taken out of `trf`.
    pub(super) fn new(
        mut event: TeamTournament,
        trf: Trf,
        path: &Path,
        system: Option<SystemName>,
    ) -> Outcome<Self> {
        let refuse = |cause: &str| Err(bad_file(path, cause));
        match (system.map(|name| name.for_teams(event.system)), &trf.foreign_system) {
            (Some(Some(system)), _) => event.system = system,
            (Some(None), _) => {
                return refuse(
                    "it is a team event, and its players are not paired as individuals; its systems \
                     are team-swiss, olympiad, team-round-robin and scheveningen",
                );
            }
            (None, Some(foreign)) => {
                return refuse(&format!(
                    "the teams are paired by {foreign}, whose rules Flagfall does not have; choose \
                     FIDE's with --system team-swiss or --system olympiad"
                ));
            }
            (None, None) => {}
        }
        trf::check_team_limits(&event).map_err(|error| refusal(path, &error))?;
        if event.teams.is_empty() {
            return refuse("it is a team event, but has no team lines (310)");
        }
        let next = event.rounds.len() + 1;
        for team in &trf.decisions.withdrawn_teams {
            event.teams[team.0].byes.entry(next).or_insert(Bye::Zero);
        }
        Ok(Self { event, fixtures: trf.decisions.fixtures })
    }

    pub(crate) fn next_round(&self) -> usize {
        self.event.rounds.len() + 1
    }

    /// As for individuals, a file that gives no number of rounds is taken to be finished.
    pub(crate) fn end_if_unplanned(&mut self) {
        let planned = &mut self.event.games.planned_rounds;
        *planned = (*planned).max(Some(self.event.rounds.len()).filter(|&rounds| rounds > 0));
    }

    fn typed(&self, round: usize) -> Option<&TeamPairing> {
        let typed = self.fixtures.get(round.checked_sub(1)?).filter(|it| !it.matches.is_empty());
        typed.filter(|_| self.event.system == TeamSystem::Fixtures)
    }

    pub(super) fn pair(&self, round: usize) -> Result<TeamPairing, TeamPairingError> {
        self.typed(round).map_or_else(|| teams::pair(&self.event, round), |typed| Ok(typed.clone()))
    }

    pub(crate) fn check(&self, round: usize) -> Result<Option<TeamDifference>, TeamPairingError> {
        let Some(typed) = self.typed(round) else { return teams::check_round(&self.event, round) };
        let played: Vec<_> =
            self.event.rounds[round - 1].matches.iter().map(|of| of.teams).collect();
        let only_in = |one: &[[TeamIndex; 2]], other: &[[TeamIndex; 2]]| TeamPairing {
            matches: one.iter().copied().filter(|teams| !other.contains(teams)).collect(),
            bye: None,
        };
        let (expected, recorded) =
            (only_in(&typed.matches, &played), only_in(&played, &typed.matches));
        Ok((expected != recorded).then(|| TeamDifference {
            expected,
            recorded,
            met_again: Vec::new(),
        }))
    }

    /// How many rounds are known from the start.
    pub(super) fn scheduled_rounds(&self) -> Option<usize> {
        let TeamTournament { system, ref teams, .. } = self.event;
        let typed = Some(self.fixtures.len())
            .filter(|&rounds| rounds > 0 && system == TeamSystem::Fixtures);
        teams::scheduled_rounds(system, teams.len(), self.event.boards()).or(typed)
    }

    /// The boards without a result, as a message names them.
    pub(crate) fn open_games(&self) -> Vec<String> {
        let mut open = Vec::new();
        for (round, paired) in (1..).zip(&self.event.rounds) {
            for of in &paired.matches {
                let [first, second] = of.teams.map(|team| self.event[team].number);
                let boards = (1..).zip(&of.boards).filter(|(_, board)| board.result.is_none());
                open.extend(boards.map(|(board, _)| {
                    format!("board {board} of teams {first}-{second} in round {round}")
                }));
            }
        }
        open
    }

    pub(super) fn numbers(&self, pairing: &TeamPairing) -> Numbers {
        let number = |team: TeamIndex| self.event[team].number;
        let matches = pairing.matches.iter().map(|teams| teams.map(number).into());
        matches.chain(pairing.bye.map(|team| (number(team), 0))).collect()
    }

    /// The players of a Scheveningen who meet once too often, as a sentence.
    pub(super) fn met_again(&self, difference: &TeamDifference) -> Option<String> {
        let number = |player| self.event.games[player].start_number.to_string();
        let pairs: Vec<_> =
            difference.met_again.iter().map(|pair| pair.map(number).join("-")).collect();
        (!pairs.is_empty())
            .then(|| format!("these players meet once too often: {}", pairs.join(" ")))
    }

    /// A row for each match. A Scheveningen has only one, so it gets a row for each board.
    pub(super) fn rows(&self, rounds: Vec<(usize, TeamPairing)>) -> Table {
        let event = &self.event;
        if matches!(event.system, TeamSystem::Scheveningen { .. }) {
            let boards = rounds.iter().map(|&(round, _)| (round, self.scheveningen_boards(round)));
            return super::next_round::rows(&event.games, boards);
        }
        let mut rows = Table::new(["round", "match", "white", "white_name", "black", "black_name"]);
        let side =
            |team: TeamIndex| [Cell::number(event[team].number), Cell::text(&event[team].name)];
        let nobody = if event.system.traits().has_fixed_schedule { "free" } else { "bye" };
        for (round, pairing) in rounds {
            for (number, teams) in (1..).zip(&pairing.matches) {
                rows.push(
                    [[Cell::number(round), Cell::number(number)], side(teams[0]), side(teams[1])]
                        .concat(),
                );
            }
            if let Some(team) = pairing.bye {
                rows.push(
                    [
                        [Cell::number(round), Cell::Empty],
                        side(team),
                        [Cell::Empty, Cell::code(nobody)],
                    ]
                    .concat(),
                );
            }
        }
        rows
    }

    fn scheveningen_boards(&self, round: usize) -> RoundPairing {
        let player =
            |team: usize, place: usize| self.event.teams.get(team)?.squad.get(place).copied();
        let games = teams::scheveningen_round(self.event.boards(), round).into_iter().enumerate();
        let pairs = games.filter_map(|(own, (other, colour))| {
            let (own, other) = (player(0, own)?, player(1, other)?);
            Some(if colour == Colour::White {
                Pair { white: own, black: other }
            } else {
                Pair { white: other, black: own }
            })
        });
        RoundPairing { pairs: pairs.collect(), bye: None }
    }
}

/// How a command ends when a round between its file's teams cannot be paired.
pub(crate) fn unpaired(path: &Path, error: &TeamPairingError) -> Failure {
    let (exit, cure) = match error {
        TeamPairingError::NoLegalPairing(_) => (Exit::No, ""),
        TeamPairingError::Internal => (Exit::Internal, ""),
        TeamPairingError::TooManyTeams { .. } => (Exit::TooLarge, ""),
        TeamPairingError::UnknownInitialColour => (Exit::BadInput, super::GIVE_THE_COLOUR),
        TeamPairingError::UnknownRoundCount => (Exit::BadInput, super::GIVE_THE_ROUNDS),
        TeamPairingError::TypedFixtures => {
            (Exit::BadInput, " (with a line like ### Fixtures: round 1 1-4 2-3)")
        }
        _ => (Exit::BadInput, ""),
    };
    exit.because(format!("{}: {error}{cure}", path.display()))
}
