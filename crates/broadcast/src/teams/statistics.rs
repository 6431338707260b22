//! A team section in figures.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use flagfall_proto::v1::{GameResult, PublicMatch, PublicRound, Side};
use serde::Serialize;

use super::{TeamTable, is_complete, mirrored};

/// The boards that have a result, as they were played.
#[derive(Default, Serialize)]
pub(crate) struct Tally {
    /// Complete ones.
    pub(crate) matches: u32,
    pub(crate) white_wins: u32,
    pub(crate) draws: u32,
    pub(crate) black_wins: u32,
    /// Forfeits, empty boards, and scores such as `½-0`.
    pub(crate) others: u32,
}

pub(crate) struct Statistics {
    /// From round 1.
    pub(crate) rounds: Vec<Tally>,
    pub(crate) total: Tally,
    /// The complete matches by their game points, the higher first, and how often.
    pub(crate) scores: Vec<([i32; 2], u32)>,
    /// How many players have each. The most frequent is first.
    pub(crate) federations: Vec<(String, u32)>,
    pub(crate) titles: Vec<(String, u32)>,
}

impl Tally {
    fn of<'a>(matches: impl IntoIterator<Item = &'a PublicMatch>) -> Self {
        let mut tally = Self::default();
        for of in matches {
            tally.matches += u32::from(is_complete(of));
            for board in &of.boards {
                let (result, is_white) = (board.as_played(), board.colour() == Side::White);
                match if is_white { result } else { mirrored(result) } {
                    GameResult::Unspecified => {}
                    GameResult::WhiteWins => tally.white_wins += 1,
                    GameResult::Draw => tally.draws += 1,
                    GameResult::BlackWins => tally.black_wins += 1,
                    _ => tally.others += 1,
                }
            }
        }
        tally
    }

    pub(crate) fn boards(&self) -> u32 {
        self.white_wins + self.draws + self.black_wins + self.others
    }
}

fn counted<T: Ord>(values: impl Iterator<Item = T>) -> Vec<(T, u32)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

impl Statistics {
    pub(crate) fn new(table: &TeamTable, rounds: &[PublicRound]) -> Self {
        let matches = || rounds.iter().flat_map(|round| &round.matches);
        let players = || table.about.teams.iter().flat_map(|team| &team.squad);
        let score = |of: &PublicMatch| {
            let [first, second] = [0, 1].map(|side| of.sides[side].game_points);
            [first.max(second), first.min(second)]
        };
        let is_known = |text: &String| !text.is_empty();
        Self {
            rounds: rounds.iter().map(|round| Tally::of(&round.matches)).collect(),
            total: Tally::of(matches()),
            scores: counted(matches().filter(|of| is_complete(of)).map(score)),
            federations: counted(players().map(|it| it.federation.clone()).filter(is_known)),
            titles: counted(players().map(|it| it.title.clone()).filter(is_known)),
        }
    }
}
