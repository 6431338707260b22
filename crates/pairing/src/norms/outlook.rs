//! What a candidate still needs.

use std::collections::BTreeSet;
use std::fmt;

use flagfall_text::plural;

use super::conditions::{FIDE, Game, UNRATED, is_titled};
use super::search::Attempt;
use crate::rating::tables;
use crate::{Entry, Score};

/// A Swiss is looked ahead by no more games than this.
const FURTHEST: usize = 8;

/// One way to a norm. `Display` says it in words.
///
/// The score holds however it is made up: none of the coming games is dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// In how many more games.
    pub games: usize,
    /// The points to make in them, at least.
    pub score: Score,
    /// How many of those games are not yet paired. The other fields are about their opponents.
    pub unpaired: usize,
    /// What they must be rated on average, if it matters.
    pub average: Option<i64>,
    /// How many must have a title other than CM or WCM.
    pub titled: usize,
    /// How many must have the title sought or a higher one.
    pub holders: usize,
    /// How many must come from other federations than the candidate's.
    pub foreigners: usize,
    /// How many federations they must add to those met.
    pub new_federations: usize,
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = plural!(self.games, "1 more game", "{} more games", self.games);
        if self.score == Score::ZERO {
            write!(f, "only to play {games}")?;
        } else {
            write!(f, "{} from {games}", self.score)?;
        }
        let mut terms = Vec::from_iter(self.average.map(|average| format!("averaging {average}")));
        let numbers = [
            (self.titled, "titled"),
            (self.holders, "with this title or a higher"),
            (self.foreigners, "foreign"),
            (self.new_federations, "from a federation not yet met"),
        ];
        terms.extend(numbers.iter().filter(|row| row.0 > 0).map(|(n, what)| format!("{n} {what}")));
        if !terms.is_empty() {
            write!(
                f,
                ", with {} to be paired: ",
                plural!(self.unpaired, "1 opponent", "{} opponents", self.unpaired)
            )?;
        }
        f.write_str(&terms.join(", "))
    }
}

/// The games still to come that would count, in order.
pub(super) fn remaining<'a>(attempt: &Attempt<'a>) -> Vec<Game<'a>> {
    let event = attempt.event;
    let entries = &event.tournament[attempt.player].rounds;
    let mut games: Vec<_> = (entries.iter().zip(1..))
        .filter_map(|(entry, round)| match *entry {
            Entry::Pending { opponent, .. } => event.game(round, opponent).ok(),
            _ => None,
        })
        .collect();
    let unpaired = event.paired.max(entries.len()) + 1..=event.rounds;
    if event.cycles == 0 {
        let anybody = |round| Game {
            round,
            opponent: None,
            rating: UNRATED,
            title: None,
            federation: "",
            half_points: 0,
        };
        games.extend(unpaired.map(anybody));
    } else if !unpaired.is_empty() {
        for other in event.tournament.indices().filter(|&other| other != attempt.player) {
            let met = entries.iter().filter(|entry| entry.opponent() == Some(other)).count();
            games.extend((met..event.cycles).filter_map(|_| event.game(event.rounds, other).ok()));
        }
    }
    let has_left = |player| event.rules.withdrawn.contains(&player);
    games.retain(|game| !has_left(attempt.player) && !game.opponent.is_some_and(has_left));
    games
}

pub(super) fn needs<'a>(attempt: &Attempt<'a>, remaining: &[Game<'a>]) -> Vec<Need> {
    let fewest = attempt.fewest_games.saturating_sub(attempt.games.len()).max(1);
    let horizons = match attempt.event.cycles {
        0 => fewest..=remaining.len().min(FURTHEST),
        _ => remaining.len()..=remaining.len(),
    };
    let mut needs = Vec::new();
    let mut pool = None;
    for games in horizons {
        let coming = &remaining[..games];
        let pool = pool.get_or_insert_with(|| Pool::of(attempt));
        let mut last: Option<Need> = None;
        for half_points in 0..=2 * games as i64 {
            let Some(need) = Outlook { attempt, pool, coming, half_points }.need() else {
                continue;
            };
            // A higher score is worth a line only if it asks less of the pairings.
            if last.as_ref().is_none_or(|last| Need { score: last.score, ..need.clone() } != *last)
            {
                needs.push(need.clone());
                last = Some(need);
            }
        }
    }
    needs
}

