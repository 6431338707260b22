//! A bare append-and-sync loop, which runs beside the hall on the same disk.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::Outcome;

/// Rare enough not to be a load of its own.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Probe(mpsc::Sender<()>, JoinHandle<io::Result<Vec<Duration>>>);

impl Probe {
    pub(crate) fn start() -> Outcome<Self> {
        let (mut file, (stop, stopped)) = (tempfile::tempfile()?, mpsc::channel());
        let thread = std::thread::spawn(move || {
            let mut times = Vec::new();
            while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                file.write_all(&[1; 100])?;
                file.sync_data()?;
                times.push(began.elapsed());
            }
            Ok(times)
        });
        Ok(Self(stop, thread))
    }

    pub(crate) fn p99_ms(self) -> Outcome<f64> {
        drop(self.0);
        let mut times = self.1.join().map_err(|_| "the probe panicked")??;
        times.sort();
        Ok(times.get(times.len() * 99 / 100).ok_or("the run was too short")?.as_secs_f64() * 1e3)
    }
}
