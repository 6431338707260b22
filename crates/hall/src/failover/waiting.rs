//! Carrying out a command, and holding its answer until the standby has it.

use std::time::Duration;

use flagfall_event::Refusal;
use flagfall_event::context::Prepared;
use flagfall_event::dispatch::commands::Groundwork;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, Receipt};
use flagfall_text::message;

use super::{Doubt, Failover};

const LONGEST_WAIT: Duration = Duration::from_secs(3);
const WAY_OUT: &str = "bring it back, or let the chief turn off wait-for-standby";

/// Why the event's standby may lack a command that is acknowledged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// None is in step.
    Away,
    /// The chief has chosen not to wait.
    Pending,
}

impl Failover {
    pub(crate) async fn carry_out(
        &self,
        caller: u32,
        command: Command,
        (prepared, groundwork): (Prepared, Option<Groundwork>),
    ) -> Result<(Receipt, Option<Lack>), Refusal> {
        self.need_in_charge(Doubt::SleepOrLoss).await?;
        // These are how a chief gets out of waiting, gets a standby back or shuts someone out.
        let is_urgent = matches!(
            command.action,
            Some(Action::Keeping(_) | Action::Invite(_) | Action::Revoke(_))
        );
        let before = self.event.writer.snapshot();
        let keeping = &before.records.keeping;
        let (must_wait, never_waits) = (keeping.wait_for_standby, keeping.never_wait);
        let is_retry = before.answered(&command.request_id).is_some();
        let is_followed = !self.followers.connected.borrow().is_empty();
        if must_wait && !is_followed && !is_urgent && !is_retry {
            return Err(Refusal::not_now(message!(
                "nothing was done: commands wait for the standby, which is not following; {WAY_OUT}"
            )));
        }
        let is_in_step = self.followers.has_one_in_step(before.records.revision);
        drop(before);
        let mut receipt = self
            .event
            .writer
            .commit(move |core, at_ms| core.command(caller, command, &prepared, groundwork, at_ms))
            .await?;
        self.event.writer.metrics.commands.inc();
        tracing::debug!(
            credential = caller,
            revision = receipt.revision,
            "a command was carried out"
        );
        let lack = match is_in_step {
            true if never_waits => Some(Lack::Pending),
            false if !(must_wait && is_followed) => Some(Lack::Away),
            _ => self.await_copy(receipt.revision).await,
        };
        self.need_in_charge(Doubt::SleepOrLoss).await?;
        if must_wait && lack.is_some() {
            if !is_urgent {
                return Err(Refusal::unavailable(message!(
                    "this hall has the change, but the standby has not confirmed it; {WAY_OUT}"
                )));
            }
            receipt.summary +=
                ". The standby does not have this yet: do it again if the standby takes over first";
        }
        let has_standby = self.event.writer.snapshot().records.standbys().next().is_some();
        Ok((receipt, lack.filter(|_| has_standby)))
    }

    async fn await_copy(&self, revision: u64) -> Option<Lack> {
        let mut followers = self.followers.connected.subscribe();
        let settled = followers
            .wait_for(|all| all.is_empty() || all.values().any(|it| it.revision >= revision));
        let is_copied = matches!(
            tokio::time::timeout(LONGEST_WAIT, settled).await,
            Ok(Ok(all)) if !all.is_empty()
        );
        if is_copied {
            return None;
        }
        self.followers.give_up_on(revision);
        Some(Lack::Away)
    }
}
