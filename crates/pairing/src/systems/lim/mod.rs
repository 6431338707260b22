//! The Lim system (C.04.4.3). `docs/lim.md` gives the reading chosen wherever its text is open.
//!
//! Score groups are paired from both ends towards the median. The text leaves an arbiter to try
//! pairings until one works; here a matching says beforehand which choices leave the rest of a
//! group pairable, so nothing is ever tried twice.

mod field;
mod group;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::field::LimField;
use self::group::{Edge, Pairer};
use crate::matching::Graph;
use crate::{BoardOrder, PairingError, PlayerIndex, RoundPairing, Tournament};

pub(crate) fn pair(tournament: &Tournament, round: usize) -> Result<RoundPairing, PairingError> {
    let field = LimField::new(tournament, round)?;
    let mut pairer = Pairer::new(&field);
    let bye = pairer.bye()?;
    let median = field.median();
    let ranks = |range: Range<usize>| range.filter(|&rank| Some(rank) != bye).collect::<Vec<_>>();
    let above = ranks(0..median.start);
    let mut below = ranks(median.end..field.entrants.len());
    below.reverse();
    let median = ranks(median);

    let upper = Side::pair(&field, &mut pairer, &above, &median);
    let lower = Side::pair(&field, &mut pairer, &below, &median);
    let mut sides = [upper, lower];
    unblock(&mut pairer, &mut sides, &median);
    let [upper, lower] = sides;
    let middle = pairer.pair(&[upper.floaters, lower.floaters].concat(), &median);

    let edges = [upper.pairs, middle, lower.pairs].into_iter().flatten();
    let pairs = edges.map(|edge| field.board(edge)).collect();
    let mut pairing = RoundPairing { pairs, bye: bye.map(|rank| field.entrants[rank].player) };
    pairing.sort_boards(tournament, round, BoardOrder::Fide);
    Ok(pairing)
}

/// The players of `round`, and the graph of who may meet. In an odd field its last vertex is the bye.
pub(crate) fn legal_pairs(
    tournament: &Tournament,
    round: usize,
) -> Result<(Vec<PlayerIndex>, Graph), PairingError> {
    let field = LimField::new(tournament, round)?;
    Ok((field.entrants.iter().map(|entrant| entrant.player).collect(), field.compatible))
}

/// The groups above the median, or those below it.
#[derive(Default)]
struct Side {
    /// In the order made, so the last is nearest to the median.
    pairs: Vec<Edge>,
    /// Who is sent on to the median group, those from furthest away first.
    floaters: Vec<usize>,
}

impl Side {
    /// `ranks` run towards the median, which makes working upwards the mirror of working down.
    fn pair(field: &LimField, pairer: &mut Pairer, ranks: &[usize], median: &[usize]) -> Self {
        let mut side = Self::default();
        let same_score =
            |&a: &usize, &b: &usize| field.entrants[a].score == field.entrants[b].score;
        let mut groups = ranks.chunk_by(same_score).peekable();
        while let Some(group) = groups.next() {
            let (mut arrivals, mut residents) = (side.floaters, group.to_vec());
            let next = groups.peek().copied().unwrap_or(median);
            side.floaters = pairer.take_floaters(&mut arrivals, &mut residents, next);
            side.pairs.extend(pairer.pair(&arrivals, &residents));
        }
        side
    }
}

/// Undoes the pairs nearest to the median until its group can be paired, each time on the side
/// that has sent fewer floaters (2.6). With every pair undone the group is the whole field, which
/// is known to be pairable; so a round is completed whenever it can be.
fn unblock(pairer: &mut Pairer, sides: &mut [Side; 2], median: &[usize]) {
    let [upper, lower] = sides;
    while !pairer.can_pair(median.iter().chain(&upper.floaters).chain(&lower.floaters).copied()) {
        let from_below = upper.floaters.len() > lower.floaters.len() && !lower.pairs.is_empty();
        let side = if from_below || upper.pairs.is_empty() { &mut *lower } else { &mut *upper };
        let Some((one, other)) = side.pairs.pop() else { break };
        side.floaters.extend([one, other]);
    }
    upper.floaters.sort_unstable();
    lower.floaters.sort_unstable_by(|a, b| b.cmp(a));
}
