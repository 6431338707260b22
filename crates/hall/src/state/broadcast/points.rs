//! Bonuses and penalties that the delay holds back.

use flagfall_proto::v1::{Broadcast, HeldPoints};

use super::BROADCAST_ID;
use crate::state::State;

impl State {
    /// Those that the public does not have yet, each with the time at which it is due.
    pub(crate) fn held_points(&self, now_ms: i64) -> impl Iterator<Item = (&HeldPoints, i64)> {
        self.broadcast().held_points.iter().filter_map(move |held| {
            let delay_ms = self.delay_ms(self.records.players.get(held.player)?.section);
            let due_at_ms = held.at_ms + delay_ms;
            (delay_ms != 0 && due_at_ms > now_ms).then_some((held, due_at_ms))
        })
    }

    /// Notes a change to a player's points for a round, of which the public has `present` unless
    /// they are held back already. Points that change again meanwhile are never seen.
    pub(super) fn hold_points(
        &mut self,
        player: u32,
        round: u32,
        present: i32,
        at_ms: i64,
    ) -> Option<()> {
        self.records.players.get(player).filter(|it| self.delay_ms(it.section) != 0)?;
        let (same, mut held_points): (Vec<HeldPoints>, Vec<_>) = (self.held_points(at_ms))
            .map(|(held, _)| *held)
            .partition(|held| (held.player, held.round) == (player, round));
        let shown = same.first().map_or(present, |held| held.shown);
        held_points.push(HeldPoints { player, round, shown, at_ms });
        let settings = Broadcast { id: BROADCAST_ID, held_points, ..self.broadcast().clone() };
        self.records.broadcasts.put(settings);
        Some(())
    }
}
