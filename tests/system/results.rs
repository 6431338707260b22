//! `standings` and `rate`.
