//! What is wrong with the hall's boards and clocks, table by table.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use flagfall_formats::table::{Cell, Table};
use flagfall_proto::Records;
use flagfall_proto::v1::{ClockFace, ClockSide, Device, DeviceSight, Game, Section};
use flagfall_rules::sensor::differences;
use flagfall_rules::{Color, Position, TimeControl};
use shakmaty::{Board, Position as _};

use super::placing::by_number;
use crate::{Report, find, words};

/// Less will not last a long round.
const LOW_BATTERY_PERCENT: u32 = 25;
/// Clocks show whole seconds.
const ROUNDING: Duration = Duration::from_secs(1);
const SQUARES_NAMED: usize = 6;

/// Something to put right. It displays as a few words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The table has a game, and no device.
    Missing,
    /// The device has no table.
    Unplaced,
    /// Nothing has been heard since this time.
    Stale(i64),
    /// These squares do not show the starting position, either way round.
    SetUp(Vec<String>),
    /// The board has no clock attached.
    NoClock,
    /// The clock shows these times in milliseconds, which are not the section's.
    ClockTimes([u32; 2]),
    /// The clock runs before the round.
    ClockRuns,
    /// The board's battery has this percentage left.
    Battery(u32),
    /// The clock's battery is low.
    ClockBattery,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("no board"),
            Self::Unplaced => f.write_str("no table yet"),
            Self::Stale(since) => write!(f, "stale since {}", words::time_of_day(*since)),
            Self::SetUp(squares) if squares.len() > SQUARES_NAMED => {
                write!(f, "not set up: {} squares differ", squares.len())
            }
            Self::SetUp(squares) => write!(f, "set up wrongly on {}", squares.join(", ")),
            Self::NoClock => f.write_str("no clock"),
            &Self::ClockTimes([left, right]) => {
                write!(f, "clock shows {} and {}", words::clock(left), words::clock(right))
            }
            Self::ClockRuns => f.write_str("clock is running"),
            Self::Battery(percent) => write!(f, "battery at {percent}%"),
            Self::ClockBattery => f.write_str("clock's battery is low"),
        }
    }
}

/// One device, or a table that has none.
#[derive(Clone, Debug)]
pub struct TableReadiness<'a> {
    /// 0 for a device that has not been placed.
    pub table: u32,
    /// The device.
    pub device: Option<&'a Device>,
    /// None if it is ready.
    pub problems: Vec<Problem>,
}

/// The devices with no table, and then every table with a device or an unfinished game.
pub fn readiness(records: &Records) -> Vec<TableReadiness<'_>> {
    let seated = records.seating().into_iter();
    let mut games: BTreeMap<_, _> =
        seated.filter_map(|(table, id)| Some((table, records.games.get(id)?))).collect();
    let row = |device| {
        let &Device { table, .. } = device;
        let game = games.get(&table).copied();
        TableReadiness { table, device: Some(device), problems: problems(records, device, game) }
    };
    let mut rows: Vec<_> = records.devices.iter().map(row).collect();
    // A board that has been taken away is nobody's problem.
    rows.retain(|row| row.table != 0 || row.device.is_some_and(|it| it.silent_since().is_none()));
    for row in &rows {
        games.remove(&row.table);
    }
    let unfinished = games.into_iter().filter(|(_, game)| !game.is_finished());
    let bare =
        |(table, _)| TableReadiness { table, device: None, problems: vec![Problem::Missing] };
    rows.extend(unfinished.map(bare));
    rows.sort_by_key(|row| (row.table, row.device.map(|device| by_number(&device.name))));
    rows
}

fn problems(records: &Records, device: &Device, game: Option<&Game>) -> Vec<Problem> {
    if let Some(since) = device.silent_since() {
        return vec![Problem::Stale(since)];
    }
    let mut problems = Vec::from_iter((device.table == 0).then_some(Problem::Unplaced));
    let Some(sight) = &device.sight else { return problems };
    let section = match game {
        Some(game) => records.sections.get(game.section),
        None => find::only_section(records).ok(),
    };
    let coming = game.filter(|game| !game.is_finished());
    let reading = coming.and_then(|game| records.readings.get(game.id));
    let round = coming.and_then(|game| records.round(game.section, game.round));
    let has_started = round.is_some_and(|round| records.has_begun(round));
    let is_under_way = reading.is_some_and(|it| {
        it.plies > 0
            || has_started && it.sensor.as_ref().is_some_and(|it| !it.provisional.is_empty())
    });
    if !is_under_way {
        let is_classical = section.is_none_or(|it| it.settings().laws().chess960.is_empty());
        let start =
            reading.and_then(|it| it.fen.parse().ok()).or(is_classical.then(Position::default));
        problems.extend(start.and_then(|start| set_up(sight, start.board())));
    }
    problems.extend(sight.face.and_then(|face| {
        match (face.left_ms.or(face.right_ms), face.running()) {
            (None, _) => Some(Problem::NoClock),
            _ if is_under_way => None,
            (_, ClockSide::Unspecified) => clock_times(&face, section?),
            _ => (!has_started).then_some(Problem::ClockRuns),
        }
    }));
    let health = sight.health.clone().unwrap_or_default();
    problems.extend(
        health.battery_percent.filter(|&it| it < LOW_BATTERY_PERCENT).map(Problem::Battery),
    );
    problems.extend(health.clock_battery_low.then_some(Problem::ClockBattery));
    problems
}

fn set_up(sight: &DeviceSight, start: &Board) -> Option<Problem> {
    let shown: Board = sight.placement.parse().ok()?;
    let mut turned = shown.clone();
    turned.rotate_180();
    let wrong =
        [shown, turned].map(|board| differences(start, &board)).into_iter().min_by_key(Vec::len)?;
    (!wrong.is_empty())
        .then(|| Problem::SetUp(wrong.iter().map(|it| it.square.to_string()).collect()))
}

/// Some clocks show the first increment before they are started, and some do not.
fn clock_times(face: &ClockFace, section: &Section) -> Option<Problem> {
    let control: TimeControl = section.settings().time_control.parse().ok()?;
    let fits = |ms: u32, color: Color| {
        let times =
            [control.periods(color).first().map(|it| it.time), Some(control.starting_time(color))];
        times
            .into_iter()
            .flatten()
            .any(|time| time.abs_diff(Duration::from_millis(ms.into())) <= ROUNDING)
    };
    let shown = [face.left_ms(), face.right_ms()];
    let is_right = Color::ALL.into_iter().any(|left| fits(shown[0], left) && fits(shown[1], !left));
    (!is_right).then_some(Problem::ClockTimes(shown))
}

pub(crate) fn report(records: &Records, tables: Option<RangeInclusive<u32>>) -> Report {
    let mut rows = readiness(records);
    rows.retain(|row| row.table == 0 || tables.as_ref().is_none_or(|it| it.contains(&row.table)));
    let mut table = Table::new(["table", "device", "port", "problems"]);
    let mut ready = 0;
    for row in &rows {
        let problems: Vec<_> = row.problems.iter().map(ToString::to_string).collect();
        let health = row.device.and_then(|device| device.sight.as_ref()?.health.as_ref());
        ready += usize::from(problems.is_empty());
        table.push([
            Cell::optional_number(Some(row.table).filter(|&table| table != 0)),
            Cell::text(row.device.map_or("", |device| &device.name)),
            Cell::text(health.map_or("", |health| &health.port)),
            Cell::text(problems.join("; ")),
        ]);
    }
    Report::table(format!("Boards: {ready} of {} ready", rows.len()), table)
}
