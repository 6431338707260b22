//! Holding the rounds that teams played against the rules.

use std::collections::BTreeSet;

use super::{TeamPairingError, pair};
use crate::PlayerIndex;
use crate::systems::scheveningen;
use crate::teams::{TeamIndex, TeamPairing, TeamSystem, TeamTournament};

/// The matches in which a round departs from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamDifference {
    /// What the rules give instead.
    pub expected: TeamPairing,
    /// What the crosstable has.
    pub recorded: TeamPairing,
    /// In a Scheveningen, where the two above stay empty: the players who meet once too often.
    pub met_again: Vec<[PlayerIndex; 2]>,
}

/// Pairs a past round again. `None` means that matches, colours and bye are all as recorded, in
/// whatever order. Scheveningen has no official tables, so there it means that no two players meet
/// more often than there are cycles.
pub fn check_round(
    tournament: &TeamTournament,
    round: usize,
) -> Result<Option<TeamDifference>, TeamPairingError> {
    let expected = pair(tournament, round)?;
    let difference = match tournament.system {
        TeamSystem::Scheveningen { cycles } => TeamDifference {
            met_again: scheveningen::met_again(tournament, round, cycles),
            ..TeamDifference::default()
        },
        _ => compare(tournament, round, expected),
    };
    Ok(Some(difference).filter(|difference| *difference != TeamDifference::default()))
}

fn compare(tournament: &TeamTournament, round: usize, mut expected: TeamPairing) -> TeamDifference {
    let mut recorded = tournament.rounds.get(round - 1).map_or_else(TeamPairing::default, |it| {
        TeamPairing { matches: it.matches.iter().map(|it| it.teams).collect(), bye: it.bye }
    });
    if tournament.system.traits().has_fixed_schedule {
        // A file has no record of the free round, nor always of the matches of a team that left.
        let playing: BTreeSet<TeamIndex> = recorded.matches.iter().flatten().copied().collect();
        expected.matches.retain(|teams| teams.iter().any(|team| playing.contains(team)));
        expected.bye = expected.bye.filter(|team| playing.contains(team));
        recorded.bye = None;
    }
    let [by_rule, on_record] =
        [&expected, &recorded].map(|it| BTreeSet::from_iter(it.matches.iter().copied()));
    expected.matches.retain(|teams| !on_record.contains(teams));
    recorded.matches.retain(|teams| !by_rule.contains(teams));
    if expected.bye == recorded.bye {
        (expected.bye, recorded.bye) = (None, None);
    }
    TeamDifference { expected, recorded, met_again: Vec::new() }
}
