//! Flagfall's public web pages and feeds.
