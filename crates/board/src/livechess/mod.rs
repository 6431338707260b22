//! A client of LiveChess 2's WebSocket API, for halls where that program keeps the serial ports.
//!
//! It asks only for positions and clocks. LiveChess's own reading of the moves is left unused.

use std::collections::BTreeMap;

use flagfall_proto::v1::{ClockFace, ClockSide};
use serde_json::{Value, json};

use crate::event::{BoardEvent, NamedEvent, Placement, Step, dgt_name};

/// A bound on what a broken server can make a bridge hold.
const MOST_BOARDS: usize = 2_000;
/// Castling. A sample with more changes is passed on whole, as their order is unknown.
const SQUARES_IN_A_MOVE: usize = 4;

#[derive(Debug, Default)]
struct Board {
    /// The id of its feed, once one has been asked for.
    feed: u64,
    is_fed: bool,
    is_present: bool,
    flipped: bool,
    position: Option<Placement>,
    face: ClockFace,
}

/// What a [`Session`] wants done. The caller empties it.
#[derive(Debug, Default)]
pub(crate) struct Output {
    /// Text frames to send.
    pub(crate) requests: Vec<String>,
    /// News of the boards, in order.
    pub(crate) events: Vec<NamedEvent>,
    /// What LiveChess refused, in its own words.
    pub(crate) errors: Vec<String>,
    /// Boards that it lists but cannot read, each with the state that it gives as the cause.
    pub(crate) passed_over: Vec<(String, String)>,
}

/// One connection to LiveChess. It knows no socket and no clock.
#[derive(Debug, Default)]
pub(crate) struct Session {
    calls: u64,
    feeds: u64,
    boards: BTreeMap<String, Board>,
    /// By name, the state of each board that the last list had and that was passed over.
    passed_over: BTreeMap<String, String>,
}

impl Session {
    /// Asks which boards there are. Call it first, and then every few seconds.
    pub(crate) fn list_boards(&mut self, out: &mut Output) {
        self.calls += 1;
        out.requests.push(json!({ "id": self.calls, "call": "eboards" }).to_string());
    }

    /// Takes a text frame. One that makes no sense is passed over.
    pub(crate) fn handle(&mut self, text: &str, out: &mut Output) {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        match (message["response"].as_str(), &message["param"]) {
            (Some("call"), Value::Array(boards)) => self.take_list(boards, out),
            (Some("feed"), update) => drop(self.take_update(&message["id"], update, out)),
            (Some("error"), error) => out.errors.push(error["message"].to_string()),
            _ => {}
        }
    }

    /// Ends the session, and with it all news of its boards.
    pub(crate) fn close(mut self, out: &mut Output) {
        self.take_list(&[], out);
    }

    fn take_list(&mut self, listed: &[Value], out: &mut Output) {
        let (active, others): (BTreeMap<_, _>, BTreeMap<_, _>) = (listed.iter())
            .filter_map(|board| Some((dgt_name(board["serialnr"].as_str()?)?, board)))
            .partition(|(_, board)| is_connected(board));
        let told = std::mem::take(&mut self.passed_over);
        for (name, listing) in others.into_iter().take(MOST_BOARDS) {
            let state = listing["state"].to_string();
            if told.get(&name) != Some(&state) {
                out.passed_over.push((name.clone(), state.clone()));
            }
            self.passed_over.insert(name, state);
        }
        for (name, board) in &mut self.boards {
            if !active.contains_key(name) && std::mem::take(&mut board.is_present) {
                out.events.push((name.clone(), BoardEvent::Silent));
            }
        }
        for (name, listing) in active {
            if self.boards.len() >= MOST_BOARDS && !self.boards.contains_key(&name) {
                continue;
            }
            let board = self.boards.entry(name.clone()).or_default();
            let mut events = Vec::new();
            if !std::mem::replace(&mut board.is_present, true) {
                events.push(BoardEvent::Present);
                events.extend(board.position.map(|it| BoardEvent::Steps(vec![Step::Whole(it)])));
                events.extend(board.position.map(|_| BoardEvent::Clock(board.face)));
            }
            // Some boards give a voltage, which says too little without the kind of cell.
            let percent =
                listing["battery"].as_str().and_then(|it| it.strip_suffix('%')?.parse().ok());
            events.extend(percent.filter(|&percent| percent <= 100).map(BoardEvent::Battery));
            out.events.extend(events.into_iter().map(|event| (name.clone(), event)));
            if !board.is_fed {
                (self.calls, self.feeds) = (self.calls + 1, self.feeds + 1);
                board.feed = self.feeds;
                let which = json!({ "serialnr": listing["serialnr"] });
                let feed = json!({ "feed": "eboardevent", "id": board.feed, "param": which });
                let request = json!({ "id": self.calls, "call": "subscribe", "param": feed });
                out.requests.push(request.to_string());
            }
        }
    }

    fn take_update(&mut self, feed: &Value, update: &Value, out: &mut Output) -> Option<()> {
        let name = dgt_name(update["serialnr"].as_str()?)?;
        let board = self.boards.get_mut(&name).filter(|board| *feed == board.feed)?;
        board.is_fed = true;
        let flipped = update["flipped"].as_bool().unwrap_or(board.flipped);
        let was_turned = std::mem::replace(&mut board.flipped, flipped) != flipped;
        let mut steps = Vec::new();
        if let Some(now) = update["board"].as_str().and_then(Placement::from_fen) {
            let changes = board.position.replace(now).map(|before| before.changes_to(&now));
            steps = changes
                .filter(|changes| !was_turned && changes.len() <= SQUARES_IN_A_MOVE)
                .unwrap_or_else(|| vec![Step::Whole(now)]);
        }
        let face = update.get("clock").and_then(face);
        if let Some(face) = face {
            let before = std::mem::replace(&mut board.face, face);
            steps.extend(Step::press_between(&before, &face).filter(|_| !was_turned));
        }
        if board.is_present {
            let steps = (!steps.is_empty()).then_some(BoardEvent::Steps(steps));
            let events = steps.into_iter().chain(face.map(BoardEvent::Clock));
            out.events.extend(events.map(|event| (name.clone(), event)));
        }
        Some(())
    }
}

/// An inactive board can be followed like any other, unless it is on no port.
fn is_connected(listing: &Value) -> bool {
    match listing["state"].as_str() {
        Some("ACTIVE" | "DELAYED") => true,
        Some("INACTIVE") => listing.get("source") != Some(&Value::Null),
        _ => false,
    }
}

/// LiveChess has already put White on the first rank, so White's half counts as the left.
fn face(clock: &Value) -> Option<ClockFace> {
    if clock.is_null() {
        return Some(ClockFace::default());
    }
    let ms = |side: &str| u32::try_from(clock[side].as_u64()?).ok()?.checked_mul(1000);
    let running = match clock["run"].as_bool() {
        Some(true) => ClockSide::Left,
        Some(false) => ClockSide::Right,
        None => ClockSide::Unspecified,
    };
    let (left_ms, right_ms) = (Some(ms("white")?), Some(ms("black")?));
    Some(ClockFace { left_ms, right_ms, running: running.into(), ..ClockFace::default() })
}

#[cfg(test)]
mod tests;
