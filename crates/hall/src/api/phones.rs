//! The ways in that need no join code to be typed: a phone's enrolment, and a player's link.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use flagfall_event::access::phones;
use flagfall_event::state::State;
use flagfall_event::{Refusal, limits, requests};
use flagfall_model::{Player, PlayerId};
use flagfall_proto::Secret;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Command, Credential, EnrolmentStage, GetPlayerLinksRequest, Pass, PhonesAction, PlayerLinks,
    phones_action,
};
use flagfall_text::message;

use super::{Api, Caller};
use crate::failover::Doubt;

/// Where a hall's pages are served.
pub trait WebPorts: Send + Sync {
    /// Opens the phones' port if it is closed, and gives its `host:port`.
    fn open_to_phones(&self) -> Result<String, Refusal>;

    /// The public site's address on the local network, with its last slash.
    fn site(&self) -> String;
}

/// The tickets of a command that invites phones. They are derived from the caller's secret, so a
/// retried command gets the same ones although the hall keeps only hashes.
pub(super) struct Tickets {
    address: String,
    /// By table, or under 0 for one phone.
    pub(super) secrets: BTreeMap<u32, Secret>,
}

impl Tickets {
    /// The addresses that the command's enrolments, as far as they are still on offer, are opened at.
    pub(super) fn passes(&self, after: &State) -> Vec<Pass> {
        let pass = |ticket: &Secret| {
            let phone = after.holder_of(ticket)?;
            Some(Pass {
                name: phone.name.clone(),
                address: format!("https://{}/#{}", self.address, ticket.to_token()),
                expires_at_ms: phone.enrolment_at(EnrolmentStage::Offered)?.expires_at_ms,
                section: String::new(),
            })
        };
        self.secrets.values().filter_map(pass).collect()
    }
}

impl Api {
    /// Says who serves this hall's pages, and returns whether any phone may come.
    pub fn set_web_ports(&self, ports: Weak<dyn WebPorts>) -> bool {
        self.web_ports.set(ports).ok();
        let (state, now_ms) = (self.event.writer.snapshot(), self.event.writer.now_ms());
        let mut phones =
            state.records.credentials.iter().filter(|it| it.enrolment.is_some() && !it.revoked);
        phones.any(|it| {
            it.enrolment_at(EnrolmentStage::Offered)
                .is_none_or(|offer| now_ms <= offer.expires_at_ms)
        })
    }

    fn web_ports(&self) -> Result<Arc<dyn WebPorts>, Refusal> {
        let ports = self.web_ports.get().and_then(Weak::upgrade);
        ports.ok_or_else(|| {
            Refusal::not_now(
                "no hall is serving this event, so there is no address to give; start one first",
            )
        })
    }

    pub(super) fn tickets(
        &self,
        caller: Caller,
        command: &Command,
    ) -> Result<Option<Tickets>, Refusal> {
        let (tables, address) = match &command.action {
            Some(Action::Invite(invite)) if invite.phone => (0..=0, invite.address.as_str()),
            Some(Action::Phones(PhonesAction {
                action: Some(phones_action::Action::InviteClocks(invite)),
            })) => {
                let last = invite
                    .last_table
                    .min(invite.first_table.saturating_add(limits::CLOCKS_AT_ONCE));
                (invite.first_table..=last, "")
            }
            _ => return Ok(None),
        };
        let own_address = self.web_ports()?.open_to_phones()?;
        let ticket = |table| {
            (table, caller.secret.derive(&format!("{} ticket {table}", command.request_id)))
        };
        Ok(Some(Tickets {
            address: if address.is_empty() { own_address } else { address.to_owned() },
            secrets: tables.map(ticket).collect(),
        }))
    }

    /// A phone has opened the address with `ticket` in it, and has made `own` to show from now on.
    pub async fn enrol(&self, ticket: Secret, own: Secret) -> Result<(), Refusal> {
        // A stranger's guess must not cost the writer anything.
        phones::enrol(&self.event.writer.snapshot(), &ticket, &own, self.event.writer.now_ms())?;
        self.failover.need_in_charge(Doubt::SleepOrLoss).await?;
        let enrolling = self.event.writer.commit(move |core, at_ms| {
            if let Some(change) = phones::enrol(core.state(), &ticket, &own, at_ms)? {
                core.record(change, at_ms);
            }
            Ok(())
        });
        enrolling.await
    }

    /// The credential of the phone that has made this secret, whether or not it has been admitted.
    pub fn phone(&self, own: Secret) -> Result<Credential, Refusal> {
        let state = self.event.writer.snapshot();
        match state.holder_of(&own).filter(|it| it.enrolment_at(EnrolmentStage::Waiting).is_some())
        {
            Some(waiting) => Ok(waiting.clone()),
            None => state.identify(&own).cloned(),
        }
    }

    /// This hall's epoch, and the `host:port` at which each standby would serve phones.
    pub fn halls_for_phones(&self) -> (u32, Vec<String>) {
        let records = &self.event.writer.snapshot().records;
        let addresses = records.standbys().map(|standby| standby.phones_address.clone());
        (records.epoch(), addresses.filter(|address| !address.is_empty()).collect())
    }

    /// Someone on the public site, who has shown a player's link or none.
    pub fn identify_visitor(&self, link: Option<&str>) -> Result<Caller, Refusal> {
        let state = self.event.writer.snapshot();
        let site = requests::of_the_site(&state);
        let site = site.ok_or_else(|| {
            Refusal::forbidden("this event takes no requests here; see an arbiter")
        })?;
        let owner = |link: &str| {
            let (id, token) = link.split_once('.')?;
            let player = state.records.players.get(PlayerId(id.parse().ok()?))?;
            (Secret::from_token(token)?.sha256() == self.link_secret(&state, player).sha256())
                .then_some(player.id.0)
        };
        let player = link.map_or(Some(0), owner);
        let player = player.ok_or_else(|| {
            Refusal::unknown_caller("this link does not work; ask an arbiter for yours")
        })?;
        Ok(Caller { credential: site.id, secret: self.link_key, player: Some(player) })
    }

    fn link_secret(&self, state: &State, player: &Player) -> Secret {
        self.link_key.derive(&format!(
            "player {} link {}",
            player.id,
            state.records.link_renewals(player.id)
        ))
    }

    pub(super) fn player_links(
        &self,
        state: &State,
        asked: &GetPlayerLinksRequest,
    ) -> Result<PlayerLinks, Refusal> {
        let site = match asked.site.trim().trim_end_matches('/') {
            "" => self.web_ports()?.site(),
            site if site.starts_with("http://") || site.starts_with("https://") => {
                format!("{site}/")
            }
            other => {
                return Err(Refusal::invalid(message!(
                    "{other:?} is not a web address, like https://chess.example/"
                )));
            }
        };
        let only = PlayerId::optional(asked.player).map(|id| state.player(id)).transpose()?;
        let mut links = Vec::new();
        for section in state.sections_meant(asked.section)? {
            let players = state
                .records
                .players_of(section)
                .filter(|it| only.is_none_or(|only| only.id == it.id));
            let mut players: Vec<_> = players.collect();
            players.sort_by_cached_key(|player| deunicode::deunicode(player.name()).to_lowercase());
            links.extend(players.into_iter().map(|player| Pass {
                name: player.name().to_owned(),
                address: format!(
                    "{site}ask#{}.{}",
                    player.id,
                    self.link_secret(state, player).to_token()
                ),
                expires_at_ms: 0,
                section: section.name().to_owned(),
            }));
        }
        Ok(PlayerLinks { links, entry_address: format!("{site}enter") })
    }
}
