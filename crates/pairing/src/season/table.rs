//! The people of a season, ranked by their points.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use super::{
    Award, CategoryPlaces, Entrant, Event, People, Points, Rules, SeasonTieBreak, Seat, Section,
    SharedPlaces, Ties,
};
use crate::standings::Category;
use crate::{Player, Score};

/// Why a season has no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// [`People::questions`] has some.
    #[error("it is not settled who is who")]
    Unsettled,
    /// A category goes by age, and no year is known.
    #[error("ages need the season's year, and its first event has no date")]
    NoYear,
    /// A sum's denominator is past 38 digits.
    #[error("the places are shared in too many ways for the points to be summed exactly")]
    TooFine,
}

/// What one event has brought a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Earned {
    /// The player's entry. Of two in one event, it is the one that earned more.
    pub seat: Seat,
    /// The place among those who took part.
    pub place: usize,
    /// How many have that place.
    pub sharers: usize,
    /// The points before the event's weight.
    pub unweighted: Points,
    /// The points.
    pub points: Points,
    /// Whether they are among the best, which count.
    pub counts: bool,
}

/// One line of a season's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// One more than the number of players ahead, or `None` with too few events.
    pub rank: Option<usize>,
    /// The latest name and details, with the rating of the first event played.
    pub player: Player,
    /// The name that the public knows, if any of the player's events hides the whole one.
    pub public_name: Option<String>,
    /// What each event has brought, if the player took part.
    pub results: Vec<Option<Earned>>,
    /// The points that count.
    pub points: Points,
    /// The points of all results.
    pub total: Points,
    /// The score made in those events.
    pub score: Score,
}

/// A season's table, or that of one of its categories.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(super) rules: Rules,
    pub(super) rows: Vec<Row>,
}

impl Table {
    /// Ranks the `people` of these `events`, or only those of a category.
    pub fn of(
        events: &[Event],
        people: &People,
        rules: &Rules,
        category: Option<&Category>,
    ) -> Result<Self, TableError> {
        if !people.questions().is_empty() {
            return Err(TableError::Unsettled);
        }
        let year = rules.year.or(events.first().and_then(|event| event.year));
        if year.is_none() && !events.is_empty() && category.is_some_and(Category::depends_on_age) {
            return Err(TableError::NoYear);
        }
        let mut members: Vec<_> = people.all().iter().map(|it| (details(events, it), it)).collect();
        members
            .retain(|(player, _)| category.is_none_or(|it| it.contains(player, year.unwrap_or(0))));
        let contenders = match rules.category_places {
            CategoryPlaces::Overall => BTreeSet::from_iter(Seat::all(events)),
            CategoryPlaces::Within => members.iter().flat_map(|it| it.1).copied().collect(),
        };
        let earned = earnings(events, &Vec::from_iter(contenders), rules);
        let rows = members.into_iter().map(|(player, seats)| {
            row(player, seats.iter().map(|seat| earned[seat]), events, rules)
        });
        let rows = rows.collect::<Option<_>>().ok_or(TableError::TooFine)?;
        let mut table = Self { rules: rules.clone(), rows };
        table.rank(if events.len() < rules.least { 0 } else { rules.least });
        Ok(table)
    }

    /// The rows in rank order, with the unranked last.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    fn rank(&mut self, least: usize) {
        let (rules, is_short) = (&self.rules, |row: &Row| row.events() < least);
        let order = |a: &Row, b: &Row| {
            let by_tie_breaks = || decider(rules, a, b).map_or(Ordering::Equal, |it| it.1);
            is_short(a).cmp(&is_short(b)).then(b.points.cmp(&a.points)).then_with(by_tie_breaks)
        };
        self.rows.sort_by(|a, b| order(a, b).then_with(|| a.player.name.cmp(&b.player.name)));
        let mut rank = 1;
        for level in self.rows.chunk_by_mut(|a, b| order(a, b).is_eq()) {
            level.iter_mut().for_each(|row| row.rank = (!is_short(row)).then_some(rank));
            rank += level.len();
        }
    }
}

impl Row {
    /// How many events the player took part in.
    pub fn events(&self) -> usize {
        self.results.iter().flatten().count()
    }

    /// The places from the best on, and then one that is worse than any.
    fn places(&self) -> Vec<usize> {
        let places = self.results.iter().flatten().map(|it| it.place).chain([usize::MAX]);
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        places
    }

    fn latest_first(&self) -> impl Iterator<Item = Option<Points>> {
        self.results.iter().rev().map(|result| result.map(|it| it.points))
    }
}

