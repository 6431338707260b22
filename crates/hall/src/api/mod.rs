//! The one way into a running hall for every front end, whatever its transport.
//!
//! [`Api::execute`] changes the event, [`Api::query`] asks about it and [`Api::watch`] follows it. Each
//! looks its caller up in the `event` crate's table of permissions.

mod execute;
mod link;
mod phones;
mod query;
pub(crate) mod safety;
#[cfg(test)]
mod tests;
mod watch;

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock, Weak};

use flagfall_event::Refusal;
use flagfall_event::access::permissions::{self, Capability, Request};
use flagfall_proto::Secret;
use flagfall_proto::v1::Safety;

use crate::failover::Failover;
use crate::public_view::{Outlets, PublicView};
use crate::writer::OpenEvent;

pub use self::execute::Executed;
pub use self::link::{Assignments, Link};
pub use self::phones::WebPorts;
pub use self::query::{Asking, Preview, Query};
pub use self::watch::Updates;
pub use crate::failover::Lack;

/// A running hall, as a front end sees it. Clones share it.
#[derive(Clone)]
pub struct Api {
    pub(crate) event: OpenEvent,
    pub(crate) failover: Failover,
    pub(crate) public: PublicView,
    pub(crate) safety: tokio::sync::watch::Receiver<Safety>,
    /// The listening address that join codes are made from.
    pub(crate) announced: SocketAddr,
    /// Set by the front end that serves pages, if one does.
    pub(crate) web_ports: Arc<OnceLock<Weak<dyn WebPorts>>>,
    /// What players' links are derived from. It follows from the hall's key, so a standby has it too.
    pub(crate) link_key: Secret,
}

/// Someone who has shown a good join code. It may have been revoked since, so every call looks again.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub(crate) credential: u32,
    secret: Secret,
    /// On the public site: the player whose link was shown, or 0 for none.
    player: Option<u32>,
}

impl Caller {
    /// Tells one caller from another, for a transport's limits and request ids.
    pub fn key(self) -> (u32, u32) {
        (self.credential, self.player.unwrap_or(0))
    }

    /// Whether they have come by the public site.
    pub fn is_a_visitor(self) -> bool {
        self.player.is_some()
    }

    fn need_to_be(self, player: u32) -> Result<(), Refusal> {
        match self.player.is_none_or(|own| own == player) {
            true => Ok(()),
            false => Err(Refusal::forbidden("this takes that player's own link")),
        }
    }
}

impl Api {
    /// Whose join code has this secret. A transport limits how fast strangers may guess.
    pub fn identify(&self, secret: Secret) -> Result<Caller, Refusal> {
        Ok(Caller {
            credential: self.event.writer.snapshot().identify(&secret)?.id,
            secret,
            player: None,
        })
    }

    /// Refuses a caller who may not use a capability.
    pub fn permit(&self, caller: Caller, capability: Capability) -> Result<(), Refusal> {
        permissions::check(
            self.event.writer.snapshot().caller(caller.credential)?,
            Request::Use(capability),
        )
    }

    /// Refuses if the caller has heard from a hall that has taken over from this one.
    pub fn need_epoch(&self, caller: Caller, seen: u32) -> Result<(), Refusal> {
        self.failover.need_epoch(seen, Some(caller.credential))
    }

    /// Keeps the token for Lichess. It is no command, because it must stay out of the journal.
    pub async fn set_lichess_token(&self, caller: Caller, token: String) -> Result<(), Refusal> {
        self.permit(caller, Capability::SetLichessToken)?;
        let outlets = Outlets::of(&self.public);
        self.event.on_snapshot(move |_| outlets.set_lichess_token(&token)).await
    }
}
