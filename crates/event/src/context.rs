//! Deciding: from a request to the changes it makes, or to a refusal.
//!
//! Everything here is pure, and reads a state that it cannot change.

use std::collections::BTreeMap;

use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, Credential, RefusalCode, Role, day_change};
use flagfall_text::{Message, message};

use crate::change::summary;
use crate::state::State;
use crate::{Refusal, checks, limits};

/// No changes: things already are as asked.
pub type Decision = Result<Vec<Change>, Refusal>;

/// What a command needs that is slow, random or from outside, and so is got ready off the write path.
#[derive(Clone, Default)]
pub struct Prepared {
    /// In the hall's time zone, as `2027-01-09`.
    pub today: String,
    /// For lots.
    pub seed: u64,
    /// For an invitation.
    pub secret_sha256: Vec<u8>,
    /// The same for the clocks of several tables, by table.
    pub table_secrets_sha256: BTreeMap<u32, Vec<u8>>,

    /// The wall clock, in milliseconds since 1970.
    pub now_ms: i64,
    /// The move in the envelope that is being opened.
    pub sealed: Option<String>,
    /// Why the site cannot go into the folder that is asked for.
    pub folder_fault: Option<String>,
}

/// A command in the setting in which it is decided.
pub(crate) struct Context<'a> {
    pub(crate) state: &'a State,
    pub(crate) caller: &'a Credential,
    pub(crate) command: &'a Command,
    pub(crate) prepared: &'a Prepared,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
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
        Ok((Self { state, caller, command, prepared }, action))
    }

    /// For what takes the chief because of how things stand, and not because of the kind of command.
    pub(crate) fn need_chief(&self, to: &'static str) -> Result<(), Refusal> {
        let to = Message::from(to);
        match self.caller.role() {
            Role::Chief => Ok(()),
            role => Err(Refusal::forbidden(message!(
                "only the chief arbiter may {to}; this join code is a {role}'s"
            ))),
        }
    }

    pub(crate) fn need_reason(&self, because: impl Into<Message>) -> Result<(), Refusal> {
        self.need_reason_as(RefusalCode::NeedsReason, because)
    }

    pub(crate) fn need_reason_as(
        &self,
        code: RefusalCode,
        because: impl Into<Message>,
    ) -> Result<(), Refusal> {
        match self.command.reason.trim() {
            "" => Err(Refusal::new(code, because)),
            _ => Ok(()),
        }
    }

    /// Refuses to overwrite a change that the sender has not seen, and shows that change.
    pub(crate) fn need_seen(&self, revision: u64) -> Result<(), Refusal> {
        if revision <= self.command.seen_revision {
            return Ok(());
        }
        let earlier = self.state.history.iter().rfind(|entry| entry.revision == revision);
        let (who, what) =
            earlier.map_or(("someone", String::new()), |entry| (&entry.actor, summary(entry)));
        Err(Refusal::conflict(message!(
            "{who} changed this first ({what}); look again, then repeat if need be"
        )))
    }
}

/// Something for the arbiter to know, which goes into the receipt and the history.
pub(crate) fn note(text: impl Into<Message>) -> Change {
    day_change::Change::Noted(text.into().to_string()).into()
}
