//! Finding what a request names, or saying that it does not exist.

use flagfall_proto::Secret;
use flagfall_proto::v1::{
    Credential, Device, Game, HistoryEntry, Incident, Player, Round, Section,
};

use super::State;
use crate::Refusal;

fn missing(what: &str, id: u32) -> Refusal {
    Refusal::not_found(format!("there is no {what} with id {id}"))
}

impl State {
    pub fn section(&self, id: u32) -> Result<&Section, Refusal> {
        self.records.sections.get(id).ok_or_else(|| missing("section", id))
    }

    pub fn player(&self, id: u32) -> Result<&Player, Refusal> {
        self.records.players.get(id).ok_or_else(|| missing("player", id))
    }

    pub fn game(&self, id: u32) -> Result<&Game, Refusal> {
        self.records.games.get(id).ok_or_else(|| missing("game", id))
    }

    pub fn incident(&self, id: u32) -> Result<&Incident, Refusal> {
        self.records.incidents.get(id).ok_or_else(|| missing("alert", id))
    }

    pub fn device(&self, id: u32) -> Result<&Device, Refusal> {
        self.records.devices.get(id).ok_or_else(|| missing("device", id))
    }

    pub fn credential(&self, id: u32) -> Result<&Credential, Refusal> {
        self.records.credentials.get(id).ok_or_else(|| missing("join code", id))
    }

    /// A round of any stage, a draft too.
    pub fn round(&self, section: u32, number: u32) -> Result<&Round, Refusal> {
        let name = &self.section(section)?.settings().name;
        (self.records.round(section, number)).ok_or_else(|| {
            Refusal::not_found(format!(
                "round {number} of {name} has not been paired; pair it first"
            ))
        })
    }

    /// A published round, or the latest for 0. Says nothing of a draft.
    pub fn published_round(&self, section: u32, number: u32) -> Result<&Round, Refusal> {
        let name = &self.section(section)?.settings().name;
        let found = self
            .records
            .published_rounds(section)
            .rfind(|round| number == 0 || round.number == number);
        found.ok_or_else(|| {
            Refusal::not_found(format!("round {} of {name} has not been published", number.max(1)))
        })
    }

    pub fn rounds_published(&self, section: u32) -> u32 {
        self.records.published_rounds(section).next_back().map_or(0, |round| round.number)
    }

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

    /// Whether this is the secret of a join code, revoked or not.
    pub fn has_issued(&self, secret: &Secret) -> bool {
        let sha256 = secret.sha256();
        self.secrets.iter().any(|known| known.sha256 == sha256)
    }

    /// Whose secret this is.
    pub fn identify(&self, secret: &Secret) -> Result<&Credential, Refusal> {
        let sha256 = secret.sha256();
        let known = self.secrets.iter().find(|known| known.sha256 == sha256).ok_or_else(|| {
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
            return Err(Refusal::unknown_caller(format!(
                "the join code of {name} has been revoked"
            )));
        }
        Ok(credential)
    }
}
