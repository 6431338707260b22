//! What each game in the hall needs, and how its clocks stand.

use flagfall_rules::TimeControl;
use std::collections::HashMap;

use flagfall_proto::v1::{Incident, Post, Proposal};
use flagfall_rules::{Award, Color};

use crate::{Game, GameId, Records, Section, SectionId, convert};

/// Time trouble is the last tenth of the starting time, within these bounds.
const TIME_TROUBLE_MS: (u32, u32) = (20_000, 300_000);

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardState<'a> {
    /// An incident is open.
    Alert(&'a Incident),
    /// The board proposes a result.
    Proposed(&'a Proposal),
    /// Both players report this result.
    Reported(Award),
    /// The arbiter has stopped play.
    Paused,
    /// It waits for its resumption.
    Adjourned,
    /// Its devices have been out of reach since this time, so what is shown may be old.
    Stale(i64),
    /// It is being played.
    Playing,
    /// The round has not been started.
    Waiting,
    /// Nothing reports from its table.
    NoBoard,
    /// It has a confirmed result.
    Finished(Award),
}

/// What a game needs of an arbiter, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A ruling.
    Alert,
    /// That the result from its board, or from its players, be confirmed.
    Proposal,
    /// Someone to stand by.
    TimeTrouble,
    /// A look at its board, which has gone silent.
    Stale,
    /// To be restarted, after a pause or an adjournment.
    Paused,
    /// Nothing yet, although it has no result.
    Playing,
    /// That its round be started.
    Waiting,
    /// Nothing more.
    Finished,
}

impl Need {
    /// Most urgent first.
    pub const ALL: [Self; 8] = [
        Self::Alert,
        Self::Proposal,
        Self::TimeTrouble,
        Self::Stale,
        Self::Paused,
        Self::Playing,
        Self::Waiting,
        Self::Finished,
    ];
}

/// One side of a game's clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// What it shows.
    pub left_ms: u32,
    /// Whether it is counting down.
    pub running: bool,
    /// Whether its game is still going on.
    pub in_play: bool,
    /// Whether an arbiter should stand by.
    pub in_time_trouble: bool,
}

fn time_trouble_ms(control: Option<&TimeControl>) -> u32 {
    let tenth = control.map_or(0, |it| it.starting_time(Color::White).as_millis() / 10);
    tenth.clamp(TIME_TROUBLE_MS.0.into(), TIME_TROUBLE_MS.1.into()) as u32
}

/// The states of a hall's games, with what they share worked out once.
pub struct Boards<'a> {
    records: &'a Records,
    alerts: HashMap<GameId, &'a Incident>,
    /// By table: `None` while a device there is heard from, else when the last one went.
    silent_since: HashMap<u32, Option<i64>>,
    /// The games whose result both players have reported alike.
    agreed: HashMap<GameId, Award>,
    waiting_rounds: Vec<(SectionId, u32)>,
}

impl<'a> Boards<'a> {
    /// Looks over the hall.
    pub fn of(records: &'a Records) -> Self {
        let mut silent_since = HashMap::new();
        for device in records.devices.iter() {
            let since = silent_since.entry(device.table).or_insert(Some(0));
            *since =
                since.zip(device.silent_since()).map(|(others, own): (i64, _)| others.max(own));
        }
        let waiting = records.rounds.iter().filter(|round| round.awaits_start());
        Self {
            records,
            alerts: records
                .incident_queue()
                .into_iter()
                .rev()
                .map(|it| (GameId(it.game), it))
                .collect(),
            silent_since,
            agreed: records.agreed_games().collect(),
            waiting_rounds: waiting.map(|round| (round.section, round.number)).collect(),
        }
    }

    /// One side's clock. It runs on from its last reading to `now_ms` while the board is heard from.
    pub fn clock(&self, game: &Game, side: Color, now_ms: Option<i64>) -> Option<Clock> {
        let reading = self.records.readings.get(game.id)?;
        let clocks = reading.clocks?;
        let read_ms = side.fold_wb(clocks.white_ms, clocks.black_ms)?;
        let in_play = !game.is_finished() && reading.proposal.is_none();
        let runs_to = now_ms.filter(|_| {
            in_play
                && convert::color(clocks.running) == Some(side)
                && self.silence_at(game) == Some(None)
        });
        let spent_ms = runs_to.map_or(0, |now_ms| {
            let speed = self.records.devices.get(reading.device).map_or(0, |it| it.speed_percent);
            let speed = if speed == 0 { 100 } else { i64::from(speed) };
            (now_ms - reading.clocks_at_ms).max(0).saturating_mul(speed) / 100
        });
        let left_ms = read_ms.saturating_sub(spent_ms.try_into().unwrap_or(u32::MAX));
        let short = self
            .records
            .sections
            .get(game.section)
            .is_some_and(|it| left_ms < time_trouble_ms(it.settings.time_control_of(game)));
        Some(Clock {
            left_ms,
            running: runs_to.is_some(),
            in_play,
            in_time_trouble: in_play && short,
        })
    }

