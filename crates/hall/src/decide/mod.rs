//! Deciding: from a request to the changes it makes, or to a refusal.
//!
//! Everything here is pure, and reads a state that it cannot change.

mod access;
mod actions;
mod broadcast;
mod checks;
mod constraints;
mod corrections;
mod deputies;
mod devices;
mod drafts;
mod eligibility;
mod event;
mod import;
mod incidents;
pub(crate) mod keeping;
mod laws;
mod player_records;
mod players;
mod registration;
mod regulations;
mod result_rules;
mod results;
mod rounds;
mod sections;
mod sensor;
mod start_list;
mod withdrawals;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, Credential, DayAction, RefusalCode, Role, day_action, day_change,
};

pub(crate) use access::{issue, may_stand_at, may_take_name};
pub(crate) use devices::{goodbye, hello, reports};
pub(crate) use drafts::Drafted;
pub(crate) use incidents::react;
pub(crate) use sensor::boards_at_rest;

use crate::state::State;
use crate::{Refusal, limits};

/// No changes: things already are as asked.
pub(crate) type Decision = Result<Vec<Change>, Refusal>;

/// What a command needs that is slow, random or from outside, and so is got ready off the write path.
#[derive(Default)]
pub(crate) struct Prepared {
    /// In the hall's time zone, as `2027-01-09`.
    pub(crate) today: String,
    /// For lots.
    pub(crate) seed: u64,
    /// For an invitation.
    pub(crate) secret_sha256: Vec<u8>,
    pub(crate) drafted: Option<Drafted>,
    pub(crate) now_ms: i64,
    /// The move in the envelope that is being opened.
    pub(crate) sealed: Option<String>,
    /// Why the site cannot go into the folder that is asked for.
    pub(crate) folder_fault: Option<String>,
}

/// A command in the setting in which it is decided.
struct Context<'a> {
    state: &'a State,
    caller: &'a Credential,
    command: &'a Command,
    prepared: &'a Prepared,
}

impl<'a> Context<'a> {
    fn new(
        state: &'a State,
        caller: u32,
        command: &'a Command,
        prepared: &'a Prepared,
    ) -> Result<(Self, &'a Action), Refusal> {
        let caller = state.caller(caller)?;
        let action = command.action.as_ref().ok_or_else(|| {
            Refusal::invalid(
                "the command has no action that this hall knows; is the hall an older release?",
            )
        })?;
        if command.request_id.is_empty() {
            return Err(Refusal::invalid("the command has no request id"));
        }
        checks::text("the request id", &command.request_id, limits::NAME_CHARACTERS)?;
        checks::text("the reason", &command.reason, limits::REASON_CHARACTERS)?;
        let for_deputies = matches!(
            action,
            Action::EnterResult(_)
                | Action::ConfirmResults(_)
                | Action::CloseIncident(_)
                | Action::Day(_)
                | Action::Laws(_)
                | Action::Boards(_)
        );
        let context = Self { state, caller, command, prepared };
        if !(for_deputies && caller.role() == Role::Deputy) {
            context.need_chief("do this")?;
        }
        Ok((context, action))
    }

    fn need_chief(&self, to: &str) -> Result<(), Refusal> {
        match self.caller.role() {
            Role::Chief => Ok(()),
            role => Err(Refusal::forbidden(format!(
                "only the chief arbiter may {to}; this join code is a {role}'s"
            ))),
        }
    }

    fn need_reason(&self, because: impl std::fmt::Display) -> Result<(), Refusal> {
        self.need_reason_as(RefusalCode::NeedsReason, because)
    }

    fn need_reason_as(
        &self,
        code: RefusalCode,
        because: impl std::fmt::Display,
    ) -> Result<(), Refusal> {
        match self.command.reason.trim() {
            "" => Err(Refusal::new(code, because)),
            _ => Ok(()),
        }
    }

    /// Refuses to overwrite a change that the sender has not seen, and shows that change.
    fn need_seen(&self, revision: u64) -> Result<(), Refusal> {
        if revision <= self.command.seen_revision {
            return Ok(());
        }
        let earlier = self.state.history.iter().rfind(|entry| entry.revision == revision);
        let (who, what) =
            earlier.map_or(("someone", String::new()), |entry| (&entry.actor, entry.summary()));
        Err(Refusal::conflict(format!(
            "{who} changed this first ({what}); look again, then repeat if need be"
        )))
    }

    /// Adds to a conflict what the command itself would have done.
    fn showing_both(&self, refusal: Refusal) -> Refusal {
        let edits = matches!(
            self.command.action,
            Some(
                Action::DescribeEvent(_)
                    | Action::ChangeSection(_)
                    | Action::ChangePlayer(_)
                    | Action::SetBye(_)
                    | Action::Results(_)
            )
        );
        if refusal.code != RefusalCode::Conflict || !edits {
            return refusal;
        }
        let blind = Command { seen_revision: u64::MAX, reason: "-".into(), ..self.command.clone() };
        let prepared = Prepared { today: self.prepared.today.clone(), ..Prepared::default() };
        let changes = command(self.state, self.caller.id, &blind, prepared);
        match changes.ok().and_then(|changes| self.state.in_words(&changes)) {
            Some(own) => Refusal::conflict(format!("{refusal}. Yours would be: {}", own.summary())),
            None => refusal,
        }
    }
}

/// Something for the arbiter to know, which goes into the receipt and the history.
fn note(text: impl Into<String>) -> Change {
    day_change::Change::Noted(text.into()).into()
}

/// Whether [`prepare`] has slow work to do for this command.
pub(crate) fn is_slow(command: &Command) -> bool {
    matches!(
        command.action,
        Some(
            Action::PairRound(_)
                | Action::EditDraft(_)
                | Action::ChangeSection(_)
                | Action::Day(DayAction { action: Some(day_action::Action::RePair(_)) })
        )
    )
}

/// The slow half of a decision, made on a snapshot.
pub(crate) fn prepare(
    state: &State,
    caller: u32,
    command: &Command,
    seed: u64,
) -> Result<Option<Drafted>, Refusal> {
    let prepared = Prepared { seed, ..Prepared::default() };
    let (context, action) = Context::new(state, caller, command, &prepared)?;
    match action {
        Action::PairRound(pair) => drafts::pair(&context, pair).map(Some),
        Action::EditDraft(edit) => drafts::edit(&context, edit).map(Some),
        Action::ChangeSection(change) => Ok(regulations::compare_pairings(&context, change)),
        Action::Day(DayAction { action: Some(day_action::Action::RePair(request)) }) => {
            corrections::re_pairing::pair_again(&context, request).map(Some)
        }
        _ => Ok(None),
    }
}

pub(crate) fn command(
    state: &State,
    caller: u32,
    command: &Command,
    mut prepared: Prepared,
) -> Decision {
    let drafted = prepared.drafted.take();
    let (context, action) = Context::new(state, caller, command, &prepared)?;
    let decision = actions::decide(&context, action, drafted);
    let changes = decision.map_err(|refusal| context.showing_both(refusal))?;
    let changes = access::within_post(&context, sections::follow_up(state, changes)?)?;
    deputies::check(&context, &changes)?;
    Ok(changes)
}
