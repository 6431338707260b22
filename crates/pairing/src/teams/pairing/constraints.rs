//! The arbiter's own choices for a round.

use std::collections::BTreeSet;

use super::{Field, History, TeamPairingError};
use crate::teams::TeamIndex;

/// What the arbiter has settled for one Swiss round. Start from `default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamConstraints {
    /// Who must meet, even against the rules; [`review`](super::review()) tells. The system's rules
    /// give the colours.
    pub forced: Vec<[TeamIndex; 2]>,
    /// Who must not meet in this round.
    pub forbidden: Vec<[TeamIndex; 2]>,
    /// Who takes the pairing-allocated bye of an odd field.
    pub bye: Option<TeamIndex>,
}

impl TeamConstraints {
    /// The teams of `ranking` that are left for the rules to pair.
    pub(super) fn free_field(
        &self,
        history: &History,
        mut ranking: Vec<TeamIndex>,
    ) -> Result<Field, TeamPairingError> {
        let refuse = |message| Err(TeamPairingError::ImpossibleRequest(message));
        let mut settled = BTreeSet::new();
        for &team in self.forced.iter().flatten().chain(&self.bye) {
            history.check_team(team)?;
            let who = history.who(team);
            if history.sits_out(team) {
                return refuse(format!("{who} sits out round {}", history.round));
            }
            if !settled.insert(team) {
                return refuse(format!(
                    "{who} is named twice among the forced matches and the bye"
                ));
            }
        }
        ranking.retain(|team| !settled.contains(team));
        if self.bye.is_some() && ranking.len() % 2 == 1 {
            return refuse("the number of teams is even, so there is no bye to give".to_owned());
        }
        let mut field = Field::new(history, ranking);
        for &[a, b] in &self.forbidden {
            history.check_team(a).and(history.check_team(b))?;
            if let Some((a, b)) = field.place_of(a).zip(field.place_of(b)) {
                field.graph.remove_edge(a, b);
            }
        }
        Ok(field)
    }
}
