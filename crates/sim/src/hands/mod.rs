//! Games played as hands play them: pieces slide, fall, hover and overlap, and the clock is
//! pressed early, late or never. The situations are numbered as in the manual.

mod ending;
mod hurry;
mod idling;
mod mishap;
mod moving;
mod plan;
mod table;
mod wire;

use std::time::Duration;

use flagfall_formats::pgn;
use flagfall_rules::TimeControl;
use flagfall_rules::sensor::Event;
use shakmaty::Position as _;

pub(crate) use self::mishap::Mishap;
use self::plan::Plan;
use self::table::Hands;
pub(crate) use self::wire::by_hand;
pub use self::wire::report;
use crate::recorded;

/// A game as its board and clock saw it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Performance {
    /// The events, each with its time since the first.
    pub events: Vec<(Duration, Event)>,
    /// The number of a situation, for each time it came up.
    pub situations: Vec<u8>,
    /// The plies that were anything but a lift, a drop and a press.
    pub noisy_plies: usize,
    /// How many of the events come before the round starts.
    preparation: usize,
}

/// Plays the legal moves of `game` and signals its result. Nothing in it needs an arbiter's help.
pub fn play(game: &pgn::Game, control: &TimeControl, seed: u64) -> Performance {
    perform(&Plan::of(&recorded::script(game, control)), seed, None)
}

fn perform(plan: &Plan, seed: u64, mut mishap: Option<Mishap>) -> Performance {
    let mut hands = Hands::new(plan, seed);
    // The board then leaves the planned game, which no longer says where its pieces belong.
    let goes_astray = mishap == Some(Mishap::IllegalMoveStands);
    hands.sit_down();
    let mut rest = &plan.plies[..];
    while let Some(next) = rest.first() {
        let is_halfway = rest.len() <= plan.plies.len() / 2;
        if let Some(mishap) = mishap.take_if(|_| is_halfway) {
            rest = &rest[hands.suffer(mishap, rest)..];
            continue;
        }
        let before = hands.done.situations.len();
        hands.think(next, rest.len());
        let played = hands.hurry(rest).unwrap_or_else(|| {
            hands.play(rest);
            1
        });
        // An ordinary capture is a situation too, but no noise.
        let is_noisy = hands.done.situations[before..].iter().any(|&number| number != 4);
        hands.done.noisy_plies += if is_noisy { played } else { 0 };
        rest.iter().take(played).for_each(|ply| hands.position.play_unchecked(ply.m));
        rest = &rest[played..];
    }
    if !goes_astray {
        hands.centre_pieces(1000);
    }
    hands.finish();
    hands.done
}
