//! The teams' pairing numbers, which the event's rules or the chief arbiter set (C.04.6).

use std::sync::Arc;

use flagfall_model::{Section, SectionId, Team, TeamId, TeamList};
use flagfall_pairing::teams::{self, TeamSystem};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{NumberTeams, TeamListSet, teams_change};
use flagfall_text::{Message, message};

use super::{fixtures, named_once, squad_changes, team_section};
use crate::Refusal;
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey};
use crate::context::{Context, Decision};
use crate::crosstable::teams::TeamCrosstable;
use crate::rounds::changes::removed;
use crate::state::State;

/// Replaces a section's list of teams.
pub(super) fn listed(section: SectionId, list: &TeamList) -> Change {
    teams_change::Change::ListSet(TeamListSet { section: section.0, list: Some(list.into()) })
        .into()
}

pub(crate) fn set(context: &Context, request: &NumberTeams) -> Decision {
    let state = context.state;
    let (section, _) = team_section(state, request.section)?;
    let old = &*section.team_list;
    if state.rounds_published(section.id) > 0 {
        return Err(Refusal::not_now(message!(
            "{} has begun, so its numbers are fixed",
            section.name()
        )));
    }
    let is_by_lot = section.traits().numbers_by_lot;
    let new = match TeamId::all(&request.order) {
        order if order.is_empty() && is_by_lot => {
            by_lot(state, section, request.seed.unwrap_or(context.prepared.seed))
        }
        order if order.is_empty() => {
            TeamList { teams: seeded(state, section), fixed: false, ..old.clone() }
        }
        order => {
            named_once(state, section, &order)?;
            if let Some(&left_out) = old.teams.iter().find(|id| !order.contains(id)) {
                return Err(Refusal::invalid(message!(
                    "the order lacks {}, and must have every team once",
                    state.records.team_name(left_out)
                )));
            }
            TeamList { teams: order, fixed: true, ..old.clone() }
        }
    };
    if new == *old {
        return Ok(Vec::new());
    }
    crate::history::undo::need_seen(context, UndoKey::TeamList(section.id))?;
    if old.fixed && is_by_lot {
        context.need_reason("lots have already been drawn")?;
    }
    Ok(vec![listed(section.id, &new)])
}

/// Numbers drawn so that teams of one club meet early.
pub(super) fn by_lot(state: &State, section: &Section, seed: u64) -> TeamList {
    let mut entered: Vec<_> = state.records.teams_of(section).collect();
    entered.sort_by_key(|team| team.id);
    let clubs: Vec<_> = entered.iter().map(|team| team.details.club.as_str()).collect();
    let teams = teams::league_numbers(&clubs, seed).into_iter().map(|at| entered[at].id).collect();
    TeamList { teams, fixed: true, ..(*section.team_list).clone() }
}

/// All of a section's teams, listed yet or not, by their ratings.
fn seeded(state: &State, section: &Section) -> Vec<TeamId> {
    let teams =
        state.records.teams.iter().filter(|team| team.section == section.id).map(|team| team.id);
    let team_list = Arc::new(TeamList { teams: teams.collect(), ..TeamList::default() });
    let section = Section { team_list, ..section.clone() };
    let Some(crosstable) = TeamCrosstable::new(state, &section, 0) else { return Vec::new() };
    teams::seeding(&crosstable.tournament).into_iter().map(|team| crosstable.id(team)).collect()
}

/// The list as the section's teams and their ratings now make it.
fn in_order(state: &State, section: &Section) -> TeamList {
    let (old, ranked) = (&*section.team_list, seeded(state, section));
    let mut stayed = old.teams.iter().copied().filter(|id| ranked.contains(id));
    let has_begun = state.rounds_published(section.id) > 0;
    let is_same_field = ranked.len() == old.teams.len() && stayed.clone().count() == ranked.len();
    let fixed = old.fixed && (is_same_field || has_begun || !section.traits().numbers_by_lot);
    let is_league = section
        .settings
        .teams
        .as_ref()
        .is_some_and(|it| matches!(it.system, TeamSystem::RoundRobin { .. }));
    let mut fixtures = if is_league { old.fixtures.clone() } else { Vec::new() };
    fixtures
        .iter_mut()
        .for_each(|round| round.retain(|it| it.teams.iter().all(|id| ranked.contains(id))));
    while fixtures.pop_if(|round| round.is_empty()).is_some() {}
    let teams = match fixed || has_begun {
        // The others keep their order, and a late entry slots in at the place of its rating.
        true => ranked
            .iter()
            .filter_map(|&id| if old.teams.contains(&id) { stayed.next() } else { Some(id) })
            .collect(),
        false => ranked.clone(),
    };
    TeamList { teams, fixed, fixtures, last_accelerated: old.last_accelerated }
}

