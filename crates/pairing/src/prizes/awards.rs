//! A section's whole prize list, whoever wins: players, teams, clubs or federations.

use super::allotment::{Allotment, Contender, Noun};
use super::{Contest, Fund, Money, Rules, players_in_order};
use crate::standings::Standings;
use crate::standings::groups::{GroupRow, GroupRules, GroupStandings, Grouping, Section};
use crate::teams::prizes::{BoardPrizeRules, PlayerRow, bands, best_players, is_in_category};
use crate::teams::standings::{TeamRow, TeamStandings};
use crate::teams::{TeamEntry, TeamIndex, TeamTournament};
use crate::words::who;
use crate::working::Working;
use crate::{PlayerIndex, Tournament};

/// Who takes a prize.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winner {
    /// A player, of either kind of section.
    Player(PlayerIndex),
    /// A team of a team section.
    Team(TeamIndex),
    /// A club or a federation in an individual section, by the name of its row.
    Group(Grouping, String),
}

/// How an individual section ranks its clubs, or its federations.
#[derive(Clone, Debug)]
pub struct GroupContest<'a> {
    /// Which of the two.
    pub grouping: Grouping,
    /// Who counts.
    pub rules: GroupRules,
    /// The other sections whose players count too.
    pub pooled: Vec<Section<'a>>,
}

/// One line of [`Awards`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awarded {
    /// An index into [`Rules::funds`].
    pub fund: usize,
    /// The place in that fund, from 1. A share can reach places beyond the last prize.
    pub place: usize,
    /// The winner, or `None` if nobody was left to take it.
    pub winner: Option<Winner>,
    /// The money paid, after sharing.
    pub amount: Money,
    /// The place's trophy, or empty.
    pub trophy: String,
}

/// A fund that this kind of section cannot award.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the fund [{fund}] is for {contest}, but {cause}")]
pub struct MisplacedFund {
    fund: String,
    contest: Contest,
    cause: String,
}

/// The funds that one ranking decides.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    allotment: Allotment,
    /// Who each id stands for, and their name in sentences.
    entrants: Vec<(Winner, String)>,
}

/// Every prize of a section. The lines always add up to the funds.
///
/// `one prize each` holds among the players and among the teams, but not from one to the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Awards {
    parts: Vec<Part>,
    lines: Vec<Awarded>,
}

impl Rules {
    /// Checks that a section can award every fund. `boards` is absent for an individual section.
    pub fn fit(&self, boards: Option<usize>) -> Result<(), MisplacedFund> {
        self.funds.iter().try_for_each(|fund| {
            let cause = match (fund.contest, boards) {
                (Contest::Teams, None) => {
                    "this section is individual; write `for = clubs` or `for = federations`"
                        .to_owned()
                }
                (Contest::Board(_) | Contest::Band(_), None) => {
                    "this section has no teams".to_owned()
                }
                (Contest::Groups(_), Some(_)) => {
                    "this section is between teams; write `for = teams`".to_owned()
                }
                (Contest::Board(board), Some(boards)) if board > boards + 1 => {
                    format!(
                        "the last board is {boards}, and reserves compete as board {}",
                        boards + 1
                    )
                }
                _ => return Ok(()),
            };
            Err(MisplacedFund { fund: fund.name.clone(), contest: fund.contest, cause })
        })
    }

    fn funds_for(&self, is_for: impl Fn(Contest) -> bool) -> Vec<usize> {
        (0..self.funds.len()).filter(|&fund| is_for(self.funds[fund].contest)).collect()
    }
}

impl Awards {
    /// The prizes of an individual section that starts in `year`, with those for its clubs and
    /// federations. In such a fund, a category says which players count. A grouping that `groups`
    /// lacks has the usual rules.
    pub fn of_individuals(
        tournament: &Tournament,
        standings: &Standings,
        rules: &Rules,
        groups: &[GroupContest],
        year: u16,
    ) -> Result<Self, MisplacedFund> {
        rules.fit(None)?;
        let funds =
            rules.funds_for(|contest| matches!(contest, Contest::Entrants | Contest::Players));
        let contenders = players_in_order(tournament, standings, rules, year);
        let allotment = Allotment::new(rules, Noun::Player, funds, contenders);
        let mut parts = vec![Part { allotment, entrants: players(tournament) }];
        for (index, fund) in rules.funds.iter().enumerate() {
            let Contest::Groups(grouping) = fund.contest else { continue };
            let announced = groups.iter().find(|it| it.grouping == grouping);
            let pooled = announced.into_iter().flat_map(|it| &it.pooled).copied();
            let counted: Vec<_> = ([(tournament, standings)].into_iter().chain(pooled))
                .map(|(section, all)| {
                    (section, all.only(|player| fund.admits(&section[player], year)))
                })
                .collect();
            let sections: Vec<_> =
                counted.iter().map(|(section, counted)| (*section, counted)).collect();
            let ranked = GroupStandings::of(
                &sections,
                grouping,
                &announced.map(|it| it.rules).unwrap_or_default(),
            );
            let rows = ranked.rows().iter().enumerate();
            let contenders =
                rows.filter(|(_, row)| row.complete && standings.rounds() > 0).map(|(id, row)| {
                    Contender {
                        id,
                        rank: row.rank,
                        score: format!("{} points", row.points),
                        belongs: vec![true; rules.funds.len()],
                    }
                });
            let entrant =
                |row: &GroupRow| (Winner::Group(grouping, row.name.clone()), row.name.clone());
            parts.push(Part {
                allotment: Allotment::new(rules, Noun::Team, vec![index], contenders.collect()),
                entrants: ranked.rows().iter().map(entrant).collect(),
            });
        }
        Ok(Self::of(parts))
    }

