//! Replaying a game from PGN with its recorded clock times.

use std::time::Duration;

use flagfall_formats::pgn;
use flagfall_proto::v1::GameResult;
use flagfall_proto::v1::report::Seen;
use flagfall_rules::{ByColor, TimeControl};
use shakmaty::fen::Fen;
use shakmaty::{Chess, EnPassantMode, Position};

use crate::script::Script;

/// A move whose time the record does not show takes this share of the starting time.
const UNTIMED_SHARE: u32 = 90;
const QUICKEST_MOVE: Duration = Duration::from_secs(1);

/// The legal moves, then the recorded result, whatever the board or the clocks say.
pub(crate) fn script(game: &pgn::Game, control: &TimeControl) -> Script {
    let mut script = Script::default();
    if game.start != Chess::default() {
        let fen = Fen::from_position(&game.start, EnPassantMode::Legal);
        script.then(Duration::ZERO, Seen::StartPosition(fen.to_string()));
    }
    let mut mover = game.start.turn();
    script.start_clock(control, mover);
    let mut left = ByColor::new_with(|color| control.starting_time(color));
    for ply in &game.moves {
        let bonus =
            control.periods(mover).first().map_or(Duration::ZERO, |period| period.bonus.per_move());
        let thought = ply.clock.and_then(|clock| (left[mover] + bonus).checked_sub(clock));
        let thought =
            thought.unwrap_or(control.starting_time(mover) / UNTIMED_SHARE).max(QUICKEST_MOVE);
        script.play(thought, ply.played.to_uci(game.start.castles().mode()), ply.clock);
        left[mover] = ply.clock.unwrap_or(left[mover]);
        mover = !mover;
    }
    script.signal(match game.result {
        pgn::GameResult::WhiteWins => GameResult::WhiteWins,
        pgn::GameResult::BlackWins => GameResult::BlackWins,
        pgn::GameResult::BothLose => GameResult::ZeroZero,
        pgn::GameResult::HalfToWhite => GameResult::HalfZero,
        pgn::GameResult::HalfToBlack => GameResult::ZeroHalf,
        // A round cannot end without a result, so the players agree an unfinished game drawn.
        _ => GameResult::Draw,
    })
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::MoveSeen;

    use super::*;

    #[test]
    fn thinking_time_comes_from_the_clocks_and_a_zero_is_no_flag() {
        let text = b"1. e4 {[%clk 0:03:00]} e5 2. Nf3 {[%clk 0:00:00]} 1-0";
        let script = script(&pgn::read(text).unwrap()[0], &"3+2".parse().unwrap());
        let played = |uci: &str, clock_ms| Seen::Move(MoveSeen { uci: uci.into(), clock_ms });
        let steps: Vec<_> =
            script.0[1..].iter().map(|step| (step.after.as_secs(), step.seen.clone())).collect();
        assert_eq!(
            steps,
            [
                (4, played("e2e4", Some(180_000))),
                (2, played("e7e5", None)),
                (182, played("g1f3", Some(0))),
                (3, Seen::Result(GameResult::WhiteWins.into())),
            ]
        );
    }
}
