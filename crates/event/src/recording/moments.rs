//! The moments of a game that the delay still holds back, packed. A hall may hold a million.

use flagfall_proto::v1::Clocks;

/// How far a game had come at some time.
#[derive(Clone, Copy, PartialEq, prost::Message)]
pub struct GameMoment {
    /// The time.
    #[prost(int64, tag = 1)]
    pub at_ms: i64,
    /// How many plies it had.
    #[prost(uint32, tag = 2)]
    pub plies: u32,
    /// What its clock showed.
    #[prost(message, optional, tag = 3)]
    pub clocks: Option<Clocks>,
    /// When the clock was read.
    #[prost(int64, tag = 4)]
    pub clocks_at_ms: i64,
    /// A checksum of the position that its line starts from. 0: the round's.
    #[prost(fixed32, tag = 5)]
    pub start: u32,
}

/// One or more moments, oldest first.
#[derive(Clone, PartialEq, prost::Message)]
pub struct Moments {
    #[prost(message, required, tag = 1)]
    first: GameMoment,
    /// Each later moment, as a [`Step`] from the one before it.
    #[prost(bytes = "vec", tag = 2)]
    steps: Vec<u8>,
    #[prost(message, required, tag = 3)]
    last: GameMoment,
}

/// How a moment differs from the one before. Small numbers take few bytes.
#[derive(serde::Serialize, serde::Deserialize)]
struct Step {
    later_ms: i64,
    plies: u32,
    read_before_ms: i64,
    /// Each side's time plus one, or 0 if it was not read, and then whose clock runs.
    clocks: Option<(u64, u64, i32)>,
    /// The bits of the checksum that differ.
    start: u32,
}

impl Step {
    fn between(before: GameMoment, moment: GameMoment) -> Self {
        let time = |ms: Option<u32>| ms.map_or(0, |ms| u64::from(ms) + 1);
        Self {
            later_ms: moment.at_ms - before.at_ms,
            plies: moment.plies,
            read_before_ms: moment.at_ms - moment.clocks_at_ms,
            clocks: moment.clocks.map(|it| (time(it.white_ms), time(it.black_ms), it.running)),
            start: moment.start ^ before.start,
        }
    }

    fn after(self, before: GameMoment) -> GameMoment {
        let time = |packed: u64| packed.checked_sub(1).map(|ms| ms as u32);
        let at_ms = before.at_ms + self.later_ms;
        GameMoment {
            at_ms,
            plies: self.plies,
            clocks: self.clocks.map(|(white, black, running)| Clocks {
                white_ms: time(white),
                black_ms: time(black),
                running,
            }),
            clocks_at_ms: at_ms - self.read_before_ms,
            start: self.start ^ before.start,
        }
    }
}

impl Moments {
    pub(super) fn new(first: GameMoment) -> Self {
        Self { first, steps: Vec::new(), last: first }
    }

    pub(super) fn last(&self) -> GameMoment {
        self.last
    }

    /// Whether there are any after the first.
    pub(super) fn has_more(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = GameMoment> {
        self.with_the_rest().map(|(moment, _)| moment)
    }

    /// Each moment, with the steps that come after it.
    fn with_the_rest(&self) -> impl Iterator<Item = (GameMoment, &[u8])> {
        std::iter::successors(Some((self.first, &self.steps[..])), |&(before, steps)| {
            let (step, rest) = postcard::take_from_bytes::<Step>(steps).ok()?;
            Some((step.after(before), rest))
        })
    }

    pub(super) fn push(&mut self, moment: GameMoment) {
        let step = postcard::to_allocvec(&Step::between(self.last, moment)).unwrap_or_default();
        // The usual doubling would leave half of all this memory unused.
        self.steps.reserve_exact(step.len());
        self.steps.extend(step);
        self.last = moment;
    }

    /// Drops the first `count`, as long as one is left.
    pub(super) fn drop_first(&mut self, count: usize) {
        let from = self
            .with_the_rest()
            .nth(count)
            .map(|(first, rest)| (first, self.steps.len() - rest.len()));
        if let Some((first, bytes)) = from {
            self.first = first;
            self.steps.drain(..bytes);
        }
    }

    /// Drops the later moments that have more plies than this, and cuts the first one down to it.
    pub(super) fn cut_to(&mut self, plies: u32) {
        let mut kept = Self::new(GameMoment { plies: self.first.plies.min(plies), ..self.first });
        self.iter()
            .skip(1)
            .filter(|moment| moment.plies <= plies)
            .for_each(|moment| kept.push(moment));
        *self = kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_moment_comes_back_as_it_was_put_in() {
        let clocks = |white_ms, black_ms| Some(Clocks { white_ms, black_ms, running: 2 });
        let all = [
            GameMoment { at_ms: 0, plies: 0, clocks: None, clocks_at_ms: 0, start: 0 },
            GameMoment {
                at_ms: 1_800_000_000_000,
                plies: 1,
                clocks: clocks(Some(0), None),
                clocks_at_ms: 5,
                start: 77,
            },
            GameMoment {
                at_ms: 1_800_000_000_900,
                plies: 300,
                clocks: clocks(Some(u32::MAX), Some(1)),
                clocks_at_ms: 1_800_000_001_000,
                start: 77,
            },
        ];
        let mut moments = Moments::new(all[0]);
        all[1..].iter().for_each(|&moment| moments.push(moment));
        assert_eq!(moments.iter().collect::<Vec<_>>(), all);
        moments.drop_first(1);
        assert_eq!(moments.iter().collect::<Vec<_>>(), all[1..]);
        moments.cut_to(1);
        assert_eq!((moments.last(), moments.has_more()), (all[1], false));
    }
}
