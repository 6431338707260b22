//! Which players float up to a scoregroup (3.2.1, 3.2.2 and 4.2).
//!
//! The sets that work are the lower ends of the edges that leave the scoregroup, in the matchings of
//! everyone still unpaired. Mostly the next scoregroup has all that is needed, so it is tried alone
//! first, as if those who stay in it could always be paired. That is at least as good as the true
//! best, and it is the true best if they can.

use super::bracket::{Bracket, Digit};
use crate::matching::{Bits, Face, Forest, Graph, Set, set_of};

/// The upfloaters in rank order, or `None` if no result could be proved. `completion` is a matching
/// of the field, kept from one bracket to the next so that each proof is a small repair.
pub(super) fn choose(bracket: &Bracket, completion: &mut Forest) -> Option<Vec<usize>> {
    let mut left_over = |vertices: &mut dyn Iterator<Item = usize>| {
        completion.maximise_within(bracket.graph, &set_of(bracket.graph.size(), vertices))
    };
    let fewest = left_over(&mut bracket.residents.iter().copied());
    let hoped = match fewest {
        0 => Some(Vec::new()),
        _ => Sets::of_next_scoregroup(bracket).and_then(Sets::best),
    };
    hoped
        .filter(|set| set.len() == fewest && left_over(&mut bracket.left_below(set)) == 0)
        .or_else(|| Sets::of_everyone(bracket)?.best())
}

/// The sets of upfloaters that are still in contention.
pub(super) struct Sets<'a> {
    bracket: &'a Bracket<'a>,
    /// The field's vertex for each of the face's, the residents first.
    vertices: Vec<usize>,
    face: Face,
}

impl<'a> Sets<'a> {
    /// Every set that lets the round be completed, or `None` if there is none.
    pub(super) fn of_everyone(bracket: &'a Bracket) -> Option<Self> {
        let vertices = [&bracket.residents[..], &bracket.lower].concat();
        let face = Face::new(bracket.graph.part(&vertices, 0..0, 0)).ok()?;
        Some(Self { bracket, vertices, face })
    }

    fn of_next_scoregroup(bracket: &'a Bracket) -> Option<Self> {
        let score = |&vertex: &usize| bracket.entrant(vertex).score;
        let next = bracket.lower.chunk_by(|a, b| score(a) == score(b)).next()?;
        let mut vertices = [&bracket.residents[..], next].concat();
        let mut graph: Graph = bracket.graph.part(&vertices, 0..0, vertices.len() % 2);
        // A spare vertex makes the number even. It is joined to no resident, so it costs nothing.
        vertices.resize(graph.size(), *next.last()?);
        let staying = set_of(graph.size(), bracket.residents.len()..graph.size());
        for vertex in staying.members() {
            graph.row_mut(vertex).add_all(&staying);
            graph.row_mut(vertex).discard(vertex);
        }
        Some(Self { bracket, vertices, face: Face::new(graph).ok()? })
    }

    /// Keeps the sets that are best on `digit`, and returns their count on it.
    pub(super) fn minimise(&mut self, digit: Digit) -> Option<usize> {
        let Self { bracket, vertices, face } = self;
        face.minimise(
            |vertex| bracket.class(digit, vertices[vertex]),
            |a, b| bracket.cost(digit, (vertices[a], vertices[b])),
        )
    }

    /// Whether some set in contention has `vertex` float up, or has it stay, as `floats` asks.
    pub(super) fn allows(&mut self, vertex: usize, floats: bool) -> Option<bool> {
        let partners = match floats {
            true => self.residents(),
            false => set_of(self.face.size(), self.bracket.residents.len()..self.face.size()),
        };
        self.face.can_meet(self.vertices.binary_search(&vertex).ok()?, &partners)
    }

    fn residents(&self) -> Set {
        set_of(self.face.size(), 0..self.bracket.residents.len())
    }

    /// The first of the sets that are best on the criteria.
    fn best(mut self) -> Option<Vec<usize>> {
        let (residents, lower) = (self.residents(), self.bracket.residents.len()..self.face.size());
        let size = self.minimise(Digit::Upfloaters)?;
        for digit in self.bracket.digits(&self.vertices[lower.clone()]).into_iter().skip(1) {
            self.minimise(digit)?;
        }
        let mut chosen = Vec::new();
        for vertex in lower {
            if chosen.len() < size && self.face.prefer(vertex, &residents)? {
                chosen.push(self.vertices[vertex]);
            }
        }
        self.face.check().map(|()| chosen)
    }
}
