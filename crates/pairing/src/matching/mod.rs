//! Matchings in general graphs. Nothing here knows about chess.

#[expect(dead_code, reason = "for the fast solver")]
mod bits;
#[expect(dead_code, reason = "for the fast solver")]
mod forest;
mod graph;
mod weighted;

pub(crate) use bits::{Bits, Set, set_of};
pub(crate) use forest::{Forest, Mates};
pub(crate) use graph::Graph;
pub(crate) use weighted::{Cost, cheapest_perfect_matching};

#[cfg(test)]
mod tests;
