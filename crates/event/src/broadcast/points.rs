//! Bonuses and penalties that the delay holds back.

use flagfall_model::{PlayerId, SectionId, TeamId};
use flagfall_pairing::Score;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::HeldPoints;

use crate::state::State;

impl State {
    /// The changes of points that the public does not have yet, each with the time it is due.
    pub fn held_points(&self, now_ms: i64) -> impl Iterator<Item = (&HeldPoints, i64)> {
        self.broadcast().held_points.iter().filter_map(move |held| {
            let delay_ms = self.delay_ms(self.section_of_held(held)?);
            let due_at_ms = held.at_ms + delay_ms;
            (delay_ms != 0 && due_at_ms > now_ms).then_some((held, due_at_ms))
        })
    }

    /// The section of the player or the team whose points are held back.
    pub fn section_of_held(&self, held: &HeldPoints) -> Option<SectionId> {
        match TeamId::optional(held.team) {
            Some(team) => Some(self.records.teams.get(team)?.section),
            None => Some(self.records.players.get(PlayerId(held.player))?.section),
        }
    }

    /// Notes a change to a player's points for a round, which were `present`.
    pub(crate) fn hold_points(
        &mut self,
        player: PlayerId,
        round: u32,
        present: Score,
    ) -> Option<()> {
        self.hold(HeldPoints {
            player: player.0,
            round,
            shown: present.hundredths(),
            ..Default::default()
        })
    }

    /// The same for a team.
    pub(crate) fn hold_team_points(
        &mut self,
        team: TeamId,
        round: u32,
        present: Points,
    ) -> Option<()> {
        let (shown, shown_match_points) =
            (present.games.hundredths(), present.matches.hundredths());
        self.hold(HeldPoints {
            team: team.0,
            round,
            shown,
            shown_match_points,
            ..Default::default()
        })
    }

    /// The public keeps what it has, so points that change again meanwhile are never seen.
    fn hold(&mut self, present: HeldPoints) -> Option<()> {
        self.section_of_held(&present).filter(|&section| self.delays_every_score(section))?;
        let at_ms = self.steady_time.ms;
        let whose = |held: &HeldPoints| (held.player, held.team, held.round);
        let earlier = self.held_points(at_ms).find(|(held, _)| whose(held) == whose(&present));
        let shown = earlier.map_or(present, |(held, _)| *held);
        self.keep_held_points(|held| whose(held) != whose(&present));
        self.records.broadcast_mut().held_points.push(HeldPoints { at_ms, ..shown });
        Some(())
    }

    /// Forgets those that are public by now, and those that `stays` turns down.
    pub(crate) fn keep_held_points(&mut self, stays: impl Fn(&HeldPoints) -> bool) {
        let held = self.held_points(self.steady_time.ms).map(|(held, _)| *held);
        let held_points = held.filter(stays).collect();
        self.records.broadcast_mut().held_points = held_points;
    }
}
