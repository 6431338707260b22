//! A federation's rating and classes, as data.

use crate::rating::tables;
use crate::{Score, Sex, Title};

/// A national rating and the classes that go with it. `None` is a number that the federation has
/// not supplied, or a condition that it does not set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scheme {
    /// What the scheme is called.
    pub name: String,
    /// The rating of a player who has none.
    pub start: u16,
    /// What is added to a FIDE rating to give the national one.
    pub fide_offset: Option<i16>,
    /// K for changes worked out with FIDE's table. Without it, ratings are not updated.
    pub k: Option<u16>,
    /// The largest rating difference that counts in a change.
    pub largest_difference: Option<u16>,
    /// The lowest score of any norm, as so many points of so many games.
    pub minimum_score: Option<(Score, u8)>,
    /// Whether a forfeit loss without an excuse voids a norm.
    pub forfeit_voids: bool,
    /// Whether wins over the lowest rated may be dropped.
    pub drop_wins: bool,
    /// Whether a norm reached before the last round stands.
    pub claim_early: bool,
    /// Whether a last-round forfeit win counts as a game once the score is reached.
    pub last_forfeit_counts: bool,
    /// Whether each surplus point adds a game to a norm.
    pub surplus_adds_games: bool,
    /// The classes, highest first.
    pub classes: Vec<Class>,
    /// The settings that the federation has yet to supply, for telling the arbiter.
    pub missing: Vec<String>,
}

/// A number that may differ for women.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySex {
    /// The number that anybody may use.
    pub open: Option<u16>,
    /// The number for women.
    pub women: Option<u16>,
}

impl BySex {
    pub(super) fn of(self, sex: Option<Sex>) -> Option<u16> {
        self.women.filter(|_| sex == Some(Sex::Female)).or(self.open)
    }
}

/// A line of a printed norm table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    /// With this many games,
    pub games: u8,
    /// against a field averaging this or more,
    pub from_average: u16,
    /// this score is a norm.
    pub score: Score,
}

/// A national title or category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// Its name.
    pub name: String,
    /// Its abbreviations in rating lists.
    pub codes: Vec<String>,
    /// How many norms it takes. With 0 the rating alone gives it.
    pub norms: u8,
    /// The fewest games of one norm.
    pub games: u8,
    /// The fewest games of all norms together.
    pub games_in_all: u16,
    /// The national performance that is a norm.
    pub performance: BySex,
    /// Whether women have a lower performance that the federation has yet to supply.
    pub women_missing: bool,
    /// Lines of a norm table, which also make a norm.
    pub table: Vec<Band>,
    /// The FIDE rating needed.
    pub fide_rating: BySex,
    /// The national rating needed.
    pub national_rating: BySex,
    /// The fewest clubs in a norm's field.
    pub clubs: Option<u8>,
    /// The most of that field from one club, in per cent.
    pub most_from_one_club: Option<u8>,
    /// The least of that field with a FIDE rating, in per cent.
    pub fide_rated: Option<u8>,
    /// The most rounds on one day.
    pub rounds_a_day: Option<u8>,
    /// The least time for each player, in minutes.
    pub minutes: Option<u16>,
    /// The FIDE titles that give the class outright.
    pub titles: Vec<Title>,
    /// Whether any FIDE rating gives it outright.
    pub any_fide_rating: bool,
}

impl Scheme {
    /// The class of that name or code, in any letter case, as an index into `classes`.
    pub fn class(&self, name: &str) -> Option<usize> {
        let same = |known: &String| known.to_lowercase() == name.trim().to_lowercase();
        self.classes.iter().position(|class| same(&class.name) || class.codes.iter().any(same))
    }

    /// The score that is known to be a norm of `class` in so many games, in a field of that average
    /// rating.
    pub fn required(
        &self,
        class: &Class,
        sex: Option<Sex>,
        games: usize,
        average: i64,
    ) -> Option<Score> {
        let scores = || (0..=2 * games as i64).filter(|_| games > 0);
        let by_performance = class.performance.of(sex).and_then(|performance| {
            scores().find(|&made| average + tables::dp(made, games) >= performance.into())
        });
        let by_table = (class.table.iter())
            .filter(|band| usize::from(band.games) == games && average >= band.from_average.into())
            .map(|band| band.score);
        let score = by_table.chain(by_performance.map(tables::score)).min()?;
        Some(score.max(self.minimum(games)))
    }

    /// The lowest score of any norm, in proportion to the games and rounded up to a half point.
    pub(super) fn minimum(&self, games: usize) -> Score {
        let Some((score, of)) = self.minimum_score else { return Score::ZERO };
        let hundredths = score.hundredths().unsigned_abs() as usize * games;
        tables::score(hundredths.div_ceil(50 * usize::from(of.max(1))) as i64)
    }
}
