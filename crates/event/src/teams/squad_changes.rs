//! Teams that were entered, changed or removed.

use flagfall_model::{PlayerId, Records, SectionId, Team, TeamId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{TeamDescribed, TeamDetails, teams_change};
use flagfall_text::{Message, message};

use crate::change::{
    Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, described_differences, told,
};
use crate::state::State;

/// Enters a team, or replaces its details and its squad.
pub(crate) fn described(team: &Team) -> Change {
    teams_change::Change::TeamDescribed(TeamDescribed {
        team: team.id.0,
        section: team.section.0,
        details: Some(team.details.clone()),
        squad: PlayerId::numbers(&team.squad),
    })
    .into()
}

/// The team as the change leaves it.
fn as_described(change: &TeamDescribed, records: &Records) -> Option<Team> {
    let (id, section) = (TeamId(change.team), SectionId(change.section));
    let known = records.teams.get(id).cloned().unwrap_or_else(|| Team::new(id, section));
    Some(Team { details: change.details.clone()?, squad: PlayerId::all(&change.squad), ..known })
}

fn fields(records: &Records, team: &Team) -> Vec<(Message, String)> {
    let TeamDetails { name, short_name, club, federation, captain, venue } = team.details.clone();
    // A player who is entered with this change has a line of their own.
    let squad =
        team.squad.iter().map(|&id| records.players.get(id).map_or("a new player", |it| it.name()));
    vec![
        (message!("name"), name),
        (message!("short name"), short_name),
        (message!("club"), club),
        (message!("federation"), federation),
        (message!("captain"), captain),
        (message!("venue"), venue),
        (message!("squad"), squad.collect::<Vec<_>>().join(" / ")),
    ]
}

impl Handler for TeamDescribed {
    fn subject(&self) -> Subject {
        Subject::Section(SectionId(self.section))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let team = as_described(self, &state.records)?;
        // Teams of one club may be kept apart.
        if state.records.teams.get(team.id).is_some_and(|old| old.details.club != team.details.club)
        {
            state.outdate_draft(team.section, stamp.revision);
        }
        state.last_ids.team = state.last_ids.team.max(team.id.0);
        state.records.teams.put(Team { revision: stamp.revision, ..team });
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let records = &before.records;
        let new = as_described(self, records)?;
        let (name, section) = (new.name(), records.section_name(new.section));
        Some(match records.teams.get(new.id) {
            None => told!(
                tense,
                "Enter the team {name} in {section}",
                "Entered the team {name} in {section}"
            ),
            Some(old) => message!(
                "{}: {}",
                old.name(),
                described_differences([old, &new], |it| fields(records, it))
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        self.squad.iter().for_each(|&player| ledger.uses(UndoKey::Player(PlayerId(player))));
        ledger.uses(UndoKey::Removals(SectionId(self.section)));
        let Some(old) = ledger.team(self.team, UndoKey::Squad) else {
            ledger.within(SectionId(self.section));
            ledger.uses(UndoKey::Settings(SectionId(self.section)));
            ledger.sets(UndoKey::Team(TeamId(self.team)));
            self.squad
                .iter()
                .for_each(|&player| ledger.uses(UndoKey::Membership(PlayerId(player))));
            return ledger.back(teams_change::Change::TeamRemoved(self.team));
        };
        let new = PlayerId::all(&self.squad);
        let moved =
            old.squad.iter().chain(&new).filter(|id| old.squad.contains(id) != new.contains(id));
        moved.for_each(|&player| ledger.replaces(UndoKey::Membership(player)));
        ledger.back(described(old))
    }

    fn created(&self, before: &State) -> Option<u32> {
        (self.team > before.last_ids.team).then_some(self.team)
    }
}

/// A team is gone.
pub(crate) struct TeamRemoved(pub TeamId);

impl Handler for TeamRemoved {
    fn subject(&self) -> Subject {
        Subject::Team(self.0)
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.teams.remove(self.0);
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        Some(told!(
            tense,
            "Remove the team {}",
            "Removed the team {}",
            before.records.team_name(self.0)
        ))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let team = ledger.team(self.0.0, UndoKey::Squad)?;
        ledger.sets(UndoKey::Removals(team.section));
        ledger.uses(UndoKey::AboutTeam(team.id));
        ledger.back(teams_change::Change::TeamRestored(team.into()))
    }
}

/// A removed team is back.
pub(crate) struct TeamRestored(pub Team);

impl Handler for TeamRestored {
    fn subject(&self) -> Subject {
        Subject::Section(self.0.section)
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.teams.put(Team { revision: stamp.revision, ..self.0.clone() });
        Some(())
    }

    fn wording(&self, _: &State, tense: Tense) -> Option<Message> {
        Some(told!(tense, "Enter the team {} again", "Entered the team {} again", self.0.name()))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.sets(UndoKey::Team(self.0.id));
        ledger.back(teams_change::Change::TeamRemoved(self.0.id.0))
    }
}
