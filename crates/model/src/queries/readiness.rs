//! What is wrong with the hall's boards and clocks, table by table.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use flagfall_proto::v1::{ClockFace, ClockSide, Device, DeviceSight};
use flagfall_rules::sensor::differences;
use flagfall_rules::shakmaty::{Board, Position as _};
use flagfall_rules::{Color, Position, Square, TimeControl};

use crate::{Game, Records, convert};

/// Less will not last a long round.
const LOW_BATTERY_PERCENT: u32 = 25;
/// Clocks show whole seconds.
const ROUNDING: Duration = Duration::from_secs(1);

/// Something to put right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The table has a game, and no device.
    Missing,
    /// The device has no table.
    Unplaced,
    /// Nothing has been heard since this time.
    Stale(i64),
    /// These squares do not show the starting position, either way round.
    SetUp(Vec<Square>),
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

/// One device, or a table that has none.
#[derive(Clone, Debug)]
pub struct TableReadiness<'a> {
    /// Absent for a device that has not been placed.
    pub table: Option<u32>,
    /// The device.
    pub device: Option<&'a Device>,
    /// None if it is ready.
    pub problems: Vec<Problem>,
    /// The table has no device, and its neighbours have. Most tables of most halls have no e-board,
    /// so only such a gap is worth a look.
    pub is_gap: bool,
}

/// Sorts `board-9` before `board-10`.
pub fn device_order(device: &Device) -> (&str, usize, &str) {
    let name = device.name.as_str();
    (name.trim_end_matches(|letter: char| letter.is_ascii_digit()), name.len(), name)
}

impl Records {
    /// The devices with no table, and then every table with a device or an unfinished game.
    pub fn readiness(&self) -> Vec<TableReadiness<'_>> {
        let seated = self.seating().into_iter();
        let games: BTreeMap<_, _> =
            seated.filter_map(|(table, id)| Some((table, self.games.get(id)?))).collect();
        // A board that has been taken away is nobody's problem.
        let present = self.devices.iter().filter(|it| it.table != 0 || it.silent_since().is_none());
        let mut rows: Vec<_> = present
            .map(|device| TableReadiness {
                table: convert::unless_zero(device.table),
                device: Some(device),
                problems: problems(self, device, games.get(&device.table).copied()),
                is_gap: false,
            })
            .collect();
        let wired: HashSet<_> = self.devices.iter().map(|device| device.table).collect();
        let bare =
            games.into_iter().filter(|(table, game)| !wired.contains(table) && !game.is_finished());
        rows.extend(bare.map(|(table, _)| TableReadiness {
            table: Some(table),
            device: None,
            problems: vec![Problem::Missing],
            is_gap: wired.contains(&(table + 1)) && (table == 1 || wired.contains(&(table - 1))),
        }));
        rows.sort_by_key(|row| (row.table, row.device.map(device_order)));
        rows
    }
}

fn problems(records: &Records, device: &Device, game: Option<&Game>) -> Vec<Problem> {
    if let Some(since) = device.silent_since() {
        return vec![Problem::Stale(since)];
    }
    let mut problems = Vec::from_iter((device.table == 0).then_some(Problem::Unplaced));
    let Some(sight) = &device.sight else { return problems };
    let section = match game {
        Some(game) => records.sections.get(game.section),
        None => records.only_section(),
    };
    let coming = game.filter(|game| !game.is_finished());
    let reading = coming.and_then(|game| records.readings.get(game.id));
    let round = coming.and_then(|game| records.round_of(game));
    let has_started = round.is_some_and(|round| records.has_begun(round));
    let is_under_way = reading.is_some_and(|it| {
        it.plies > 0
            || has_started && it.sensor.as_ref().is_some_and(|it| !it.provisional.is_empty())
    });
    if !is_under_way {
        let is_classical = section.is_none_or(|it| it.settings.laws.chess960.is_empty());
        let start =
            reading.and_then(|it| it.fen.parse().ok()).or(is_classical.then(Position::default));
        problems.extend(start.and_then(|start| set_up(sight, start.board())));
    }
    problems.extend(sight.face.and_then(|face| {
        match (face.left_ms.or(face.right_ms), face.running()) {
            (None, _) => Some(Problem::NoClock),
            _ if is_under_way => None,
            (_, ClockSide::Unspecified) => {
                let settings = &section?.settings;
                clock_times(
                    &face,
                    game.map_or(settings.time_control.as_ref(), |it| settings.time_control_of(it))?,
                )
            }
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
    (!wrong.is_empty()).then(|| Problem::SetUp(wrong.iter().map(|it| it.square).collect()))
}

/// Some clocks show the first increment before they are started, and some do not.
fn clock_times(face: &ClockFace, control: &TimeControl) -> Option<Problem> {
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
