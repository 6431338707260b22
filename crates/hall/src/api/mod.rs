//! The one way into a running hall for every front end, whatever its transport.
//!
//! [`Api::execute`] changes the event, [`Api::query`] asks about it and [`Api::watch`] follows it. Each
//! looks its caller up in the `event` crate's table of permissions.

mod execute;
mod query;
pub(crate) mod safety;
#[cfg(test)]
mod tests;
mod watch;

use std::net::SocketAddr;

use flagfall_event::Refusal;
use flagfall_event::access::permissions::{self, Capability, Request};
use flagfall_proto::Secret;
use flagfall_proto::v1::Safety;

pub use self::execute::Executed;
pub use self::query::{Asking, Preview, Query};
pub use self::watch::Updates;
use crate::failover::Failover;
pub use crate::failover::Lack;
use crate::public_view::{Outlets, PublicView};
use crate::writer::OpenEvent;

/// A running hall, as a front end sees it. Clones share it.
#[derive(Clone)]
pub struct Api {
    pub(crate) event: OpenEvent,
    pub(crate) failover: Failover,
    pub(crate) public: PublicView,
    pub(crate) safety: tokio::sync::watch::Receiver<Safety>,
    /// The listening address that join codes are made from.
    pub(crate) announced: SocketAddr,
}

/// Someone who has shown a good join code. It may have been revoked since, so every call looks again.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub(crate) credential: u32,
    secret: Secret,
}

impl Api {
    /// Whose join code has this secret. A transport limits how fast strangers may guess.
    pub fn identify(&self, secret: Secret) -> Result<Caller, Refusal> {
        Ok(Caller { credential: self.event.writer.snapshot().identify(&secret)?.id, secret })
    }

    /// Refuses a caller who may not use a capability.
    pub fn permit(&self, caller: Caller, capability: Capability) -> Result<(), Refusal> {
        permissions::check(
            self.event.writer.snapshot().caller(caller.credential)?,
            Request::Use(capability),
        )
    }

    /// Keeps the token for Lichess. It is no command, because it must stay out of the journal.
    pub async fn set_lichess_token(&self, caller: Caller, token: String) -> Result<(), Refusal> {
        self.permit(caller, Capability::SetLichessToken)?;
        let outlets = Outlets::of(&self.public);
        self.event.on_snapshot(move |_| outlets.set_lichess_token(&token)).await
    }
}
