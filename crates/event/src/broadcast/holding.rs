//! Noting what the delay holds back, and since when. All its times are the steady clock's.

use flagfall_model::{Game, GameId, PlayerId, SectionId, TeamId, convert};
use flagfall_pairing::Score;
use flagfall_pairing::teams::Points;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{DayChange, Delay, TeamsChange, day_change, teams_change};
use flagfall_rules::Award;

use crate::change::Stamp;
use crate::recording::movetext::Movetext;
use crate::recording::timeline::{self, Timeline};
use crate::state::State;

impl State {
    /// How long the public waits for a section's moves.
    pub fn delay_ms(&self, section: SectionId) -> i64 {
        i64::from(self.broadcast().delay_of(section)) * 1000
    }

    /// The usual delay guards moves alone. A chosen one holds back every result and all points.
    pub(crate) fn delays_every_score(&self, section: SectionId) -> bool {
        self.broadcast().chosen_delay_of(section).is_some_and(|seconds| seconds != 0)
    }

    /// Whether something of the section was still held back at this time.
    pub(crate) fn holds_back(&self, section: SectionId, at_ms: i64) -> bool {
        self.due_times(Some(section), at_ms).next().is_some()
    }

    /// Whether something has come out since the latest entry, and a restart would hide it again.
    pub fn has_let_out(&self, now_ms: i64) -> bool {
        let latest = self.steady_time;
        latest.is_measured && self.due_times(None, latest.ms).any(|due_ms| due_ms <= now_ms)
    }

    /// When each thing that is held back in the section, or in any, is due.
    fn due_times(&self, section: Option<SectionId>, at_ms: i64) -> impl Iterator<Item = i64> {
        let is_meant = move |own| section.is_none_or(|section| section == own);
        let games = self.timelines.iter().filter_map(move |held| {
            let game =
                self.records.games.get(GameId(held.id)).filter(|game| is_meant(game.section))?;
            let delay_ms = self.delay_ms(game.section);
            Some(timeline::next_after(held, at_ms - delay_ms)? + delay_ms)
        });
        let points = self.held_points(at_ms).filter_map(move |(held, due_ms)| {
            is_meant(self.section_of_held(held)?).then_some(due_ms)
        });
        games.chain(points)
    }

    /// Notes what the delay must know of a change that is about to be applied.
    pub(crate) fn keep_time(&mut self, change: &Change) -> Option<()> {
        match change {
            Change::ResultSet(set) => {
                let game = self.records.games.get(GameId(set.game))?;
                self.time_result(game.id, game.result(), convert::award(set.result()))?;
            }
            Change::Day(DayChange { change: Some(day_change::Change::PointsAdjusted(set)) }) => {
                let player = self.records.players.get(PlayerId(set.player))?;
                self.hold_points(player.id, set.round, player.adjustment(set.round))?;
            }
            Change::Teams(TeamsChange {
                change: Some(teams_change::Change::PointsAdjusted(set)),
            }) => {
                let team = self.records.teams.get(TeamId(set.team))?;
                self.hold_team_points(team.id, set.round, team.adjustment(set.round))?;
            }
            Change::RoundPublished(_) => self.forget_public_games(),
            _ => {}
        }
        Some(())
    }

    /// The results of a section that is taken over are as new to the public as any others.
    pub(crate) fn time_imported(&mut self, section: SectionId) {
        let records = self.records.clone();
        for player in records.players.iter().filter(|player| player.section == section) {
            for &round in player.adjustments.keys() {
                self.hold_points(player.id, round, Score::default());
            }
        }
        for team in records.teams.iter().filter(|team| team.section == section) {
            for &round in team.adjustments.keys() {
                self.hold_team_points(team.id, round, Points::default());
            }
        }
        for game in
            records.games.iter().filter(|game| game.section == section && game.is_finished())
        {
            self.time_result(game.id, None, game.result());
        }
    }

    fn delayed_game(&self, id: GameId) -> Option<&Game> {
        self.records.games.get(id).filter(|game| self.delay_ms(game.section) != 0)
    }

