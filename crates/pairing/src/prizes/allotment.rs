//! Going down one ranking, of players or of teams, and handing out the funds.

use super::{Money, Prize, Rules, Sharing, choice, share};
use crate::working::{Working, cell};

/// What competes, for sentences and headings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Noun {
    Player,
    Team,
}

/// Somebody who may win a prize.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contender {
    /// The caller's number for them.
    pub(super) id: usize,
    pub(super) rank: usize,
    /// What they have before any tie-break, in words: `7.5 points`. Those with the same may share.
    pub(super) score: String,
    /// For each fund, whether they may win it.
    pub(super) belongs: Vec<bool>,
}

/// Tied contenders who take up neighbouring places of one fund.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pool {
    fund: usize,
    /// The index of the first place.
    first: usize,
    score: String,
    /// The tied, each with their id, their rank and their share.
    members: Vec<(usize, usize, Money)>,
}

/// One place of one fund.
pub(super) struct Place {
    pub(super) fund: usize,
    /// From 1.
    pub(super) place: usize,
    pub(super) winner: Option<usize>,
    pub(super) amount: Money,
    pub(super) trophy: String,
}

/// Some of an event's funds, as they fall to one ranking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    rules: Rules,
    noun: Noun,
    funds: Vec<usize>,
    contenders: Vec<Contender>,
    pools: Vec<Pool>,
}

impl Allotment {
    /// Gives the `funds` of `rules` to `contenders`, who are in rank order.
    pub(super) fn new(
        rules: &Rules,
        noun: Noun,
        funds: Vec<usize>,
        contenders: Vec<Contender>,
    ) -> Self {
        let tied = |a: &Contender, b: &Contender| match rules.sharing {
            Sharing::TieBreak => a.rank == b.rank,
            Sharing::Equal | Sharing::Hort => a.score == b.score,
        };
        let (mut taken, mut pools) = (vec![0; rules.funds.len()], Vec::new());
        for group in contenders.chunk_by(tied) {
            let left: Vec<_> = (rules.funds.iter().zip(&taken))
                .map(|(fund, &taken)| fund.prizes.get(taken..).unwrap_or_default())
                .collect();
            let eligible =
                |at: usize, fund: usize| group[at].belongs[fund] && funds.contains(&fund);
            let chosen = choice::members(rules, &left, group.len(), eligible);
            for (fund, members) in chosen.iter().enumerate().filter(|(_, m)| !m.is_empty()) {
                let ranks: Vec<_> = members.iter().map(|&at| group[at].rank).collect();
                let shares = share::divide(left[fund], &ranks, rules);
                let members: Vec<_> = (members.iter().zip(shares))
                    .map(|(&at, share)| (group[at].id, group[at].rank, share))
                    .collect();
                let first = taken[fund];
                taken[fund] += members.len();
                pools.push(Pool { fund, first, score: group[0].score.clone(), members });
            }
        }
        Self { rules: rules.clone(), noun, funds, contenders, pools }
    }

    /// Fund by fund, from first place down.
    pub(super) fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for &fund in &self.funds {
            let pools = self.pools.iter().filter(|pool| pool.fund == fund);
            let won: Vec<_> =
                pools.flat_map(|pool| &pool.members).map(|m| (Some(m.0), m.2)).collect();
            let left = self.rules.funds[fund].prizes.iter().skip(won.len());
            let all = won.into_iter().chain(left.map(|prize| (None, prize.amount)));
            places.extend(all.enumerate().map(|(index, (winner, amount))| Place {
                fund,
                place: index + 1,
                winner,
                amount,
                trophy: self.prize(fund, index).trophy,
            }));
        }
        places.retain(|place| place.amount > Money(0) || !place.trophy.is_empty());
        places
    }

    /// Trophies that hang on a tie which nothing has broken.
    pub(super) fn warnings(&self, name: &dyn Fn(usize) -> String) -> Vec<String> {
        let mut warnings = Vec::new();
        for pool in &self.pools {
            for (index, pair) in pool.members.windows(2).enumerate() {
                let [upper, lower] = [0, 1].map(|i| self.prize(pool.fund, pool.first + index + i));
                if pair[0].1 == pair[1].1 && upper.trophy != lower.trophy {
                    warnings.push(format!(
                        "{} and {} are level on every tie-break; a play-off or lots must decide \
                         place {} of {}",
                        name(pair[0].0),
                        name(pair[1].0),
                        pool.first + index + 1,
                        self.rules.funds[pool.fund].name,
                    ));
                }
            }
        }
        warnings
    }

    /// Why a contender gets what they get.
    pub(super) fn explain(&self, id: usize, name: &dyn Fn(usize) -> String) -> Working {
        let (mut working, (noun, column)) = (Working::default(), self.words());
        working.heading(name(id));
        let Some(contender) = self.contenders.iter().find(|it| it.id == id) else {
            working.say(match self.noun {
                Noun::Player => {
                    "A player who has played too few games, or is ruled out, wins no prize."
                }
                Noun::Team => {
                    "A team that has played no match, or is ruled out or incomplete, wins no prize."
                }
            });
            return working;
        };
        if self.rules.one_each {
            working.say(format!(
                "From the top down, each {noun} takes the one prize that pays them most."
            ));
        }
        let places = self.places();
        for &index in &self.funds {
            let fund = &self.rules.funds[index];
            let category = cell(fund.category.as_ref().map(|category| format!(" ({category})")));
            working.heading(format!("{}{category}", fund.name));
            let mut pools = self.pools.iter().filter(|pool| pool.fund == index);
            match pools.find(|pool| pool.members.iter().any(|member| member.0 == id)) {
                Some(pool) => self.explain_pool(pool, name, &mut working),
                None if !contender.belongs[index] => {
                    working.say(format!("The {noun} is not in this category."))
                }
                None => {
                    working.say(format!("Its prizes go to these {noun}s:"));
                    let rows = places.iter().filter(|place| place.fund == index).map(|place| {
                        let winner = place.winner.map_or("nobody".into(), name);
                        [place.place.to_string(), winner, place.amount.to_string()]
                    });
                    working.table(["Place", column, "Amount"], rows);
                }
            }
        }
        let won = places.iter().filter(|place| place.winner == Some(id));
        working.heading(format!("In all: {}", won.map(|place| place.amount).sum::<Money>()));
        working
    }

    fn explain_pool(&self, pool: &Pool, name: &dyn Fn(usize) -> String, working: &mut Working) {
        let (noun, column) = self.words();
        let prize = |index| self.prize(pool.fund, pool.first + index);
        let total: Money = (0..pool.members.len()).map(|index| prize(index).amount).sum();
        let tied = format!("{} {noun}s on {}", pool.members.len(), pool.score);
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
        let rows = pool.members.iter().enumerate().map(|(index, &(id, _, share))| {
            let Prize { amount, trophy } = prize(index);
            let place = (pool.first + index + 1).to_string();
            [place, name(id), amount.to_string(), share.to_string(), trophy]
        });
        working.table(["Place", column, "Prize", "Takes", "Trophy"], rows);
    }

    fn words(&self) -> (&'static str, &'static str) {
        match self.noun {
            Noun::Player => ("player", "Player"),
            Noun::Team => ("team", "Team"),
        }
    }

    fn prize(&self, fund: usize, index: usize) -> Prize {
        self.rules.funds[fund].prizes.get(index).cloned().unwrap_or_default()
    }
}
