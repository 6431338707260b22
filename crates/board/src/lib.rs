//! The device side of a Flagfall hall.
