//! What a command does to the points, places and prizes of teams.

use std::collections::HashMap;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_model::{SectionId, TeamId};
use flagfall_pairing::teams::Points;
use flagfall_reports::TeamOutcome;
use flagfall_text::points_text;

use super::section_data;

pub(super) struct ComparedTeam {
    name: String,
    old: TeamOutcome,
    new: TeamOutcome,
}

/// The best placed first. There are none in an individual section, or before any result.
pub(super) fn compared(
    before: &State,
    after: &State,
    section: SectionId,
) -> Result<Vec<ComparedTeam>, Refusal> {
    let outcomes = |state: &State| -> Result<HashMap<TeamId, TeamOutcome>, Refusal> {
        let section = state.section(section)?;
        if !section.has_teams() {
            return Ok(HashMap::new());
        }
        Ok(section
            .team_list
            .teams
            .iter()
            .copied()
            .zip(section_data(state, section)?.team_outcomes())
            .collect())
    };
    let mut old = outcomes(before)?;
    let teams = outcomes(after)?.into_iter().filter_map(|(id, new)| {
        let mut old = old.remove(&id).filter(|old| old.rounds + new.rounds > 0)?;
        // A round counts from its first result on. Its byes come and go with that, but nobody loses one.
        let coming_or_going = after.records.round(section, old.rounds.max(new.rounds) as u32);
        let sits_out = coming_or_going.is_some_and(|round| round.match_of_team(id).is_none());
        let adjustments =
            |state: &State| state.records.teams.get(id).map(|it| it.adjustments.clone());
        if old.rounds != new.rounds && sits_out && adjustments(before) == adjustments(after) {
            (old.points, old.rank) = (new.points, new.rank);
        }
        Some(ComparedTeam { name: after.records.team_name(id).to_owned(), old, new })
    });
    let mut teams: Vec<_> = teams.collect();
    teams.sort_by(|a, b| (a.new.rank, &a.name).cmp(&(b.new.rank, &b.name)));
    Ok(teams)
}

impl ComparedTeam {
    pub(super) fn points(&self) -> Option<String> {
        let Self { name, old, new } = self;
        let both =
            |points: Points| [points.matches, points.games].map(|it| points_text(it.hundredths()));
        let ([matches, games], [old_matches, old_games]) = (both(new.points), both(old.points));
        (old.points != new.points).then(|| {
            format!("{name} has {matches} MP and {games} GP (was {old_matches} and {old_games}), place {} (was {})", new.rank, old.rank)
        })
    }

    pub(super) fn place(&self) -> Option<String> {
        let Self { name, old, new } = self;
        (old.points == new.points && old.rank != new.rank)
            .then(|| format!("{name} takes place {} (was {})", new.rank, old.rank))
    }

    pub(super) fn prize(&self) -> Option<String> {
        super::effect::changed(&self.name, &self.old.prizes, &self.new.prizes)
    }
}
