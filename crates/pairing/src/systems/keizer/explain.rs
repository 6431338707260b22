//! Why a round is paired as it is.

use super::opponents::{Evening, times_left_over};
use super::{barred_by, colours};
use crate::systems::swiss;
use crate::words::{names, who};
use crate::{PairingError, PlayerIndex, RoundPairing, Tournament};

/// A round's pairing with its reasons.
pub struct Explanation<'a> {
    /// What the rules give.
    pub pairing: RoundPairing,
    tournament: &'a Tournament,
    round: usize,
    evening: Evening,
}

/// Pairs `round` as [`pair`](crate::pair()) does, and keeps the reasons.
pub fn explain(tournament: &Tournament, round: usize) -> Result<Explanation<'_>, PairingError> {
    let evening = Evening::of(tournament, round)?;
    Ok(Explanation { pairing: evening.pairing(tournament, round), tournament, round, evening })
}

impl Explanation<'_> {
    /// The whole round: who is left over, and then board by board.
    pub fn sentences(&self) -> Vec<String> {
        let opening = format!(
            "The {} players present are paired from the top of the ladder down.",
            self.evening.present.len()
        );
        let boards = (0..self.evening.pairs.len()).map(|board| self.board(board));
        [opening].into_iter().chain(self.left_over()).chain(boards).collect()
    }

    /// How a player came to their board, or to be left over. It is empty for one who is absent.
    pub fn about(&self, player: PlayerIndex) -> Vec<String> {
        let Some(place) = self.place(player) else { return Vec::new() };
        let (name, present) = (self.name(player), self.evening.present.len());
        let standing = format!("{name} is number {} of the {present} present.", place + 1);
        let outcome = self.board_of(player).map(|it| self.board(it)).or_else(|| self.left_over());
        [standing].into_iter().chain(outcome).collect()
    }

    /// Why two of the tournament's players do not meet, or that they do.
    pub fn why_not(&self, a: PlayerIndex, b: PlayerIndex) -> String {
        let both = names(self.tournament, &[a, b]);
        if let Some(absent) = [a, b].into_iter().find(|&player| self.place(player).is_none()) {
            return format!("{} is absent from round {}.", self.name(absent), self.round);
        }
        let [(first, one), (second, other)] = {
            let mut boards = [a, b].map(|player| (self.board_of(player), player));
            boards.sort_unstable();
            boards
        };
        match (first, self.bar(a, b)) {
            (Some(board), _) if first == second => {
                format!("{both} do meet, on board {}.", board + 1)
            }
            (_, Some(bar)) => format!("{both} {bar}."),
            (None, _) => self.left_over().unwrap_or_default(),
            (Some(board), _) => match self.evening.pairs[board] {
                [higher, _] if higher != one => format!(
                    "{} was taken first by {}, who stands higher than both.",
                    self.name(one),
                    self.name(higher)
                ),
                [_, lower] if self.passed_over(board).contains(&other) => {
                    format!(
                        "If {both} met, the rest could not be paired, so it is {}.",
                        self.name(lower)
                    )
                }
                [_, lower] => format!(
                    "{} meets {}, who is nearer on the ladder than {}.",
                    self.name(one),
                    self.name(lower),
                    self.name(other)
                ),
            },
        }
    }

    fn name(&self, player: PlayerIndex) -> String {
        who(self.tournament, player)
    }

    fn place(&self, player: PlayerIndex) -> Option<usize> {
        self.evening.present.iter().position(|&it| it == player)
    }

    fn board_of(&self, player: PlayerIndex) -> Option<usize> {
        self.evening.pairs.iter().position(|pair| pair.contains(&player))
    }

    fn bar(&self, a: PlayerIndex, b: PlayerIndex) -> Option<String> {
        if swiss::kept_apart(self.tournament, (a, b), self.round) {
            return Some("are kept apart".into());
        }
        barred_by(self.tournament, (a, b), self.round).map(|met| format!("met in round {met}"))
    }

    /// Those who were still free, and whom a board's higher player would have met sooner.
    fn passed_over(&self, board: usize) -> Vec<PlayerIndex> {
        let [higher, lower] = self.evening.pairs[board];
        let is_rematch = self.bar(higher, lower).is_some();
        let below = self.evening.present.iter().copied().skip_while(|&it| it != higher).skip(1);
        let sooner = below.take_while(|&it| is_rematch || it != lower);
        sooner.filter(|&it| self.board_of(it) > Some(board)).collect()
    }

    fn board(&self, board: usize) -> String {
        let ranked @ [higher, lower] = self.evening.pairs[board];
        let (name, opponent) = (self.name(higher), self.name(lower));
        let mut text = format!("Board {}. {name} is the highest still free", board + 1);
        let passed = self.passed_over(board);
        if let Some(bar) = self.bar(higher, lower) {
            text += &format!(
                ", and meets {opponent} although they {bar}: the round cannot be made without a rematch."
            );
        } else if passed.is_empty() {
            text += &format!(", and meets the next, {opponent}.");
        } else {
            let reason = |&other: &PlayerIndex| match self.bar(higher, other) {
                Some(bar) => format!("{}, as they {bar}", self.name(other)),
                None => format!("{}, as the rest could not be paired", self.name(other)),
            };
            let reasons: Vec<_> = passed.iter().map(reason).collect();
            text += &format!(", and meets {opponent}. Passed over: {}.", reasons.join("; "));
        }
        let (pair, why) = colours::allocate(self.tournament, self.round, ranked);
        format!("{text} {} has White, {why}.", self.name(pair.white))
    }

    fn left_over(&self) -> Option<String> {
        let player = self.evening.left_over?;
        let times = |player| times_left_over(self.tournament, player, self.round);
        let first = self.evening.present.iter().copied().rev().min_by_key(|&it| times(it))?;
        let why = match times(player) {
            _ if first != player => {
                format!("since the rest could not be paired without {}", self.name(first))
            }
            0 => "as the lowest who has not been yet".to_owned(),
            _ => "as the lowest of those who have been least often".to_owned(),
        };
        Some(format!("{} is left over, {why}.", self.name(player)))
    }
}