/// The first tie-break that parts two rows, and their order by it.
pub(super) fn decider(rules: &Rules, a: &Row, b: &Row) -> Option<(SeasonTieBreak, Ordering)> {
    let order = |tie_break| match tie_break {
        SeasonTieBreak::Total => b.total.cmp(&a.total),
        SeasonTieBreak::Places => a.places().cmp(&b.places()),
        SeasonTieBreak::Events => b.events().cmp(&a.events()),
        SeasonTieBreak::Score => b.score.cmp(&a.score),
        SeasonTieBreak::Latest => b.latest_first().cmp(a.latest_first()),
    };
    rules.tie_breaks.iter().map(|&it| (it, order(it))).find(|(_, order)| order.is_ne())
}

/// The rating is the first event's, so that nobody leaves a category by doing well in it.
fn details(events: &[Event], seats: &[Seat]) -> Player {
    let mut entries = seats.iter().map(|seat| &seat.entrant(events).player);
    let first = entries.next().cloned().unwrap_or_default();
    entries.fold(first, |known, later| {
        let text = |old: String, new: &String| if new.is_empty() { old } else { new.clone() };
        Player {
            name: text(known.name, &later.name),
            title: later.title.or(known.title),
            sex: later.sex.or(known.sex),
            federation: text(known.federation, &later.federation),
            fide_id: later.fide_id.or(known.fide_id),
            born: later.born.or(known.born),
            club: text(known.club, &later.club),
            group: text(known.group, &later.group),
            ..known
        }
    })
}

/// What each of these seats earns, with places counted among them alone. They are in order.
fn earnings(events: &[Event], seats: &[Seat], rules: &Rules) -> BTreeMap<Seat, Earned> {
    let mut earned = BTreeMap::new();
    for seats in seats.chunk_by(|a, b| (a.event, a.section) == (b.event, b.section)) {
        let event = &events[seats[0].event];
        let section = &event.sections[seats[0].section];
        let are_level =
            |a: &Seat, b: &Seat| are_level(section, a.entrant(events), b.entrant(events), rules);
        let mut place = 1;
        for level in seats.chunk_by(are_level) {
            for &seat in level {
                let sharers = level.len();
                let unweighted = award(rules, seat.entrant(events), place, sharers);
                let points = unweighted.times(event.weight);
                earned.insert(
                    seat,
                    Earned { seat, place, sharers, unweighted, points, counts: true },
                );
            }
            place += level.len();
        }
    }
    earned
}

fn are_level(section: &Section, a: &Entrant, b: &Entrant, rules: &Rules) -> bool {
    match rules.ties {
        Ties::Shared if section.ranks_by_score => a.finish.score == b.finish.score,
        _ => a.finish.rank == b.finish.rank,
    }
}

fn award(rules: &Rules, entrant: &Entrant, place: usize, sharers: usize) -> Points {
    let hundredths = |score: Score| i128::from(score.hundredths());
    let (score, out_of) = (hundredths(entrant.finish.score), hundredths(entrant.finish.out_of));
    let (points, divisor) = match &rules.award {
        Award::Score => (score, 1),
        Award::Percentage if out_of > 0 => (score * 100 * 100, out_of),
        Award::Percentage => (0, 1),
        Award::Places(points) => {
            let covered = if rules.shared == SharedPlaces::Split { sharers } else { 1 };
            let points = points.iter().skip(place - 1).take(covered).copied().map(hundredths);
            (points.sum(), covered as i128)
        }
    };
    Points::share(points + hundredths(rules.for_taking_part) * divisor, divisor)
}

fn row(
    player: Player,
    earned: impl Iterator<Item = Earned>,
    events: &[Event],
    rules: &Rules,
) -> Option<Row> {
    let (mut results, mut public_name) = (vec![None::<Earned>; events.len()], None);
    for new in earned {
        let result = &mut results[new.seat.event];
        *result = result.filter(|old| old.points >= new.points).or(Some(new));
        public_name = new.seat.entrant(events).public_name.clone().or(public_name);
    }
    let mut best_first: Vec<_> = results.iter_mut().flatten().collect();
    best_first.sort_by_key(|result| Reverse(result.points));
    let counted = rules.best.map_or(usize::MAX, NonZeroUsize::get);
    best_first.into_iter().skip(counted).for_each(|result| result.counts = false);
    let all = || results.iter().flatten();
    Some(Row {
        rank: None,
        player,
        public_name,
        points: Points::sum(all().filter(|it| it.counts).map(|it| it.points))?,
        total: Points::sum(all().map(|it| it.points))?,
        score: all().map(|it| it.seat.entrant(events).finish.score).sum(),
        results,
    })
}
