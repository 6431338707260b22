//! A refusal as a gRPC status.

use flagfall_event::Refusal;
use flagfall_proto::v1::RefusalCode;
use tonic::Status;

/// The status that carries a refusal, with how a script gets past it.
pub fn status(refusal: Refusal) -> Status {
    refusal.code.status(format!("{refusal}{}", way_on(refusal.code)))
}

/// Why a stream ends early: the hall refuses, or the connection fails.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct StreamError(pub(super) Status);

impl From<Refusal> for StreamError {
    fn from(refusal: Refusal) -> Self {
        Self(status(refusal))
    }
}

impl From<Status> for StreamError {
    fn from(status: Status) -> Self {
        Self(status)
    }
}

/// How to get past a refusal, in the verbs and flags of `flagfall hall`.
fn way_on(code: RefusalCode) -> &'static str {
    match code {
        RefusalCode::NoLegalPairing => {
            "\nTo pair it all the same, name every pair that you will allow in one go, with the verb \
             force. To end the section here, lower its rounds with change-section."
        }
        RefusalCode::ResultsMissing => {
            "; enter them, or first count them as draws with pair --unfinished-as-draws"
        }
        RefusalCode::GameAdjourned => ", or cancel the adjournment with --play-on",
        RefusalCode::TurnUnknown => ", with --turn",
        RefusalCode::NoStandby => "; start `flagfall standby` first",
        RefusalCode::NoSuchTable => " with `event --tables`",
        RefusalCode::NoSuchRevision => "; see `history`",
        RefusalCode::EventExists => "; choose another, or add a section with add-section",
        RefusalCode::RoundsUnknown => "; give --rounds",
        RefusalCode::ForeignSystem => "; choose with --system",
        _ => "",
    }
}
