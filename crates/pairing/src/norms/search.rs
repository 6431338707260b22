//! The search for a set of games that is a norm (B.01, 1.4.1-2).

use super::conditions::{Check, Game, Mix, Target, is_titled};
use super::event::Event;
use super::{Norm, Status, outlook};
use crate::rating::tables;
use crate::words::game_count;
use crate::working::half_up;
use crate::{Entry, PlayerIndex};

/// No norm counts for more games.
const LONGEST: usize = 13;
/// Only this many wins, the lowest rated, are tried for dropping: it bounds the search.
const MOST_DROPPABLE: usize = 16;
/// A Swiss gets an outlook once this many rounds are paired, that is, from round 7 on.
const OUTLOOK_AFTER: usize = 6;
/// A round robin gets one when no more games than this are left.
const LONGEST_OUTLOOK: usize = 64;

/// One player's try for one title.
pub(super) struct Attempt<'a> {
    pub(super) event: &'a Event<'a>,
    pub(super) player: PlayerIndex,
    pub(super) target: &'static Target,
    /// The finished games that count, in round order.
    pub(super) games: Vec<Game<'a>>,
    pub(super) fewest_games: usize,
    pub(super) exempt: bool,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(event: &'a Event, player: PlayerIndex, target: &'static Target) -> Self {
        let games =
            (1..=event.paired).filter_map(|round| event.played(player, round).ok()).collect();
        let (fewest_games, exempt) =
            (event.fewest_games(player), event.exemption(player).is_some());
        Self { event, player, target, games, fewest_games, exempt }
    }

    pub(super) fn status(&self) -> Status {
        if let Some(fault) = self.event.fault().map(str::to_owned).or_else(|| self.field_fault()) {
            return Status::Missed(fault);
        }
        let remaining = outlook::remaining(self);
        if let Some(games) = self.best(remaining.is_empty()) {
            return Status::Made(self.norm(&games));
        }
        if remaining.is_empty() {
            return Status::Missed(self.shortcoming());
        }
        let at_most = self.games.len() + remaining.len();
        if self.event.cycles > 0 && at_most < self.fewest_games {
            let (games, needed) = (game_count(at_most), self.fewest_games);
            return Status::Missed(format!("at most {games} can count, of {needed} needed"));
        }
        let too_early = match self.event.cycles {
            0 => self.event.paired < OUTLOOK_AFTER,
            _ => remaining.len() > LONGEST_OUTLOOK,
        };
        if too_early {
            return Status::TooEarly;
        }
        match outlook::needs(self, &remaining) {
            needs if needs.is_empty() => {
                Status::Missed("no remaining results would make it".into())
            }
            needs => Status::Possible(needs),
        }
    }

    pub(super) fn mix(&self, games: &[Game]) -> Mix {
        Mix::of(games, self.target, self.event.federation(self.player), self.event.cycles > 1)
    }

    /// A game for each meeting with each other player of a round robin.
    pub(super) fn whole_field(&self) -> Vec<Game<'a>> {
        let others = self.event.tournament.indices().filter(|&other| other != self.player);
        let cycle = others.filter_map(|other| self.event.game(0, other).ok());
        cycle.collect::<Vec<_>>().repeat(self.event.cycles)
    }

    /// In a round robin the whole field must allow the norm, whatever is dropped.
    fn field_fault(&self) -> Option<String> {
        self.mix(&(self.event.cycles > 0).then(|| self.whole_field())?)
            .first_unmet(self.exempt)
            .map(|check| format!("in the whole field, {}", unmet(check)))
    }

    /// The longest norm among the finished games.
    pub(super) fn best(&self, finished: bool) -> Option<Vec<Game<'a>>> {
        let entries = &self.event.tournament[self.player].rounds;
        let in_play = entries.iter().position(|entry| matches!(entry, Entry::Pending { .. }));
        let settled = self.games.partition_point(|game| in_play.is_none_or(|at| game.round <= at));
        // A Swiss player may stop counting after any round; a fixed schedule is used whole.
        let shortest = if self.event.is_swiss() { self.fewest_games } else { self.games.len() };
        let ends = (shortest..=settled).filter(|_| finished || self.event.is_swiss());
        let valid = |games: &[Game]| self.mix(games).first_unmet(self.exempt).is_none();
        let found = ends.flat_map(|end| self.selections(&self.games[..end], &[], valid));
        let best = found.max_by_key(|games| (self.norm(games).length, games.len()));
        best.or_else(|| self.with_last_round_lost(valid).filter(|_| finished))
    }

    /// A last-round forfeit win stands in for a game that was needed only for the count, and
    /// could have been lost.
    fn with_last_round_lost(&self, valid: impl Fn(&[Game]) -> bool) -> Option<Vec<Game<'a>>> {
        let last = self.event.rounds;
        let Entry::Forfeit { opponent, won: true, .. } =
            self.event.tournament[self.player].entry(last)
        else {
            return None;
        };
        let lost = [self.event.game(last, opponent).ok()?];
        let found = self.selections(&self.games, &lost, valid);
        found.into_iter().find(|games| games.len() == self.event.shortest_norm().0)
    }

    /// For each number of wins dropped from `games`, a selection that reaches the performance and
    /// that `valid` accepts, if there is one. The games of `kept` are in every selection.
    pub(super) fn selections(
        &self,
        games: &[Game<'a>],
        kept: &[Game<'a>],
        valid: impl Fn(&[Game]) -> bool,
    ) -> Vec<Vec<Game<'a>>> {
        let Some(spare) = (games.len() + kept.len()).checked_sub(self.fewest_games) else {
            return Vec::new();
        };
        let (mut wins, mut fixed): (Vec<Game>, Vec<Game>) =
            games.iter().partition(|g| g.half_points == 2);
        wins.sort_by_key(|game| game.rating);
        fixed.extend(wins.drain(wins.len().min(MOST_DROPPABLE)..).chain(kept.iter().copied()));
        let select = |dropped: u32| -> Vec<Game<'a>> {
            let wins = wins.iter().enumerate().filter(|(index, _)| dropped >> index & 1 == 0);
            fixed.iter().chain(wins.map(|(_, game)| game)).copied().collect()
        };
        let everything = select(0);
        let without = |number: usize| {
            let lowest = (1 << number) - 1;
            if !self.is_worth_trying(&everything, &select(lowest)) {
                return None;
            }
            let choices =
                (lowest..1 << wins.len()).filter(|set| set.count_ones() as usize == number);
            choices.map(select).find(|games| self.performs(games) && valid(games))
        };
        (0..=spare.min(wins.len())).filter_map(without).collect()
    }

    /// A bound on every selection as long as `strongest`, which has the highest ratings.
    fn is_worth_trying(&self, everything: &[Game], strongest: &[Game]) -> bool {
        let size = strongest.len();
        let raised = strongest.iter().map(|game| game.rating.max(self.target.floor)).sum();
        let at_best = |has: &dyn Fn(&Game) -> bool| {
            everything.iter().filter(|game| game.opponent.is_none() || has(game)).count()
        };
        self.target.is_reached(half_up(raised, size as i64), half_points(strongest), size)
            && 2 * at_best(&|game| is_titled(game.title)) >= size
            && at_best(&|game| self.target.is_held(game.title)) >= 2
    }

    fn performs(&self, games: &[Game]) -> bool {
        self.target.is_reached(self.target.mean(games), half_points(games), games.len())
    }

    fn norm(&self, games: &[Game]) -> Norm {
        let (average, made) = (self.target.mean(games), half_points(games));
        let required = self.target.required(average, games.len()).unwrap_or(made);
        let counted = games.len().max(self.event.shortest_norm().1);
        let mut rounds: Vec<_> = games.iter().map(|game| game.round).collect();
        rounds.sort_unstable();
        let (lowest, floor) = (games.iter().min_by_key(|game| game.rating), self.target.floor);
        Norm {
            rounds,
            score: tables::score(made),
            required: tables::score(required),
            average,
            raised: lowest
                .filter(|game| game.rating < floor)
                .and_then(|game| Some((game.opponent?, floor))),
            performance: average + tables::dp(made, games.len()),
            length: (counted + (made - required) as usize / 2).min(LONGEST),
            exempted: self.mix(games).first_unmet(false).is_some(),
        }
    }

    /// The first thing wrong with the games as they stand.
    fn shortcoming(&self) -> String {
        let (games, target) = (self.games.len(), self.target);
        let (average, made) = (target.mean(&self.games), half_points(&self.games));
        if games < self.fewest_games {
            format!("{} counted, of {} needed", game_count(games), self.fewest_games)
        } else if average < target.average {
            format!("the opponents average {average}, of {} needed", target.average)
        } else if let Some(required) = target.required(average, games).filter(|&r| made < r) {
            format!("{} points, of {} needed", tables::score(made), tables::score(required))
        } else {
            self.mix(&self.games).first_unmet(self.exempt).map(unmet).unwrap_or_default()
        }
    }
}

pub(super) fn unmet(check: &Check) -> String {
    format!("{}: {}, where there must be {}", check.what, check.found, check.wanted())
}

pub(super) fn half_points(games: &[Game]) -> i64 {
    games.iter().map(|game| game.half_points).sum()
}