    /// The prizes of a team section that starts in `year`: for places, bands and boards. A team
    /// belongs to a category if all who played for it do, except that a rating limit is on their mean.
    pub fn of_teams(
        event: &TeamTournament,
        standings: &TeamStandings,
        rules: &Rules,
        boards: &BoardPrizeRules,
        year: u16,
    ) -> Result<Self, MisplacedFund> {
        rules.fit(Some(event.boards()))?;
        let rows = best_players(event, standings.rounds(), boards);
        let may_win = |row: &&PlayerRow| !rules.ineligible.contains(&row.player);
        let contenders = rows.iter().filter(may_win).filter_map(|row| {
            let belongs = |fund: &Fund| {
                [Contest::Players, Contest::Board(row.board)].contains(&fund.contest)
                    && fund.admits(&event.games[row.player], year)
            };
            let (score, belongs) =
                (row.achievement(boards.measure), rules.funds.iter().map(belongs).collect());
            Some(Contender { id: row.player.0, rank: row.rank?, score, belongs })
        });
        let funds =
            rules.funds_for(|contest| matches!(contest, Contest::Players | Contest::Board(_)));
        let allotment = Allotment::new(rules, Noun::Player, funds, contenders.collect());
        let for_players = Part { allotment, entrants: players(&event.games) };
        Ok(Self::of(vec![for_teams(event, standings, rules, year), for_players]))
    }

    fn of(parts: Vec<Part>) -> Self {
        let mut lines = Vec::new();
        for Part { allotment, entrants } in &parts {
            lines.extend(allotment.places().into_iter().map(|place| Awarded {
                fund: place.fund,
                place: place.place,
                winner: place.winner.map(|id| entrants[id].0.clone()),
                amount: place.amount,
                trophy: place.trophy,
            }));
        }
        lines.sort_by_key(|line| (line.fund, line.place));
        Self { parts, lines }
    }

    /// The list fund by fund, from first place down.
    pub fn lines(&self) -> &[Awarded] {
        &self.lines
    }

    /// Trophies that hang on a tie which nothing has broken.
    pub fn warnings(&self) -> Vec<String> {
        self.parts
            .iter()
            .flat_map(|part| part.allotment.warnings(&|id| part.entrants[id].1.clone()))
            .collect()
    }

    /// Why somebody gets what they get. It is empty for a stranger to the section.
    pub fn explain(&self, whom: &Winner) -> Working {
        let mut working = Working::default();
        for Part { allotment, entrants } in &self.parts {
            if let Some(id) = entrants.iter().position(|entrant| entrant.0 == *whom) {
                working.append(allotment.explain(id, &|id| entrants[id].1.clone()));
            }
        }
        working
    }
}

fn players(tournament: &Tournament) -> Vec<(Winner, String)> {
    tournament.indices().map(|player| (Winner::Player(player), who(tournament, player))).collect()
}

fn for_teams(event: &TeamTournament, standings: &TeamStandings, rules: &Rules, year: u16) -> Part {
    let bands = bands(standings, rules.band_count(), rules.medallists);
    let rounds: Vec<_> = (1..=standings.rounds()).map(|round| event.entries(round)).collect();
    let has_played = |row: &&TeamRow| {
        !row.annulled
            && rounds.iter().any(|entries: &Vec<TeamEntry>| entries[row.team.0].played().is_some())
    };
    let contenders = standings.rows().iter().filter(has_played).map(|row| {
        let belongs = |fund: &Fund| {
            let in_band = match fund.contest {
                Contest::Band(band) => bands
                    .get(band)
                    .is_some_and(|band| band.standings.rows().iter().any(|it| it.team == row.team)),
                _ => true,
            };
            in_band
                && fund
                    .category
                    .as_ref()
                    .is_none_or(|it| is_in_category(event, row.team, rounds.len(), it, year))
        };
        let primary = standings.primary();
        Contender {
            id: row.team.0,
            rank: row.rank,
            score: format!("{} {}", row.points.of(primary), primary.name()),
            belongs: rules.funds.iter().map(belongs).collect(),
        }
    });
    let funds = rules.funds_for(|contest| {
        matches!(contest, Contest::Entrants | Contest::Teams | Contest::Band(_))
    });
    let entrant =
        |team| (Winner::Team(team), format!("{} ({})", event[team].name, event[team].number));
    Part {
        allotment: Allotment::new(rules, Noun::Team, funds, contenders.collect()),
        entrants: event.indices().map(entrant).collect(),
    }
}
