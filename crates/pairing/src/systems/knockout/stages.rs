//! A match as a list of stages. Each counts by itself, and the first that is not level decides.

use crate::{Colour, Score};

/// How a stage is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// So many games, or fewer once the stage cannot be levelled.
    Games(u32),
    /// Single games until one is won.
    SuddenDeath,
    /// One game, in which a draw sends Black through.
    Armageddon,
}

/// A game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchGame {
    /// Its stage, from 0.
    pub stage: usize,
    /// The colour of the match's first side.
    pub colour: Colour,
    /// What the first side and the second scored, out of 1. Absent until it has a result.
    pub points: Option<[Score; 2]>,
}

/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It waits for a game's result.
    InPlay,
    /// It needs another game.
    Due {
        /// That game's stage, from 0.
        stage: usize,
        /// The first side's colour. Absent at the start of a stage, which takes a fresh lot.
        colour: Option<Colour>,
    },
    /// The side with this index, 0 or 1, goes through.
    Won(usize),
}

/// The score of each stage that has a result, and how the match stands. The last of `formats` is repeated
/// for as long as it is level. Games that a correction has made needless count for nothing.
pub fn progress(formats: &[Format], games: &[MatchGame]) -> (Vec<[Score; 2]>, Progress) {
    let (mut scores, mut stage) = (Vec::new(), 0);
    loop {
        let format = formats.get(stage).or(formats.last()).copied().unwrap_or(Format::SuddenDeath);
        let (score, progress) = of_stage(format, stage, games);
        scores.extend(score);
        match progress {
            Some(progress) => return (scores, progress),
            None => stage += 1,
        }
    }
}

/// The progress is `None` if the stage is over and level.
fn of_stage(
    format: Format,
    stage: usize,
    games: &[MatchGame],
) -> (Option<[Score; 2]>, Option<Progress>) {
    let (mut score, mut colour) = (None, None);
    for (game, played) in games.iter().filter(|game| game.stage == stage).zip(1..) {
        let Some(points) = game.points else { return (score, Some(Progress::InPlay)) };
        let [first, second] = score.unwrap_or([Score::ZERO; 2]);
        let [first, second] = [first + points[0], second + points[1]];
        (score, colour) = (Some([first, second]), Some(!game.colour));
        let left = match format {
            Format::Games(count) => count.saturating_sub(played),
            Format::SuddenDeath | Format::Armageddon => 0,
        };
        if (first - second).hundredths().unsigned_abs()
            > left * Score::ONE.hundredths().unsigned_abs()
        {
            return (score, Some(Progress::Won(usize::from(second > first))));
        }
        match format {
            // A game that both have lost is no draw.
            Format::Armageddon if first > Score::ZERO => {
                return (score, Some(Progress::Won(usize::from(game.colour == Colour::White))));
            }
            Format::Games(_) | Format::Armageddon if left == 0 => return (score, None),
            _ => {}
        }
    }
    (score, Some(Progress::Due { stage, colour }))
}
