//! `flagfall check`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::Args;
use flagfall_pairing::check::{self, Difference};
use flagfall_pairing::{PairingError, RoundPairing, Tournament};
use flagfall_text::{Cell, Table};

use super::next_round::boards;
use super::{SystemName, read_for_pairing, unpaired};
use crate::exit::{self, Exit, Outcome};
use crate::output::Format;

/// Pair every round of some TRFs again, and show where they differ
///
/// Pairs, colours and the bye are compared; a TRF does not record board order. The last line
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
        let mut tournament = read_for_pairing(path, system)?.tournament;
        for (round, verdict) in (1..).zip(verdicts(&mut tournament)) {
            let heading = format!("{}: round {round} differs", path.display());
            let list = |pairing: &RoundPairing| {
                let board = |(white, black)| match black {
                    0 => format!("{white}-bye"),
                    _ => format!("{white}-{black}"),
                };
                boards(&tournament, pairing).into_iter().map(board).collect::<Vec<_>>().join(" ")
            };
            let row = |verdict: &str, recorded: &str, expected: &str| {
                let [verdict, recorded, expected] = [verdict, recorded, expected].map(Cell::text);
                [Cell::text(path.display()), Cell::number(round), verdict, recorded, expected]
            };
            let (row, finding) = match verdict {
                Ok(None) => (row("same", "", ""), None),
                Ok(Some(Difference { expected, recorded, .. })) => {
                    let (recorded, expected) = (list(&recorded), list(&expected));
                    let finding = format!(
                        "{heading}\n  in the file:  {recorded}\n  by the rules: {expected}"
                    );
                    (row("differs", &recorded, &expected), Some(finding))
                }
                Err(error @ PairingError::NoLegalPairing(_)) => {
                    (row("differs", "", &error.to_string()), Some(format!("{heading}\n  {error}")))
                }
                Err(error) => return Err(unpaired(path, &error)),
            };
            self.rows.push(row);
            self.checked += 1;
            self.differing += usize::from(finding.is_some());
            self.report.extend(finding);
        }
        Ok(())
    }
}

pub(super) type Verdict = Result<Option<Difference>, PairingError>;

/// The verdict on each paired round. A file that does not say how many rounds were planned is
/// taken to be finished.
pub(super) fn verdicts(tournament: &mut Tournament) -> Vec<Verdict> {
    /// Below this a round takes less time than starting a thread.
    const PLAYERS_PER_THREAD: usize = 50;
    const MAX_THREADS: usize = 8;
    let rounds = tournament.paired_rounds();
    tournament.planned_rounds = tournament.planned_rounds.max(Some(rounds));
    let tournament = &*tournament;
    let verdicts = vec![OnceLock::new(); rounds];
    let next = AtomicUsize::new(0);
    let work = || {
        let mut claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        while let Some(index) = claims.next().filter(|&index| index < rounds) {
            verdicts[index].get_or_init(|| check::round(tournament, index + 1));
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for _ in 1..cores.min(MAX_THREADS).min(tournament.players.len() / PLAYERS_PER_THREAD) {
            scope.spawn(work);
        }
        work();
    });
    verdicts.into_iter().filter_map(OnceLock::into_inner).collect()
}
