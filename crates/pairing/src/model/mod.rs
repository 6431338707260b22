//! A tournament as its crosstable shows it.

mod entry;
mod player;
mod round;
mod score;
mod system;
mod tournament;

pub use entry::{Bye, Colour, Entry, Outcome};
pub use player::{BirthDate, Player, PlayerIndex, Rating, Sex, Title};
pub use round::{Pair, RoundPairing};
pub use score::{ParseScoreError, Score, Scoring};
pub use system::{System, Traits};
pub use tournament::{Adjustment, ForbiddenGroup, Tournament, VirtualPoints};
