//! Seeded legal games of plausible length, pace and result.

use std::time::Duration;

use fastrand::Rng;
use flagfall_proto::v1::DrawAgreed;
use flagfall_proto::v1::report::Seen;
use flagfall_rules::{ByColor, Clock, Color, Game, Input, Terms, TimeControl, Verdict};
use shakmaty::san::San;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::player::{choose, lead};
use crate::script::{self, Script};

const OPENINGS: [&str; 14] = [
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7",
    "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
    "e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7",
    "e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7",
    "e4 c6 d4 d5 e5 Bf5 Nf3 e6",
    "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6",
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7",
    "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6",
    "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O",
    "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O",
    "d4 d5 Bf4 Nf6 e3 c5 c3 Nc6",
    "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5",
    "Nf3 d5 g3 Nf6 Bg2 e6 O-O Be7",
];
const UNRATED_STRENGTH: u32 = 1400;
/// A lead, in hundredths of a pawn, against which nobody plays on.
const WINNING_LEAD: i32 = 250;
/// How long a game may run past its planned length while waiting for such a lead.
const OVERTIME_PLIES: usize = 40;

/// How a game is meant to go. Play may overrule it with an early mate or draw.
struct Plan {
    winner: Option<Color>,
    plies: usize,
    on_time: bool,
}

impl Plan {
    fn draw_up(ratings: ByColor<u32>, rng: &mut Rng) -> Self {
        let strength =
            ratings.map(|rating| f64::from(if rating == 0 { UNRATED_STRENGTH } else { rating }));
        let expected = 1.0 / (1.0 + 10f64.powf((strength.black - strength.white - 35.0) / 400.0));
        let drawn = 0.6 * expected.min(1.0 - expected);
        let winner = match rng.f64() {
            roll if roll < expected - drawn / 2.0 => Some(Color::White),
            roll if roll < expected + drawn / 2.0 => None,
            _ => Some(Color::Black),
        };
        Self { winner, plies: 28 + rng.usize(..45) + rng.usize(..45), on_time: rng.u32(..20) == 0 }
    }

    /// The loser sees less as the end nears, and so does whoever is further ahead than planned.
    fn haze(&self, position: &Chess, ply: usize) -> i32 {
        let (mover, ahead) = (position.turn(), lead(position.board(), position.turn()));
        match self.winner {
            Some(winner) if winner == mover => 30,
            Some(_) if ply + 10 > self.plies && ahead > -WINNING_LEAD => 700,
            _ if ahead > 100 => 400,
            _ => 45,
        }
    }

    fn is_over(&self, position: &Chess, ply: usize) -> bool {
        let fits = match self.winner {
            Some(winner) => {
                position.turn() != winner && lead(position.board(), winner) >= WINNING_LEAD
            }
            None => lead(position.board(), Color::White).abs() <= 100,
        };
        ply >= self.plies
            && (fits || ply >= self.plies + OVERTIME_PLIES && Some(position.turn()) != self.winner)
    }
}

pub(crate) fn script(seed: u64, ratings: ByColor<u32>, control: &TimeControl) -> Script {
    let rng = &mut Rng::with_seed(seed);
    let plan = Plan::draw_up(ratings, rng);
    let mut book = OPENINGS[rng.usize(..OPENINGS.len())].split(' ');
    let (mut position, mut clock) = (Chess::default(), Clock::new(control));
    let mut game = Game::new(Terms::new(control.clone()));
    let mut script = Script::default();
    script.start_clock(control, Color::White);

    while game.ending().is_none() {
        let (mover, ply) = (position.turn(), game.plies().len());
        let known = book.next().and_then(|san| from_book(san, &position));
        let chosen = known.or_else(|| choose(&position, plan.haze(&position, ply), rng));
        let thought = thinking_time(clock.left(mover), known.is_some(), rng);
        let played = chosen.filter(|_| !plan.is_over(&position, ply));
        match played.map(|played| (played, clock.press(mover, thought))) {
            Some((played, Ok(left))) => {
                let uci = played.to_uci(CastlingMode::Standard);
                game.apply(Input::Move { uci: &uci.to_string(), clock: None });
                position.play_unchecked(played);
                script.play(thought, uci, Some(Duration::from_secs(left.as_secs())));
            }
            None if plan.winner.is_none() => {
                game.apply(Input::Agreement);
                script.then(thought, Seen::DrawAgreed(DrawAgreed {}));
            }
            None if !plan.on_time => {
                game.apply(Input::Resignation(mover));
                script.then(thought, Seen::Resigned(script::side(mover).into()));
            }
            _ => {
                game.apply(Input::Flag(mover));
                script.then(clock.left(mover), Seen::Flag(script::side(mover).into()));
            }
        }
    }
    let verdict = game.ending().and_then(|ending| ending.result());
    script.signal(script::result(verdict.unwrap_or(Verdict::Win(!position.turn()))))
}

fn from_book(san: &str, position: &Chess) -> Option<Move> {
    san.parse::<San>().ok()?.to_move(position).ok()
}

/// Most moves come quickly and a few take long, out of whatever time is left.
fn thinking_time(left: Duration, from_book: bool, rng: &mut Rng) -> Duration {
    let share = if from_book { 0.006 * rng.f64() } else { 0.008 + 0.16 * rng.f64().powi(3) };
    left.mul_f64(share)
}

#[cfg(test)]
mod tests {
    use flagfall_proto::v1::GameResult;

    use super::*;

    fn scripts(white: u32, black: u32) -> Vec<Script> {
        (0..60)
            .map(|seed| script(seed, ByColor { white, black }, &"3+2".parse().unwrap()))
            .collect()
    }

    fn count(scripts: &[Script], result: GameResult) -> usize {
        scripts
            .iter()
            .filter(|script| script.0.last().unwrap().seen == Seen::Result(result.into()))
            .count()
    }

    #[test]
    fn every_opening_is_legal() {
        for line in OPENINGS {
            let mut position = Chess::default();
            for san in line.split(' ') {
                position.play_unchecked(
                    from_book(san, &position).unwrap_or_else(|| panic!("{san} in {line}")),
                );
            }
        }
    }

    #[test]
    fn games_are_legal_repeatable_and_of_plausible_length() {
        let games = scripts(2000, 2000);
        assert_eq!(games, scripts(2000, 2000));
        let mut plies = 0;
        for script in &games {
            let mut position = Chess::default();
            for step in &script.0 {
                if let Seen::Move(seen) = &step.seen {
                    let played = seen
                        .uci
                        .parse::<flagfall_rules::UciMove>()
                        .unwrap()
                        .to_move(&position)
                        .unwrap();
                    position.play_unchecked(played);
                    plies += 1;
                }
            }
        }
        assert!((60..100).contains(&(plies / games.len())), "{} plies a game", plies / games.len());
    }

    #[test]
    fn results_follow_the_ratings() {
        let level = scripts(2000, 2000);
        for result in [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins] {
            assert!(count(&level, result) >= 10, "{result}: {}", count(&level, result));
        }
        assert!(count(&scripts(1600, 2200), GameResult::BlackWins) >= 48);
    }
}
