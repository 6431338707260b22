//! The chief arbiter's terminal console for a Flagfall hall.
