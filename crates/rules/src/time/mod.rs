//! Time controls and clocks (Article 6).

mod clock;
mod control;
mod parse;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

pub use clock::{Clock, FlagFell};
pub use control::{Bonus, Period, TimeControl};
pub use parse::TimeControlError;
