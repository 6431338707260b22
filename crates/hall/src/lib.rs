//! The hall server: one event, one writer, served over gRPC.
//!
//! A request is decided (`decide`, pure, may refuse), its changes are journalled and synced
//! (`journal`, `writer`), and only then is the state that they lead to (`state`) shown and the
//! request acknowledged. Everything that is read (`views`) comes from a snapshot of that state.

mod archive;
mod checkpoints;
mod committer;
mod folder;
mod hall;
mod identity;
mod journal;
mod keeping;
mod limits;
mod mate_search;
mod metrics;
mod public_view;
mod recovery;
mod reports;
mod sealed;
mod service;
#[cfg(test)]
mod simulation;
mod steady_clock;
mod store;
pub mod tcp;
mod ticks;
mod views;
mod writer;

pub use archive::Archive;
pub use flagfall_event::{OrRefuse, Refusal};
pub use folder::Folder;
pub use hall::{DEFAULT_ADDRESS, Hall, OpenError};
pub use journal::JournalError;
pub use keeping::{Findings, Standby, StandbyError, promote, restore, verify};
pub use public_view::PublicView;

// What the broadcast and the binary need beside these.
#[doc(hidden)]
pub use {
    identity::network_address,
    keeping::need_hall_gone,
    public_view::{Bulletin, Outlets, PgnResults},
    service::{open_files, status},
};
