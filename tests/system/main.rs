//! Whole-system tests: they drive the real binary, on loopback and free ports.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod explain;

mod access;
mod boards;
mod console;
mod demo;
mod rounds;
mod storage;

mod files;

mod incidents;

mod laws;

mod pairing;

mod results;
