//! Starting again after nine rounds of 1,000 boards, and after many such sections.

use std::path::Path;
use std::time::{Duration, Instant};

use flagfall_model::Step;

use crate::served::Served;
use crate::{Outcome, verdict};

const TARGET: Duration = Duration::from_secs(2);

pub(crate) async fn at_two_sizes(sections: u32) -> Outcome {
    let folder = tempfile::tempdir()?;
    let (small_time, small_memory) = play_and_restart(folder.path(), 1).await?;
    println!("  within {TARGET:?}: {}", verdict(small_time < TARGET));
    if sections > 1 {
        let (time, memory) = play_and_restart(folder.path(), sections).await?;
        let (time, memory) = (time.div_duration_f64(small_time), memory / small_memory);
        println!(
            "  {sections} times the event: {time:.1} times the time, {memory:.1} times the memory: {}",
            verdict(time.max(memory) <= f64::from(sections))
        );
    }
    Ok(())
}

/// Plays until the event has this many sections, each of 720,000 moves.
async fn play_and_restart(folder: &Path, sections: u32) -> Outcome<(Duration, f64)> {
    let hall = Served::start(folder)?;
    let (mut arbiter, began) = (hall.arbiter().await?, Instant::now());
    let first = arbiter.watcher.records().sections.last_id() + 1;
    for _ in first..=sections {
        let section = arbiter.add_section(2_000, 1).await?;
        arbiter.start_round(section).await?;
        let playing = hall.simulate("--speed max --plies 80")?;
        while let Step::EnterResults(_) = arbiter.next_step(section)? {
            arbiter.watcher.advance().await?;
            arbiter.start_round(section).await?;
        }
        playing.await?;
    }
    println!(
        "{sections} x nine rounds of 1,000 boards: {:.1?} a section, the hall at most {:.0} MB",
        began.elapsed() / (sections + 1 - first),
        hall.peak_megabytes()?
    );
    drop((arbiter, hall));
    let restart = |how: &str| -> Outcome<_> {
        let began = Instant::now();
        let hall = Served::start(folder)?;
        let (time, megabytes) = (began.elapsed(), hall.peak_megabytes()?);
        println!("  listening again {how} in {time:.2?}, with {megabytes:.0} MB");
        Ok((time, megabytes))
    };
    let after_a_kill = restart("after a kill")?;
    std::fs::remove_dir_all(folder.join("store"))?;
    restart("from the journal alone").map(|_| after_a_kill)
}
