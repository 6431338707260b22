//! What an arbiter does about the broadcast.

use std::path::Path;

use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::change::Change;
use flagfall_proto::v1::{
    BroadcastAction, BroadcastChange, Delay, LichessLink, LichessPlan, LichessServer,
};
use tonic::transport::Uri;

use super::{Context, Decision, checks};
use crate::state::State;
use crate::state::broadcast::timeline;
use crate::{Refusal, limits};

const DELAY_MINUTES: u32 = 4 * 60;
const PATH_CHARACTERS: usize = 1000;
/// What a QR code on a screen holds and can still be read from across a room.
const ADDRESS_CHARACTERS: usize = 200;
const PUSHES_A_MINUTE: u32 = 60_000;
const LICHESS_PARTS: u32 = 100;

pub(super) fn decide(context: &Context, action: &BroadcastAction) -> Decision {
    let state = context.state;
    let unknown = || Refusal::invalid("the broadcast action is none that this hall knows");
    let action = match action.action.as_ref().ok_or_else(unknown)? {
        Action::Delay(wanted) => Action::Delay(delay(context, *wanted)?),
        Action::Folder(path) => Action::Folder(folder(context, path)?),
        Action::Site(site) if site.trim().is_empty() => Action::Site(String::new()),
        Action::Site(site) => Action::Site(address("the site's address", site)?.to_string()),
        Action::LichessServer(wanted) => Action::LichessServer(server(wanted)?),
        Action::LichessPlan(wanted) => Action::LichessPlan(plan(state, wanted)?),
        Action::LichessLink(wanted) => Action::LichessLink(link(state, wanted)?),
    };
    let is_as_asked = match &action {
        // Linking a tournament anew would forget its rounds.
        Action::LichessLink(link) => state.broadcast().lichess_links.contains(link),
        _ => false,
    };
    let done = Some(BroadcastAction { action: Some(action) });
    let changes = vec![Change::Broadcast(BroadcastChange { done })];
    let is_news = !is_as_asked && state.after(&changes).broadcast() != state.broadcast();
    Ok(if is_news { changes } else { Vec::new() })
}

fn delay(context: &Context, delay: Delay) -> Result<Delay, Refusal> {
    let state = context.state;
    checks::at_most("the delay in minutes", delay.seconds.div_ceil(60), DELAY_MINUTES)?;
    if delay.section != 0 {
        state.section(delay.section)?;
    }
    for section in state.records.sections.iter().filter(|it| [0, it.id].contains(&delay.section)) {
        let mut unfinished = state.records.unfinished_games(section.id);
        let is_in_play = unfinished
            .any(|game| state.records.readings.get(game.id).is_some_and(|it| it.plies > 0));
        let mut held = state.timelines.iter().filter(|it| timeline::may_hold_back(it));
        let holds_games = held.any(|it| {
            state.records.games.get(it.id).is_some_and(|game| game.section == section.id)
        });
        let mut held_points = state.broadcast().held_points.iter();
        let holds_points = held_points.any(|it| section.start_list.contains(&it.player));
        let may_leak = is_in_play || holds_games || holds_points;
        if delay.seconds < state.delay_seconds(section.id) && may_leak {
            let name = &section.settings().name;
            context.need_reason(format!(
                "a shorter delay lets out moves and results that it may still hold back in {name}"
            ))?;
        }
    }
    Ok(delay)
}

fn folder(context: &Context, path: &str) -> Result<String, Refusal> {
    let path = checks::text("the folder", path, PATH_CHARACTERS)?;
    if !path.is_empty() && !Path::new(&path).is_absolute() {
        return Err(Refusal::invalid(format!("{path:?} is no full path on the hall's machine")));
    }
    match context.prepared.folder_fault.as_ref().filter(|_| !path.is_empty()) {
        Some(fault) => Err(Refusal::invalid(format!("{path}: {fault}"))),
        None => Ok(path),
    }
}

/// The text is not repeated in the refusal, as it may be a token typed in the wrong place.
fn address(what: &str, text: &str) -> Result<Uri, Refusal> {
    let uri = text.trim().parse::<Uri>().ok().filter(|uri| {
        matches!(uri.scheme_str(), Some("http" | "https"))
            && uri.authority().is_some_and(|authority| !authority.as_str().contains('@'))
    });
    checks::at_most(&format!("the length of {what}"), text.len(), ADDRESS_CHARACTERS)?;
    uri.ok_or_else(|| {
        Refusal::invalid(format!("{what} is no web address; write it like https://chess.example"))
    })
}

fn server(server: &LichessServer) -> Result<LichessServer, Refusal> {
    let pushes_a_minute =
        checks::at_most("the number of pushes a minute", server.pushes_a_minute, PUSHES_A_MINUTE)?;
    if server.address.is_empty() {
        return Ok(server.clone());
    }
    let uri = address("Lichess's address", &server.address)?;
    let is_here = matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    if uri.scheme_str() != Some("https") && !is_here {
        return Err(Refusal::invalid(
            "Lichess's address must begin with https://, or the token would travel in the clear",
        ));
    }
    Ok(LichessServer { address: uri.to_string().trim_end_matches('/').into(), pushes_a_minute })
}

fn plan(state: &State, plan: &LichessPlan) -> Result<LichessPlan, Refusal> {
    state.section(plan.section)?;
    match plan.visibility.as_str() {
        "" | "public" | "unlisted" | "private" => Ok(plan.clone()),
        _ => Err(Refusal::invalid("a broadcast on Lichess is public, unlisted or private")),
    }
}

fn link(state: &State, link: &LichessLink) -> Result<LichessLink, Refusal> {
    state.section(link.section)?;
    checks::at_most("the round", link.round, limits::ROUNDS)?;
    let part = checks::at_most("the part", link.part.max(1), LICHESS_PARTS)?;
    let is_id = link.id.len() == 8 && link.id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !is_id && !link.id.is_empty() {
        return Err(Refusal::invalid(
            "that is no Lichess id: they are the eight letters and digits that end an address",
        ));
    }
    let place = |link: &LichessLink| (link.section, link.part, link.round);
    let link = LichessLink { part, ..link.clone() };
    let links = &state.broadcast().lichess_links;
    if links.iter().any(|other| other.id == link.id && place(other) != place(&link)) {
        return Err(Refusal::not_now(format!("{} already takes other games", link.id)));
    }
    Ok(link)
}