/// Who could still be met in a Swiss.
struct Pool<'a> {
    /// The ratings of those who could be met, highest first.
    ratings: Vec<i64>,
    titled: usize,
    holders: usize,
    federations: BTreeSet<&'a str>,
}

impl<'a> Pool<'a> {
    fn of(attempt: &Attempt<'a>) -> Self {
        let event = attempt.event;
        let met: Vec<_> = (event.tournament[attempt.player].rounds.iter())
            .filter(|entry| !matches!(entry, Entry::Forfeit { .. }))
            .filter_map(|entry| entry.opponent())
            .chain([attempt.player])
            .collect();
        let is_team_mate = |other| {
            event.rules.teams.as_ref().is_some_and(|it| it.are_team_mates(attempt.player, other))
        };
        let others = event
            .tournament
            .indices()
            .filter(|&other| !met.contains(&other) && !is_team_mate(other));
        let games: Vec<_> = others.filter_map(|other| event.game(0, other).ok()).collect();
        let mut ratings: Vec<_> = games.iter().map(|game| game.rating).collect();
        ratings.sort_unstable_by(|a, b| b.cmp(a));
        let mut federations = BTreeSet::new();
        federations.extend(games.iter().map(|game| game.federation));
        federations.retain(|&code| code != FIDE && code != event.federation(attempt.player));
        Self {
            ratings,
            titled: games.iter().filter(|game| is_titled(game.title)).count(),
            holders: games.iter().filter(|game| attempt.target.is_held(game.title)).count(),
            federations,
        }
    }
}

/// One score over some of the coming games.
struct Outlook<'a, 'b> {
    attempt: &'b Attempt<'a>,
    pool: &'b Pool<'a>,
    coming: &'b [Game<'a>],
    half_points: i64,
}

impl Outlook<'_, '_> {
    fn unpaired(&self) -> usize {
        self.coming.iter().filter(|game| game.opponent.is_none()).count()
    }

    /// Finds the lowest average of the unpaired opponents that will do, by bisection.
    fn need(&self) -> Option<Need> {
        let strongest = self.pool.ratings.get(..self.unpaired())?;
        if let Some(need) = self.against(UNRATED) {
            return Some(need);
        }
        let (mut too_low, mut enough) = (UNRATED, tables::average(strongest)?);
        let mut need = self.against(enough)?;
        while enough - too_low > 1 {
            let rating = too_low.midpoint(enough);
            match self.against(rating) {
                Some(easier) => (enough, need) = (rating, easier),
                None => too_low = rating,
            }
        }
        Some(Need { average: Some(enough), ..need })
    }

    /// What else is needed if the unpaired opponents all have this rating.
    fn against(&self, rating: i64) -> Option<Need> {
        let mut coming = self.coming.to_vec();
        coming.iter_mut().filter(|game| game.opponent.is_none()).for_each(|g| g.rating = rating);
        coming.first_mut()?.half_points = self.half_points;
        let valid = |games: &[Game]| self.mix_needed(games).is_some();
        let found = self.attempt.selections(&self.attempt.games, &coming, valid);
        self.mix_needed(found.first()?)
    }

    /// What the unpaired opponents have to add to the mix, if the field can supply it.
    fn mix_needed(&self, games: &[Game]) -> Option<Need> {
        let (mix, unpaired) = (self.attempt.mix(games), self.unpaired());
        let mut need = Need {
            games: self.coming.len(),
            score: tables::score(self.half_points),
            unpaired,
            average: None,
            titled: mix.titled.shortfall(),
            holders: mix.holders.shortfall(),
            foreigners: 0,
            new_federations: 0,
        };
        let mut possible = need.titled <= unpaired.min(self.pool.titled)
            && need.holders <= unpaired.min(self.pool.holders);
        if !self.attempt.exempt {
            need.foreigners = unpaired.saturating_sub(mix.own.shortfall());
            need.new_federations = mix.foreign.shortfall();
            let is_new = |code: &&&str| games.iter().all(|game| game.federation != **code);
            let on_offer = self.pool.federations.iter().filter(is_new).take(unpaired).count();
            possible &=
                mix.own.is_met() && mix.largest.is_met() && need.new_federations <= on_offer;
        }
        possible.then_some(need)
    }
}
