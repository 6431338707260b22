//! Telling players of one name apart.

use std::collections::HashMap;

use crate::{Player, PlayerId, Records, convert};

impl Records {
    /// A player's name, and if it is also that of another in the section, what tells them apart.
    pub fn distinct_name(&self, player: PlayerId) -> String {
        let Some(own) = self.players.get(player) else { return self.name(player).to_owned() };
        let namesakes =
            self.players.iter().filter(|it| it.section == own.section && it.name() == own.name());
        self.among(own, &namesakes.collect::<Vec<_>>())
    }

    /// The same for all who need it, at once.
    pub fn distinct_names(&self) -> HashMap<PlayerId, String> {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for player in self.players.iter() {
            by_name.entry((player.section, player.name())).or_default().push(player);
        }
        let shared = by_name.values().filter(|namesakes| namesakes.len() > 1);
        shared.flat_map(|all| all.iter().map(|own| (own.id, self.among(own, all)))).collect()
    }

    /// With the first detail in which all differ. Start numbers always do.
    fn among(&self, own: &Player, namesakes: &[&Player]) -> String {
        if namesakes.len() < 2 {
            return own.name().to_owned();
        }
        let marks = |player: &Player| {
            let section = self.sections.get(player.section);
            let place = section.and_then(|it| it.start_list.iter().position(|&id| id == player.id));
            [
                convert::text_or_empty(self.rating_of(player)),
                player.details.club.clone(),
                format!("no. {}", place.map_or(0, |place| place + 1)),
            ]
        };
        let all: Vec<_> = namesakes.iter().map(|it| marks(it)).collect();
        let differs = |&kind: &usize| {
            all.iter().all(|one| {
                !one[kind].is_empty()
                    && all.iter().filter(|other| other[kind] == one[kind]).count() == 1
            })
        };
        format!("{} [{}]", own.name(), marks(own)[(0..2).find(differs).unwrap_or(2)])
    }
}
