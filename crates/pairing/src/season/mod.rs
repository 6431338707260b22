//! One table over several events.
