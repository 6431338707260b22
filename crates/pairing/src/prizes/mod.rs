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
//! let main = Fund { name: "Main".into(), prizes: vec![first], ..Fund::default() };
//! let rules = Rules::new(vec![main]);
//! let list = PrizeList::award(&tournament, &standings, &rules, 2026);
//! assert_eq!(list.awards().iter().map(|award| award.amount).sum::<Money>(), rules.total());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Awards`] is the list of a section that also has prizes for teams, boards, clubs or federations.

mod allotment;
mod awards;
mod choice;
mod contest;
mod money;
mod share;
#[cfg(test)]
mod tests;

use crate::Score;
use allotment::{Allotment, Contender, Noun};
pub use awards::{Awarded, Awards, GroupContest, MisplacedFund, Winner};
pub use contest::Contest;
pub use money::{Money, ParseMoneyError};

use crate::standings::{Category, Row, Standings};
use crate::words::who;
use crate::working::Working;
use crate::{Entry, Player, PlayerIndex, Tournament};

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
    /// Who competes for it.
    pub contest: Contest,
    /// Who may win it, if not everybody.
    pub category: Option<Category>,
    /// The prizes from first place down.
    pub prizes: Vec<Prize>,
}

impl Fund {
    fn admits(&self, player: &Player, year: u16) -> bool {
        self.category.as_ref().is_none_or(|category| category.contains(player, year))
    }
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
    /// Into how many bands a starting list of teams is cut. Absent: as many as the funds reach.
    pub bands: Option<usize>,
    /// How many teams at the top are passed over for band prizes: 3 unless changed.
    pub medallists: usize,
    /// What the amounts are in, as [`Money::in_currency`] takes it, or empty.
    pub currency: String,
}

impl Rules {
    /// These funds, with the usual settings.
    pub fn new(funds: Vec<Fund>) -> Self {
        let (sharing, unit) = (Sharing::default(), Money(1));
        Self {
            funds,
            sharing,
            one_each: true,
            unit,
            ineligible: Vec::new(),
            bands: None,
            medallists: 3,
            currency: String::new(),
        }
    }

    /// Into how many bands a starting list of teams is cut.
    pub fn band_count(&self) -> usize {
        let reach = |fund: &Fund| match fund.contest {
            Contest::Band(band) => band + 1,
            _ => 0,
        };
        self.bands.or(self.funds.iter().map(reach).max()).unwrap_or(0)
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

/// The players' prizes of an individual event. The awards always add up to the funds, so one that
/// is not for players is listed as not awarded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeList {
    allotment: Allotment,
    awards: Vec<Award>,
}

impl PrizeList {
    /// Goes down the standings of an event that starts in `year`, on which age categories depend.
    /// Nobody wins without having played a game.
    pub fn award(tournament: &Tournament, standings: &Standings, rules: &Rules, year: u16) -> Self {
        let contenders = players_in_order(tournament, standings, rules, year);
        let allotment =
            Allotment::new(rules, Noun::Player, (0..rules.funds.len()).collect(), contenders);
        let awards = allotment.places().into_iter().map(|place| Award {
            fund: place.fund,
            place: place.place,
            player: place.winner.map(PlayerIndex),
            amount: place.amount,
            trophy: place.trophy,
        });
        Self { awards: awards.collect(), allotment }
    }

    /// The list fund by fund, from first place down.
    pub fn awards(&self) -> &[Award] {
        &self.awards
    }

    /// Trophies that hang on a tie which nothing has broken.
    pub fn warnings(&self, tournament: &Tournament) -> Vec<String> {
        self.allotment.warnings(&|id| who(tournament, PlayerIndex(id)))
    }

    /// Why a player gets what they get. `tournament` is the one the list was made from.
    pub fn explain(&self, tournament: &Tournament, player: PlayerIndex) -> Working {
        self.allotment.explain(player.0, &|id| who(tournament, PlayerIndex(id)))
    }
}

/// The players of an individual event who may win a prize.
fn players_in_order(
    tournament: &Tournament,
    standings: &Standings,
    rules: &Rules,
    year: u16,
) -> Vec<Contender> {
    let may_win = |row: &&Row| {
        !row.annulled
            && !rules.ineligible.contains(&row.player)
            && (tournament[row.player].rounds.iter().any(|it| matches!(it, Entry::Played { .. }))
 // A knockout can be won by byes and forfeits alone.
 || tournament.system.traits().eliminates && row.points > Score::ZERO)
    };
    let contender = |row: &Row| {
        let belongs = |fund: &Fund| {
            matches!(fund.contest, Contest::Entrants | Contest::Players)
                && fund.admits(&tournament[row.player], year)
        };
        let (score, belongs) =
            (format!("{} points", row.points), rules.funds.iter().map(belongs).collect());
        Contender { id: row.player.0, rank: row.rank, score, belongs }
    };
    standings.rows().iter().filter(may_win).map(contender).collect()
}
