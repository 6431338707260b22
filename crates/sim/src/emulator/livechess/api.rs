//! The JSON of LiveChess's calls and feeds.

use std::collections::BTreeMap;
use std::time::SystemTime;

use flagfall_proto::v1::{ClockFace, ClockSide};
use serde_json::{Value, json};

use crate::emulator::table::Table;

struct Feed {
    table: usize,
    /// What was last sent of the board and the clock.
    sent: Option<(String, Value)>,
}

/// One client's feeds, by the ids that it chose.
#[derive(Default)]
pub(super) struct Feeds(BTreeMap<u64, Feed>);

impl Feeds {
    pub(super) fn answer(&mut self, request: &str, tables: &[Table]) -> Vec<String> {
        let request: Value = serde_json::from_str(request).unwrap_or_default();
        let param = &request["param"];
        let table = param["param"]["serialnr"]
            .as_str()
            .and_then(|serial| tables.iter().position(|it| serial.parse() == Ok(it.serial)));
        let (response, param) = match (request["call"].as_str(), param["id"].as_u64(), table) {
            (Some("eboards"), ..) => ("call", tables.iter().map(listing).collect()),
            (Some("subscribe"), Some(id), Some(table)) if param["feed"] == "eboardevent" => {
                self.0.insert(id, Feed { table, sent: None });
                ("call", Value::Null)
            }
            _ => ("error", json!({ "message": "no such call, feed or board" })),
        };
        [vec![frame(response, &request["id"], param)], self.events(tables)].concat()
    }

    /// An event for each feed whose board or clock has changed, with only what has.
    pub(super) fn events(&mut self, tables: &[Table]) -> Vec<String> {
        let event = |(&id, feed): (&u64, &mut Feed)| {
            let table = tables.get(feed.table).filter(|table| table.is_plugged)?;
            let now = (table.pieces.to_string(), clock(&table.face));
            let before = feed.sent.replace(now.clone());
            let mut event = json!({ "serialnr": table.serial.to_string(), "flipped": false });
            if before.as_ref().is_none_or(|before| before.0 != now.0) {
                event["board"] = now.0.into();
            }
            if before.as_ref().is_none_or(|before| before.1 != now.1) {
                event["clock"] = timed(now.1);
            }
            (before != feed.sent).then(|| frame("feed", &id.into(), event))
        };
        self.0.iter_mut().filter_map(event).collect()
    }
}

fn listing(table: &Table) -> Value {
    let state = match (table.is_idle, table.is_plugged) {
        (true, _) => "INACTIVE",
        (false, true) => "ACTIVE",
        (false, false) => "NOTRESPONDING",
    };
    json!({
        "serialnr": table.serial.to_string(),
        "source": table.is_plugged.then_some("emulator"),
        "state": state,
        "battery": format!("{}%", table.battery_percent()),
        "comment": null,
        "board": table.pieces.to_string(),
        "flipped": false,
        "clock": timed(clock(&table.face)),
    })
}

fn clock(face: &ClockFace) -> Value {
    let (Some(left), Some(right)) = (face.left_ms, face.right_ms) else { return Value::Null };
    let run = (face.running() != ClockSide::Unspecified).then(|| face.running() == ClockSide::Left);
    json!({ "white": left / 1000, "black": right / 1000, "run": run })
}

fn timed(mut object: Value) -> Value {
    if object.is_object() {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        object["time"] = (now.as_millis() as u64).into();
    }
    object
}

fn frame(response: &str, id: &Value, param: Value) -> String {
    timed(json!({ "response": response, "id": id, "param": param })).to_string()
}
