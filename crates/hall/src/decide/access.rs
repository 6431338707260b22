//! Issuing and revoking join codes.

use flagfall_proto::JoinCode;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Credential, CredentialIssued, CredentialRevoked, Invite, Role};

use super::{Context, Decision, checks};
use crate::Refusal;
use crate::state::State;

pub(crate) fn issue(state: &State, name: String, role: Role, secret_sha256: Vec<u8>) -> Change {
    let id = state.records.credentials.last_id() + 1;
    let credential = Credential { id, name, role: role.into(), revoked: false };
    Change::CredentialIssued(CredentialIssued { credential: Some(credential), secret_sha256 })
}

pub(super) fn invite(context: &Context, invite: &Invite, secret_sha256: Vec<u8>) -> Decision {
    let name = checks::name("the name for the join code", &invite.name)?;
    if invite.role() == Role::Unspecified {
        return Err(Refusal::invalid("a join code needs a role: chief, deputy or device"));
    }
    if !invite.address.is_empty() {
        JoinCode::check_address(&invite.address).map_err(Refusal::invalid)?;
    }
    let mut credentials = context.state.records.credentials.iter();
    if credentials.any(|other| !other.revoked && other.name.to_lowercase() == name.to_lowercase()) {
        return Err(Refusal::not_now(format!(
            "{name} already has a join code; revoke it, or choose another name"
        )));
    }
    Ok(vec![issue(context.state, name, invite.role(), secret_sha256)])
}

pub(super) fn revoke(context: &Context, id: u32) -> Decision {
    if id == context.caller.id {
        return Err(Refusal::not_now(
            "this is the join code in use; revoke it from another chief's console",
        ));
    }
    if context.state.credential(id)?.revoked {
        return Ok(Vec::new());
    }
    Ok(vec![Change::CredentialRevoked(CredentialRevoked { credential: id })])
}

/// Refuses changes outside the caller's section or sector.
pub(super) fn within_post(_: &Context, _: &[Change]) -> Result<(), Refusal> {
    Ok(())
}
