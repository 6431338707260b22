//! Carrying out a command, and holding its answer until the standby has it, where that is asked for.

use std::time::Duration;

use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, Receipt};

use crate::Refusal;
use crate::decide::Prepared;
use crate::service::Shared;

const LONGEST_WAIT: Duration = Duration::from_secs(3);
const WAY_OUT: &str = "bring it back, or let the chief turn off wait-for-standby";

impl Shared {
    pub(crate) async fn carry_out(
        &self,
        caller: u32,
        command: Command,
        prepared: Prepared,
    ) -> Result<Receipt, Refusal> {
        // These are how a chief gets out of waiting, gets a standby back or shuts someone out.
        let is_urgent = matches!(
            command.action,
            Some(Action::Keeping(_) | Action::Invite(_) | Action::Revoke(_))
        );
        let (must_wait, is_retry) = {
            let state = self.writer.snapshot();
            (
                state.records.keeping().wait_for_standby,
                state.answered(&command.request_id).is_some(),
            )
        };
        let is_followed = !self.keeper.followers.borrow().is_empty();
        if must_wait && !is_followed && !is_urgent && !is_retry {
            return Err(Refusal::not_now(format!(
                "nothing was done: commands wait for the standby, which is not following; {WAY_OUT}"
            )));
        }
        let mut receipt = self
            .writer
            .commit(move |core, at_ms| core.command(caller, command, prepared, at_ms))
            .await?;
        self.writer.metrics.commands.inc();
        tracing::debug!(
            credential = caller,
            revision = receipt.revision,
            "a command was carried out"
        );
        if must_wait && (is_urgent && !is_followed || !self.is_copied(receipt.revision).await) {
            if !is_urgent {
                return Err(Refusal::Unavailable(format!(
                    "this hall has the change, but the standby has not confirmed it; {WAY_OUT}"
                )));
            }
            receipt.summary +=
                ". The standby does not have this yet: do it again if the standby takes over first";
        }
        Ok(receipt)
    }

    async fn is_copied(&self, revision: u64) -> bool {
        let mut followers = self.keeper.followers.subscribe();
        let copied = followers.wait_for(|all| all.values().any(|it| it.revision >= revision));
        tokio::time::timeout(LONGEST_WAIT, copied).await.is_ok()
    }
}
