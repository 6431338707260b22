//! Virtual points, from a row for each player to as few lines as say the same.

use flagfall_pairing::{PlayerIndex, Score, VirtualPoints};

/// `rows` holds each player's points from round 1. Neighbours with equal rows share their lines.
pub(super) fn to_lines(rows: &[Vec<Score>]) -> Vec<VirtualPoints> {
    let mut lines = Vec::new();
    let mut first_player = 0;
    for group in rows.chunk_by(PartialEq::eq) {
        let players = PlayerIndex(first_player)..=PlayerIndex(first_player + group.len() - 1);
        let mut first_round = 1;
        for run in group[0].chunk_by(PartialEq::eq) {
            let rounds = first_round..=first_round + run.len() - 1;
            if run[0] != Score::ZERO {
                lines.push(VirtualPoints { points: run[0], rounds, players: players.clone() });
            }
            first_round += run.len();
        }
        first_player += group.len();
    }
    lines
}
