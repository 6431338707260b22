//! Links between a section and its play-offs, its final or its groups.

use std::collections::HashSet;

use flagfall_proto::v1::PublicSection;

use super::{Pages, front_of};
use crate::resource::Resource;

/// Some words, which end in a link to another section.
pub(super) struct Related {
    pub(super) words: String,
    pub(super) name: String,
    pub(super) to: Resource,
}

impl Pages<'_> {
    pub(super) fn related(&self, about: &PublicSection) -> Vec<Related> {
        let related = |other: &PublicSection| {
            let standings = Resource::Standings { section: other.id };
            let (words, to) = if about.play_off_of == other.id {
                (format!("The play-off for {} in", self.place_at_stake(about)), standings)
            } else if other.play_off_of == about.id {
                (format!("Play-off for {}:", self.place_at_stake(other)), front_of(other))
            } else if self.has_qualifiers_of(about, other) {
                ("Qualifiers from".into(), standings)
            } else if self.has_qualifiers_of(other, about) {
                ("Qualifiers go on to".into(), front_of(other))
            } else {
                return None;
            };
            Some(Related { words, name: other.name.clone(), to })
        };
        self.public.event().sections.iter().filter_map(related).collect()
    }

    fn has_qualifiers_of(&self, later: &PublicSection, earlier: &PublicSection) -> bool {
        let origins: HashSet<_> = later.came_from.values().collect();
        !origins.is_empty()
            && self.public.players(earlier.id).iter().any(|it| origins.contains(&it.id))
    }

    /// The best place that a play-off's players have in the section that they came from.
    fn place_at_stake(&self, play_off: &PublicSection) -> String {
        let origin = self.renderer.crosstable(self.public, play_off.play_off_of).ok();
        match play_off.came_from.values().filter_map(|&id| origin.as_ref()?.rank(id)).min() {
            None => "a tied place".into(),
            Some(1) => "first place".into(),
            Some(place) => format!("place {place}"),
        }
    }
}
