//! How the broadcast is doing.

use flagfall_model::{GameId, Records, Section};
use flagfall_proto::Session;
use flagfall_proto::v1::broadcast_service_client::BroadcastServiceClient;
use flagfall_proto::v1::{GetOutletsRequest, OutletList, OutletState};
use flagfall_text::{Cell, Table};

use crate::answer::Outcome;
use crate::{BoardNumber, CommandError, Desk, Report, words};

const REFUSALS_SPELLED_OUT: usize = 5;

/// How each way out to the public is doing at this moment.
pub async fn outlets(session: &Session) -> Result<OutletList, CommandError> {
    let mut client = BroadcastServiceClient::new(session.connection());
    Ok(client.get_outlets(GetOutletsRequest {}).await?.into_inner())
}

fn state(state: OutletState) -> &'static str {
    match state {
        OutletState::Working => "working",
        OutletState::Retrying => "retrying",
        OutletState::Stopped | OutletState::Unspecified => "stopped",
    }
}

/// A section's delay, and who of it is public.
fn exposure(records: &Records, section: &Section) -> Vec<String> {
    let (settings, name) = (&records.broadcast, section.name());
    let mut notes = vec![match settings.delay_of(section.id) {
        0 => format!("{name} has no delay."),
        seconds if seconds.is_multiple_of(60) => {
            format!("{name} has a delay of {} min.", seconds / 60)
        }
        seconds => format!("{name} has a delay of {seconds} s."),
    }];
    let has_begun = records.published_rounds(section.id).next().is_some();
    if !has_begun && !settings.start_lists_published.contains(&section.id.0) {
        notes.push(format!("Nobody in {name} is public until round 1, or publish-start-list."));
    }
    let hidden =
        records.players_of(section).filter(|it| settings.hidden_players.contains(&it.id.0));
    let hidden: Vec<_> = match section.settings.hide_names {
        true => vec!["everybody"],
        false => hidden.map(|player| player.name()).collect(),
    };
    if !hidden.is_empty() {
        notes.push(format!("Hidden in {name}: {}.", hidden.join("; ")));
    }
    notes
}

pub(crate) async fn report(desk: &Desk) -> Outcome<Report> {
    let OutletList { outlets, games_held_back, points_held_back } = outlets(&desk.session).await?;
    let mut table = Table::new(["outlet", "state", "lag_ms", "detail", "error_at", "last_error"]);
    let mut notes = Vec::new();
    for outlet in &outlets {
        let has_failed = !outlet.last_error.is_empty();
        table.push([
            Cell::text(&outlet.name),
            Cell::code(state(outlet.state())),
            Cell::number(outlet.lag_ms),
            Cell::text(&outlet.detail),
            if has_failed {
                Cell::code(words::time_of_day(outlet.last_error_at_ms))
            } else {
                Cell::Empty
            },
            if has_failed { Cell::text(&outlet.last_error) } else { Cell::Empty },
        ]);
        // The last column is out of view on a narrow screen.
        if has_failed && outlet.state() != OutletState::Working {
            notes.push(format!("{}: {}", outlet.name, outlet.last_error));
        }
        for (index, refused) in outlet.refused.iter().enumerate() {
            let Some(game) = desk.records.games.get(GameId(refused.game)) else { continue };
            let place =
                format!("round {} board {}", game.round, BoardNumber::of(&desk.records, game));
            if index < REFUSALS_SPELLED_OUT {
                notes.push(format!("{} refuses {place}: {}", outlet.name, refused.why));
            }
            let (name, why) = (Cell::text(&outlet.name), Cell::text(&refused.why));
            table.push([
                name,
                Cell::code("refused"),
                Cell::Empty,
                Cell::text(&place),
                Cell::Empty,
                why,
            ]);
        }
    }
    if outlets.is_empty() {
        notes.push("Nothing goes out while the hall is not being served.".into());
    }
    notes.extend(desk.records.sections.iter().flat_map(|section| exposure(&desk.records, section)));
    if games_held_back > 0 {
        notes.push(format!(
            "Games of which the delay still holds something back: {games_held_back}. Keep the hall running, or use release."
        ));
    }
    if points_held_back > 0 {
        notes.push(format!(
            "Bonuses and penalties that the delay still holds back: {points_held_back}. Keep the hall running, or use release."
        ));
    }
    Ok(Report::table("The broadcast", table).with_notes(notes))
}