    /// `None`: no device stands at the game's table. `Some(None)`: one there is heard from.
    fn silence_at(&self, game: &Game) -> Option<Option<i64>> {
        self.silent_since.get(&game.table?).copied()
    }

    /// How `game` stands.
    pub fn state(&self, game: &Game) -> BoardState<'a> {
        let reading = self.records.readings.get(game.id);
        let proposal = reading.and_then(|reading| reading.proposal.as_ref());
        match (self.alerts.get(&game.id), game.result(), proposal) {
            (Some(incident), ..) => BoardState::Alert(incident),
            (_, Some(result), _) => BoardState::Finished(result),
            (.., Some(proposal)) => BoardState::Proposed(proposal),
            _ if let Some(&result) = self.agreed.get(&game.id) => BoardState::Reported(result),
            _ if reading.is_some_and(|reading| reading.adjourned) => BoardState::Adjourned,
            _ if reading.is_some_and(|reading| reading.paused) => BoardState::Paused,
            _ => match self.silence_at(game) {
                Some(Some(since)) => BoardState::Stale(since),
                _ if !self.records.has_moves(game)
                    && self.waiting_rounds.contains(&(game.section, game.round)) =>
                {
                    BoardState::Waiting
                }
                Some(None) => BoardState::Playing,
                None => BoardState::NoBoard,
            },
        }
    }

    /// What `game` needs, with its clocks run on to `now_ms`.
    pub fn need(&self, game: &Game, now_ms: Option<i64>) -> Need {
        let is_short =
            |side| self.clock(game, side, now_ms).is_some_and(|clock| clock.in_time_trouble);
        match self.state(game) {
            BoardState::Alert(_) => Need::Alert,
            BoardState::Proposed(_) | BoardState::Reported(_) => Need::Proposal,

            BoardState::Stale(_) => Need::Stale,
            BoardState::Paused | BoardState::Adjourned => Need::Paused,
            BoardState::Playing if Color::ALL.into_iter().any(is_short) => Need::TimeTrouble,
            BoardState::Playing | BoardState::NoBoard => Need::Playing,
            BoardState::Waiting => Need::Waiting,
            BoardState::Finished(_) => Need::Finished,
        }
    }

    /// The games in the hall that `sector` covers, by table, each with its need.
    pub fn survey(&self, sector: Sector, now_ms: Option<i64>) -> Vec<(&'a Game, Need)> {
        let games = self.records.current_games().into_iter().filter(|game| sector.covers(game));
        games.map(|game| (game, self.need(game, now_ms))).collect()
    }

    /// Puts the most urgent of a survey's games first. Equals keep their order.
    pub fn sort_by_urgency(&self, games: &mut [(&Game, Need)]) {
        games.sort_by_cached_key(|&(game, need)| {
            (need, self.alerts.get(&game.id).map(|it| it.priority()))
        });
    }
}

/// The part of the hall that one arbiter looks after. The default is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sector {
    /// Only this section's games.
    pub section: Option<SectionId>,
    /// Only the games from the first of these tables to the last.
    pub tables: Option<(u32, u32)>,
}

impl From<Post> for Sector {
    fn from(post: Post) -> Self {
        let tables = (post.last_table != 0).then_some((post.first_table, post.last_table));
        Self { section: SectionId::optional(post.section), tables }
    }
}

impl Sector {
    /// Whether a game is in it.
    pub fn covers(self, game: &Game) -> bool {
        self.has_section(game.section) && self.has_table(game.table)
    }

    /// Whether it takes in games of this section.
    pub fn has_section(self, section: SectionId) -> bool {
        self.section.is_none_or(|own| own == section)
    }

    /// Whether it takes in this table. What has no table is in no range of them.
    pub fn has_table(self, table: Option<u32>) -> bool {
        self.tables.is_none_or(|(first, last)| table.is_some_and(|it| (first..=last).contains(&it)))
    }
}

impl Records {
    /// The games that are in the hall now, by table: each section's latest round, and older ones
    /// that are unfinished.
    pub fn current_games(&self) -> Vec<&Game> {
        let mut games = Vec::new();
        for section in self.sections.iter() {
            let Some(latest) = self.published_rounds(section.id).next_back() else { continue };
            games.extend(
                self.unfinished_games(section.id).filter(|game| game.round != latest.number),
            );
            games.extend(self.games_of(latest));
        }
        // A match's earlier game stays in view for as long as it has an alert.
        let alerted: Vec<_> = self.open_incidents().map(|incident| GameId(incident.game)).collect();
        games.retain(|game| self.is_at_table(game) || alerted.contains(&game.id));
        games.sort_by_key(|game| game.table);
        games
    }

    /// The milliseconds left for players to come to a section's round, while there are any (6.7.1).
    pub fn until_default_time(&self, section: &Section, now_ms: i64) -> Option<u32> {
        let round = self.published_rounds(section.id).next_back().filter(|it| it.is_in_play())?;
        let allowed_ms = convert::ms(section.settings.terms.default_time());
        let left_ms = u32::try_from(round.started_at_ms()? + i64::from(allowed_ms) - now_ms).ok();
        left_ms.filter(|_| allowed_ms > 0 && section.settings.time_control.is_some())
    }
}
