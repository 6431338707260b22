//! A bracket and as much of the field below it as is looked at.

use crate::matching::{Bits, Face, Graph, set_of};
use crate::systems::dutch::Edge;
use crate::systems::dutch::bracket::Bracket;
use crate::systems::dutch::criteria::Digit;

/// How far down a window reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::systems::dutch) enum Reach {
    /// With one wildcard for each player the bracket cannot pair. C8 is left out.
    Bracket,
    /// With enough wildcards for all whom the two cannot pair.
    NextScoregroup {
        wildcards: usize,
    },
    Everyone,
}

pub(in crate::systems::dutch) struct Window<'a> {
    bracket: &'a Bracket<'a>,
    /// The field's vertex for each of the window's. A wildcard has one beyond the field.
    vertices: Vec<usize>,
    face: Face,
}

impl<'a> Window<'a> {
    /// The bracket's best pairs within `reach`, and the players then matched with wildcards.
    pub(super) fn solve(bracket: &'a Bracket, reach: Reach) -> Option<(Vec<Edge>, Vec<usize>)> {
        let mut window = Self::new(bracket, reach)?;
        let floaters = match reach {
            Reach::Bracket => window.vertices.len() - bracket.players().count(),
            _ => window.minimise(Digit::Floaters)?,
        };
        for digit in bracket.digits(floaters) {
            match digit {
                Digit::Floaters => {}
                Digit::NextFloaters | Digit::NextFloatersOn(_) if reach == Reach::Bracket => {}
                _ => _ = window.minimise(digit)?,
            }
        }

        let Self { vertices, mut face, .. } = window;
        let pairs = bracket.procedure.first_candidate(bracket, &mut face)?;
        face.check()?;
        let is_wildcard = |vertex: usize| vertices[vertex] == bracket.graph.size();
        let below = (0..vertices.len()).filter(|&v| !is_wildcard(v) && is_wildcard(face.mate(v)));
        Some((
            pairs.into_iter().map(|(a, b)| (vertices[a], vertices[b])).collect(),
            below.map(|vertex| vertices[vertex]).collect(),
        ))
    }

    /// Every completion within `reach`, or `None` if there is none.
    pub(in crate::systems::dutch) fn new(bracket: &'a Bracket, reach: Reach) -> Option<Self> {
        let (end, mut wildcards) = match reach {
            Reach::Bracket => (bracket.residents.end, bracket.players().count() % 2),
            Reach::NextScoregroup { wildcards } => (bracket.next.end, wildcards),
            Reach::Everyone => (bracket.graph.size(), 0),
        };
        let mut face = Face::new(graph(bracket, end, wildcards));
        if let (&Err(unmatched), Reach::Bracket) = (&face, reach) {
            wildcards += unmatched;
            face = Face::new(graph(bracket, end, wildcards));
        }
        let players = bracket.unpaired().take_while(|&vertex| vertex < end);
        let vertices = players.chain(std::iter::repeat_n(bracket.graph.size(), wildcards));
        Some(Self { bracket, vertices: vertices.collect(), face: face.ok()? })
    }

    /// Whether some matching still in contention gives `vertex` a partner that is `wanted`.
    pub(in crate::systems::dutch) fn allows(
        &mut self,
        vertex: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<bool> {
        let size = self.vertices.len();
        let wanted = set_of(size, (0..size).filter(|&other| wanted(self.vertices[other])));
        self.face.can_meet(self.vertices.binary_search(&vertex).ok()?, &wanted)
    }

    /// Keeps the matchings that are best on `digit`, and returns their count on it.
    pub(in crate::systems::dutch) fn minimise(&mut self, digit: Digit) -> Option<usize> {
        let Self { bracket, vertices, face } = self;
        face.minimise(
            |vertex| bracket.class(digit, vertices[vertex]),
            |a, b| bracket.cost(digit, (vertices[a], vertices[b])),
        )
    }
}

/// The graph of the unpaired vertices before `end`, and `wildcards` that are joined to everything.
fn graph(bracket: &Bracket, end: usize, wildcards: usize) -> Graph {
    let mut graph =
        bracket.graph.part(&bracket.moved_down, bracket.residents.start..end, wildcards);
    let size = graph.size();
    let moved_down = set_of(size, 0..bracket.moved_down.len());
    graph.remove_edges(&moved_down, &moved_down);
    let (everything, wild) = (set_of(size, 0..size), set_of(size, size - wildcards..size));
    for vertex in 0..size {
        let row = graph.row_mut(vertex);
        row.add_all(if wild.has(vertex) { &everything } else { &wild });
        row.discard(vertex);
    }
    graph
}
