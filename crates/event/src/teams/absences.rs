//! Teams that leave, come back, or sit a round out.

use flagfall_model::{Round, Team, TeamId, TeamMatch, convert};
use flagfall_pairing::Bye;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{ByeKind, SetTeamBye, SetTeamWithdrawn, teams_change};
use flagfall_text::{Message, message};

use super::match_edit::MatchEdit;
use super::{match_label, results};
use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, UndoKey, told};
use crate::context::{Context, Decision, note};
use crate::entries::byes;
use crate::history::undo;
use crate::state::State;
use crate::{Refusal, checks};

pub(crate) fn set_withdrawn(context: &Context, set: &SetTeamWithdrawn) -> Decision {
    let team = context.state.team(set.team)?;
    if team.withdrawn == set.withdrawn {
        return Ok(Vec::new());
    }
    let mut changes = vec![teams_change::Change::WithdrawalSet(*set).into()];
    let state = &context.state.after(&changes);
    let (records, section) = (&state.records, state.section(team.section)?);
    for round in records.published_rounds(section.id).filter(|round| !round.is_closed()) {
        let Some(of) = round.match_of_team(team.id) else { continue };
        // In a Swiss, the next round has been paired from the forfeit.
        let can_be_played = round.number == state.rounds_published(section.id)
            || !section.traits().pairs_by_results;
        let is_open = match of.forfeited_by_leaving {
            true => can_be_played,
            false => set.withdrawn && !records.is_match_complete(round, of),
        };
        if is_open && records.has_match_begun(round, of) {
            changes.push(note(message!(
                "{} has begun, and still needs its results.",
                match_label(state, round, of)
            )));
        } else if is_open {
            let mut edit = MatchEdit::of(state, round)?;
            edit.put(without_leavers(state, round, of))?;
            changes.extend(edit.finish());
        }
    }
    Ok(changes)
}

/// A match as it follows from which of its teams have left: forfeited, or still to be played.
pub(super) fn without_leavers(state: &State, round: &Round, of: &TeamMatch) -> TeamMatch {
    let has_left =
        of.teams.map(|id| state.records.teams.get(id).is_some_and(|team| team.withdrawn));
    TeamMatch {
        forfeited_by_leaving: has_left.contains(&true),
        ..results::forfeited(state, round, of, has_left)
    }
}

/// Grants a bye, or with `None` cancels it.
pub(super) fn bye_set(team: &Team, round: u32, bye: Option<Bye>) -> Change {
    teams_change::Change::ByeSet(SetTeamBye {
        team: team.id.0,
        round,
        kind: convert::bye_kind(bye).into(),
    })
    .into()
}

pub(crate) fn set_bye(context: &Context, request: &SetTeamBye) -> Decision {
    let (state, round) = (context.state, request.round);
    let team = state.team(request.team)?;
    let (name, section) = (team.name(), state.section(team.section)?);
    checks::known::<ByeKind>("a kind of bye", request.kind)?;
    let bye = convert::bye(request.kind);
    if team.byes.get(&round).copied() == bye {
        return Ok(Vec::new());
    }
    if !section.traits().takes_requested_byes {
        return Err(Refusal::not_now(
            "a fixed schedule has no requested byes; postpone or forfeit the match",
        ));
    }
    if bye.is_some() {
        byes::check_round(state, section, (name, team.withdrawn), round)?;
    }
    if state.records.round(section.id, round).is_some_and(|it| it.has_paired_team(team.id)) {
        return Err(Refusal::not_now(message!(
            "{name} is paired in round {round}; forfeit its match instead"
        )));
    }
    undo::need_seen(context, UndoKey::TeamBye(team.id, round))?;
    byes::check_limits(context, section, (name, &team.byes), round, bye)?;
    Ok(vec![bye_set(team, round, bye)])
}

impl Handler for SetTeamWithdrawn {
    fn subject(&self) -> Subject {
        Subject::Team(TeamId(self.team))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        state.edit_team(self.team, stamp.revision)?.withdrawn = self.withdrawn;
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let name = before.records.team_name(self.team);
        Some(match self.withdrawn {
            true => told!(tense, "Withdraw the team {name}", "Withdrew the team {name}"),
            false => told!(tense, "Bring back the team {name}", "Brought back the team {name}"),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let team = ledger.team(self.team, UndoKey::TeamWithdrawal)?;
        ledger.sets(UndoKey::Field(team.section));
        ledger
            .back(teams_change::Change::WithdrawalSet(Self { withdrawn: team.withdrawn, ..*self }))
    }
}

impl Handler for SetTeamBye {
    fn subject(&self) -> Subject {
        Subject::Team(TeamId(self.team))
    }

    fn apply(&self, state: &mut State, stamp: &Stamp, _: &mut Findings) -> Option<()> {
        let byes = &mut state.edit_team(self.team, stamp.revision)?.byes;
        match convert::bye(self.kind) {
            Some(bye) => byes.insert(self.round, bye),
            None => byes.remove(&self.round),
        };
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        Some(byes::wording(before.records.team_name(self.team), self.round, self.kind(), tense))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        let team = ledger.team(self.team, |id| UndoKey::TeamBye(id, self.round))?;
        ledger.sets(UndoKey::RoundByes(team.section, self.round));
        ledger.back(bye_set(team, self.round, team.byes.get(&self.round).copied()))
    }
}
