//! Flagfall's gRPC schemas, and what a client needs beside them.
//!
//! [`v1`] holds the generated messages, clients and servers. A [`JoinCode`] says where a hall is,
//! which certificate it must show and who the caller is. A [`Session`] is an arbiter's connection,
//! and [`Records`] is the copy of the event that it keeps up to date.
//!
//! This crate knows no chess, so that a board's firmware can link it.

mod boards;
mod broadcast;
mod codec;
mod connect;
mod day;
pub mod discovery;
mod join_code;
mod keeping;
mod known_halls;
mod laws;
mod pinned;
mod progress;
mod reckoning;
mod records;
mod refusal;
mod session;
#[doc(hidden)]
pub mod site_folder;
mod table;
mod uncopied;
mod words;

pub use connect::{ConnectError, Connection};
pub use join_code::{Fingerprint, JoinCode, JoinCodeError, Secret};
pub use known_halls::{EPOCH, STANDBY};
pub use progress::Step;
pub use records::Records;
pub use refusal::{NEEDS_REASON, REFUSAL};
pub use session::{Session, Watcher, is_lost_connection};
pub use table::{Row, Table};
pub use words::UnknownWord;
pub use {prost, tonic};

// What the hall and Flagfall's own clients share beside that.
#[doc(hidden)]
pub use {
    boards::ms,
    known_halls::KnownHalls,
    uncopied::{NO_SECOND_COPY, RESENT, UNCOPIED, Uncopied},
    words::{counted, points_text},
};

/// The messages and services of `proto/flagfall/v1`.
#[allow(missing_docs, clippy::all, clippy::unwrap_used)]
pub mod v1 {
    tonic::include_proto!("flagfall.v1");

    /// The schemas with their comments, for gRPC reflection.
    pub const FILE_DESCRIPTOR_SET: &[u8] = tonic::include_file_descriptor_set!("descriptors");
}
