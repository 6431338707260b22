//! Bonuses and penalties that the delay holds back.

use flagfall_model::PlayerId;
use flagfall_pairing::Score;
use flagfall_proto::v1::HeldPoints;

use crate::state::State;

impl State {
    /// The changes of points that the public does not have yet, each with the time it is due.
    pub fn held_points(&self, now_ms: i64) -> impl Iterator<Item = (&HeldPoints, i64)> {
        self.broadcast().held_points.iter().filter_map(move |held| {
            let delay_ms = self.delay_ms(self.records.players.get(PlayerId(held.player))?.section);
            let due_at_ms = held.at_ms + delay_ms;
            (delay_ms != 0 && due_at_ms > now_ms).then_some((held, due_at_ms))
        })
    }

    /// Notes a change to a player's points for a round, of which the public has `present` unless
    /// they are held back already. Points that change again meanwhile are never seen.
    pub(crate) fn hold_points(
        &mut self,
        player: PlayerId,
        round: u32,
        present: Score,
    ) -> Option<()> {
        self.records.players.get(player).filter(|it| self.delays_every_score(it.section))?;
        let at_ms = self.steady_time.ms;
        let is_the_same = |held: &HeldPoints| (held.player, held.round) == (player.0, round);
        let earlier = self.held_points(at_ms).find(|(held, _)| is_the_same(held));
        let shown = earlier.map_or(present.hundredths(), |(held, _)| held.shown);
        self.keep_held_points(|held| !is_the_same(held));
        self.records.broadcast_mut().held_points.push(HeldPoints {
            player: player.0,
            round,
            shown,
            at_ms,
        });
        Some(())
    }

    /// Forgets those that are public by now, and those that `stays` turns down.
    pub(crate) fn keep_held_points(&mut self, stays: impl Fn(&HeldPoints) -> bool) {
        let held = self.held_points(self.steady_time.ms).map(|(held, _)| *held);
        let held_points = held.filter(stays).collect();
        self.records.broadcast_mut().held_points = held_points;
    }
}
