//! How a season gives points and ranks by them.

use std::num::NonZeroUsize;

use flagfall_text::{Conjunction, list};

use crate::Score;
use crate::standings::Category;

/// A season's regulations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// What an event gives.
    pub award: Award,
    /// What everybody who takes part in an event gets besides.
    pub for_taking_part: Score,
    /// What makes a place shared.
    pub ties: Ties,
    /// What those who share a place get.
    pub shared: SharedPlaces,
    /// How many of a player's results count, if not all.
    pub best: Option<NonZeroUsize>,
    /// How many events a player needs for a rank, once the season has had that many.
    pub least: usize,
    /// What ranks those who are level, in order.
    pub tie_breaks: Vec<SeasonTieBreak>,
    /// The parts of the field that have a table of their own.
    pub categories: Vec<Category>,
    /// Where a category's places are counted.
    pub category_places: CategoryPlaces,
    /// The year that ages are counted in, if not that of the first event.
    pub year: Option<u16>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            award: Award::Score,
            for_taking_part: Score::ZERO,
            ties: Ties::default(),
            shared: SharedPlaces::default(),
            best: None,
            least: 0,
            tie_breaks: vec![SeasonTieBreak::Total, SeasonTieBreak::Places],
            categories: Vec::new(),
            category_places: CategoryPlaces::default(),
            year: None,
        }
    }
}

/// What an event gives a player, before its weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Award {
    /// The score made in it.
    Score,
    /// That score in per cent of what winning every round would have made.
    Percentage,
    /// These points for the places from the first on, and none for the others.
    Places(Vec<Score>),
}

/// What makes a place in an event shared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Ties {
    /// Being level after the event's tie-breaks.
    #[default]
    Broken,
    /// Being level on score.
    Shared,
}

/// What those who share a place get.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum SharedPlaces {
    /// Equal parts of the points for the places that they cover.
    #[default]
    Split,
    /// The points for the highest of those places, each.
    Full,
}

/// Where the places are counted that give a category's points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum CategoryPlaces {
    /// In the whole field, so that a category's table is a part of the whole table.
    #[default]
    Overall,
    /// Among the category's own players in each event.
    Within,
}

/// What ranks players who are level on a season's points. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum SeasonTieBreak {
    /// The points of all results, counted or not.
    Total,
    /// First places, then second places, and so on.
    Places,
    /// Events played.
    Events,
    /// The score made in all events.
    Score,
    /// The points in the last event, then in the one before, and so on.
    Latest,
}

impl SeasonTieBreak {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Total => "the points of all results",
            Self::Places => "the better places",
            Self::Events => "more events played",
            Self::Score => "the score in all events",
            Self::Latest => "the points in the latest event",
        }
    }
}

impl Rules {
    /// The regulations, a sentence each.
    pub fn in_words(&self) -> Vec<String> {
        let shown = |points: Score| super::Points::from(points).to_string();
        let mut sentences = Vec::new();
        match &self.award {
            Award::Score => sentences.push("An event gives the score made in it.".to_owned()),
            Award::Percentage => {
                sentences.push("An event gives the score in per cent of its rounds.".into());
            }
            Award::Places(points) => {
                let points: Vec<_> = points.iter().copied().map(shown).collect();
                sentences.push(format!("Points by place: {}.", points.join(", ")));
                let level = match self.ties {
                    Ties::Broken => "after an event's tie-breaks",
                    Ties::Shared => "on score",
                };
                let get = match self.shared {
                    SharedPlaces::Split => "split the points of their places",
                    SharedPlaces::Full => "each get the points of the highest of their places",
                };
                sentences.push(format!("Those who are level {level} {get}."));
            }
        }
        if self.for_taking_part != Score::ZERO {
            sentences.push(format!("Taking part gives {} more.", shown(self.for_taking_part)));
        }
        sentences.push(match self.best.map(NonZeroUsize::get) {
            None => "Every result counts.".into(),
            Some(1) => "The best result counts.".into(),
            Some(best) => format!("The best {best} results count."),
        });
        if self.least > 1 {
            sentences.push(format!("A rank takes {} events.", self.least));
        }
        let tie_breaks = self.tie_breaks.iter().map(|it| it.in_words());
        sentences.push(match self.tie_breaks.is_empty() {
            true => "Equal points share a rank.".into(),
            false => format!("Ties go by {}.", list(tie_breaks, Conjunction::Then)),
        });
        sentences
    }
}
