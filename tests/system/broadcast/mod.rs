//! The public site and its feeds.
