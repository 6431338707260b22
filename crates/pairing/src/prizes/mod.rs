//! The prize list: who takes which prize, and how tied players share.
//!
//! ```
//! use flagfall_pairing::Tournament;
//! use flagfall_pairing::prizes::{Fund, Money, Prize, PrizeList, Rules};
//! use flagfall_pairing::standings::Standings;
//!
//! # let tournament = Tournament::default();
//! # let standings = Standings::after(&tournament, 0, &Default::default());
//! let first = Prize { amount: "500".parse()?, trophy: "Cup".into() };
//! let rules = Rules::new(vec![Fund { name: "Main".into(), category: None, prizes: vec![first] }]);
//! let list = PrizeList::award(&tournament, &standings, &rules, 2026);
//! assert_eq!(list.awards().iter().map(|award| award.amount).sum::<Money>(), rules.total());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choice;
mod money;
mod share;
#[cfg(test)]
mod tests;

pub use money::{Money, ParseMoneyError};

use crate::standings::{Category, Row, Standings};
use crate::words::who;
use crate::working::{Working, cell};
use crate::{Entry, PlayerIndex, Score, Tournament};

/// How players on equal points divide the money of the places they take up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sharing {
    /// Each takes the prize of their place. Only a tie that nothing breaks is shared.
    #[default]
    TieBreak,
    /// All take the same.
    Equal,
    /// Each takes half the prize of their place, and the other halves are shared equally.
    Hort,
}

/// What one place wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prize {
    /// The money, which may be shared.
    pub amount: Money,
    /// Anything else, or empty. It goes by the tie-breaks.
    pub trophy: String,
}

/// The main prizes, or those of a category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fund {
    /// What it is called.
    pub name: String,
    /// Who may win it, if not everybody.
    pub category: Option<Category>,
    /// The prizes from first place down.
    pub prizes: Vec<Prize>,
}

/// An event's prizes as announced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The funds. Between two that pay a player the same, the earlier is taken.
    pub funds: Vec<Fund>,
    /// How ties are shared: by tie-break unless changed.
    pub sharing: Sharing,
    /// Whether a player takes only the prize that pays most, as they do unless this is changed.
    pub one_each: bool,
    /// What shares are rounded to: a hundredth unless changed. What is over goes to the best placed.
    pub unit: Money,
    /// Who may win nothing.
    pub ineligible: Vec<PlayerIndex>,
}

impl Rules {
    /// These funds, with the usual settings.
    pub fn new(funds: Vec<Fund>) -> Self {
        let (sharing, unit) = (Sharing::default(), Money(1));
        Self { funds, sharing, one_each: true, unit, ineligible: Vec::new() }
    }

    /// All the money of all the funds.
    pub fn total(&self) -> Money {
        self.funds.iter().flat_map(|fund| &fund.prizes).map(|prize| prize.amount).sum()
    }
}

/// One line of the prize list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// An index into [`Rules::funds`].
    pub fund: usize,
    /// The place in that fund, from 1. A share can reach places beyond the last prize.
    pub place: usize,
    /// The winner, or `None` if nobody was left to take it.
    pub player: Option<PlayerIndex>,
    /// The money paid, after sharing.
    pub amount: Money,
    /// The place's trophy, or empty.
    pub trophy: String,
}

/// Tied players who take up neighbouring places of one fund.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pool {
    fund: usize,
    /// The index of the first place.
    first: usize,
    points: Score,
    /// The tied players, each with their rank and their share.
    members: Vec<(PlayerIndex, usize, Money)>,
}

/// Every prize of an event. The awards always add up to the funds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeList {
    rules: Rules,
    year: u16,
    pools: Vec<Pool>,
    awards: Vec<Award>,
}

impl PrizeList {
    /// Goes down the standings of an event that starts in `year`, on which age categories depend.
    /// Nobody wins without having played a game.
    pub fn award(tournament: &Tournament, standings: &Standings, rules: &Rules, year: u16) -> Self {
        let mut list = Self { rules: rules.clone(), year, pools: Vec::new(), awards: Vec::new() };
        let rows = standings.rows().iter();
        let rows: Vec<_> =
            rows.filter(|r| !r.annulled && list.may_win(tournament, r.player)).collect();
        let tied = |a: &&Row, b: &&Row| match rules.sharing {
            Sharing::TieBreak => a.rank == b.rank,
            Sharing::Equal | Sharing::Hort => a.points == b.points,
        };
        let mut taken = vec![0; rules.funds.len()];
        for group in rows.chunk_by(tied) {
            let left: Vec<_> = (rules.funds.iter().zip(&taken))
                .map(|(fund, &taken)| fund.prizes.get(taken..).unwrap_or_default())
                .collect();
            let eligible =
                |at: usize, fund: usize| list.belongs(tournament, group[at].player, fund);
            let funds = choice::members(rules, &left, group.len(), eligible);
            for (fund, members) in funds.iter().enumerate().filter(|(_, m)| !m.is_empty()) {
                let ranks: Vec<_> = members.iter().map(|&at| group[at].rank).collect();
                let shares = share::divide(left[fund], &ranks, rules);
                let members: Vec<_> = (members.iter().zip(shares))
                    .map(|(&at, share)| (group[at].player, group[at].rank, share))
                    .collect();
                let first = taken[fund];
                taken[fund] += members.len();
                list.pools.push(Pool { fund, first, points: group[0].points, members });
            }
        }
        list.awards = list.lines(&taken);
        list
    }

