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
        let must_wait = {
            let state = self.writer.snapshot();
            // These are how a chief gets out of waiting, or gets a standby back.
            let is_exempt = matches!(
                command.action,
                Some(Action::Keeping(_) | Action::Invite(_) | Action::Revoke(_))
            );
            let must_wait = state.records.keeping().wait_for_standby && !is_exempt;
            if must_wait
                && self.keeper.followers.borrow().is_empty()
                && state.answered(&command.request_id).is_none()
            {
                return Err(Refusal::not_now(format!(
                    "nothing was done: commands wait for the standby, which is not following; {WAY_OUT}"
                )));
            }
            must_wait
        };
        let receipt = self
            .writer
            .commit(move |core, at_ms| core.command(caller, command, prepared, at_ms))
            .await?;
        self.writer.metrics.commands.inc();
        tracing::debug!(
            credential = caller,
            revision = receipt.revision,
            "a command was carried out"
        );
        if must_wait {
            let mut followers = self.keeper.followers.subscribe();
            let copied =
                followers.wait_for(|all| all.values().any(|it| it.revision >= receipt.revision));
            if tokio::time::timeout(LONGEST_WAIT, copied).await.is_err() {
                return Err(Refusal::Unavailable(format!(
                    "this hall has the change, but the standby has not confirmed it; {WAY_OUT}"
                )));
            }
        }
        Ok(receipt)
    }
}
