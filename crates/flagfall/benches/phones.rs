//! How soon a tap is on disk and on the console: 50 phones, 200 tablets in blitz and 1,000 spectators.
//! All of them run in this process, over loopback, beside the hall.
//!
//! `cargo bench --bench phones`

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[path = "../../../tests/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use flagfall_model::{GameId, Records};
use flagfall_proto::Session;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Admit, Invite, Post, Role, phones_action};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_stream::StreamExt;

use crate::support::hall::Served;
use crate::support::phone::Phone;

const PHONES: u32 = 50;
const TABLETS: u32 = 200;
const SPECTATORS: u32 = 1_000;
const BOARDS_OF_A_SPECTATOR: u32 = 12;
const LENGTH: Duration = Duration::from_secs(40);
const TARGET: Duration = Duration::from_millis(100);

/// What the console has, and so shows with its next frame.
type Console = watch::Receiver<Records>;

async fn admitted(session: &Session, pem: &[u8], role: Role, post: Post, name: String) -> Phone {
    let invite =
        Invite { name, role: role.into(), post: Some(post), phone: true, ..Default::default() };
    let receipt = session.execute(Action::Invite(invite), 0, "").await.unwrap();
    let phone = Phone::enrol(&receipt.passes[0].address, pem).await;
    session
        .execute(phones_action::Action::Admit(Admit { credentials: receipt.created }).into(), 0, "")
        .await
        .unwrap();
    phone
}

/// From a tap until the hall has answered, which it does once that is on disk, and the console has it.
async fn timed<T>(
    call: impl Future<Output = T>,
    console: &mut Console,
    is_shown: impl Fn(&T, &Records) -> bool,
) -> Duration {
    let began = Instant::now();
    let answer = call.await;
    console.wait_for(|records| is_shown(&answer, records)).await.unwrap();
    began.elapsed()
}

/// A deputy who follows the whole hall, and checks someone in or out every two seconds.
async fn deputy(
    mut phone: Phone,
    player: u32,
    mut console: Console,
    end: Instant,
) -> Vec<Duration> {
    let mut floor = phone.again().await.open("floor", json!({})).await.into_data_stream();
    tokio::spawn(async move { while floor.next().await.is_some() {} });
    let mut waits = Vec::new();
    while Instant::now() < end {
        sleep(Duration::from_millis(fastrand::u64(..4_000))).await;
        let check_in =
            json!({ "check_in": { "players": [player], "present": waits.len() % 2 == 0 } });
        let command = json!({ "request_id": format!("{player} {}", waits.len()), "day": check_in });
        let tap = phone.call("execute", json!({ "command": command }));
        waits.push(
            timed(tap, &mut console, |answer, it| {
                answer["receipt"]["revision"].as_u64().unwrap() <= it.revision
            })
            .await,
        );
    }
    waits
}

/// A tablet that is pressed every two seconds, and waits for news of its table meanwhile.
async fn tablet(mut tablet: Phone, game: u32, mut console: Console, end: Instant) -> Vec<Duration> {
    let mut waiting = tablet.again().await;
    tokio::spawn(async move {
        let mut has = json!(0);
        while Instant::now() < end {
            let news =
                waiting.call("clock", json!({ "log": 1, "has": has })).await["table"]["news"]
                    .take();
            has = if news.is_null() { has } else { news };
        }
    });
    let mut waits = Vec::new();
    for ply in (1_u32..).take_while(|_| Instant::now() < end) {
        sleep(Duration::from_millis(fastrand::u64(..4_000))).await;
        let clocks =
            json!({ "white_ms": 180_000 - ply, "black_ms": 180_000, "running": 1 + ply % 2 });
        let shown =
            json!({ "clocks": clocks, "presses": { "white": ply.div_ceil(2), "black": ply / 2 } });
        let press = tablet.call(
            "clock",
            json!({ "log": 1, "reports": [{ "number": ply, "game": game, "table_clock": shown }] }),
        );
        waits.push(
            timed(press, &mut console, |_, it| {
                it.readings.get(GameId(game)).is_some_and(|it| it.reports >= ply)
            })
            .await,
        );
    }
    waits
}

async fn spectate(address: &str, first: u32) {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let boards = format!("{first}-{}", first + BOARDS_OF_A_SPECTATOR - 1);
    stream
        .write_all(
            format!(
                "GET /api/stream?section=1&boards={boards} HTTP/1.1\r\nhost: {address}\r\n\r\n"
            )
            .as_bytes(),
        )
        .await
        .unwrap();
    tokio::spawn(async move { tokio::io::copy(&mut stream, &mut tokio::io::sink()).await });
}

fn show(what: &str, mut waits: Vec<Duration>) {
    waits.sort();
    let [median, p99, most] = [50, 99, 100].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    let verdict = if p99 <= TARGET { "met" } else { "MISSED" };
    println!(
        "{:5} {what:17} median {median:7.1?}  99% {p99:7.1?}  most {most:7.1?}  within {TARGET:?}: {verdict}",
        waits.len()
    );
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    rlimit::increase_nofile_limit(8_192).unwrap();
    let hall = Served::with_section(2, "--rounds 9 --time-control 3+2");
    let entries = hall.path().join("more.csv");
    let in_play = (3..=2 * TABLETS).map(|number| format!("Player {number},Open\n"));
    let at_the_desk = (1..=PHONES).map(|number| format!("Latecomer {number},Evening\n"));
    std::fs::write(
        &entries,
        format!("name,section\n{}", in_play.chain(at_the_desk).collect::<String>()),
    )
    .unwrap();
    hall.all(&["add-section Evening --rounds 5", &format!("import '{}'", entries.display())]);
    hall.all(&["pair --section Open", "publish --start --section Open"]);

    let (session, pem) = (hall.session().await, hall.identity());
    let mut watcher = session.watch_into::<Records>().await.unwrap();
    let (shown, console) = watch::channel(watcher.records().clone());
    tokio::spawn(async move {
        while let Ok(records) = watcher.reach(watcher.records().revision + 1).await {
            shown.send_replace(records.clone());
        }
    });
    for number in 0..SPECTATORS {
        spectate(&hall.http, 1 + number % (TABLETS - BOARDS_OF_A_SPECTATOR + 1)).await;
    }
    let (mut phones, mut tablets) = (Vec::new(), Vec::new());
    for number in 1..=PHONES {
        phones.push(
            admitted(&session, &pem, Role::Deputy, Post::default(), format!("Deputy {number}"))
                .await,
        );
    }
    for table in 1..=TABLETS {
        let post = Post { first_table: table, last_table: table, ..Default::default() };
        tablets.push(admitted(&session, &pem, Role::Device, post, format!("Clock {table}")).await);
    }

    let end = Instant::now() + LENGTH;
    let taps: JoinSet<_> = phones
        .into_iter()
        .zip(2 * TABLETS + 1..)
        .map(|(it, player)| deputy(it, player, console.clone(), end))
        .collect();
    let presses: JoinSet<_> = tablets
        .into_iter()
        .zip(1..)
        .map(|(it, game)| tablet(it, game, console.clone(), end))
        .collect();
    println!(
        "{PHONES} phones, {TABLETS} tablets and {SPECTATORS} spectators for {LENGTH:?}; from the tap to disk and console:"
    );
    show("taps on phones", taps.join_all().await.concat());
    show("presses of clocks", presses.join_all().await.concat());
}
