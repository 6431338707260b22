//! Finding what a request names, or saying that it does not exist.

use std::collections::HashMap;
use std::fmt::Display;

use flagfall_model::{Game, GameId, Player, PlayerId, Round, Section, SectionId, Team, TeamId};
use flagfall_proto::Secret;
use flagfall_proto::v1::{Credential, Device, HistoryEntry, Incident};
use flagfall_text::{Message, message};

use super::State;
use crate::Refusal;

fn missing(what: &'static str, id: impl Display) -> Refusal {
    Refusal::not_found(message!("there is no {} with id {id}", Message::from(what)))
}

impl State {
    /// The section with this id.
    pub fn section(&self, id: impl Into<SectionId>) -> Result<&Section, Refusal> {
        let id = id.into();
        self.records.sections.get(id).ok_or_else(|| missing("section", id))
    }

    /// The player with this id.
    pub fn player(&self, id: impl Into<PlayerId>) -> Result<&Player, Refusal> {
        let id = id.into();
        self.records.players.get(id).ok_or_else(|| missing("player", id))
    }

    /// The team with this id.
    pub fn team(&self, id: impl Into<TeamId>) -> Result<&Team, Refusal> {
        let id = id.into();
        self.records.teams.get(id).ok_or_else(|| missing("team", id))
    }

    /// The game with this id.
    pub fn game(&self, id: impl Into<GameId>) -> Result<&Game, Refusal> {
        let id = id.into();
        self.records.games.get(id).ok_or_else(|| missing("game", id))
    }

    /// The incident with this id.
    pub fn incident(&self, id: u32) -> Result<&Incident, Refusal> {
        self.records.incidents.get(id).ok_or_else(|| missing("alert", id))
    }

    /// The device with this id.
    pub fn device(&self, id: u32) -> Result<&Device, Refusal> {
        self.records.devices.get(id).ok_or_else(|| missing("device", id))
    }

    /// The credential with this id, revoked or not.
    pub fn credential(&self, id: u32) -> Result<&Credential, Refusal> {
        self.records.credentials.get(id).ok_or_else(|| missing("join code", id))
    }

    /// A round of any stage, a draft too.
    pub fn round(&self, section: impl Into<SectionId>, number: u32) -> Result<&Round, Refusal> {
        let section = self.section(section)?;
        self.records.round(section.id, number).ok_or_else(|| {
            let name = section.name();
            Refusal::not_found(message!(
                "round {number} of {name} has not been paired; pair it first"
            ))
        })
    }

    /// A published round, or the latest for 0. Says nothing of a draft.
    pub fn published_round(
        &self,
        section: impl Into<SectionId>,
        number: u32,
    ) -> Result<&Round, Refusal> {
        let section = self.section(section)?;
        let found = self
            .records
            .published_rounds(section.id)
            .rfind(|round| number == 0 || round.number == number);
        found.ok_or_else(|| {
            let (number, name) = (number.max(1), section.name());
            Refusal::not_found(message!("round {number} of {name} has not been published"))
        })
    }

    /// How many rounds of a section are published.
    pub fn rounds_published(&self, section: impl Into<SectionId>) -> u32 {
        self.records.rounds_published(section.into())
    }

    /// The section that a request names, or every section for 0.
    pub fn sections_meant(&self, section: u32) -> Result<impl Iterator<Item = &Section>, Refusal> {
        let named = SectionId::optional(section).map(|id| self.section(id)).transpose()?;
        Ok(self
            .records
            .sections
            .iter()
            .filter(move |it| named.is_none_or(|named| named.id == it.id)))
    }

    /// The history, newest first, each entry with the revision that undid it, or 0.
    pub fn history_with_undoing(&self) -> impl Iterator<Item = (&HistoryEntry, u64)> {
        let mut undone = HashMap::new();
        self.history.iter().rev().map(move |entry| {
            let by = undone.remove(&entry.revision).unwrap_or(0);
            if by == 0 && entry.undoes != 0 {
                undone.insert(entry.undoes, entry.revision);
            }
            (entry, by)
        })
    }

    /// The device that goes by this name.
    pub fn device_named(&self, name: &str) -> Option<&Device> {
        self.records.devices.get(*self.device_ids.get(name)?)
    }

    /// The number of the last report received from a device's log.
    pub fn received(&self, device: u32, log: u64) -> u64 {
        self.device_logs.get(device).and_then(|logs| logs.received.get(&log)).copied().unwrap_or(0)
    }

    /// What an earlier command with this request id did.
    pub fn answered(&self, request_id: &str) -> Option<&HistoryEntry> {
        self.history.get(*self.requests.get(request_id)?)
    }

    /// The credential that has this secret, whether or not it is still good.
    pub fn holder_of(&self, secret: &Secret) -> Option<&Credential> {
        let sha256 = secret.sha256();
        self.records.credentials.get(self.secrets.iter().find(|known| known.sha256 == sha256)?.id)
    }

    /// Whether this is the secret of a join code, revoked or not.
    pub fn has_issued(&self, secret: &Secret) -> bool {
        self.holder_of(secret).is_some()
    }

    /// Whose secret this is.
    pub fn identify(&self, secret: &Secret) -> Result<&Credential, Refusal> {
        let known = self.holder_of(secret).ok_or_else(|| {
            Refusal::unknown_caller(
                "this hall did not issue that join code; ask the chief arbiter for one",
            )
        })?;
        self.caller(known.id)
    }

    /// A credential that is still good.
    pub fn caller(&self, id: u32) -> Result<&Credential, Refusal> {
        let credential = self.credential(id)?;
        if credential.revoked {
            let name = &credential.name;
            return Err(Refusal::unknown_caller(message!(
                "the join code of {name} has been revoked"
            )));
        }
        if credential.awaits_admission() {
            return Err(Refusal::unknown_caller("the chief arbiter has not admitted this phone"));
        }
        Ok(credential)
    }
}
