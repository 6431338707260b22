//! What a round sends to Lichess, and how it is split into parts.

use flagfall_hall::PublicSnapshot;
use flagfall_proto::v1::{PublicMatch, PublicSection};

use super::GAMES_IN_A_ROUND;

/// Marks the key of a board that has no game, in a `LichessLink`.
const EMPTY: u32 = 1 << 31;

/// One game on Lichess.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Game(u32),
    /// A team's board with an empty seat, by its running number. Lichess sums only the games that it
    /// is sent, so this goes as one.
    EmptyBoard(u32),
}

impl Entry {
    pub(super) fn key(self) -> u32 {
        match self {
            Self::Game(id) => id,
            Self::EmptyBoard(running_number) => EMPTY | running_number,
        }
    }
}

/// A round's entries in the order of its feeds, by part, down to board `last` unless that is 0. A match is
/// never cut, and its part follows from its number alone.
pub(super) fn parts(
    public: &PublicSnapshot,
    section: &PublicSection,
    round: u32,
    last: u32,
) -> Vec<Vec<Entry>> {
    let is_wanted = |board: u32| last == 0 || board <= last;
    let Some(rules) = &section.teams else {
        let games = public.game_ids(section.id, round).iter();
        let games =
            games.filter(|&&id| last == 0 || public.board_of(id).is_some_and(|at| is_wanted(at.1)));
        let games: Vec<_> = games.copied().map(Entry::Game).collect();
        return games.chunks(GAMES_IN_A_ROUND).map(<[_]>::to_vec).collect();
    };
    let mut parts = Vec::new();
    let matches = public.round_heading(section.id, round).map_or(&[][..], |it| &it.matches);
    for of in matches.iter().filter(|of| is_wanted((of.number - 1) * rules.boards + 1)) {
        let part = ((of.number - 1) / matches_in_a_part(rules.boards)) as usize;
        parts.resize(parts.len().max(part + 1), Vec::new());
        parts[part].extend(entries(of, rules.boards));
    }
    parts
}

fn entries(of: &PublicMatch, boards: u32) -> impl Iterator<Item = Entry> {
    of.boards.iter().map(move |board| match board.game {
        0 => Entry::EmptyBoard((of.number - 1) * boards + board.number),
        game => Entry::Game(game),
    })
}

fn matches_in_a_part(boards: u32) -> u32 {
    (GAMES_IN_A_ROUND as u32 / boards.max(1)).max(1)
}

/// `games 101-200`, or `matches 26-50`.
pub(super) fn part_in_words(section: &PublicSection, part: u32) -> String {
    let (what, each) = match &section.teams {
        Some(rules) => ("matches", matches_in_a_part(rules.boards)),
        None => ("games", GAMES_IN_A_ROUND as u32),
    };
    format!("{what} {}-{}", (part - 1) * each + 1, part * each)
}
