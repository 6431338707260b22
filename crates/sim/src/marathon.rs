//! Games of a given length, for load: legal, aimless, and made up a move at a time.

use std::time::Duration;

use fastrand::Rng;
use flagfall_proto::v1::GameResult;
use flagfall_rules::{Clock, TimeControl};
use shakmaty::{Chess, Move, Position};

use crate::invented::position;
use crate::script::{Script, Step};

/// After this many plies without one, a pawn moves or a piece is taken (9.3).
const QUIET_PLIES: u32 = 80;
/// The first plies open the position, so that it does not repeat.
const OPENING_PLIES: u32 = 12;

/// `plies` moves, none of which ends the game, and then the players signal a draw.
pub(crate) fn steps(
    start: &str,
    control: &TimeControl,
    plies: u32,
    seed: u64,
) -> impl Iterator<Item = Step> + Send + use<> {
    let (mut now, mut clock, mut rng) =
        (position(start), Clock::new(control), Rng::with_seed(seed));
    let mut opening = Script::default();
    opening.start_from(start);
    opening.start_clock(control, now.turn());
    let moves = (0..plies).map_while(move |ply| {
        let is_forcing = ply < OPENING_PLIES || now.halfmoves() >= QUIET_PLIES;
        let (mover, played) = (now.turn(), choose(&now, is_forcing, &mut rng)?);
        let thought = (clock.left(mover) / (plies - ply + 1)).min(Duration::from_secs(30));
        let left = clock.press(mover, thought).ok()?;
        let uci = played.to_uci(now.castles().mode());
        now.play_unchecked(played);
        Some(Step::of_move(thought, uci, Some(left)))
    });
    opening.0.into_iter().chain(moves).chain(Script::default().signal(GameResult::Draw).0)
}

fn choose(position: &Chess, is_forcing: bool, rng: &mut Rng) -> Option<Move> {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    // A check leaves the opponent too few replies to choose from.
    let is_safe = |&played: &Move| {
        let mut after = position.clone();
        after.play_unchecked(played);
        !after.is_check() && !after.is_insufficient_material() && !after.is_stalemate()
    };
    let wanted = |pick: fn(&Move, bool) -> bool| {
        moves.iter().copied().filter(|played| pick(played, is_forcing)).find(is_safe)
    };
    wanted(|played, is_forcing| played.is_zeroing() == is_forcing && !played.is_capture())
        .or_else(|| wanted(|played, is_forcing| played.is_zeroing() == is_forcing))
        .or_else(|| wanted(|_, _| true))
        .or(moves.first().copied())
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::report::Seen;
    use flagfall_rules::{Game, Input, Terms};

    use super::*;

    #[test]
    fn the_laws_find_nothing_in_the_longest_game() {
        for (seed, control) in (0..).zip(["3+2", "5+0", "90+30"]) {
            let control: TimeControl = control.parse().unwrap();
            let mut game = Game::new(Terms::new(control.clone()));
            for step in steps("", &control, crate::MOST_PLIES, seed) {
                if let Seen::Move(seen) = step.seen {
                    let clock = seen.clock_ms.map(|ms| Duration::from_millis(ms.into()));
                    assert_eq!(game.apply(Input::Move { uci: &seen.uci, clock }), [], "{seed}");
                }
            }
            assert_eq!(game.plies().len(), crate::MOST_PLIES as usize);
        }
    }
}
