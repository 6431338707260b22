//! What an outlet remembers of its troubles.

use std::time::Duration;

use flagfall_proto::v1::{Outlet, OutletState};

#[derive(Default)]
pub(crate) struct LastError {
    text: String,
    at_ms: i64,
}

impl LastError {
    /// An error that repeats is logged once.
    pub(crate) fn note(&mut self, outlet: &str, text: String, at_ms: i64) {
        if text != self.text {
            tracing::warn!("{outlet}: {text}");
        }
        *self = Self { text, at_ms };
    }

    pub(crate) fn outlet(
        &self,
        name: &str,
        state: OutletState,
        detail: String,
        lag: Duration,
    ) -> Outlet {
        Outlet {
            name: name.into(),
            state: state.into(),
            detail,
            lag_ms: lag.as_millis().try_into().unwrap_or(u32::MAX),
            last_error: self.text.clone(),
            last_error_at_ms: self.at_ms,
            refused: Vec::new(),
        }
    }
}
