//! A player's ratings, period by period.

use flagfall_pairing::{Rating, Title};
use flagfall_proto::v1::{RankBy, RatingPeriod};

use crate::{Day, Player, convert};

/// What a player is rated in one period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratings {
    /// FIDE's rating.
    pub rating: Option<Rating>,
    /// The national one.
    pub national: Option<Rating>,
    /// The published K factor.
    pub k: Option<u32>,
    /// The FIDE title.
    pub title: Option<Title>,
}

impl Ratings {
    /// The rating that counts under this rule.
    pub fn by(self, rule: RankBy) -> Option<Rating> {
        rule.pick(self.rating, self.national)
    }

    /// For the schemas, as a period that is over on the day `until`.
    pub fn written(self, until: Day) -> RatingPeriod {
        let number = |rating: Option<Rating>| rating.map_or(0, |it| it.get().into());
        RatingPeriod {
            until: until.to_string(),
            rating: number(self.rating),
            national_rating: number(self.national),
            k: self.k.unwrap_or(0),
            title: convert::text_or_empty(self.title),
        }
    }
}

impl From<&RatingPeriod> for Ratings {
    fn from(written: &RatingPeriod) -> Self {
        let rating = |number: u32| number.try_into().ok().and_then(Rating::new);
        Self {
            rating: rating(written.rating),
            national: rating(written.national_rating),
            k: convert::unless_zero(written.k),
            title: Title::from_code(&written.title),
        }
    }
}

impl Player {
    /// What they are rated now.
    pub fn latest_ratings(&self) -> Ratings {
        Ratings {
            rating: self.details.rating,
            national: self.national_rating(),
            k: convert::unless_zero(self.record.k),
            title: self.details.title,
        }
    }

    /// The periods that are over, oldest first, each with the first day on which it no longer holds.
    pub fn earlier_ratings(&self) -> impl DoubleEndedIterator<Item = (Ratings, Day)> {
        let periods = self.membership.earlier_ratings.iter();
        periods.filter_map(|period| Some((period.into(), convert::day(&period.until)?)))
    }

    /// What they began with. Pairings and tie-breaks go by that (C.07, 10).
    pub fn first_ratings(&self) -> Ratings {
        self.membership.earlier_ratings.first().map_or_else(|| self.latest_ratings(), Ratings::from)
    }

    /// What a game on this day is rated with.
    pub fn ratings_on(&self, day: Day) -> Ratings {
        let period = self.earlier_ratings().find(|&(_, until)| day < until);
        period.map_or_else(|| self.latest_ratings(), |(ratings, _)| ratings)
    }
}
