//! What is wrong with the boards and clocks, for a client that does not work it out from the records.

use flagfall_model::{Problem, Records, Sector};
use flagfall_proto::v1::{BoardProblem, BoardProblemKind as Kind, Readiness, TableState};

/// A device with no table is in every sector.
pub(crate) fn readiness(records: &Records, sector: Sector) -> Readiness {
    let rows = records.readiness().into_iter();
    let tables = rows.filter(|row| row.table.is_none() || sector.has_table(row.table)).map(|row| {
        TableState {
            table: row.table.unwrap_or(0),
            device: row.device.map_or(0, |device| device.id),
            problems: row.problems.into_iter().map(problem).collect(),
            is_gap: row.is_gap,
        }
    });
    Readiness { tables: tables.collect() }
}

fn problem(problem: Problem) -> BoardProblem {
    let of = |kind: Kind| BoardProblem { kind: kind.into(), ..Default::default() };
    match problem {
        Problem::Missing => of(Kind::Missing),
        Problem::Unplaced => of(Kind::Unplaced),
        Problem::Stale(since_at_ms) => BoardProblem { since_at_ms, ..of(Kind::Stale) },
        Problem::SetUp(squares) => BoardProblem {
            squares: squares.iter().map(ToString::to_string).collect(),
            ..of(Kind::SetUp)
        },
        Problem::NoClock => of(Kind::NoClock),
        Problem::ClockTimes([left_ms, right_ms]) => {
            BoardProblem { left_ms, right_ms, ..of(Kind::ClockTimes) }
        }
        Problem::ClockRuns => of(Kind::ClockRuns),
        Problem::Battery(percent) => BoardProblem { percent, ..of(Kind::Battery) },
        Problem::ClockBattery => of(Kind::ClockBattery),
    }
}
