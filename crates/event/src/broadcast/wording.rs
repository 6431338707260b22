//! What was done about the broadcast, in words for the history.

use flagfall_proto::v1::broadcast_action::Action;
use flagfall_proto::v1::{BroadcastChange, Delay, LichessLink};

use super::names::short_name;
use crate::state::State;

pub fn line(before: &State, change: &BroadcastChange) -> Option<String> {
    let name = |section| {
        before.records.sections.get(section).map_or("Every section", |it| &it.settings().name)
    };
    Some(match change.done.as_ref()?.action.as_ref()? {
        Action::Delay(Delay { section, seconds }) => {
            let delay_of = |section| before.broadcast().delay_of(section);
            let (old, new) = (length(delay_of(*section)), length(*seconds));
            let all = before.records.sections.iter().filter(|_| *section == 0);
            let own = all.filter(|it| delay_of(it.id) != delay_of(0));
            let own = own.map(|it| format!("; {} in {}", length(delay_of(it.id)), name(it.id)));
            let own: String = own.collect();
            format!("{}: the broadcast's delay is {new} (was {old}{own})", name(*section))
        }
        Action::Folder(folder) if folder.is_empty() => "The site is written to no folder".into(),
        Action::Folder(folder) => format!("The site is written to {folder}"),
        Action::Site(site) if site.is_empty() => "The site's address is the hall's own".into(),
        Action::Site(site) => format!("The site's address is {site}"),
        Action::LichessServer(server) => {
            let address =
                if server.address.is_empty() { "its usual address" } else { &server.address };
            match server.pushes_a_minute {
                0 => format!("Lichess is at {address}"),
                pushes => format!("Lichess is at {address}, and takes {pushes} pushes a minute"),
            }
        }
        Action::LichessPlan(plan) => match (name(plan.section), &*plan.visibility, plan.boards) {
            (name, "", _) => format!("{name}: no longer sent to Lichess"),
            (name, visibility, 0) => format!("{name}: sent to Lichess, {visibility}"),
            (name, visibility, boards) => {
                format!("{name}: boards 1 to {boards} sent to Lichess, {visibility}")
            }
        },
        Action::LichessLink(link) => format!("{}: {}", name(link.section), link_line(link)),
        Action::StartList(list) if list.published => {
            format!("{}: the start list is public", name(list.section))
        }
        Action::StartList(list) => {
            format!("{}: nobody is public before round 1", name(list.section))
        }
        Action::HidePlayer(set) => {
            match (before.records.players.get(set.player)?.details().name.as_str(), set.hidden) {
                (player, true) => format!("{player}: the public sees {}", short_name(player)),
                (player, false) => format!("{player}: the public sees the whole name"),
            }
        }
        Action::SiteOff(true) => "The site is off".into(),
        Action::SiteOff(false) => "The site is on".into(),
        Action::Release(release) => {
            format!("{}: all that the delay held back is public", name(release.section))
        }
    })
}

fn link_line(link: &LichessLink) -> String {
    let what = match (link.round, link.part) {
        (0, 1) => "the tournament".to_owned(),
        (0, part) => format!("the tournament of part {part}"),
        (round, 1) => format!("round {round}"),
        (round, part) => format!("part {part} of round {round}"),
    };
    match (link.id.as_str(), link.reset) {
        ("", _) => format!("{what} on Lichess is forgotten"),
        (id, true) => format!("{what} on Lichess ({id}) is to be emptied and sent again"),
        (id, false) => format!("{what} on Lichess is {id}"),
    }
}

fn length(seconds: u32) -> String {
    match (seconds / 60, seconds % 60) {
        (0, 0) => "none".into(),
        (minutes, 0) => format!("{minutes} min"),
        _ => format!("{seconds} s"),
    }
}
