//! Applying what concerns the broadcast.

use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::{Broadcast, BroadcastChange, Delay};

use crate::state::State;

const BROADCAST_ID: u32 = 1;

impl State {
    pub fn broadcast(&self) -> &Broadcast {
        self.records.broadcast()
    }

    pub fn edit_broadcast(&mut self, edit: impl FnOnce(&mut Broadcast)) {
        let mut settings = Broadcast { id: BROADCAST_ID, ..self.broadcast().clone() };
        edit(&mut settings);
        self.records.broadcasts.put(settings);
    }

    pub fn apply_broadcast(&mut self, change: &BroadcastChange) -> Option<()> {
        match change.done.as_ref()?.action.clone()? {
            Action::Delay(delay) => {
                self.prepare_for_delay(delay);
                self.edit_broadcast(|settings| {
                    settings.delay_seconds.retain(|_, _| delay.section != 0);
                    settings.delay_seconds.insert(delay.section, delay.seconds);
                });
            }
            Action::Release(release) => self.release(release.section),
            Action::Folder(folder) => self.edit_broadcast(|it| it.folder = folder),
            Action::Site(site) => self.edit_broadcast(|it| it.site = site),
            Action::SiteOff(is_off) => self.edit_broadcast(|it| it.site_off = is_off),
            Action::StartList(list) => self.edit_broadcast(|settings| {
                set_member(&mut settings.start_lists_published, list.section, list.published)
            }),
            Action::HidePlayer(set) => self.edit_broadcast(|settings| {
                set_member(&mut settings.hidden_players, set.player, set.hidden)
            }),
            Action::LichessServer(server) => {
                self.edit_broadcast(|settings| settings.lichess_server = Some(server))
            }
            Action::LichessPlan(plan) => {
                self.edit_broadcast(|it| drop(it.lichess_plans.insert(plan.section, plan)))
            }
            Action::LichessLink(link) => self.edit_broadcast(|settings| {
                // Rounds belong to their tournament, and go with it.
                settings.lichess_links.retain(|old| {
                    (old.section, old.part) != (link.section, link.part)
                        || (link.round != 0 && old.round != link.round)
                });
                settings.lichess_links.extend(Some(link).filter(|link| !link.id.is_empty()));
            }),
        }
        Some(())
    }

    pub fn set_usual_delay(&mut self, delay: Delay) {
        if self.broadcast().chosen_delay_of(delay.section).is_none() {
            self.prepare_for_delay(delay);
        }
        self.edit_broadcast(|settings| {
            settings.usual_delay_seconds.insert(delay.section, delay.seconds);
        });
    }
}

/// Keeps `ids` sorted, for lookups by halving.
fn set_member(ids: &mut Vec<u32>, id: u32, is_member: bool) {
    match (ids.binary_search(&id), is_member) {
        (Err(place), true) => ids.insert(place, id),
        (Ok(place), false) => drop(ids.remove(place)),
        _ => {}
    }
}