    /// The list fund by fund, from first place down.
    pub fn awards(&self) -> &[Award] {
        &self.awards
    }

    /// Trophies that hang on a tie which nothing has broken.
    pub fn warnings(&self, tournament: &Tournament) -> Vec<String> {
        let mut warnings = Vec::new();
        for pool in &self.pools {
            for (index, pair) in pool.members.windows(2).enumerate() {
                let [upper, lower] = [0, 1].map(|i| self.prize(pool.fund, pool.first + index + i));
                if pair[0].1 == pair[1].1 && upper.trophy != lower.trophy {
                    warnings.push(format!(
                        "{} and {} are level on every tie-break; a play-off or lots must decide \
                         place {} of {}",
                        who(tournament, pair[0].0),
                        who(tournament, pair[1].0),
                        pool.first + index + 1,
                        self.rules.funds[pool.fund].name,
                    ));
                }
            }
        }
        warnings
    }

    /// Why a player gets what they get. `tournament` is the one the list was made from.
    pub fn explain(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        let mut working = Working::default();
        working.heading(who(tournament, player));
        if !self.may_win(tournament, player) {
            working.say("A player who has played no game, or is ruled out, wins no prize.");
            return working;
        }
        if self.rules.one_each {
            working.say("From the top down, each player takes the one prize that pays them most.");
        }
        for (index, fund) in self.rules.funds.iter().enumerate() {
            let category = cell(fund.category.as_ref().map(|category| format!(" ({category})")));
            working.heading(format!("{}{category}", fund.name));
            let mut pools = self.pools.iter().filter(|pool| pool.fund == index);
            match pools.find(|pool| pool.members.iter().any(|member| member.0 == player)) {
                Some(pool) => self.explain_pool(tournament, pool, &mut working),
                None if !self.belongs(tournament, player, index) => {
                    working.say("The player is not in this category.");
                }
                None => {
                    working.say("Its prizes go to these players:");
                    let rows =
                        self.awards.iter().filter(|award| award.fund == index).map(|award| {
                            let winner =
                                award.player.map_or("nobody".into(), |p| who(tournament, p));
                            [award.place.to_string(), winner, award.amount.to_string()]
                        });
                    working.table(["Place", "Player", "Amount"], rows);
                }
            }
        }
        let won = self.awards.iter().filter(|award| award.player == Some(player));
        working.heading(format!("In all: {}", won.map(|award| award.amount).sum::<Money>()));
        working
    }

    fn explain_pool(&self, tournament: &Tournament, pool: &Pool, working: &mut Working) {
        let prize = |index| self.prize(pool.fund, pool.first + index);
        let total: Money = (0..pool.members.len()).map(|index| prize(index).amount).sum();
        let tied = format!("{} players on {} points", pool.members.len(), pool.points);
        working.say(match self.rules.sharing {
            _ if pool.members.len() == 1 => "The prize is not shared.".to_owned(),
            Sharing::TieBreak => {
                format!("{tied}, level on every tie-break, share {total} equally.")
            }
            Sharing::Equal => format!("{tied} share {total} equally."),
            Sharing::Hort => format!(
                "{tied} share {total} by the Hort system: half the prize of their place each, \
                 and the other halves equally."
            ),
        });
        let rows = pool.members.iter().enumerate().map(|(index, &(player, _, share))| {
            let Prize { amount, trophy } = prize(index);
            let place = (pool.first + index + 1).to_string();
            [place, who(tournament, player), amount.to_string(), share.to_string(), trophy]
        });
        working.table(["Place", "Player", "Prize", "Takes", "Trophy"], rows);
    }

    fn may_win(&self, tournament: &Tournament, player: PlayerIndex) -> bool {
        !self.rules.ineligible.contains(&player)
            && tournament[player].rounds.iter().any(|entry| matches!(entry, Entry::Played { .. }))
    }

    fn belongs(&self, tournament: &Tournament, player: PlayerIndex, fund: usize) -> bool {
        let category = self.rules.funds[fund].category.as_ref();
        category.is_none_or(|category| category.contains(&tournament[player], self.year))
    }

    fn prize(&self, fund: usize, index: usize) -> Prize {
        self.rules.funds[fund].prizes.get(index).cloned().unwrap_or_default()
    }

    /// `taken` is how many places of each fund are filled.
    fn lines(&self, taken: &[usize]) -> Vec<Award> {
        let award = |fund, index, player, amount| Award {
            fund,
            place: index + 1,
            player,
            amount,
            trophy: self.prize(fund, index).trophy,
        };
        let mut awards = Vec::new();
        for pool in &self.pools {
            let members = pool.members.iter().zip(pool.first..);
            awards.extend(members.map(|(m, index)| award(pool.fund, index, Some(m.0), m.2)));
        }
        for (fund, &taken) in taken.iter().enumerate() {
            let left = self.rules.funds[fund].prizes.iter().enumerate().skip(taken);
            awards.extend(left.map(|(index, prize)| award(fund, index, None, prize.amount)));
        }
        awards.retain(|award| award.amount > Money(0) || !award.trophy.is_empty());
        awards.sort_by_key(|award| (award.fund, award.place));
        awards
    }
}
