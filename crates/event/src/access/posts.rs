//! Holding a join code to its section or its tables.

use flagfall_model::{Game, GameId, PlayerId};
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::command::Action;
use flagfall_proto::v1::{
    Credential, LawsAction, LawsChange, PlayerRequest, Role, laws_action, laws_change,
};
use flagfall_text::{Message, message};

use crate::Refusal;
use crate::change::game_label;
use crate::context::{Context, Decision};
use crate::state::State;

fn outside(state: &State, caller: &Credential, what: Message) -> Refusal {
    let post = state.records.post_in_words(caller.post.unwrap_or_default());
    Refusal::forbidden(message!(
        "the join code of {} is for {post}, and not for {what}",
        caller.name
    ))
}

/// Whether a device with this join code may be at this table.
pub(crate) fn may_stand_at(state: &State, caller: &Credential, table: u32) -> Result<(), Refusal> {
    match caller.post {
        Some(post) if !post.has_table(table) => {
            Err(outside(state, caller, message!("table {table}")))
        }
        _ => Ok(()),
    }
}

/// Refuses a captain anything about another team, before a refusal or "nothing to change" can give its
/// line-up away.
pub fn need_own_team(state: &State, caller: &Credential, team: u32) -> Result<(), Refusal> {
    match caller.post {
        Some(post) if post.team != 0 && post.team != team => {
            Err(outside(state, caller, message!("another team")))
        }
        _ => Ok(()),
    }
}

/// A device's code cannot push out a device that another code has connected.
pub(crate) fn may_take_name(
    state: &State,
    caller: &Credential,
    device: u32,
) -> Result<(), Refusal> {
    let Some(device) = state.records.devices.get(device) else { return Ok(()) };
    may_stand_at(state, caller, device.table)?;
    let holder = state.caller(device.credential).ok().filter(|holder| holder.id != caller.id);
    match holder.filter(|_| device.connected && caller.role() == Role::Device) {
        Some(holder) => Err(Refusal::unavailable(message!(
            "a device called {} is connected with the join code of {}",
            device.name,
            holder.name
        ))),
        None => Ok(()),
    }
}

/// Holds a deputy to their section or sector, and a captain to their team. It looks at what the changes
/// do, so that no new kind of command can slip past.
pub(crate) fn hold_to_post(context: &Context, mut changes: Vec<Change>) -> Decision {
    let (state, before) = (context.state, &context.state.records);
    if changes.iter().any(|change| matches!(change, Change::DevicePlaced(_))) {
        keep_devices_at_their_tables(state, &changes)?;
    }
    let Some(post) = context.caller.post else { return Ok(changes) };
    let has_game =
        |game: &Game| post.has_section(game.section) && post.has_table(game.table.unwrap_or(0));
    if is_for_the_whole_hall(context.command.action.as_ref()) {
        changes.retain(|change| {
            game_of(change).and_then(|id| before.games.get(id)).is_none_or(has_game)
        });
    }
    let after = state.after(&changes).records;
    let refuse = |what: Message| Err(outside(state, context.caller, what));
    let incidents: Vec<_> = after.incidents.changed_since(&before.incidents).collect();
    let games = (after.games.touched_since(&before.games))
        .chain(after.readings.changed_since(&before.readings).map(|reading| GameId(reading.id)))
        .chain(incidents.iter().map(|incident| GameId(incident.game)));
    let mut games = games.flat_map(|id| [before.games.get(id), after.games.get(id)]).flatten();
    if let Some(game) = games.find(|game| !has_game(game)) {
        return refuse(message!(
            "{} at table {}",
            game_label(state, game),
            game.table.unwrap_or(0)
        ));
    }
    let mut players = after.players.changed_since(&before.players);
    if let Some(player) = players.find(|player| !post.has_section(player.section)) {
        return refuse(player.name().to_owned().into());
    }
    let mut teams = after.teams.changed_since(&before.teams);
    if let Some(team) =
        teams.find(|team| !post.has_section(team.section) || ![0, team.id.0].contains(&post.team))
    {
        return refuse(team.name().to_owned().into());
    }
    let is_own = |request: &&PlayerRequest| {
        let team = request.ask.as_ref().and_then(|ask| before.team_of(PlayerId(ask.player)));
        before.is_request_of(request, post.into())
            && (post.team == 0 || team.is_some_and(|it| it.id.0 == post.team))
    };
    if let Some(request) = after.requests.changed_since(&before.requests).find(|it| !is_own(it)) {
        return refuse(message!("request {}", request.id));
    }
    let mut rounds = after.rounds.changed_since(&before.rounds);
    if let Some(round) = rounds.find(|round| !post.has_section(round.section)) {
        return refuse(before.section_name(round.section).to_owned().into());
    }
    let devices = after.devices.changed_since(&before.devices);
    let devices =
        devices.flat_map(|device| [Some(device), before.devices.get(device.id)]).flatten();
    let mut tables = devices.map(|device| device.table).chain(incidents.iter().map(|it| it.table));
    match tables.find(|&table| !post.has_table(table)) {
        Some(table) => refuse(message!("table {table}")),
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

fn game_of(change: &Change) -> Option<GameId> {
    match change {
        Change::ResultSet(set) => Some(GameId(set.game)),
        Change::Laws(LawsChange { change: Some(laws_change::Change::Ruled(ruled)) }) => {
            Some(GameId(ruled.game))
        }
        _ => None,
    }
}
