//! A network that drops, doubles and reorders whatever it carries.

use fastrand::Rng;

pub(super) struct Network<T>(Vec<T>);

impl<T: Clone> Network<T> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn send(&mut self, message: T) {
        self.0.push(message);
    }

    /// Some of what is on its way, in any order. A calm network delivers it all, once and in order.
    pub(super) fn deliver(&mut self, is_calm: bool, rng: &mut Rng) -> Vec<T> {
        let mut on_the_way = std::mem::take(&mut self.0);
        if is_calm {
            return on_the_way;
        }
        rng.shuffle(&mut on_the_way);
        on_the_way.retain(|message| {
            let fate = rng.u8(..20);
            if fate < 6 {
                self.0.push(message.clone());
            }
            // Under 2: it comes now and again. Under 6: later. At 6: never.
            !(2..=6).contains(&fate)
        });
        on_the_way
    }
}