/// Adds what follows for squads, numbers and drafts when teams or players come, go or change.
pub(crate) fn follow_up(state: &State, mut changes: Vec<Change>) -> Vec<Change> {
    use teams_change::Change as Teams;
    let shapes_a_field = |change: &Change| match change {
        Change::Teams(group) => matches!(
            group.change,
            Some(
                Teams::TeamDescribed(_)
                    | Teams::TeamRemoved(_)
                    | Teams::TeamRestored(_)
                    | Teams::ListSet(_)
            )
        ),
        other => matches!(
            other,
            Change::SectionConfigured(_) | Change::PlayerDescribed(_) | Change::PlayerRemoved(_)
        ),
    };
    if !state.records.sections.iter().any(Section::has_teams) || !changes.iter().any(shapes_a_field)
    {
        return changes;
    }
    let after = state.after(&changes);
    for team in after.records.teams.iter() {
        let mut squad = team.squad.clone();
        squad.retain(|&id| {
            after.records.players.get(id).is_some_and(|it| it.section == team.section)
        });
        if squad != team.squad {
            changes.push(squad_changes::described(&Team { squad, ..team.clone() }));
        }
    }
    for section in after.records.sections.iter().filter(|section| section.has_teams()) {
        let list = in_order(&after, section);
        let has_lost_a_team =
            |draft: &flagfall_model::Draft| draft.teams.teams().any(|id| !list.teams.contains(&id));
        let drafts = after
            .records
            .rounds_of(section.id)
            .filter(|round| round.draft().is_some_and(has_lost_a_team));
        changes.extend(drafts.map(removed));
        changes.extend((list != *section.team_list).then(|| listed(section.id, &list)));
    }
    changes
}

impl Handler for TeamListSet {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.outdate_draft(SectionId(self.section), stamp.revision)?.team_list =
            Arc::new(self.list.as_ref()?.into());
        Some(())
    }

    fn wording(&self, before: &State, _: Tense) -> Option<Message> {
        let records = &before.records;
        let section = records.sections.get(SectionId(self.section))?;
        let (name, old, new) =
            (section.name(), &*section.team_list, TeamList::from(self.list.as_ref()?));
        if new.fixtures != old.fixtures {
            return Some(message!(
                "{name}: {}",
                fixtures::differences(records, &old.fixtures, &new.fixtures)
            ));
        }
        if new.teams.len() != old.teams.len() || (new.fixed, &new.teams) == (old.fixed, &old.teams)
        {
            return None;
        }
        if !new.fixed {
            return old
                .fixed
                .then(|| message!("{name}: the teams are numbered by their ratings again"));
        }
        let numbered = new.teams.iter().zip(1..).filter(|&(&id, number)| {
            section.traits().numbers_by_lot || old.number_of(id) != Some(number)
        });
        let numbered: Vec<_> =
            numbered.map(|(&id, number)| format!("{number} {}", records.team_name(id))).collect();
        Some(match numbered.is_empty() {
            true => message!("{name}: the teams keep their numbers, whatever their ratings"),
            false => message!("{name} numbers its teams: {}", Message::join(numbered, " / ")),
        })
    }

    /// Numbers that just follow the ratings are worked out again, and need not be kept.
    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let section = ledger
            .before
            .records
            .sections
            .get(SectionId(self.section))
            .filter(|_| !ledger.pairs)?;
        let (old, new) = (&*section.team_list, TeamList::from(self.list.as_ref()?));
        ledger.within(section.id);
        ledger.sets(UndoKey::Field(section.id));
        let is_decided = |list: &TeamList| list.fixed || !list.fixtures.is_empty();
        if is_decided(old) || is_decided(&new) || ledger.before.rounds_published(section.id) > 0 {
            ledger.replaces(UndoKey::TeamList(section.id));
            new.teams
                .iter()
                .filter(|id| old.teams.contains(id))
                .for_each(|&team| ledger.uses(UndoKey::Team(team)));
            ledger.back(listed(section.id, old));
        }
        Some(())
    }
}
