//! What each game in the hall needs, and how its clocks stand.

use std::collections::HashMap;

use flagfall_proto::Records;
use flagfall_proto::v1::{Game, GameResult, Incident, Proposal, RoundStage, Section, Side};
use flagfall_rules::{Color, TimeControl};

use super::time_of_day;

/// Time trouble is the last tenth of the starting time, within these bounds.
const TIME_TROUBLE_MS: (u32, u32) = (20_000, 300_000);

/// What a game needs, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardState<'a> {
    /// An incident is open.
    Alert(&'a Incident),
    /// The board proposes a result.
    Proposed(&'a Proposal),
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
    Finished(GameResult),
}

impl BoardState<'_> {
    /// The state in a few words.
    pub fn text(&self) -> String {
        match *self {
            Self::Alert(incident) => format!("! {}", incident.summary),
            Self::Proposed(proposal) if proposal.result() == GameResult::Unspecified => {
                format!("? {}", proposal.reason)
            }
            Self::Proposed(proposal) => format!("{}? {}", proposal.result(), proposal.reason),
            Self::Stale(since) => format!("stale since {}", time_of_day(since)),
            Self::Paused => "paused".into(),
            Self::Adjourned => "adjourned".into(),
            Self::Playing => "playing".into(),
            Self::Waiting => "not started".into(),
            Self::NoBoard => "no e-board".into(),
            Self::Finished(result) => result.to_string(),
        }
    }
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

fn time_trouble_ms(section: &Section) -> u32 {
    let control = section.settings().time_control.parse::<TimeControl>();
    let tenth = control.map_or(0, |it| it.starting_time(Color::White).as_millis() / 10);
    tenth.clamp(TIME_TROUBLE_MS.0.into(), TIME_TROUBLE_MS.1.into()) as u32
}

/// The states of a hall's games, with what they share worked out once.
pub struct Boards<'a> {
    records: &'a Records,
    alerts: HashMap<u32, &'a Incident>,
    /// By table: `None` while a device there is heard from, else when the last one went.
    silent_since: HashMap<u32, Option<i64>>,
    waiting_rounds: Vec<(u32, u32)>,
    /// By section.
    time_trouble_ms: HashMap<u32, u32>,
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
        let waiting = records.rounds.iter().filter(|round| round.stage() == RoundStage::Published);
        Self {
            records,
            alerts: records.incident_queue().into_iter().rev().map(|it| (it.game, it)).collect(),
            silent_since,
            waiting_rounds: waiting.map(|round| (round.section, round.number)).collect(),
            time_trouble_ms: records
                .sections
                .iter()
                .map(|it| (it.id, time_trouble_ms(it)))
                .collect(),
        }
    }

    /// One side's clock. It runs on from its last reading to `now_ms` while the board is heard from.
    pub fn clock(&self, game: &Game, side: Side, now_ms: Option<i64>) -> Option<Clock> {
        let reading = self.records.readings.get(game.id)?;
        let clocks = reading.clocks?;
        let read_ms = if side == Side::White { clocks.white_ms } else { clocks.black_ms }?;
        let in_play = !game.is_finished() && reading.proposal.is_none();
        let runs_to = now_ms.filter(|_| {
            in_play && clocks.running() == side && self.silent_since.get(&game.table) == Some(&None)
        });
        let spent_ms = runs_to.map_or(0, |now_ms| {
            let speed = self.records.devices.get(reading.device).map_or(0, |it| it.speed_percent);
            let speed = if speed == 0 { 100 } else { i64::from(speed) };
            (now_ms - reading.clocks_at_ms).max(0).saturating_mul(speed) / 100
        });
        let left_ms = read_ms.saturating_sub(spent_ms.try_into().unwrap_or(u32::MAX));
        let short = self.time_trouble_ms.get(&game.section).is_some_and(|&ms| left_ms < ms);
        Some(Clock {
            left_ms,
            running: runs_to.is_some(),
            in_play,
            in_time_trouble: in_play && short,
        })
    }

    /// What `game` needs.
    pub fn state(&self, game: &Game) -> BoardState<'a> {
        let reading = self.records.readings.get(game.id);
        match (self.alerts.get(&game.id), reading.and_then(|reading| reading.proposal.as_ref())) {
            (Some(incident), _) => BoardState::Alert(incident),
            _ if game.is_finished() => BoardState::Finished(game.result()),
            (_, Some(proposal)) => BoardState::Proposed(proposal),
            _ if reading.is_some_and(|reading| reading.adjourned) => BoardState::Adjourned,
            _ if reading.is_some_and(|reading| reading.paused) => BoardState::Paused,
            _ => match self.silent_since.get(&game.table) {
                Some(&Some(since)) => BoardState::Stale(since),
                _ if reading.is_none_or(|reading| reading.plies == 0)
                    && self.waiting_rounds.contains(&(game.section, game.round)) =>
                {
                    BoardState::Waiting
                }
                Some(None) => BoardState::Playing,
                None => BoardState::NoBoard,
            },
        }
    }
}

/// The games that are in the hall now, by table: each section's latest round, and older ones that
/// are unfinished.
pub fn current_games(records: &Records) -> Vec<&Game> {
    let mut games = Vec::new();
    for section in records.sections.iter() {
        let Some(latest) = records.published_rounds(section.id).next_back() else { continue };
        games.extend(
            records.unfinished_games(section.id).filter(|game| game.round != latest.number),
        );
        games.extend(records.games_of(latest));
    }
    // The first game of a double round stays in view for as long as it has an alert.
    let alerted: Vec<_> = records.open_incidents().map(|incident| incident.game).collect();
    games.retain(|game| records.is_at_table(game) || alerted.contains(&game.id));
    games.sort_by_key(|game| game.table);
    games
}
