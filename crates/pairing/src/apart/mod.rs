//! Keeping team-mates apart by rule in an individual Swiss.
//!
//! ```
//! use flagfall_pairing::Tournament;
//! use flagfall_pairing::apart::{Apart, Grouping, When, bans};
//!
//! # let mut tournament = Tournament::default();
//! let apart = Apart { grouping: Grouping::Club, when: When::FirstRounds(2) };
//! let for_round_1 = bans(&tournament, 1, &apart);
//! tournament.forbidden.extend(for_round_1);
//! ```

mod possible;
#[cfg(test)]
mod tests;

pub use crate::standings::groups::Grouping;
use crate::systems::swiss;
use crate::{ForbiddenGroup, PlayerIndex, Tournament};

/// An event's rule on team-mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Apart {
    /// Who are team-mates.
    pub grouping: Grouping,
    /// When they may not meet.
    pub when: When,
}

/// When team-mates may not meet. A double round counts as one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// In any round.
    Always,
    /// In that many rounds at the start.
    FirstRounds(u32),
    /// In all but that many rounds at the end.
    AllButLast(u32),
    /// Unless both are at least that far ahead of 50%. At 2, that is two more wins than losses.
    UntilBothAtPlus(u32),
    /// In any round, as far as a legal pairing is left.
    WherePossible,
}

/// Who may not meet in `round`, to add to [`Tournament::forbidden`]. It reads only what [`pair`]
/// reads, so a past round gets the bans that it had. A fixed schedule has none.
///
/// [`pair`]: crate::pair()
pub fn bans(tournament: &Tournament, round: usize, apart: &Apart) -> Vec<ForbiddenGroup> {
    let games = tournament.games_a_pairing();
    let pairing = round.div_ceil(games);
    let in_force = match apart.when {
        When::FirstRounds(rounds) => pairing <= rounds as usize,
        When::AllButLast(rounds) => (tournament.planned_rounds).is_none_or(|planned| {
            pairing.saturating_add(rounds as usize) <= planned.div_ceil(games)
        }),
        When::Always | When::UntilBothAtPlus(_) | When::WherePossible => true,
    };
    if !in_force || round == 0 || tournament.system.traits().has_fixed_schedule {
        return Vec::new();
    }
    let first_game = (pairing - 1) * games + 1;
    let present = tournament.indices().filter(|&player| !tournament[player].sits_out(first_game));
    let mut groups = apart.grouping.sort(present.map(|player| (player, &tournament[player])));
    groups.retain(|group| group.len() > 1);
    groups.sort_unstable();
    let mut groups = match apart.when {
        When::UntilBothAtPlus(lead) => unless_both_lead(tournament, first_game, lead, groups),
        When::WherePossible => possible::groups(&tournament.by_match(), pairing, groups),
        When::Always | When::FirstRounds(_) | When::AllButLast(_) => groups,
    };
    groups.retain(|group| group.len() > 1);
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_unstable();
    groups.into_iter().map(|players| ForbiddenGroup { rounds: round..=round, players }).collect()
}

/// Each player who leads makes a group with all the team-mates who do not.
fn unless_both_lead(
    tournament: &Tournament,
    round: usize,
    lead: u32,
    groups: Vec<Vec<PlayerIndex>>,
) -> Vec<Vec<PlayerIndex>> {
    let [win, draw] =
        [tournament.scoring.win, tournament.scoring.draw].map(|it| i64::from(it.hundredths()));
    let needed = draw * (round as i64 - 1) + (win - draw) * i64::from(lead);
    let scores = swiss::real_scores(tournament, round);
    let split = |group: Vec<PlayerIndex>| {
        let (leaders, others): (Vec<_>, Vec<_>) =
            group.iter().partition(|player| i64::from(scores[player.0].hundredths()) >= needed);
        match leaders.is_empty() {
            true => vec![others],
            false => leaders.iter().map(|&leader| [&others[..], &[leader]].concat()).collect(),
        }
    };
    groups.into_iter().flat_map(split).collect()
}
