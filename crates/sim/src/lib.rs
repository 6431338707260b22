//! Simulated boards, clocks and players for a Flagfall hall.
