//! Tie-breaks from the opponents' scores (C.07, articles 8 and 9), with unplayed rounds (15, 16).

use super::own_results::is_voluntarily_unplayed;
use super::sheet::Sheet;
use super::specifier::Kind;
use super::tally::{self, Measure, Tally, Term};
use super::{Edition, TieBreak};
use crate::working::Decimal;
use crate::{Entry, PlayerIndex, Score};

/// Buchholz, Fore Buchholz and Sonneborn-Berger.
pub(super) fn sum_of_scores<'a>(
    sheet: &Sheet<'a>,
    tie_break: TieBreak,
    edition: Edition,
) -> Measure<'a> {
    let fore = tie_break.kind == Kind::ForeBuchholz;
    let sheet = if fore { sheet.with_last_round_drawn() } else { sheet.clone() };
    let adjusted = sheet.tournament.indices().map(|p| adjusted_score(&sheet, p)).collect();
    let field = OpponentScores { sheet, adjusted, tie_break, edition };
    Box::new(move |player| {
        let terms = terms_of(&field.sheet, player, |round| field.term(player, round));
        let places = if tie_break.kind == Kind::SonnebornBerger { 2 } else { 1 };
        Tally::sum(tally::cut(terms, tie_break), places)
    })
}

/// With room for every round at once, since growing the list took longer than filling it.
fn terms_of(
    sheet: &Sheet,
    player: PlayerIndex,
    term: impl Fn((usize, Entry)) -> Option<Term>,
) -> Vec<Term> {
    let mut terms = Vec::with_capacity(sheet.rounds);
    terms.extend(sheet.entries(player).filter_map(term));
    terms
}

/// The score that opponents see: requested byes that no game followed count as draws (16.3).
fn adjusted_score(sheet: &Sheet, player: PlayerIndex) -> Score {
    if sheet.is_round_robin() {
        return sheet.points(player);
    }
    let from_the_end = sheet.entries(player).rev().map(|(_, entry)| entry);
    let revalued = (from_the_end.take_while(|&entry| is_voluntarily_unplayed(entry)))
        .filter(|entry| matches!(entry, Entry::Bye(_)))
        .map(|entry| sheet.tournament.scoring.draw - sheet.earned(entry));
    sheet.points(player) + revalued.sum()
}

struct OpponentScores<'a> {
    sheet: Sheet<'a>,
    adjusted: Vec<Score>,
    tie_break: TieBreak,
    edition: Edition,
}

impl OpponentScores<'_> {
    fn term(&self, player: PlayerIndex, (round, entry): (usize, Entry)) -> Option<Term> {
        let forfeits_played = self.tie_break.forfeits_played || self.sheet.is_round_robin();
        let met = entry.opponent().filter(|_| forfeits_played || !is_forfeit(entry));
        let (score, note) = match met {
            Some(opponent) if self.adjusted[opponent.0] == self.sheet.points(opponent) => {
                (self.adjusted[opponent.0], "")
            }
            Some(opponent) => (self.adjusted[opponent.0], "their final byes count as draws"),
            None if self.sheet.is_round_robin() => return None,
            None => self.dummy(player, entry),
        };
        let voluntary = met.is_none() && is_voluntarily_unplayed(entry);
        let mut term = Term { voluntary, note, ..Term::new((round, entry), score) };
        if self.tie_break.kind == Kind::SonnebornBerger {
            term.basis = Some(term.value);
            term.value = Decimal::product(score, self.sheet.earned(entry));
        }
        Some(term)
    }

    /// The score of the opponent imagined for an unplayed round (16.4).
    fn dummy(&self, player: PlayerIndex, entry: Entry) -> (Score, &'static str) {
        let own = self.sheet.points(player);
        let (cap, capped) = match entry.opponent() {
            Some(opponent) => (self.adjusted[opponent.0], "dummy, capped at the opponent's score"),
            None => (
                std::iter::repeat_n(self.sheet.tournament.scoring.draw, self.sheet.rounds).sum(),
                "dummy, capped at a draw a round",
            ),
        };
        if self.edition == Edition::March2026 && cap < own {
            (cap, capped)
        } else {
            (own, "dummy with the player's own score")
        }
    }
}

fn is_forfeit(entry: Entry) -> bool {
    matches!(entry, Entry::Forfeit { .. })
}

/// The mean of another tie-break over the opponents met at the board.
pub(super) fn average_of<'a>(sheet: &'a Sheet, measure: &Measure, places: u8) -> Measure<'a> {
    let values: Vec<_> = sheet.tournament.indices().map(|player| measure(player).value).collect();
    Box::new(move |player| {
        let terms = terms_of(sheet, player, |round| match round.1 {
            Entry::Played { opponent, .. } => Some(Term::new(round, values[opponent.0]?)),
            _ => None,
        });
        Tally::mean(terms, places)
    })
}

/// The score from which an opponent counts for Koya: half the maximum, moved by `/L` (9.2, 14.5).
pub(super) fn koya_threshold(sheet: &Sheet, limit: i8) -> Decimal {
    let scheduled = |player| sheet.entries(player).filter(|(_, e)| e.opponent().is_some()).count();
    let games = if sheet.is_round_robin() {
        sheet.tournament.indices().map(scheduled).max().unwrap_or(0)
    } else {
        sheet.rounds
    };
    let half_wins =
        std::iter::repeat_n(Decimal::product(sheet.tournament.scoring.win, Score::HALF), games);
    Decimal::sum(half_wins.chain([Decimal::hundredths(50 * i64::from(limit), 1)]), 1)
}

pub(super) fn koya<'a>(sheet: &'a Sheet, limit: i8) -> Measure<'a> {
    let threshold = koya_threshold(sheet, limit);
    let term = move |round: (usize, Entry)| {
        let score = Decimal::from(sheet.points(round.1.opponent()?));
        let term = Term::new(round, sheet.earned(round.1));
        Some(Term { basis: Some(score), left_out: score < threshold, ..term })
    };
    Box::new(move |player| Tally::sum(terms_of(sheet, player, term), 1))
}
