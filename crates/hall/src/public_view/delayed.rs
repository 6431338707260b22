//! The hall's state as the delay lets it be seen at one time.

use std::sync::Arc;

use flagfall_event::recording::moments::GameMoment;
use flagfall_event::recording::timeline::{self, Timeline};
use flagfall_event::state::State;
use flagfall_model::{Game, GameId, PlayerId, Stage, TeamId};
use flagfall_pairing::Score;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::{Clocks, PublicGame};

use super::{matches, names};
use crate::views::{self, ShownGame};
use crate::writer::Snapshot;

pub(super) struct Delayed {
    pub(super) state: Arc<Snapshot>,
    /// By the steady clock.
    pub(super) now_ms: i64,
    /// What the wall clock shows more.
    pub(super) lag_ms: i64,
}

impl Delayed {
    fn cutoff_ms(&self, game: &Game) -> i64 {
        self.now_ms - self.state.delay_ms(game.section)
    }

    pub(super) fn hides_result(&self, game: &Game) -> bool {
        self.state
            .timelines
            .get(game.id)
            .is_some_and(|it| timeline::hides_result(it, self.cutoff_ms(game)))
    }

    fn shown(&self, game: &Game) -> Game {
        match self.hides_result(game) {
            true => Game { finish: None, second_result: None, ..game.clone() },
            false => game.clone(),
        }
    }

    pub(super) fn pairing(&self, game: &Game) -> PublicGame {
        let mut pairing = views::pairing(&self.state, &self.shown(game));
        names::hide_in_game(&self.state, &mut pairing);
        pairing
    }

    pub(super) fn game(&self, id: GameId) -> Option<ShownGame> {
        let game = self.state.records.games.get(id)?;
        let moment = self.state.timelines.get(id).map(|timeline| {
            let shown = timeline::shown(timeline, self.cutoff_ms(game));
            let clocks_at_ms = shown.clocks_at_ms + self.state.delay_ms(game.section);
            // A delay that has just been lengthened puts the reading in the future.
            let stopped = shown.clocks.map(|clocks| Clocks { running: 0, ..clocks });
            let clocks = if clocks_at_ms > self.now_ms { stopped } else { shown.clocks };
            GameMoment { clocks, clocks_at_ms: clocks_at_ms + self.lag_ms, ..shown }
        });
        let mut shown = views::shown_game(&self.state, &self.shown(game), moment);
        names::hide_in_game(&self.state, &mut shown.heading);
        Some(shown)
    }

    /// The games of which something is held back, each with the time at which more of it is due.
    pub(super) fn held_back(&self) -> impl Iterator<Item = (GameId, i64)> {
        self.state.timelines.iter().filter_map(|timeline| self.due(timeline))
    }

    /// One game's part of [`Self::held_back`].
    pub(super) fn due(&self, timeline: &Timeline) -> Option<(GameId, i64)> {
        let game = self.state.records.games.get(GameId(timeline.id))?;
        let cutoff_ms = self.cutoff_ms(game);
        let shown = timeline::shown(timeline, cutoff_ms);
        let runs = shown.clocks.is_some_and(|clocks| clocks.running != 0);
        let restart_ms = Some(shown.clocks_at_ms).filter(|&at_ms| runs && at_ms > cutoff_ms);
        let next_ms =
            timeline::next_after(timeline, cutoff_ms).into_iter().chain(restart_ms).min()?;
        Some((game.id, next_ms + self.state.delay_ms(game.section)))
    }

    /// When each change of points that is held back is due.
    pub(super) fn points_due_at_ms(&self) -> impl Iterator<Item = i64> {
        self.state.held_points(self.now_ms).map(|(_, due_at_ms)| due_at_ms)
    }

    /// The state without the results that are held back, and without what follows from them.
    pub(super) fn results(&self) -> State {
        self.results_of(|_| true)
    }

    /// The same, with only some games' results held back. Thousands of them take a while.
    pub(super) fn results_of(&self, is_meant: impl Fn(&Game) -> bool) -> State {
        let mut state = self.state.state.clone();
        let games = self
            .state
            .timelines
            .iter()
            .filter_map(|it| self.state.records.games.get(GameId(it.id)));
        for game in games.filter(|game| is_meant(game) && self.hides_result(game)) {
            let records = &mut state.records;
            records.games.put(self.shown(game));
            let closed =
                records.round_of(game).filter(|round| round.is_closed()).map(|round| round.id);
            if let Some(round) = closed.and_then(|id| records.rounds.get_mut(id)) {
                round.move_to(Stage::Started);
            }
            if let Some(section) = records.sections.get_mut(game.section) {
                let reckoning = Arc::make_mut(&mut section.reckoning);
                reckoning.play_off.clear();
                reckoning.team_play_off.clear();
            }
        }
        matches::hold_back_scoring(&mut state);
        for (held, _) in self.state.held_points(self.now_ms) {
            if let Some(player) = state.records.players.get_mut(PlayerId(held.player)) {
                player.set_adjustment(held.round, Score::from_hundredths(held.shown));
            }
            if let Some(team) = state.records.teams.get_mut(TeamId(held.team)) {
                let [matches, games] =
                    [held.shown_match_points, held.shown].map(Score::from_hundredths);
                team.set_adjustment(held.round, Points { matches, games });
            }
        }
        state
    }
}
