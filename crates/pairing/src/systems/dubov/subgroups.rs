//! Pairing a bracket: its two subgroups, the shifts between them, and the transposition (3.2.3 to
//! 3.2.6).

use super::bracket::Bracket;
use crate::matching::{Bits, Face, set_of};

/// The pairs of a bracket.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Seating {
    /// G1's player first, and in G1's order.
    pub(super) pairs: Vec<(usize, usize)>,
    /// Who changed subgroups.
    pub(super) shifted: Vec<usize>,
}

/// A bracket's players as they are first divided. Everything here counts by their place in `players`.
pub(super) struct Subgroups<'a> {
    bracket: &'a Bracket<'a>,
    /// The field's vertices, in pairing-number order.
    pub(super) players: Vec<usize>,
    in_g1: Vec<bool>,
    g1_is_smaller: bool,
}

impl<'a> Subgroups<'a> {
    pub(super) fn new(bracket: &'a Bracket, upfloaters: &[usize]) -> Self {
        let mut players = [&bracket.residents[..], upfloaters].concat();
        players.sort_by_key(|&vertex| bracket.entrant(vertex).player);
        let half = players.len() / 2;
        let in_g1: Vec<_> = match players.iter().any(|&it| bracket.entrant(it).has_played()) {
            true => players.iter().map(|&vertex| bracket.seeks_white(vertex)).collect(),
            false => (0..players.len()).map(|place| place < half).collect(),
        };
        let g1_is_smaller = in_g1.iter().filter(|&&is_in| is_in).count() <= half;
        Self { bracket, players, in_g1, g1_is_smaller }
    }

    /// G1 counts as the smaller of two equal subgroups.
    pub(super) fn is_in_smaller(&self, place: usize) -> bool {
        self.in_g1[place] == self.g1_is_smaller
    }

    /// The smaller subgroup and then the larger, each in the order in which it offers shifters (4.3)
    /// and with the number that it must give up, if the smaller has `inside` pairs of its own.
    pub(super) fn shifters(&self, inside: usize) -> [(Vec<usize>, usize); 2] {
        let [g1, g2] = self.after(&[]).map(from_the_middle);
        let [smaller, larger] = if self.g1_is_smaller { [g1, g2] } else { [g2, g1] };
        let excess = (larger.len() - smaller.len()) / 2;
        [(smaller, inside), (larger, excess + inside)]
    }

    /// G1 by ascending ARO and G2 by pairing number, once `shifted` have changed sides.
    pub(super) fn after(&self, shifted: &[usize]) -> [Vec<usize>; 2] {
        let shifted = set_of(self.players.len(), shifted.iter().copied());
        let (mut g1, g2): (Vec<_>, Vec<_>) =
            (0..self.players.len()).partition(|&place| self.in_g1[place] != shifted.has(place));
        g1.sort_by_key(|&place| self.bracket.dubov.records[self.players[place]].aro);
        [g1, g2]
    }

    pub(super) fn seating(&self, pairs: &[(usize, usize)], shifted: &[usize]) -> Seating {
        Seating {
            pairs: pairs.iter().map(|&(a, b)| (self.players[a], self.players[b])).collect(),
            shifted: shifted.iter().map(|&place| self.players[place]).collect(),
        }
    }
}

/// `A` to `G` become `D C E B F A G`.
pub(super) fn from_the_middle(list: Vec<usize>) -> Vec<usize> {
    let mut places: Vec<_> = (0..list.len()).collect();
    places.sort_by_key(|&place| (2 * place + 1).abs_diff(list.len()));
    places.into_iter().map(|place| list[place]).collect()
}

/// The pairs of a bracket with its `upfloaters`, or `None` if no result could be proved.
///
/// The pairings with the fewest pairs inside the smaller subgroup are those that are best on C7. A
/// shifter is one player of a pair inside a subgroup, so each choice narrows those pairings, and what
/// is left after the last are the legal transpositions.
pub(super) fn pair(bracket: &Bracket, upfloaters: &[usize]) -> Option<Seating> {
    let subgroups = Subgroups::new(bracket, upfloaters);
    let mut face = Face::new(bracket.graph.part(&subgroups.players, 0..0, 0)).ok()?;
    let is_smaller = |place| subgroups.is_in_smaller(place);
    let inside = face.minimise(is_smaller, |a, b| (is_smaller(a) && is_smaller(b)).into())?;

    let mut shifted = Vec::new();
    for (offered, needed) in subgroups.shifters(inside) {
        let mut staying = set_of(face.size(), offered.iter().copied());
        let enough = shifted.len() + needed;
        for place in offered {
            if shifted.len() < enough && face.prefer(place, &staying)? {
                staying.discard(place);
                shifted.push(place);
            }
        }
    }

    let [g1, g2] = subgroups.after(&shifted);
    let pairs = g1.into_iter().map(|place| Some((place, face.fix_first_of(place, &g2)?)));
    let pairs = pairs.collect::<Option<Vec<_>>>()?;
    (2 * pairs.len() == face.size()).then(|| subgroups.seating(&pairs, &shifted))
}
