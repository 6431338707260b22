//! 2,000 boards, each on a TLS connection of its own: at a move a second, and flat out.

use std::path::Path;
use std::time::Instant;

use flagfall_model::SectionId;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{Command, EnterResult, GameResult, PairRound, RoundRef};
use serde_json::Value;

use crate::disk::Probe;
use crate::served::{Arbiter, Served};
use crate::{Outcome, verdict};

const BOARDS: u32 = 2_000;
const LATENCY_MS: f64 = 25.0;
const MEGABYTES: f64 = 300.0;
const MOVES_A_SECOND: f64 = 20_000.0;

fn figure(report: &Value, name: &str) -> Outcome<f64> {
    Ok(report[name].as_f64().ok_or_else(|| format!("the report has no {name}"))?)
}

async fn in_play(folder: &Path) -> Outcome<(Served<'_>, Arbiter)> {
    let hall = Served::start(folder)?;
    let mut arbiter = hall.arbiter().await?;
    let section = arbiter.add_section(2 * BOARDS, 1).await?;
    arbiter.start_round(section).await?;
    Ok((hall, arbiter))
}

/// Kills the hall, and counts the moves that a new one finds.
async fn check_nothing_lost(hall: Served<'_>, folder: &Path, report: &Value) -> Outcome {
    drop(hall);
    let hall = Served::start(folder)?;
    let arbiter = hall.arbiter().await?;
    let held: f64 = arbiter.watcher.records().readings.iter().map(|it| f64::from(it.plies)).sum();
    let sent = figure(report, "moves")?;
    println!("  moves sent {sent}, found after a kill {held}: {}", verdict(held == sent));
    Ok(())
}

pub(crate) async fn paced(seconds: u32) -> Outcome {
    println!("{BOARDS} boards, a move a second each, for {seconds} s");
    let folder = tempfile::tempdir()?;
    let (hall, _) = in_play(folder.path()).await?;
    let probe = Probe::start()?;
    let report =
        hall.simulate(&format!("--pace 1000 --plies {} --for {seconds}", seconds + 20))?.await?;
    let (sync_ms, megabytes) = (probe.p99_ms()?, hall.peak_megabytes()?);
    let [median, p99, worst] =
        ["p50", "p99", "max"].map(|which| figure(&report, &format!("latency_{which}_ms")));
    let (median, p99, worst) = (median?, p99?, worst?);
    println!(
        "  acknowledged: median {median:.1} ms, 99% {p99:.1} ms, worst {worst:.0} ms; bare sync 99% {sync_ms:.1} ms: {}",
        verdict(p99 <= LATENCY_MS.max(2.0 * sync_ms))
    );
    println!("  hall's peak memory {megabytes:.0} MB: {}", verdict(megabytes < MEGABYTES));
    check_nothing_lost(hall, folder.path(), &report).await
}

pub(crate) async fn flat_out() -> Outcome {
    for is_pairing in [false, true] {
        println!(
            "{BOARDS} boards flat out{}",
            if is_pairing { ", while 2,000 players are paired" } else { "" }
        );
        let folder = tempfile::tempdir()?;
        let (hall, mut arbiter) = in_play(folder.path()).await?;
        let section = if is_pairing { Some(after_six_rounds(&mut arbiter).await?) } else { None };
        let session = arbiter.session.clone();
        drop(arbiter);
        let playing =
            hall.simulate(&format!("--boards {BOARDS} --speed max --plies 600 --for 10"))?;
        let mut pairings = Vec::new();
        let pairing = async {
            while let Some(section) = section {
                let (began, round) = (Instant::now(), 7);
                let pair = Action::PairRound(PairRound { section, round, ..Default::default() });
                session.execute(pair, u64::MAX, "").await?;
                pairings.push(began.elapsed());
                session
                    .execute(Action::DiscardDraft(RoundRef { section, round }), u64::MAX, "")
                    .await?;
            }
            std::future::pending().await
        };
        let report = tokio::select! { report = playing => report, failure = pairing => failure }?;
        let rate = figure(&report, "moves_per_second")?;
        println!("  {rate:.0} durable moves a second: {}", verdict(rate >= MOVES_A_SECOND));
        if let Some(longest) = pairings.iter().max() {
            println!("  round 7 was paired {} times, in at most {longest:.1?}", pairings.len());
        }
        check_nothing_lost(hall, folder.path(), &report).await?;
    }
    Ok(())
}

/// A section beside the simulated tables, with random results.
async fn after_six_rounds(arbiter: &mut Arbiter) -> Outcome<u32> {
    let section = arbiter.add_section(2_000, BOARDS + 1).await?;
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 1..=6 {
        arbiter.start_round(section).await?;
        let mut entering = tokio::task::JoinSet::new();
        for game in arbiter.watcher.records().unfinished_games(SectionId(section)) {
            let result =
                [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins][rng.usize(..3)];
            let entry =
                EnterResult { game: game.id.0, result: result.into(), ..Default::default() };
            let (request_id, action) = (game.id.to_string(), Some(Action::EnterResult(entry)));
            let command =
                Command { request_id, action, seen_revision: u64::MAX, ..Default::default() };
            let mut client = arbiter.session.client();
            entering.spawn(async move { client.execute(command).await });
        }
        for receipt in entering.join_all().await {
            arbiter.watcher.reach(receipt?.get_ref().revision).await?;
        }
        arbiter.execute(Action::CloseRound(RoundRef { section, round })).await?;
    }
    Ok(section)
}
