//! Flagfall's hall server.
