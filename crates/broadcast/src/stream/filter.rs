//! Which games a stream follows.

use std::ops::RangeInclusive;

use flagfall_hall::{PublicSnapshot, Refusal};

const MOST_RANGES: usize = 100;

type Ranges = Vec<RangeInclusive<u32>>;

/// What is 0 or empty does not narrow the choice.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Filter {
    section: u32,
    round: u32,
    boards: Ranges,
    game: u32,
    pub(super) with_moves: bool,
    /// The id of the last event that the spectator has.
    pub(crate) after: String,
}

fn number(name: &str, text: &str) -> Result<u32, Refusal> {
    let number = text.trim().parse().ok().filter(|&number| number != 0);
    number
        .ok_or_else(|| Refusal::invalid(format!("{name} takes whole numbers from 1, not {text:?}")))
}

fn ranges(text: &str) -> Result<Ranges, Refusal> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (first, last) = (number("boards", first)?, number("boards", last)?);
        Ok(first.min(last)..=first.max(last))
    };
    match text.split(',').count() {
        ..=MOST_RANGES => text.split(',').map(range).collect(),
        _ => Err(Refusal::invalid(format!("boards takes at most {MOST_RANGES} ranges"))),
    }
}

impl Filter {
    pub(crate) fn read(query: &[(String, String)]) -> Result<Self, Refusal> {
        let mut filter = Self::default();
        for (name, value) in query {
            match name.as_str() {
                "section" => filter.section = number(name, value)?,
                "round" => filter.round = number(name, value)?,
                "game" => filter.game = number(name, value)?,
                "boards" => filter.boards = ranges(value)?,
                "moves" => filter.with_moves = true,
                "after" => filter.after.clone_from(value),
                _ => {
                    return Err(Refusal::invalid(format!(
                        "a stream takes section, round, boards, game, moves and after, not {name:?}"
                    )));
                }
            }
        }
        Ok(filter)
    }

    pub(super) fn check(&self, public: &PublicSnapshot) -> Result<(), Refusal> {
        if self.section != 0 {
            public.section(self.section)?;
        }
        Ok(())
    }

    /// Whether a game is wanted, if it is of the right round.
    pub(super) fn admits(&self, game: u32, (section, board): (u32, u32)) -> bool {
        [0, game].contains(&self.game)
            && [0, section].contains(&self.section)
            && (self.boards.is_empty() || self.boards.iter().any(|range| range.contains(&board)))
    }

    /// The ids of the games that are wanted at present, in order.
    pub(super) fn select(&self, public: &PublicSnapshot) -> Vec<u32> {
        let sections = public.event().sections.iter();
        let mut games: Vec<u32> = match (self.game, self.round) {
            (0, 0) => public.current_game_ids().collect(),
            (0, round) => sections.flat_map(|it| public.game_ids(it.id, round)).copied().collect(),
            (game, _) => vec![game],
        };
        games.retain(|&game| public.board_of(game).is_some_and(|at| self.admits(game, at)));
        games.shrink_to_fit();
        games.sort_unstable();
        games
    }
}
