//! How a game's state, and what is wrong with a board, are put into words.

use flagfall_model::{BoardState, Problem, convert};
use flagfall_text::short_clock;

use super::time_of_day;

const SQUARES_NAMED: usize = 6;

/// A game's state in a few words.
pub fn board_state(state: BoardState) -> String {
    match state {
        BoardState::Alert(incident) => format!("! {}", incident.summary),
        BoardState::Proposed(proposal) => match convert::award(proposal.result()) {
            Some(result) => format!("{result}? {}", proposal.reason),
            None => format!("? {}", proposal.reason),
        },
        BoardState::Reported(result) => format!("{result}? reported by both players"),
        BoardState::Stale(since) => format!("silent since {}", time_of_day(since)),
        BoardState::Paused => "paused".into(),
        BoardState::Adjourned => "adjourned".into(),
        BoardState::Playing => "playing".into(),
        BoardState::Waiting => "not started".into(),
        BoardState::NoBoard => "no e-board".into(),
        BoardState::Finished(result) => result.to_string(),
    }
}

/// A board's problems in a few words each, or nothing if it is ready.
pub fn problems(problems: &[Problem]) -> String {
    problems.iter().map(problem).collect::<Vec<_>>().join("; ")
}

fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Missing => "no board".into(),
        Problem::Unplaced => "no table yet".into(),
        Problem::Stale(since) => format!("silent since {}", time_of_day(*since)),
        Problem::SetUp(squares) if squares.len() > SQUARES_NAMED => {
            format!("not set up: {} squares differ", squares.len())
        }
        Problem::SetUp(squares) => {
            let squares: Vec<_> = squares.iter().map(ToString::to_string).collect();
            format!("set up wrongly on {}", squares.join(", "))
        }
        Problem::NoClock => "no clock".into(),
        &Problem::ClockTimes([left, right]) => {
            format!("clock shows {} and {}", short_clock(left), short_clock(right))
        }
        Problem::ClockRuns => "clock is running".into(),
        Problem::Battery(percent) => format!("battery at {percent}%"),
        Problem::ClockBattery => "clock's battery is low".into(),
    }
}
