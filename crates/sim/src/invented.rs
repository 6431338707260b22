//! Seeded legal games of plausible length, pace and result.

use std::time::Duration;

use fastrand::Rng;
use flagfall_proto::ms;
use flagfall_proto::v1::report::Seen;
use flagfall_proto::v1::{Clocks, DrawAgreed};
use flagfall_rules::{ByColor, Clock, Color, Game, Input, Terms, TimeControl, Verdict};
use shakmaty::fen::Fen;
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

/// A game that is being made up, and the script of it so far.
pub(crate) struct Board {
    position: Chess,
    clock: Clock,
    game: Game,
    pub(crate) script: Script,
}

impl Board {
    /// `start` is a FEN, or empty for the usual position.
    pub(crate) fn new(start: &str, control: &TimeControl) -> Self {
        let position = position(start);
        let (mut terms, mut script) = (Terms::new(control.clone()), Script::default());
        terms.start = position.clone().into();
        script.start_from(start);
        Self { position, clock: Clock::new(control), game: Game::new(terms), script }
    }

    pub(crate) fn start_clock(&mut self) -> &mut Self {
        self.script.start_clock(&self.game.terms().time_control, self.position.turn());
        self
    }

    pub(crate) fn read(&self, san: &str) -> Option<Move> {
        from_book(san, &self.position)
    }

    /// The time of the side to move.
    pub(crate) fn left(&self) -> Duration {
        self.clock.left(self.position.turn())
    }

    pub(crate) fn stop_clock(&mut self) -> &mut Self {
        let [white_ms, black_ms] =
            [Color::White, Color::Black].map(|it| Some(ms(self.clock.left(it))));
        self.script.then(Duration::ZERO, Seen::Clocks(Clocks { white_ms, black_ms, running: 0 }));
        self
    }

    pub(crate) fn run_down(&mut self, color: Color, left: Duration) -> &mut Self {
        self.clock.set(color, left);
        self
    }

    pub(crate) fn give(&mut self, color: Color, time: Duration) -> &mut Self {
        self.clock.set(color, self.clock.left(color) + time);
        self
    }

    pub(crate) fn play(&mut self, thought: Duration, played: Move) -> &mut Self {
        let mover = self.position.turn();
        let Ok(left) = self.clock.press(mover, thought) else { return self.flag(mover) };
        let uci = played.to_uci(self.position.castles().mode());
        self.game.apply(Input::Move { uci: &uci.to_string(), clock: None });
        self.position.play_unchecked(played);
        self.script.play(thought, uci, Some(Duration::from_secs(left.as_secs())));
        self
    }

    pub(crate) fn resign(&mut self, thought: Duration, loser: Color) -> &mut Self {
        self.game.apply(Input::Resignation(loser));
        self.script.then(thought, Seen::Resigned(script::side(loser).into()));
        self
    }

    pub(crate) fn flag(&mut self, loser: Color) -> &mut Self {
        self.game.apply(Input::Flag(loser));
        self.script.then(self.clock.left(loser), Seen::Flag(script::side(loser).into()));
        self
    }

    /// Plays on from here to the end.
    pub(crate) fn finish(mut self, seed: u64, ratings: ByColor<u32>) -> Script {
        let rng = &mut Rng::with_seed(seed);
        let plan = Plan::draw_up(ratings, rng);
        let opening = OPENINGS[rng.usize(..OPENINGS.len())];
        let in_book = self.position == Chess::default();
        let mut book = opening.split(' ').filter(|_| in_book);
        while self.game.ending().is_none() {
            let (position, ply) = (&self.position, self.game.plies().len());
            let (mover, known) = (position.turn(), book.next().and_then(|san| self.read(san)));
            let chosen = known.or_else(|| choose(position, plan.haze(position, ply), rng));
            let thought = thinking_time(self.left(), known.is_some(), rng);
            match chosen.filter(|_| !plan.is_over(position, ply)) {
                Some(played) => self.play(thought, played),
                None if plan.winner.is_none() => self.agree(thought),
                None if plan.on_time => self.flag(mover),
                None => self.resign(thought, mover),
            };
        }
        let verdict = self.game.ending().and_then(|ending| ending.result());
        self.script.signal(script::result(verdict.unwrap_or(Verdict::Win(!self.position.turn()))))
    }

    fn agree(&mut self, thought: Duration) -> &mut Self {
        self.game.apply(Input::Agreement);
        self.script.then(thought, Seen::DrawAgreed(DrawAgreed {}));
        self
    }
}

/// The position of a FEN, or else the usual one.
pub(crate) fn position(fen: &str) -> Chess {
    let read = |fen: Fen| {
        let mode = CastlingMode::detect(fen.as_setup());
        fen.into_position(mode).ok()
    };
    fen.parse().ok().and_then(read).unwrap_or_default()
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
            .map(|seed| {
                let mut board = Board::new("", &"3+2".parse().unwrap());
                board.start_clock();
                board.finish(seed, ByColor { white, black })
            })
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
