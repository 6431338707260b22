//! `flagfall pair`.

use flagfall_pairing::{Breach, review};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use flagfall_pairing::teams::TeamPairingError;
use flagfall_pairing::{Entry, PairingError, PlayerIndex, RoundPairing, Tournament, round_robin};
use flagfall_text::{Cell, Message, Table, message, shortened};

use super::teams::{self, TeamFile};
use super::{Numbers, Pairable, SystemName, bad_file, read_for_pairing, unpaired};
use crate::exit::{Exit, Outcome};
use crate::output::Format;

/// What stands in place of the boards when no legal pairing exists.
pub(super) const NO_PAIRING: &str = "NONE";

/// Pair the next round of a TRF
///
/// Prints the number of lines that follow, then WHITE BLACK in start numbers for each board, and
/// the bye last as N 0. In a team event the lines are matches, and the numbers are the teams'. If no
/// legal pairing exists it prints NONE, says why and exits with 1.
#[derive(Args)]
#[command(after_help = "Examples:
  flagfall pair open.trf
  flagfall pair open.trf --system lim --format table
  flagfall pair closed.trf --system round-robin --schedule

For use as another program's pairing engine, see flagfall --dutch --help")]
pub(crate) struct Arguments {
    /// The tournament so far, or - for standard input
    trf: PathBuf,
    /// Pair by this system, whatever the file says
    #[arg(long, ignore_case = true)]
    system: Option<SystemName>,
    /// Print rows with names in place of bare numbers
    #[arg(long)]
    format: Option<Format>,
    /// Print every round of a round robin, or of another fixed schedule
    #[arg(long)]
    schedule: bool,
    #[command(flatten)]
    open_games: OpenGames,
}

#[derive(Args)]
pub(crate) struct OpenGames {
    /// Pair although results are missing, counting those games as draws
    #[arg(long)]
    unfinished_as_draws: bool,
}

impl OpenGames {
    /// Refuses to pair `round` from results that are missing, unless that was asked for.
    pub(crate) fn allow(&self, tournament: &Tournament, round: usize, path: &Path) -> Outcome {
        let is_return_game = tournament.double_rounds && round.is_multiple_of(2);
        if is_return_game || tournament.system.is_round_robin() {
            return Ok(());
        }
        let game = |(round, player): (usize, PlayerIndex)| {
            format!("player {} in round {round}", tournament[player].start_number)
        };
        self.allow_these(open_games(tournament).map(game).collect(), path)
    }

    pub(crate) fn allow_teams(&self, file: &TeamFile, path: &Path) -> Outcome {
        match file.event.system.traits().pairs_by_results {
            true => self.allow_these(file.open_games(), path),
            false => Ok(()),
        }
    }

    fn allow_these(&self, open: Vec<String>, path: &Path) -> Outcome {
        const MOST_NAMED: usize = 5;
        if open.is_empty() {
            return Ok(());
        }
        if self.unfinished_as_draws {
            tell!("warning: games without a result count as draws; there are {}", open.len());
            return Ok(());
        }
        let named =
            Message::join(shortened(open, MOST_NAMED, |more| message!("{more} more games")), ", ");
        Err(bad_file(
            path,
            &format!(
                "there is no result for {named}; enter them, or count them as draws with --unfinished-as-draws"
            ),
        ))
    }
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        match read_for_pairing(&self.trf, self.system)? {
            Pairable::Players(trf) => self.pair_players(&trf.tournament, trf.next_round()),
            Pairable::Teams(file) => self.pair_teams(&file),
        }
    }

    fn pair_players(&self, tournament: &Tournament, round: usize) -> Outcome {
        if self.schedule {
            return print_schedule(tournament, self.format.unwrap_or_default());
        }
        self.open_games.allow(tournament, round, &self.trf)?;
        let pairing = flagfall_pairing::pair(tournament, round).map_err(|error| {
            self.say_none_if(matches!(error, PairingError::NoLegalPairing(_)));
            unpaired(&self.trf, &error)
        })?;
        tell_exceptions(tournament, round, &pairing);
        match self.format {
            Some(format) => format.print(&rows(tournament, [(round, pairing)])),
            None => {
                Ok(io::stdout()
                    .write_all(bare_numbers(&boards(tournament, &pairing)).as_bytes())?)
            }
        }
    }

    fn pair_teams(&self, file: &TeamFile) -> Outcome {
        let pair = |round| {
            file.pair(round).map_err(|error| {
                self.say_none_if(matches!(error, TeamPairingError::NoLegalPairing(_)));
                teams::unpaired(&self.trf, &error)
            })
        };
        if self.schedule {
            let lack =
                "it has no fixed schedule; for all to play all, add --system team-round-robin";
            let rounds = 1..=file.scheduled_rounds().ok_or_else(|| bad_file(&self.trf, lack))?;
            let rounds = rounds.map(|round| Ok((round, pair(round)?))).collect::<Outcome<_>>()?;
            return self.format.unwrap_or_default().print(&file.rows(rounds));
        }
        self.open_games.allow_teams(file, &self.trf)?;
        let round = file.next_round();
        let pairing = pair(round)?;
        match self.format {
            Some(format) => format.print(&file.rows(vec![(round, pairing)])),
            None => Ok(io::stdout().write_all(bare_numbers(&file.numbers(&pairing)).as_bytes())?),
        }
    }

    fn say_none_if(&self, is_deadlock: bool) {
        if is_deadlock && self.format.is_none() {
            // The exit code matters more than a reader that has gone.
            writeln!(io::stdout(), "{NO_PAIRING}").ok();
        }
    }
}

