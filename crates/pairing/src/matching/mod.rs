//! Matchings in general graphs. Nothing here knows about chess.

mod bits;
mod classes;
mod duals;
mod face;
mod forest;
mod graph;
mod weighted;

pub(crate) use bits::{Bits, Set, set_of};
pub(crate) use face::Face;
pub(crate) use forest::{Forest, Mates};
pub(crate) use graph::Graph;
pub(crate) use weighted::{Cost, cheapest_perfect_matching};

#[cfg(test)]
mod tests;
