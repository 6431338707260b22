//! A tie-break value with the terms it is made of, so that the working is the real sum.

use super::TieBreak;
use crate::working::Decimal;
use crate::{Entry, PlayerIndex};

/// Works out one tie-break for any player.
pub(super) type Measure<'a> = Box<dyn Fn(PlayerIndex) -> Tally + 'a>;

/// What one round contributes.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) round: usize,
    pub(super) entry: Entry,
    /// The opponent's score, where the value is derived from it.
    pub(super) basis: Option<Decimal>,
    pub(super) value: Decimal,
    /// A voluntary unplayed round, which is first in line for a cut (16.5).
    pub(super) voluntary: bool,
    pub(super) left_out: bool,
    pub(super) note: &'static str,
}

impl Term {
    pub(super) fn new((round, entry): (usize, Entry), value: impl Into<Decimal>) -> Self {
        let value = value.into();
        Self { round, entry, basis: None, value, voluntary: false, left_out: false, note: "" }
    }

    fn significance(&self) -> (Decimal, Decimal) {
        (self.basis.unwrap_or(self.value), self.value)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) terms: Vec<Term>,
    pub(super) value: Option<Decimal>,
}

impl Tally {
    pub(super) fn single(value: Option<i64>) -> Self {
        Self { terms: Vec::new(), value: value.map(Decimal::whole) }
    }

    pub(super) fn sum(terms: Vec<Term>, places: u8) -> Self {
        let value = Some(Decimal::sum(kept(&terms).map(|term| term.value), places));
        Self { terms, value }
    }

    pub(super) fn mean(terms: Vec<Term>, places: u8) -> Self {
        let sum = Decimal::sum(kept(&terms).map(|term| term.value), places);
        Self { value: sum.divided(kept(&terms).count(), places), terms }
    }
}

pub(super) fn kept(terms: &[Term]) -> impl Iterator<Item = &Term> {
    terms.iter().filter(|term| !term.left_out)
}

/// Leaves out the least significant terms and, for a median, the most significant (14.1-4).
pub(super) fn cut(mut terms: Vec<Term>, tie_break: TieBreak) -> Vec<Term> {
    fn remaining(terms: &[Term]) -> impl Iterator<Item = usize> {
        (0..terms.len()).filter(|&index| !terms[index].left_out)
    }
    for _ in 0..tie_break.cut {
        let least = remaining(&terms).min_by_key(|&index| terms[index].significance());
        let voluntary = remaining(&terms)
            .filter(|&index| terms[index].voluntary)
            .min_by_key(|&i| terms[i].value);
        // 16.5.1: the lowest voluntary term goes instead, unless it is the smaller of the two.
        let dropped = least.into_iter().chain(voluntary).max_by_key(|&index| terms[index].value);
        let Some(dropped) = dropped else { break };
        terms[dropped].left_out = true;
    }
    for _ in 0..if tie_break.median { tie_break.cut } else { 0 } {
        let most = remaining(&terms).max_by_key(|&index| terms[index].significance());
        let Some(dropped) = most else { break };
        terms[dropped].left_out = true;
    }
    terms
}
