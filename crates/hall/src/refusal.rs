//! Why the hall says no.

use std::fmt::Display;

use flagfall_proto::NEEDS_REASON;
use tonic::Status;
use tonic::metadata::MetadataValue;

/// A request that was turned down and changed nothing. The text is for the person who asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The request is wrong in itself.
    #[error("{0}")]
    Invalid(String),
    /// It would be carried out if it came with a reason.
    #[error("{0}: give a reason")]
    NeedsReason(String),
    /// It names something that does not exist.
    #[error("{0}")]
    NotFound(String),
    /// It cannot be done as things stand.
    #[error("{0}")]
    NotNow(String),
    /// Someone else got there first.
    #[error("{0}")]
    Conflict(String),
    /// It goes past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// It comes faster than a stated rate.
    #[error("{0}")]
    TooFast(String),
    /// The caller's role does not allow it.
    #[error("{0}")]
    Forbidden(String),
    /// The caller's join code is missing, unknown or revoked.
    #[error("{0}")]
    UnknownCaller(String),
    /// The hall is closing, or cannot write.
    #[error("{0}")]
    Unavailable(String),
    /// A bug, which cost this one request.
    #[error("the hall failed on this request and changed nothing ({0}); please report it")]
    Failed(String),
}

impl Refusal {
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(crate) fn not_now(cause: impl Display) -> Self {
        Self::NotNow(cause.to_string())
    }

    pub(crate) fn closing() -> Self {
        Self::Unavailable("the hall is closing".into())
    }
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(text) => Self::invalid_argument(text),
            Refusal::NeedsReason(_) => {
                let mut status = Self::invalid_argument(refusal.to_string());
                status.metadata_mut().insert(NEEDS_REASON, MetadataValue::from_static("true"));
                status
            }
            Refusal::NotFound(text) => Self::not_found(text),
            Refusal::NotNow(text) => Self::failed_precondition(text),
            Refusal::Conflict(text) => Self::aborted(text),
            Refusal::TooLarge(text) => Self::out_of_range(text),
            Refusal::TooFast(text) => Self::resource_exhausted(text),
            Refusal::Forbidden(text) => Self::permission_denied(text),
            Refusal::UnknownCaller(text) => Self::unauthenticated(text),
            Refusal::Unavailable(text) => Self::unavailable(text),
            Refusal::Failed(_) => Self::internal(refusal.to_string()),
        }
    }
}
