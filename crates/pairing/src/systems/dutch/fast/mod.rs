//! The same pairs as the plain solver, quickly.
//!
//! A bracket is solved in a [`Window`] on the field, with wildcards standing in for everyone below.
//! Anyone may meet a wildcard, so the window's best is at least as good as the true best, and it is
//! the true best if the real players below can do what the wildcards did. If they cannot, a wider
//! window follows. The widest has no wildcards and needs no such proof.

mod order;
mod window;

pub(super) use self::order::first_candidate;
pub(super) use self::window::{Reach, Window};
use super::Edge;
use super::SwissField;
use super::bracket::Bracket;
use crate::matching::{Bits, Forest, Set, set_of};

pub(crate) struct Solver {
    /// A matching of the field, kept from one proof to the next so that each is a small repair.
    completion: Forest,
}

impl Solver {
    pub(crate) fn new(field: &SwissField) -> Self {
        Self { completion: Forest::new(field.entrants.len().next_multiple_of(2)) }
    }

    /// The pairs of `bracket`, or `None` if no result could be proved.
    pub(crate) fn pair_bracket(&mut self, bracket: &Bracket) -> Option<Vec<Edge>> {
        // C9 looks at the real bye, which no wildcard can stand in for.
        if !bracket.next.is_empty() && !bracket.holds_bye() {
            let (pairs, floaters) = Window::solve(bracket, Reach::Bracket)?;
            if self.next_bracket_is_perfect(bracket, &floaters) {
                return Some(pairs);
            }
            let lower = bracket.next.end..bracket.graph.size();
            if lower.len() > bracket.players().count() + bracket.next.len() {
                let unpaired = self.left_over(bracket, bracket.next.clone()).0;
                let reach = Reach::NextScoregroup { wildcards: floaters.len() + unpaired };
                let (pairs, floaters) = Window::solve(bracket, reach)?;
                if self.left_over(bracket, floaters.into_iter().chain(lower)).0 == 0 {
                    return Some(pairs);
                }
            }
        }
        Some(Window::solve(bracket, Reach::Everyone)?.0)
    }

    /// Whether the round can be completed with the next bracket pairing all of `floaters` and
    /// leaving no more than one of its own over. C8 can ask for nothing better.
    fn next_bracket_is_perfect(&mut self, bracket: &Bracket, floaters: &[usize]) -> bool {
        let next = floaters.iter().copied().chain(bracket.next.clone());
        let (next_over, may_float) = self.left_over(bracket, next);
        let (lower_over, may_receive) =
            self.left_over(bracket, bracket.next.end..bracket.graph.size());
        let is_received = |vertex| {
            may_float.has(vertex) && bracket.graph.row(vertex).first_shared(&may_receive).is_some()
        };
        match (next_over, lower_over) {
            (0, 0) => true,
            (1, 1) => bracket.next.clone().any(is_received),
            _ => false,
        }
    }

    /// How many of `vertices` a largest matching among them leaves over, and who those can be.
    pub(super) fn left_over(
        &mut self,
        bracket: &Bracket,
        vertices: impl Iterator<Item = usize>,
    ) -> (usize, Set) {
        let scope = set_of(bracket.graph.size(), vertices);
        (self.completion.maximise_within(bracket.graph, &scope), self.completion.outer().clone())
    }
}
