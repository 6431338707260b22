//! The binary against other programs' answers and real events.
//!
//! The data is not part of the project. `FLAGFALL_CONFORMANCE` names its folder.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod files;
mod hall;

mod knockout;
mod laws;

mod pairing;

mod bridge;
mod results;
mod sensor;
mod team_files;
mod team_hall;

use std::path::PathBuf;

/// A file or folder of the conformance data, which must exist.
fn data(name: &str) -> PathBuf {
    let root =
        std::env::var_os("FLAGFALL_CONFORMANCE").expect("FLAGFALL_CONFORMANCE names the data");
    let path = PathBuf::from(root).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The files of a folder that have `extension`, sorted. There is at least one.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|e| e == extension)).collect();
    assert!(!paths.is_empty(), "no .{extension} files in {folder}");
    paths.sort();
    paths
}
