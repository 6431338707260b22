//! Reading the broadcast's settings.

use crate::v1::Broadcast;

impl Broadcast {
    /// The delay in seconds that the chief has chosen for a section, or for all of them.
    pub fn chosen_delay_of(&self, section: impl Into<u32>) -> Option<u32> {
        self.delay_seconds.get(&section.into()).or(self.delay_seconds.get(&0)).copied()
    }

    /// A section's delay in seconds: as chosen, or else the usual one for its rate of play.
    pub fn delay_of(&self, section: impl Into<u32>) -> u32 {
        let section = section.into();
        let usual = self.usual_delay_seconds.get(&section).copied();
        self.chosen_delay_of(section).or(usual).unwrap_or(0)
    }
}
