//! A tie-break value with the terms it is made of, so that the working is the real sum.

use super::TieBreak;
use crate::working::Decimal;
use crate::{Entry, PlayerIndex};

/// Works out one tie-break for any player.
pub(crate) type Measure<'a> = Box<dyn Fn(PlayerIndex) -> Tally + 'a>;

/// What one round contributes.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) round: usize,
    pub(crate) entry: Entry,
    /// The opponent's score, where the value is derived from it.
    pub(crate) basis: Option<Decimal>,
    pub(crate) value: Decimal,
    /// A voluntary unplayed round, which is first in line for a cut (16.5).
    pub(crate) voluntary: bool,
    pub(crate) left_out: bool,
    pub(crate) note: &'static str,
}

impl Term {
    pub(crate) fn new((round, entry): (usize, Entry), value: impl Into<Decimal>) -> Self {
        let value = value.into();
        Self { round, entry, basis: None, value, voluntary: false, left_out: false, note: "" }
    }

    fn significance(&self) -> (Decimal, Decimal) {
        (self.basis.unwrap_or(self.value), self.value)
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) terms: Vec<Term>,
    pub(crate) value: Option<Decimal>,
}

impl Tally {
    pub(crate) fn single(value: Option<i64>) -> Self {
        Self { terms: Vec::new(), value: value.map(Decimal::whole) }
    }

    pub(crate) fn sum(terms: Vec<Term>, places: u8) -> Self {
        let value = Some(Decimal::sum(kept(&terms).map(|term| term.value), places));
        Self { terms, value }
    }

    pub(crate) fn mean(terms: Vec<Term>, places: u8) -> Self {
        let sum = Decimal::sum(kept(&terms).map(|term| term.value), places);
        Self { value: sum.divided(kept(&terms).count(), places), terms }
    }
}

pub(crate) fn kept(terms: &[Term]) -> impl Iterator<Item = &Term> {
    terms.iter().filter(|term| !term.left_out)
}

/// Leaves out the least significant terms and, for a median, the most significant (14.1-4).
pub(crate) fn cut(mut terms: Vec<Term>, tie_break: TieBreak) -> Vec<Term> {
    fn remaining(terms: &[Term]) -> impl Iterator<Item = usize> {
        (0..terms.len()).filter(|&index| !terms[index].left_out)
    }
    for _ in 0..tie_break.cut {
        let least = remaining(&terms).min_by_key(|&index| terms[index].significance());
        let voluntary = remaining(&terms)
            .filter(|&index| terms[index].voluntary)
            .min_by_key(|&index| (terms[index].value, terms[index].basis));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_worthless_unplayed_rounds_the_one_with_the_lower_dummy_is_cut_first() {
        let term = |(basis, value, voluntary)| Term {
            basis: Some(Decimal::whole(basis)),
            voluntary,
            ..Term::new((1, Entry::Bye(crate::Bye::Zero)), Decimal::whole(value))
        };
        let terms = [(7, 0, true), (2, 0, true), (5, 5, false), (6, 6, false)].map(term);
        let terms = cut(terms.to_vec(), "SB/C2".parse().unwrap());
        assert_eq!(
            terms.iter().map(|it| it.left_out).collect::<Vec<_>>(),
            [false, true, true, false]
        );
    }
}
