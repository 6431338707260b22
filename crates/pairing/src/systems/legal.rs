//! Who may meet whom in a Swiss round, and who may take the bye.

use super::rematch::Relaxation;
use super::{SwissField, lim, swiss};
use crate::matching::{Bits, Graph, set_of};
use crate::{PairingError, PlayerIndex, System, Tournament};

/// The players of `round` and their [`graph`], in any Swiss system.
pub(crate) fn pairs(
    tournament: &Tournament,
    round: usize,
) -> Result<(Vec<PlayerIndex>, Graph), PairingError> {
    match tournament.system {
        System::Lim => lim::legal_pairs(tournament, round),
        System::Dutch | System::Dubov | System::Burstein => {
            let field = SwissField::of_system(tournament, round)?;
            Ok((field.players(0..field.entrants.len()), field.legal_pairs()))
        }
        System::Keizer
        | System::Knockout
        | System::RoundRobin
        | System::DoubleRoundRobin
        | System::BergerDoubleRoundRobin => Err(PairingError::UnsupportedSystem),
    }
}

/// The graph whose perfect matchings are the legal pairings. Vertex `i` is `players[i]`, and in an
/// odd field one more stands for the bye. `by_colours` joins those whom the system's colour limits
/// allow to meet.
pub(super) fn graph(
    tournament: &Tournament,
    round: usize,
    players: &[PlayerIndex],
    by_colours: Graph,
) -> Graph {
    let size = by_colours.size();
    let mut vertices = vec![None; tournament.players.len()];
    players.iter().enumerate().for_each(|(vertex, player)| vertices[player.0] = Some(vertex));
    let part_the_banned = |graph: &mut Graph| {
        for group in tournament.forbidden.iter().filter(|group| group.rounds.contains(&round)) {
            let group = set_of(size, group.players.iter().filter_map(|player| vertices[player.0]));
            graph.remove_edges(&group, &group);
        }
    };
    let if_relaxed = tournament.rematch_after.map(|_| by_colours.clone());

    let mut legal = by_colours;
    part_the_banned(&mut legal);
    for (vertex, &player) in players.iter().enumerate() {
        let met = swiss::barring_games(tournament, player, round);
        met.filter_map(|(_, opponent)| vertices[opponent.0])
            .for_each(|opponent| legal.row_mut(vertex).discard(opponent));
        if size > players.len() && swiss::bye_barred_by(tournament, player, round).is_none() {
            legal.add_edge(vertex, players.len());
        }
    }

    let Some(by_colours) = &if_relaxed.filter(|_| !legal.has_perfect_matching()) else {
        return legal;
    };
    let mut unbanned = Graph::complete(size, size);
    part_the_banned(&mut unbanned);
    Relaxation { tournament, round, players, by_colours, unbanned }.widen(legal)
}
