//! Tie-breaks from the opponents' scores (C.07, articles 8 and 9), with unplayed rounds (15, 16).

use std::borrow::Cow;

use super::own_results::is_voluntarily_unplayed;
use super::sheet::Sheet;
use super::specifier::Kind;
use super::tally::{self, Measure, Tally, Term};
use super::{Edition, TieBreak};
use crate::working::Decimal;
use crate::{Entry, PlayerIndex, Score};

/// Buchholz, Fore Buchholz and Sonneborn-Berger.
pub(crate) fn sum_of_scores<'a>(
    sheet: &'a Sheet<'a>,
    tie_break: TieBreak,
    edition: Edition,
) -> Measure<'a> {
    match tie_break.kind {
        Kind::SonnebornBerger => sonneborn_berger(sheet, sheet, tie_break, edition),
        Kind::ForeBuchholz => {
            sum(Cow::Owned(sheet.with_last_round_drawn()), None, tie_break, edition)
        }
        _ => sum(Cow::Borrowed(sheet), None, tie_break, edition),
    }
}

/// The opponents' scores on `sheet`, each times the points `made` against them. For teams the two
/// may be different scores (13.2).
pub(crate) fn sonneborn_berger<'a>(
    sheet: &'a Sheet<'a>,
    made: &'a Sheet<'a>,
    tie_break: TieBreak,
    edition: Edition,
) -> Measure<'a> {
    sum(Cow::Borrowed(sheet), Some(made), tie_break, edition)
}

fn sum<'a>(
    sheet: Cow<'a, Sheet<'a>>,
    made: Option<&'a Sheet<'a>>,
    tie_break: TieBreak,
    edition: Edition,
) -> Measure<'a> {
    let adjusted = sheet.tournament.indices().map(|p| adjusted_score(&sheet, p)).collect();
    let field = OpponentScores { sheet, made, adjusted, tie_break, edition };
    Box::new(move |player| {
        let terms = terms_of(&field.sheet, player, |round| field.term(player, round));
        Tally::sum(tally::cut(terms, tie_break), if made.is_some() { 2 } else { 1 })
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
    let from_the_end = sheet.entries(player).rev();
    let revalued = (from_the_end.take_while(|&(_, entry)| is_voluntarily_unplayed(entry)))
        .filter(|(_, entry)| matches!(entry, Entry::Bye(_)))
        .map(|(round, _)| sheet.tournament.scoring.draw - sheet.earned(player, round));
    sheet.points(player) + revalued.sum()
}

struct OpponentScores<'a> {
    sheet: Cow<'a, Sheet<'a>>,
    made: Option<&'a Sheet<'a>>,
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
        if let Some(made) = self.made {
            term.basis = Some(term.value);
            term.value = Decimal::product(score, made.earned(player, round));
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
        } else if self.sheet.of_teams {
            (own, "dummy with the team's own score")
        } else {
            (own, "dummy with the player's own score")
        }
    }
}

fn is_forfeit(entry: Entry) -> bool {
    matches!(entry, Entry::Forfeit { .. })
}

/// The mean of another tie-break over the opponents met at the board.
pub(crate) fn average_of<'a>(sheet: &'a Sheet, measure: &Measure, places: u8) -> Measure<'a> {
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
pub(crate) fn koya_threshold(sheet: &Sheet, limit: i8) -> Decimal {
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

pub(crate) fn koya<'a>(sheet: &'a Sheet, limit: i8) -> Measure<'a> {
    let threshold = koya_threshold(sheet, limit);
    let term = move |player, round: (usize, Entry)| {
        let score = Decimal::from(sheet.points(round.1.opponent()?));
        let term = Term::new(round, sheet.earned(player, round.0));
        Some(Term { basis: Some(score), left_out: score < threshold, ..term })
    };
    Box::new(move |player| Tally::sum(terms_of(sheet, player, |round| term(player, round)), 1))
}
