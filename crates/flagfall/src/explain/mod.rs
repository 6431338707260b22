//! `flagfall explain`.

mod report;
mod teams;

use crate::pairing::SystemName;
use flagfall_pairing::{RoundPairing, keizer};
use std::path::PathBuf;

use clap::Args;
use flagfall_pairing::{PairingError, PlayerIndex, System, Tournament, check, explain};

use self::report::Report;
use crate::exit::{Exit, Failure, Outcome};
use crate::output::Format;
use crate::pairing::{OpenGames, Pairable, bad_file, read_for_pairing, unpaired};

/// Say why a Swiss or Keizer round is paired as it is
///
/// Goes through the brackets: who floated, who got the bye and which criterion decided, and the
/// colour rule for each board. If no legal pairing exists it says who blocks it and exits with 1.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall explain open.trf
  flagfall explain open.trf --round 4 --board 12
    flagfall explain open.trf --why-not 7 23
  flagfall explain teams.trf --team 5")]
pub(crate) struct Arguments {
    /// The tournament, or - for standard input
    trf: PathBuf,
    /// The round [default: the next, or the last of a finished event]
    #[arg(long, value_name = "R")]
    round: Option<usize>,
    /// Only this board, counted as flagfall pair lists them
    #[arg(long, value_name = "N", group = "question")]
    board: Option<usize>,
    /// Only the player with this start number
    #[arg(long, value_name = "N", group = "question")]
    player: Option<u32>,
    /// Only this match of a team event, counted as flagfall pair lists them
    #[arg(long = "match", value_name = "N", group = "question")]
    of_match: Option<usize>,
    /// Only the team with this number
    #[arg(long, value_name = "N", group = "question")]
    team: Option<u32>,
    /// Why these two start numbers, or team numbers, do not meet
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set, group = "question")]
    why_not: Option<Vec<u32>>,
    /// Explain by this system, whatever the file says
    #[arg(long, ignore_case = true)]
    system: Option<SystemName>,
    /// Print one row for each sentence
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    open_games: OpenGames,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let trf = match read_for_pairing(&self.trf, self.system)? {
            Pairable::Teams(file) => return self.explain_teams(*file),
            Pairable::Players(_) if self.team.is_some() || self.of_match.is_some() => {
                return Err(self.bad_input("it is no team event; ask with --player or --board"));
            }
            Pairable::Players(trf) => trf,
        };
        let next = trf.next_round().div_ceil(trf.tournament.games_a_pairing());
        let mut tournament = trf.tournament.by_match().into_owned();
        let paired = tournament.paired_rounds();
        // As for `check`, a file that gives no number of rounds is taken to be finished.
        tournament.planned_rounds = tournament.planned_rounds.max(Some(paired).filter(|&r| r > 0));
        let round = self.round.unwrap_or(next.min(tournament.planned_rounds.unwrap_or(next)));
        if round > paired {
            let first_game = paired * trf.tournament.games_a_pairing() + 1;
            self.open_games.allow(&trf.tournament, first_game, &self.trf)?;
        }

        let mut report = Report::new(&tournament, round);
        self.answer(&tournament, round, &mut report)?;
        if round <= paired && check::round(&tournament, round).is_ok_and(|found| found.is_some()) {
            warn_of_difference(round);
        }
        report.print(self.format)
    }

    fn answer(&self, tournament: &Tournament, round: usize, report: &mut Report) -> Outcome {
        let refuse = |error| self.refusal(tournament, round, error);
        if tournament.system == System::Keizer {
            return self.answer_for_keizer(
                tournament,
                &keizer::explain(tournament, round).map_err(refuse)?,
                round,
                report,
            );
        }
        if let Some(&[a, b]) = self.why_not.as_deref() {
            let (a, b) = (self.find(tournament, a)?, self.find(tournament, b)?);
            match [a, b].into_iter().find(|&player| tournament[player].sits_out(round)) {
                Some(absent) => report.sits_out("why-not", absent),
                None => report.why_not(&explain::why_not(tournament, round, a, b).map_err(refuse)?),
            }
            return Ok(());
        }
        let explanation = explain::round(tournament, round).map_err(refuse)?;
        if let Some(board) = self.board {
            report.players(&explanation, &self.find_board(&explanation.pairing, round, board)?);
        } else if let Some(number) = self.player {
            let player = self.find(tournament, number)?;
            if tournament[player].sits_out(round) {
                report.sits_out("player", player);
                return Ok(());
            }
            report.players(&explanation, &[player]);
        } else {
            report.round(&explanation);
        }
        Ok(())
    }

    fn answer_for_keizer(
        &self,
        tournament: &Tournament,
        explanation: &keizer::Explanation,
        round: usize,
        report: &mut Report,
    ) -> Outcome {
        if let Some(&[a, b]) = self.why_not.as_deref() {
            let sentence =
                explanation.why_not(self.find(tournament, a)?, self.find(tournament, b)?);
            report.sentences("why-not", [sentence]);
        } else if let Some(board) = self.board {
            let players = self.find_board(&explanation.pairing, round, board)?;
            let [mut of_white, of_black] = players.map(|player| explanation.about(player));
            of_white.retain(|sentence| !of_black.contains(sentence));
            report.sentences("board", [of_white, of_black].concat());
        } else if let Some(number) = self.player {
            let player = self.find(tournament, number)?;
            match explanation.about(player) {
                sentences if sentences.is_empty() => report.sits_out("player", player),
                sentences => report.sentences("player", sentences),
            }
        } else {
            report.sentences("round", explanation.sentences());
        }
        Ok(())
    }

    fn find_board(
        &self,
        pairing: &RoundPairing,
        round: usize,
        board: usize,
    ) -> Outcome<[PlayerIndex; 2]> {
        let pair = board.checked_sub(1).and_then(|index| pairing.pairs.get(index));
        pair.map(|pair| [pair.white, pair.black]).ok_or_else(|| {
            self.bad_input(&format!(
                "round {round} has no board {board}; it has {}",
                pairing.pairs.len()
            ))
        })
    }

    fn find(&self, tournament: &Tournament, number: u32) -> Outcome<PlayerIndex> {
        let found = tournament.indices().find(|&player| tournament[player].start_number == number);
        found.ok_or_else(|| self.bad_input(&format!("no player has the start number {number}")))
    }

    fn bad_input(&self, cause: &str) -> Failure {
        bad_file(&self.trf, cause)
    }

    /// A deadlock is an answer, so it goes to standard output, whatever the Swiss system.
    fn refusal(&self, tournament: &Tournament, round: usize, error: PairingError) -> Failure {
        let error = match error {
            PairingError::UnsupportedSystem => flagfall_pairing::pair(tournament, round).err(),
            error => Some(error),
        };
        match error {
            Some(PairingError::NoLegalPairing(deadlock)) => {
                let mut report = Report::new(tournament, round);
                report.deadlock(&deadlock);
                report.print(self.format).err().unwrap_or(Exit::No.silently())
            }
            Some(error @ PairingError::Internal) => Exit::Internal.because(error),
            Some(error) => unpaired(&self.trf, &error),
            None => self.bad_input(
                "only pairings by the Dutch, Dubov, Burstein and Keizer systems can be explained",
            ),
        }
    }
}

fn warn_of_difference(round: usize) {
    tell!(
        "warning: round {round} in the file differs from the rules' pairing, which is the \
         one explained; flagfall check shows where"
    );
}
