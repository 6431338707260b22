//! How the pushes stand: an outlet for each tournament on Lichess.

use flagfall_hall::PublicSnapshot;
use flagfall_proto::v1::{Broadcast, Outlet, OutletState};

use super::feed::{self, Feed};
use super::{Pusher, client, entries};
use crate::health::LastError;

impl Pusher {
    pub(super) fn health(
        &self,
        settings: &Broadcast,
        public: &PublicSnapshot,
        feeds: &[Feed],
    ) -> Vec<Outlet> {
        let mut outlets = Vec::new();
        for section in feed::plans(settings).filter_map(|plan| public.section(plan.section).ok()) {
            let of_section = || feeds.iter().filter(|feed| feed.plan.section == section.id);
            let parts = of_section().map(|feed| feed.part).max().unwrap_or(1);
            for part in 1..=parts {
                let name = match parts {
                    1 => format!("lichess {}", section.name),
                    _ => format!(
                        "lichess {} {}",
                        section.name,
                        entries::part_in_words(section, part)
                    ),
                };
                let feeds: Vec<_> = of_section().filter(|feed| feed.part == part).collect();
                outlets.push(self.outlet(&name, (section.id, part), settings, &feeds));
            }
        }
        outlets
    }

    fn outlet(&self, name: &str, key: (u32, u32), settings: &Broadcast, feeds: &[&Feed]) -> Outlet {
        let rounds = || feeds.iter().filter_map(|feed| self.rounds.get(&feed.place()));
        let behind_since = rounds().filter_map(|round| round.behind_since).min();
        let held_up = feeds.iter().find_map(|feed| {
            Some((feed.round, feed.creation().filter(|it| self.limits.contains_key(it))?))
        });
        let state = if self.client.is_none() || rounds().any(|it| it.is_stopped || it.is_rejected) {
            OutletState::Stopped
        } else if held_up.is_some() || self.pace.is_backing_off() && behind_since.is_some() {
            OutletState::Retrying
        } else {
            OutletState::Working
        };
        let address =
            client::address(settings.lichess_server.as_ref().map_or("", |it| &it.address));
        let detail = match (held_up, feeds.iter().find_map(|feed| feed.link)) {
            _ if self.given.1.is_none() => "there is no token; give one with lichess-token".into(),
            (Some((round, creation)), _) => {
                format!("round {round} waits until Lichess creates {} again", creation.plural())
            }
            (_, Some(link)) => {
                format!("round {} is at {address}/broadcast/-/-/{}", link.round, link.id)
            }
            _ if feeds.is_empty() => "waiting for the first round's games to be published".into(),
            _ => format!("nothing is at {address} yet"),
        };
        let lag = behind_since.map(|since| since.elapsed()).unwrap_or_default();
        let no_error = LastError::default();
        Outlet {
            refused: rounds().flat_map(|round| round.refused.clone()).collect(),
            ..self.errors.get(&key).unwrap_or(&no_error).outlet(name, state, detail, lag)
        }
    }
}
