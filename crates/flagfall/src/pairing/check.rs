//! `flagfall check`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::Args;
use flagfall_pairing::check::{self, Difference};
use flagfall_pairing::teams::TeamPairingError;
use flagfall_pairing::{PairingError, Tournament};
use flagfall_text::{Cell, Table};

use super::next_round::boards;
use super::teams::{self, TeamFile};
use super::{Numbers, Pairable, SystemName, read_for_pairing, unpaired};
use crate::exit::{self, Exit, Outcome};
use crate::output::Format;

/// Pair every round of some TRFs again, and show where they differ
///
/// Pairs or matches, colours and the bye are compared; a TRF does not record their order. The last line
/// counts the rounds checked and those that differ. Exits with 1 if any does.
#[derive(Args)]
#[command(after_help = "Example:\n  flagfall check open.trf juniors.trf")]
pub(crate) struct Arguments {
    /// The tournaments, finished or not
    #[arg(required = true)]
    trf: Vec<PathBuf>,
    /// Check against this system, whatever the files say
    #[arg(long, ignore_case = true)]
    system: Option<SystemName>,
    /// As CSV or JSON, every round gets a row, and the count goes to standard error
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Default)]
struct Tally {
    checked: usize,
    differing: usize,
    report: Vec<String>,
    rows: Vec<[Cell; 5]>,
}

/// What is wrong with a round.
enum Finding {
    /// What the file has, and what the rules give.
    Differs([Numbers; 2]),
    Sentence(String),
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let mut tally = Tally::default();
        let mut last_failure = None;
        for path in &self.trf {
            // One bad file does not keep the others from being checked.
            if let Err(failure) = tally.add(path, self.system)
                && let Some(earlier) = last_failure.replace(failure)
            {
                exit::finish(Err(earlier));
            }
        }
        let Tally { checked, differing, mut report, rows } = tally;
        let count = (checked > 0 || last_failure.is_none())
            .then(|| format!("{checked} rounds checked, {differing} differ\n"));
        let printed = if self.format == Format::Table {
            report.extend(count);
            io::stdout().write_all(report.join("\n").as_bytes()).map_err(Into::into)
        } else {
            io::stderr().write_all(count.unwrap_or_default().as_bytes()).ok();
            let mut table = Table::new(["file", "round", "verdict", "in_the_file", "by_the_rules"]);
            rows.into_iter().for_each(|row| table.push(row));
            self.format.print(&table)
        };
        match last_failure {
            Some(failure) => Err(failure),
            None if differing > 0 => Err(Exit::No.silently()),
            None => printed,
        }
    }
}

impl Tally {
    fn add(&mut self, path: &Path, system: Option<SystemName>) -> Outcome {
        match read_for_pairing(path, system)? {
            Pairable::Players(trf) => self.add_players(path, trf.tournament),
            Pairable::Teams(file) => self.add_teams(path, *file),
        }
    }

    fn add_players(&mut self, path: &Path, mut tournament: Tournament) -> Outcome {
        for (round, verdict) in (1..).zip(verdicts(&mut tournament)) {
            let finding = match verdict {
                Ok(found) => found.map(|Difference { expected, recorded, .. }| {
                    Finding::Differs([recorded, expected].map(|it| boards(&tournament, &it)))
                }),
                Err(error @ PairingError::NoLegalPairing(_)) => {
                    Some(Finding::Sentence(error.to_string()))
                }
                Err(error) => return Err(unpaired(path, &error)),
            };
            self.add_round(path, round, finding);
        }
        Ok(())
    }

    fn add_teams(&mut self, path: &Path, mut file: TeamFile) -> Outcome {
        file.end_if_unplanned();
        let (rounds, size) = (file.event.rounds.len(), file.event.teams.len());
        for (round, verdict) in (1..).zip(in_parallel(rounds, size, |round| file.check(round))) {
            let finding = match verdict {
                Ok(found) => found.map(|difference| match file.met_again(&difference) {
                    Some(sentence) => Finding::Sentence(sentence),
                    None => Finding::Differs(
                        [difference.recorded, difference.expected].map(|it| file.numbers(&it)),
                    ),
                }),
                Err(error @ TeamPairingError::NoLegalPairing(_)) => {
                    Some(Finding::Sentence(error.to_string()))
                }
                Err(error) => return Err(teams::unpaired(path, &error)),
            };
            self.add_round(path, round, finding);
        }
        Ok(())
    }

    fn add_round(&mut self, path: &Path, round: usize, finding: Option<Finding>) {
        let list = |numbers: Numbers| {
            let board = |(white, black)| match black {
                0 => format!("{white}-bye"),
                _ => format!("{white}-{black}"),
            };
            numbers.into_iter().map(board).collect::<Vec<_>>().join(" ")
        };
        let heading = format!("{}: round {round} differs", path.display());
        self.checked += 1;
        self.differing += usize::from(finding.is_some());
        let (verdict, [recorded, expected]) = match finding {
            None => ("same", Default::default()),
            Some(Finding::Differs(both)) => {
                let [recorded, expected] = both.map(list);
                self.report.push(format!(
                    "{heading}\n  in the file:  {recorded}\n  by the rules: {expected}"
                ));
                ("differs", [recorded, expected])
            }
            Some(Finding::Sentence(sentence)) => {
                self.report.push(format!("{heading}\n  {sentence}"));
                ("differs", [String::new(), sentence])
            }
        };
        let [verdict, recorded, expected] = [verdict, &recorded, &expected].map(Cell::text);
        self.rows.push([
            Cell::text(path.display()),
            Cell::number(round),
            verdict,
            recorded,
            expected,
        ]);
    }
}

pub(super) type Verdict = Result<Option<Difference>, PairingError>;

/// The verdict on each paired round. A file that does not say how many rounds were planned is
/// taken to be finished.
pub(super) fn verdicts(tournament: &mut Tournament) -> Vec<Verdict> {
    let rounds = tournament.paired_rounds();
    tournament.planned_rounds = tournament.planned_rounds.max(Some(rounds));
    in_parallel(rounds, tournament.players.len(), |round| check::round(tournament, round))
}

/// The verdict on each of the first `rounds` rounds, in a field of `size` players or teams.
pub(super) fn in_parallel<T: Send + Sync>(
    rounds: usize,
    size: usize,
    verdict: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    /// Below this a round takes less time than starting a thread.
    const SIZE_PER_THREAD: usize = 50;
    const MAX_THREADS: usize = 8;

    let verdicts: Vec<_> = (0..rounds).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let mut claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        while let Some(index) = claims.next().filter(|&index| index < rounds) {
            verdicts[index].get_or_init(|| verdict(index + 1));
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for _ in 1..cores.min(MAX_THREADS).min(size / SIZE_PER_THREAD) {
            scope.spawn(work);
        }
        work();
    });
    verdicts.into_iter().filter_map(OnceLock::into_inner).collect()
}
