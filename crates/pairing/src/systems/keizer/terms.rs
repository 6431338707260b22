//! What each of a player's rounds earns, whatever the values turn out to be.

use std::ops::Range;

use super::{Absence, Rules, Share};
use crate::working::result;
use crate::{Bye, Entry, Outcome, PlayerIndex, Tournament};

/// One round's part of a score: a share of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) share: Share,
    /// Whose value. `None`: the player's own.
    pub(super) opponent: Option<PlayerIndex>,
    /// Why the player had no game, if they had none.
    reason: Option<&'static str>,
}

impl Term {
    /// What happened in the round, which has this entry.
    pub(super) fn in_words(&self, entry: Entry) -> String {
        self.reason.map_or_else(|| result(entry), String::from)
    }
}

/// The rounds in which a player belongs to the club. They hold every round in which they were paired.
pub(super) fn membership(tournament: &Tournament, player: PlayerIndex) -> Range<usize> {
    let (member, entries) = (tournament.keizer.members.get(&player), &tournament[player].rounds);
    let first = entries.iter().position(|it| it.was_paired()).map_or(usize::MAX, |at| at + 1);
    let after_last = entries.iter().rposition(|it| it.was_paired()).map_or(1, |at| at + 2);
    let joined = member.and_then(|it| it.joined_in).unwrap_or(1).clamp(1, first);
    joined..member.and_then(|it| it.left_in).unwrap_or(usize::MAX).max(after_last)
}

/// A term for each of the first `rounds` rounds. `unfinished` is the share for a game with no result.
pub(super) fn of(
    tournament: &Tournament,
    player: PlayerIndex,
    rounds: usize,
    unfinished: Share,
) -> Vec<Term> {
    let (rules, belongs) = (&tournament.keizer, membership(tournament, player));
    let (limit, mut notices) = (rules.notice_limit as usize, 0);
    let own = |share, reason| Term { share, opponent: None, reason: Some(reason) };
    let term = |round| {
        let entry = tournament[player].entry(round);
        let noted = rules.members.get(&player).and_then(|it| it.absences.get(&round));
        match (entry, noted) {
            (Entry::Bye(Bye::Pairing), _) => own(rules.left_over, "left over"),
            (Entry::Bye(Bye::Full), _) | (Entry::Bye(_), Some(Absence::Duty)) => {
                own(rules.duty, "away for the club")
            }
            (Entry::Bye(Bye::Half), _) | (Entry::Bye(_), Some(Absence::Notice)) => {
                notices += 1;
                match notices <= limit {
                    true => own(rules.notice, "absent with notice"),
                    false => own(rules.absent, "absent with notice, past the limit"),
                }
            }
            (Entry::Bye(_), None) if round < belongs.start => match round <= limit {
                true => own(rules.missed, "not yet a member"),
                false => own(Share::ZERO, "not yet a member, past the limit"),
            },
            (Entry::Bye(_), None) if round >= belongs.end => own(Share::ZERO, "withdrawn"),
            (Entry::Bye(_), None) => own(rules.absent, "absent"),
            _ => of_a_game(rules, entry, unfinished),
        }
    };
    (1..=rounds).map(term).collect()
}

fn of_a_game(rules: &Rules, entry: Entry, unfinished: Share) -> Term {
    let theirs = |share| Term { share, opponent: entry.opponent(), reason: None };
    let own = |share| Term { share, opponent: None, reason: None };
    match entry {
        Entry::Played { outcome: Outcome::Win, .. } => theirs(rules.win),
        Entry::Played { outcome: Outcome::Draw, .. } => theirs(rules.draw),
        Entry::Played { outcome: Outcome::Loss, .. } => theirs(rules.loss),
        Entry::Forfeit { won: true, .. } => rules.forfeit_win.map_or(theirs(rules.win), own),
        Entry::Forfeit { won: false, .. } => own(rules.forfeit_loss),
        Entry::Pending { .. } | Entry::Bye(_) => theirs(unfinished),
    }
}
