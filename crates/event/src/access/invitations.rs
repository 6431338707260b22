//! Issuing and revoking join codes.

use flagfall_proto::JoinCode;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Credential, CredentialIssued, CredentialRevoked, Game, Invite, LawsAction, LawsChange, Post,
    Role, laws_action, laws_change,
};

use crate::context::{Context, Decision};
use crate::history::wording::game_label;
use crate::state::State;
use crate::{Refusal, checks};

pub fn issue(state: &State, credential: Credential, secret_sha256: Vec<u8>) -> Change {
    let id = state.records.credentials.last_id() + 1;
    let credential = Credential { id, ..credential };
    Change::CredentialIssued(CredentialIssued { credential: Some(credential), secret_sha256 })
}

pub fn invite(context: &Context, invite: &Invite) -> Decision {
    let name = checks::name("the name for the join code", &invite.name)?;
    if invite.role() == Role::Unspecified {
        return Err(Refusal::invalid(
            "a join code needs a role: chief, deputy, device, standby or monitor",
        ));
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
    let post = invite.post.filter(|post| *post != Post::default());
    post.map(|post| check_post(context.state, invite.role(), post)).transpose()?;
    let credential = Credential { name, role: invite.role, post, ..Default::default() };
    Ok(vec![issue(context.state, credential, context.prepared.secret_sha256.clone())])
}

fn check_post(state: &State, role: Role, post: Post) -> Result<(), Refusal> {
    let fault = match (role, post.section, post.first_table, post.last_table) {
        (Role::Deputy | Role::Device, _, first, last)
            if first > last || (first == 0 && last != 0) =>
        {
            format!(
                "tables {first} to {last} are no sector; give the first, from 1, and then the last"
            )
        }
        (Role::Deputy | Role::Device, 0, ..) => return Ok(()),
        (Role::Deputy, section, ..) => return state.section(section).map(drop),
        (Role::Device, ..) => "a device's code is for tables, and not for a section".into(),
        _ => format!("a {role}'s code is for the whole hall"),
    };
    Err(Refusal::invalid(fault))
}

pub fn revoke(context: &Context, id: u32) -> Decision {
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

fn outside(state: &State, caller: &Credential, what: &str) -> Refusal {
    let post = state.records.post_in_words(caller.post.unwrap_or_default());
    Refusal::forbidden(format!(
        "the join code of {} is for {post}, and not for {what}",
        caller.name
    ))
}

/// Whether a device with this join code may be at this table.
pub fn may_stand_at(state: &State, caller: &Credential, table: u32) -> Result<(), Refusal> {
    match caller.post {
        Some(post) if !post.has_table(table) => {
            Err(outside(state, caller, &format!("table {table}")))
        }
        _ => Ok(()),
    }
}

/// A device's code cannot push out a device that another code has connected.
pub fn may_take_name(state: &State, caller: &Credential, device: u32) -> Result<(), Refusal> {
    let Some(device) = state.records.devices.get(device) else { return Ok(()) };
    may_stand_at(state, caller, device.table)?;
    let holder = state.caller(device.credential).ok().filter(|holder| holder.id != caller.id);
    match holder.filter(|_| device.connected && caller.role() == Role::Device) {
        Some(holder) => Err(Refusal::unavailable(format!(
            "a device called {} is connected with the join code of {}",
            device.name, holder.name
        ))),
        None => Ok(()),
    }
}

/// Holds a deputy to their section or sector. It looks at what the changes do, so that no new kind
/// of command can slip past.
pub fn within_post(context: &Context, mut changes: Vec<Change>) -> Decision {
    let (state, before) = (context.state, &context.state.records);
    if changes.iter().any(|change| matches!(change, Change::DevicePlaced(_))) {
        keep_devices_at_their_tables(state, &changes)?;
    }
    let Some(post) = context.caller.post else { return Ok(changes) };
    let has_game = |game: &Game| post.has_section(game.section) && post.has_table(game.table);
    if is_for_the_whole_hall(context.command.action.as_ref()) {
        changes.retain(|change| {
            game_of(change).and_then(|id| before.games.get(id)).is_none_or(has_game)
        });
    }
    let after = state.after(&changes).records;
    let refuse = |what: String| Err(outside(state, context.caller, &what));
    let incidents: Vec<_> = after.incidents.changed_since(&before.incidents).collect();
    let games = (after.games.changed_since(&before.games).map(|game| game.id))
        .chain(after.readings.changed_since(&before.readings).map(|reading| reading.id))
        .chain(incidents.iter().map(|incident| incident.game));
    let mut games = games.flat_map(|id| [before.games.get(id), after.games.get(id)]).flatten();
    if let Some(game) = games.find(|game| !has_game(game)) {
        return refuse(format!("{} at table {}", game_label(state, game), game.table));
    }
    let mut players = after.players.changed_since(&before.players);
    if let Some(player) = players.find(|player| !post.has_section(player.section)) {
        return refuse(player.details().name.clone());
    }
    let devices = after.devices.changed_since(&before.devices);
    let devices =
        devices.flat_map(|device| [Some(device), before.devices.get(device.id)]).flatten();
    let mut tables = devices.map(|device| device.table).chain(incidents.iter().map(|it| it.table));
    match tables.find(|&table| !post.has_table(table)) {
        Some(table) => refuse(format!("table {table}")),
        None => Ok(changes),
    }
}

fn keep_devices_at_their_tables(state: &State, changes: &[Change]) -> Result<(), Refusal> {
    changes.iter().try_for_each(|change| {
        let Change::DevicePlaced(placed) = change else { return Ok(()) };
        let holder = state.caller(state.device(placed.device)?.credential);
        holder.map_or(Ok(()), |holder| may_stand_at(state, holder, placed.table))
    })
}

/// Such a command of a deputy's is for all of their post.
fn is_for_the_whole_hall(action: Option<&Action>) -> bool {
    match action {
        Some(Action::Laws(LawsAction { action: Some(laws_action::Action::Pause(pause)) })) => {
            pause.game == 0
        }
        other => matches!(other, Some(Action::ConfirmResults(_))),
    }
}

fn game_of(change: &Change) -> Option<u32> {
    match change {
        Change::ResultSet(set) => Some(set.game),
        Change::Laws(LawsChange { change: Some(laws_change::Change::Ruled(ruled)) }) => {
            Some(ruled.game)
        }
        _ => None,
    }
}
