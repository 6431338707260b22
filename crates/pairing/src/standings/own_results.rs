//! Tie-breaks from a player's own rounds (C.07, article 7).

use std::cmp::Ordering;

use super::sheet::Sheet;
use super::tally::{Measure, Tally, Term};
use crate::working::Decimal;
use crate::{Bye, Colour, Entry, Outcome, Score};

pub(super) fn points<'a>(sheet: &'a Sheet) -> Measure<'a> {
    Box::new(move |player| {
        let terms =
            sheet.entries(player).map(|round| Term::new(round, sheet.earned(player, round.0)));
        let adjustments = sheet.tournament.adjustments.iter();
        let own = adjustments.filter(|it| it.player == player && it.round <= sheet.rounds);
        let added = own.map(|it| {
            let round = (it.round, sheet.tournament[player].entry(it.round));
            Term { note: "a bonus or a penalty", ..Term::new(round, it.points) }
        });
        Tally::sum(terms.chain(added).collect(), 1)
    })
}

/// The number of rounds that pass a test.
pub(super) fn count<'a>(sheet: &'a Sheet, counts: fn(&Sheet, Entry) -> bool) -> Measure<'a> {
    Box::new(move |player| {
        let term = |round: (_, _)| Term::new(round, Decimal::whole(counts(sheet, round.1).into()));
        Tally::sum(sheet.entries(player).map(term).collect(), 0)
    })
}

/// The number of rounds that earned a win's points, played or not.
pub(super) fn wins<'a>(sheet: &'a Sheet) -> Measure<'a> {
    Box::new(move |player| {
        let term = |(round, entry)| {
            let won = !matches!(entry, Entry::Pending { .. })
                && sheet.earned(player, round) == sheet.tournament.scoring.win;
            Term::new((round, entry), Decimal::whole(won.into()))
        };
        Tally::sum(sheet.entries(player).map(term).collect(), 0)
    })
}

/// In a round robin a forfeit win is a game, and a forfeit loss is not (15.2).
pub(super) fn won_a_game(sheet: &Sheet, entry: Entry) -> bool {
    match entry {
        Entry::Played { outcome, .. } => outcome == Outcome::Win,
        Entry::Forfeit { won, .. } => won && sheet.is_round_robin(),
        _ => false,
    }
}

pub(super) fn played_with_black(sheet: &Sheet, entry: Entry) -> bool {
    let played = matches!(entry, Entry::Played { .. }) || won_a_game(sheet, entry);
    played && entry.colour() == Some(Colour::Black)
}

pub(super) fn won_with_black(sheet: &Sheet, entry: Entry) -> bool {
    won_a_game(sheet, entry) && entry.colour() == Some(Colour::Black)
}

/// A requested bye or a forfeit loss (16.1.2).
pub(super) fn is_voluntarily_unplayed(entry: Entry) -> bool {
    matches!(entry, Entry::Bye(Bye::Half | Bye::Zero) | Entry::Forfeit { won: false, .. })
}

pub(super) fn progressive<'a>(sheet: &'a Sheet, cut: usize) -> Measure<'a> {
    Box::new(move |player| {
        let terms = sheet.entries(player).scan(Score::ZERO, |so_far, round| {
            *so_far += sheet.earned(player, round.0);
            Some(Term { left_out: round.0 <= cut, ..Term::new(round, *so_far) })
        });
        Tally::sum(terms.collect(), 1)
    })
}

pub(super) fn standard_points<'a>(sheet: &'a Sheet) -> Measure<'a> {
    let term = move |player, (round, entry): (usize, Entry)| {
        let to_beat = match entry {
            Entry::Played { opponent, .. } => sheet.earned(opponent, round),
            _ => sheet.tournament.scoring.draw,
        };
        let value = match sheet.earned(player, round).cmp(&to_beat) {
            _ if matches!(entry, Entry::Pending { .. }) => Score::ZERO,
            Ordering::Greater => Score::ONE,
            Ordering::Equal => Score::HALF,
            Ordering::Less => Score::ZERO,
        };
        Term::new((round, entry), value)
    };
    Box::new(move |player| {
        Tally::sum(sheet.entries(player).map(|round| term(player, round)).collect(), 1)
    })
}