/// Says where the pairing of `round` had to depart from the rules.
pub(super) fn tell_exceptions(tournament: &Tournament, round: usize, pairing: &RoundPairing) {
    let games = tournament.games_a_pairing();
    // The second game of a double round is no new pairing.
    if (round - 1).is_multiple_of(games) && tournament.may_need_exceptions() {
        for warning in review(&tournament.by_match(), round.div_ceil(games), pairing) {
            if matches!(warning.breach, Breach::Relaxed | Breach::NoRating) {
                tell!("warning: {warning}");
            }
        }
    }
}

/// The games without a result, each as its round and the first of its players.
pub(super) fn open_games(tournament: &Tournament) -> impl Iterator<Item = (usize, PlayerIndex)> {
    tournament.indices().flat_map(|player| {
        (1..).zip(&tournament[player].rounds).filter_map(move |(round, entry)| match *entry {
            Entry::Pending { opponent, .. } if player < opponent => Some((round, player)),
            _ => None,
        })
    })
}

fn print_schedule(tournament: &Tournament, format: Format) -> Outcome {
    if !tournament.system.is_round_robin() {
        let message = "only a round robin has a schedule; add --system round-robin";
        return Err(Exit::BadInput.because(message));
    }
    format.print(&rows(tournament, (1..).zip(round_robin::schedule_of(tournament))))
}

pub(super) fn boards(tournament: &Tournament, pairing: &RoundPairing) -> Numbers {
    let number = |player: PlayerIndex| tournament[player].start_number;
    let games = pairing.pairs.iter().map(|pair| (number(pair.white), number(pair.black)));
    games.chain(pairing.bye.map(|player| (number(player), 0))).collect()
}

/// The form that pairing engines share.
pub(super) fn bare_numbers(boards: &Numbers) -> String {
    boards.iter().fold(format!("{}\n", boards.len()), |mut text, (white, black)| {
        writeln!(text, "{white} {black}").ok();
        text
    })
}

pub(super) fn rows(
    tournament: &Tournament,
    rounds: impl IntoIterator<Item = (usize, RoundPairing)>,
) -> Table {
    let mut rows = Table::new(["round", "board", "white", "white_name", "black", "black_name"]);
    let side = |player: PlayerIndex| {
        [Cell::number(tournament[player].start_number), Cell::text(&tournament[player].name)]
    };
    let nobody = if tournament.system.is_round_robin() { "free" } else { "bye" };
    for (round, pairing) in rounds {
        for (board, pair) in (1..).zip(&pairing.pairs) {
            let place = [Cell::number(round), Cell::number(board)];
            rows.push([place, side(pair.white), side(pair.black)].concat());
        }
        if let Some(player) = pairing.bye {
            let place = [Cell::number(round), Cell::Empty];
            rows.push([place, side(player), [Cell::Empty, Cell::code(nobody)]].concat());
        }
    }
    rows
}