    fn time_result(&mut self, id: GameId, old: Option<Award>, new: Option<Award>) -> Option<()> {
        let game = self.delayed_game(id)?;
        let mut timeline = self.timeline(game);
        // Taking the moves back, or giving them to another game, does not hasten the result.
        let read = self.recordings.get(id).and_then(|play| play.game());
        let had_moves = !timeline.moves.is_empty()
            || timeline.result_at_ms != 0
            || read.is_some_and(|read| !read.taken_back().is_empty());
        if !had_moves && !self.delays_every_score(game.section) {
            timeline.result_at_ms = 0;
            self.timelines.get(id)?;
        } else {
            timeline::note_result(&mut timeline, old, new, self.steady_time.ms);
        }
        self.timelines.put(timeline);
        Some(())
    }

    /// Notes how much of a game is public, before something is added to its log.
    pub(crate) fn begin_timeline(&mut self, id: GameId) -> Option<()> {
        let game = self.delayed_game(id)?;
        if self.timelines.get(id).is_none() {
            self.timelines.put(self.timeline(game));
        }
        Some(())
    }

    /// Notes where a game stands, after something was added to its log.
    pub(crate) fn time_play(&mut self, id: GameId, stamp: &Stamp) -> Option<()> {
        let mut timeline = self.timeline(self.delayed_game(id)?);
        let (reading, now_ms) = (self.records.readings.get(id)?, self.steady_time.ms);
        let is_read_now = reading.clocks_at_ms == stamp.at_ms;
        timeline::note_play(&mut timeline, &self.line(id)?, reading.clocks, is_read_now, now_ms);
        self.timelines.put(timeline);
        Some(())
    }

    /// Call it before two games exchange their moves, whose times must go with them.
    pub(crate) fn exchange_timelines(&mut self, first: GameId, second: GameId) -> Option<()> {
        let [first, second] = [first, second].map(|id| self.records.games.get(id));
        let (first, second) = (self.timeline(first?), self.timeline(second?));
        for (own, other) in [(&first, &second), (&second, &first)] {
            let Timeline { id, result_at_ms, .. } = *own;
            if self.delayed_game(GameId(id)).is_some() {
                self.timelines.put(Timeline { id, result_at_ms, ..other.clone() });
            }
        }
        Some(())
    }

    fn line(&self, game: GameId) -> Option<Movetext> {
        self.recordings.get(game)?.game().map(Movetext::of)
    }

    /// A game's timeline, settled as of now. All of a game that has none is public.
    fn timeline(&self, game: &Game) -> Timeline {
        let mut timeline = self.timelines.get(game.id).cloned().unwrap_or_else(|| {
            let reading = self.records.readings.get(game.id);
            let read_at_ms = reading.map_or(0, |it| it.clocks_at_ms - self.steady_time.lag_ms);
            let clocks = reading.and_then(|reading| reading.clocks);
            timeline::public(game.id.0, self.line(game.id).as_ref(), clocks, read_at_ms)
        });
        timeline::settle(&mut timeline, self.steady_time.ms - self.delay_ms(game.section));
        timeline
    }

    /// Call it before a delay changes: what the public has seen stays public, however long it gets.
    pub(crate) fn prepare_for_delay(&mut self, delay: Delay) {
        let games = self.records.games.clone();
        for game in games.iter().filter(|game| [0, game.section.0].contains(&delay.section)) {
            if delay.seconds == 0 {
                self.timelines.remove(game.id);
            } else if !game.is_finished() || self.timelines.get(game.id).is_some() {
                self.timelines.put(self.timeline(game));
            }
        }
        self.keep_held_points(|_| true);
    }

    /// Makes everything of the section, or of all, public as it stands.
    pub(crate) fn release(&mut self, section: Option<SectionId>) {
        let (before, is_meant) = (self.clone(), |own| section.is_none_or(|section| section == own));
        for game in before.records.games.iter().filter(|game| is_meant(game.section)) {
            self.timelines.remove(game.id);
        }
        self.keep_held_points(|held| before.section_of_held(held).is_some_and(|it| !is_meant(it)));
    }

    fn forget_public_games(&mut self) {
        for timeline in self.timelines.clone().iter() {
            let is_needed = self.records.games.get(GameId(timeline.id)).is_some_and(|game| {
                let cutoff_ms = self.steady_time.ms - self.delay_ms(game.section);
                !game.is_finished() || timeline::next_after(timeline, cutoff_ms).is_some()
            });
            if !is_needed {
                self.timelines.remove(GameId(timeline.id));
            }
        }
    }
}
