//! Issuing and revoking join codes.

use flagfall_proto::JoinCode;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{Credential, CredentialIssued, CredentialRevoked, Invite, Post, Role};
use flagfall_text::message;

use super::phones;
use crate::context::{Context, Decision};
use crate::state::State;
use crate::{OrRefuse, Refusal, checks};

pub(crate) fn issue(state: &State, credential: Credential, secret_sha256: Vec<u8>) -> Change {
    let id = state.records.credentials.last_id() + 1;
    let credential = Credential { id, ..credential };
    Change::CredentialIssued(CredentialIssued { credential: Some(credential), secret_sha256 })
}

pub(crate) fn invite(context: &Context, invite: &Invite) -> Decision {
    let name = checks::name("the name for the join code", &invite.name)?;
    if matches!(invite.role(), Role::Unspecified | Role::Players) {
        return Err(Refusal::invalid(
            "a join code needs a role: chief, deputy, captain, door, device, standby or monitor",
        ));
    }
    if !invite.address.is_empty() {
        JoinCode::check_address(&invite.address).or_refuse(Refusal::invalid)?;
    }
    let mut changes = make_room(context.state, &name)?;
    let post = invite.post.filter(|post| *post != Post::default());
    check_post(context.state, invite.role(), post.unwrap_or_default())?;
    let enrolment = invite.phone.then(|| phones::offer(context, invite)).transpose()?;
    let credential = Credential { name, role: invite.role, post, enrolment, ..Default::default() };
    changes.push(issue(context.state, credential, context.prepared.secret_sha256.clone()));
    Ok(changes)
}

/// Frees a name for a new join code. Only a phone that was never admitted gives its name up.
pub(super) fn make_room(state: &State, name: &str) -> Decision {
    let mut valid = state.records.credentials.iter().filter(|other| !other.revoked);
    match valid.find(|other| other.name.to_lowercase() == name.to_lowercase()) {
        None => Ok(Vec::new()),
        Some(other) if other.awaits_admission() => {
            Ok(vec![Change::CredentialRevoked(CredentialRevoked { credential: other.id })])
        }
        Some(_) => Err(Refusal::not_now(message!(
            "{name} already has a join code; revoke it, or choose another name"
        ))),
    }
}

fn check_post(state: &State, role: Role, post: Post) -> Result<(), Refusal> {
    let fault = match (role, post.section, post.first_table, post.last_table) {
        (Role::Captain, 0, 0, 0) if post.team != 0 => return state.team(post.team).map(drop),
        (Role::Captain, ..) => {
            "a captain's code is for one team; name it, and no section or tables".into()
        }
        _ if post.team != 0 => "only a captain's code is for a team".into(),
        (_, 0, 0, 0) => return Ok(()),
        (Role::Deputy | Role::Device, _, first, last)
            if first > last || (first == 0 && last != 0) =>
        {
            message!(
                "tables {first} to {last} are no sector; give the first, from 1, and then the last"
            )
        }
        (Role::Deputy | Role::Device, 0, ..) => return Ok(()),
        (Role::Deputy, section, ..) => return state.section(section).map(drop),
        (Role::Device, ..) => "a device's code is for tables, and not for a section".into(),
        _ => message!("a {role}'s code is for the whole hall"),
    };
    Err(Refusal::invalid(fault))
}

pub(crate) fn revoke(context: &Context, id: u32) -> Decision {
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
