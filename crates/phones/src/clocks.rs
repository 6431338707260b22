//! A tablet as a table's clock. It is a device like any other, and its calls stand in for a stream.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::Json;
use axum::response::{IntoResponse, Response};
use flagfall_hall::api::{Assignments, Caller, Link};
use flagfall_hall::{Api, OrRefuse, Refusal};
use flagfall_proto::v1::{Assignment, Credential, Hello, Report};
use flagfall_rules::{Bonus, Color, TimeControl};
use prost::Message;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, Notify};

use crate::routes::Pages;
use crate::{calls, json};

/// A call that waits for news is answered after this long, so that both ends know the other is there.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// A tablet that has made no call for this long has gone.
const SILENCE: Duration = Duration::from_secs(15);
/// Marks a report as of a game that this hall has lost, as the board protocol does.
const LOST_GAME: u32 = 1 << 31;

#[derive(Deserialize)]
struct Exchange {
    /// Chosen at random whenever the tablet numbers its reports from 1 again.
    log: u64,
    #[serde(default)]
    reports: Vec<Value>,
    /// The games that those are of, each with the epoch of the hall that last assigned it.
    #[serde(default)]
    games: Vec<(u32, Value)>,
    /// The `news` of the assignment that the tablet has. With it, the call waits for another.
    has: Option<u32>,
}

struct Tablet {
    log: u64,
    link: Link,
    heard: Notify,
}

/// The tablets that are connected, by credential.
#[derive(Default)]
pub(crate) struct Clocks(std::sync::Mutex<HashMap<u32, Arc<Mutex<Weak<Tablet>>>>>);

impl Clocks {
    async fn connect(
        &self,
        api: &Api,
        caller: Caller,
        own: Credential,
        log: u64,
    ) -> Result<Arc<Tablet>, Refusal> {
        let slot = self.0.lock().or_refuse(Refusal::failed)?.entry(own.id).or_default().clone();
        let mut slot = slot.lock().await;
        if let Some(tablet) =
            slot.upgrade().filter(|tablet| tablet.log == log && tablet.link.is_current())
        {
            tablet.heard.notify_one();
            return Ok(tablet);
        }
        let table = own.post.unwrap_or_default().first_table;
        let (link, _) =
            api.link(caller, Hello { device: own.name, log, table, ..Default::default() }).await?;
        let tablet = Arc::new(Tablet { log, link, heard: Notify::new() });
        *slot = Arc::downgrade(&tablet);
        let kept = tablet.clone();
        tokio::spawn(async move {
            while tokio::time::timeout(SILENCE, kept.heard.notified()).await.is_ok() {}
        });
        Ok(tablet)
    }
}

/// Takes a tablet's reports, or waits for news of its table.
pub(crate) async fn exchange(
    pages: &Pages,
    caller: Caller,
    own: Credential,
    body: Value,
) -> Result<Response, Refusal> {
    let sent: Exchange = serde_json::from_value(body).or_refuse(Refusal::invalid)?;
    let link = &pages.clocks.connect(&pages.api, caller, own, sent.log).await?.link;
    let mut reports =
        sent.reports.into_iter().map(json::read).collect::<Result<Vec<Report>, _>>()?;
    // After a takeover the hall may lack earlier reports. It says how far it has them, and they come again.
    if reports.first().is_some_and(|first| first.number <= link.received() + 1) {
        let epoch = pages.api.halls_for_phones().0;
        let earlier = sent.games.into_iter().filter(|(heard_in, _)| *heard_in < epoch);
        let lost = link.unknown_games(
            &earlier.map(|(_, game)| json::read(game)).collect::<Result<Vec<_>, _>>()?,
        );
        reports.iter_mut().filter(|it| lost.contains(&it.game)).for_each(|it| it.game |= LOST_GAME);
        link.report(reports).await?;
    }
    let mut assignments = link.assignments();
    let mut assignment = assignments.next().await?;
    if sent.has == Some(news(&assignment))
        && let Ok(changed) = tokio::time::timeout(LONGEST_WAIT, assignments.next()).await
    {
        assignment = changed?;
    }
    let mut answer = json!({ "through": link.received(), "halls": calls::halls(&pages.api) });
    if sent.has.is_some_and(|has| has != news(&assignment)) {
        let control = TimeControl::from_pgn(&assignment.time_control).ok();
        answer["table"] = json!({
            "news": news(&assignment),
            "assignment": json::write(&assignment)?,
            "control": control.as_ref().map(TimeControl::to_string),
            "periods": control.as_ref().map(periods),
        });
    }
    Ok(Json(answer).into_response())
}

fn news(assignment: &Assignment) -> u32 {
    crc32fast::hash(&Assignments::news(assignment).encode_to_vec())
}

/// White's periods, and then Black's.
pub(crate) fn periods(control: &TimeControl) -> Value {
    let ms = |time: Duration| time.as_millis() as u64;
    let of_side = |side| {
        let periods = control.periods(side).iter().map(|period| {
            let (increment_ms, delay_ms) = match period.bonus {
                Bonus::None => (0, 0),
                Bonus::Increment(time) => (ms(time), 0),
                Bonus::Delay(time) => (0, ms(time)),
            };
            json!({ "moves": period.moves, "ms": ms(period.time), "increment_ms": increment_ms, "delay_ms": delay_ms })
        });
        periods.collect::<Value>()
    };
    json!([of_side(Color::White), of_side(Color::Black)])
}
