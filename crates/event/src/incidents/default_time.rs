//! Noticing that the default time has passed at a board where someone has yet to move (6.7.1).

use std::collections::HashMap;
use std::time::Duration;

use flagfall_model::{GameId, Round, convert};
use flagfall_proto::v1::{Device, Situation, SituationKind};
use flagfall_rules::Color;
use shakmaty::Position as _;

use super::assess::Board;
use crate::laws::situations;
use crate::state::State;

/// A player who is there may still think over a first move: for this share of the starting time,
/// and at most for this long.
const FIRST_MOVE_SHARE: u32 = 6;
const LONGEST_FIRST_MOVE: Duration = Duration::from_secs(300);
/// A board that has just connected may have moves to send.
const CATCHING_UP_MS: i64 = 3_000;

/// The games whose boards show a player missing, and of which nobody has been told.
pub fn overdue(state: &State, now_ms: i64) -> Vec<(GameId, Situation)> {
    let records = &state.records;
    let in_play = records.rounds.iter().filter(|round| round.is_in_play());
    let games = in_play.flat_map(|round| records.games_of(round).map(move |game| (round, game)));
    let mut silent = games
        // The default time runs from the start of the round, for the games that begin with it.
        .filter(|(_, game)| !game.is_finished() && game.opens_match())
        .filter(|(_, game)| !game.is_postponed() && game.date.is_none())
        .filter(|(_, game)| records.readings.get(game.id).is_none_or(|reading| reading.plies < 2))
        .peekable();
    if silent.peek().is_none() {
        return Vec::new();
    }
    let live = records.devices.iter().filter(|device| device.connected);
    let devices: HashMap<_, _> = live.map(|device| (device.table, device)).collect();
    let mut found: Vec<_> = silent
        .filter_map(|(round, game)| {
            let device = devices.get(&game.table?)?;
            Some((game.id, absence(&Board::of(state, game.id).ok()?, round, device, now_ms)?))
        })
        .collect();
    // An arbiter who has been called to the board for anything else has seen who is there.
    found.retain(|(game, absence)| {
        let of_the_other = |it: &Situation| it.kind == absence.kind && it.side != absence.side;
        let mut earlier = records.incidents.iter().filter(|incident| incident.game == game.0);
        earlier.all(|it| !it.is_open() && it.situation.as_ref().is_some_and(of_the_other))
    });
    found
}

fn absence(board: &Board, round: &Round, device: &Device, now_ms: i64) -> Option<Situation> {
    let (read, terms) = (&board.read, board.read.terms());
    let speed = if device.speed_percent == 0 { 100 } else { device.speed_percent };
    let started_at_ms = round.started_at_ms().unwrap_or(0);
    let real = Duration::from_millis(u64::try_from(now_ms - started_at_ms).ok()?);
    let after = real.saturating_mul(speed) / 100;
    let turn = match read.presses() {
        Some(_) => {
            [Color::White, Color::Black].into_iter().find(|&side| read.moves_known(side) == 0)?
        }
        None => read.turn(),
    };
    let thought = terms.time_control.starting_time(turn) / FIRST_MOVE_SHARE;
    // An imported section may have no time control.
    let thought = if thought.is_zero() { LONGEST_FIRST_MOVE } else { thought };
    let is_due = after >= terms.default_time().max(thought.min(LONGEST_FIRST_MOVE))
        && now_ms - device.since_at_ms.max(started_at_ms) >= CATCHING_UP_MS;
    let is_waited_for = read.ending().is_none()
        && !read.is_paused()
        && !read.is_adjourned()
        && read.position().fullmoves().get() == 1
        && read.taken_back().is_empty()
        && read.set_positions().is_empty();
    (is_due && is_waited_for).then(|| Situation {
        time_ms: Some(convert::ms(Duration::from_secs(after.as_secs()))),
        qualified: true,
        ..situations::of_kind(SituationKind::Absent, Some(turn))
    })
}
