//! `judge` and `can-mate`.
