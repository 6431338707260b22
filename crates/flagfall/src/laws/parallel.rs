//! Slow work on every core, with the answers in the order asked.

use std::num::NonZero;
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Mutex};
use std::thread;

use crate::exit::Outcome;

/// A hard search takes over 100 MB, so a large machine does not get one for each core.
const MOST_WORKERS: usize = 8;
/// How far the other workers may run ahead of one that is stuck.
const MOST_AHEAD: usize = 4096;

/// Hands each answer to `deliver` as soon as it and all before it are ready.
pub(super) fn in_order<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> Outcome,
) -> Outcome {
    let (places, queue) = sync_channel(MOST_AHEAD);
    // Taking an item and its place in the queue is one step. The last worker out closes the queue.
    let source = Arc::new(Mutex::new((items.fuse(), places)));
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS);
    thread::scope(|scope| {
        for source in std::iter::repeat_n(source, workers) {
            let next = move || {
                let (items, places) = &mut *source.lock().ok()?;
                let (item, (answer, place)) = (items.next()?, sync_channel(1));
                places.send(place).ok().map(|()| (item, answer))
            };
            let work = &work;
            scope.spawn(move || {
                std::iter::from_fn(next).all(|(item, answer)| answer.send(work(item)).is_ok())
            });
        }
        queue.into_iter().map_while(|place| place.recv().ok()).try_for_each(deliver)
    })
}
