//! Join codes that were issued or revoked. Neither can be undone.

use flagfall_proto::v1::{CredentialIssued, CredentialRevoked};
use flagfall_text::Message;

use crate::change::{Findings, Handler, Ledger, Stamp, Subject, Tense, told};
use crate::state::{SecretHash, State};

impl Handler for CredentialIssued {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        let credential = self.credential.clone()?;
        state.secrets.put(SecretHash { id: credential.id, sha256: self.secret_sha256.clone() });
        state.records.credentials.put(credential);
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let credential = self.credential.as_ref()?;
        let (role, name) = (credential.role(), &credential.name);
        Some(match credential.post.map(|post| before.records.post_in_words(post)) {
            Some(post) => told!(
                tense,
                "Issue a {role} join code to {name} for {post}",
                "Issued a {role} join code to {name} for {post}"
            ),
            None => told!(
                tense,
                "Issue a {role} join code to {name}",
                "Issued a {role} join code to {name}"
            ),
        })
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }

    fn created(&self, _: &State) -> Option<u32> {
        Some(self.credential.as_ref()?.id)
    }
}

impl Handler for CredentialRevoked {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn apply(&self, state: &mut State, _: &Stamp, _: &mut Findings) -> Option<()> {
        state.records.credentials.get_mut(self.credential)?.revoked = true;
        Some(())
    }

    fn wording(&self, before: &State, tense: Tense) -> Option<Message> {
        let name = &before.records.credentials.get(self.credential)?.name;
        Some(told!(tense, "Revoke the join code of {name}", "Revoked the join code of {name}"))
    }

    fn undo(&self, ledger: &mut Ledger) -> Option<()> {
        ledger.irreversible()
    }
}
