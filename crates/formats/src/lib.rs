//! Readers and writers for chess tournament files.
