//! What a player is shown through a link or at the door. It holds nothing of anyone else that is not public.

use flagfall_event::broadcast::names::short_name;
use flagfall_event::state::State;
use flagfall_event::{Refusal, requests};
use flagfall_model::{Player, PlayerId, Records, convert};
use flagfall_proto::v1::{FoundPlayers, Named, OwnGame, OwnRequest, PlayerPage, RequestKind};
use flagfall_rules::Color;

const PLAYERS_FOUND: usize = 12;
/// With fewer, the door would list everybody.
const LETTERS_TO_FIND: usize = 2;
const REQUESTS_SHOWN: usize = 20;

pub(crate) fn player_page(state: &State, player: u32) -> Result<PlayerPage, Refusal> {
    let records = &state.records;
    let event = records.event.name.clone();
    let Some(player) = PlayerId::optional(player).map(|id| state.player(id)).transpose()? else {
        let open = requests::sections_to_enter(records)
            .filter(|_| records.takes_requests(RequestKind::Entry));
        let named = open.map(|it| Named {
            id: it.id.0,
            name: it.name().to_owned(),
            detail: it.settings.written().open_to.clone(),
        });
        return Ok(PlayerPage { event, sections: named.collect(), ..Default::default() });
    };
    let name = |id| {
        if state.is_hidden(id) { short_name(records.name(id)) } else { records.name(id).to_owned() }
    };
    let game = requests::game_to_report(records, player).map(|game| {
        let side = Color::from_white(game.white == player.id);
        OwnGame {
            id: game.id.0,
            round: game.round,
            leg: game.leg.unwrap_or(0),
            table: game.table.unwrap_or(0),
            side: convert::side(side).into(),
            opponent: name(game.player(!side)),
            stage: game.stage_in_words().unwrap_or_default(),
        }
    });
    let own = records
        .requests
        .iter()
        .rev()
        .filter(|it| it.ask.as_ref().is_some_and(|ask| ask.player == player.id.0));
    let own = own.map(|it| OwnRequest {
        id: it.id,
        ask: it.ask.clone(),
        state: it.state,
        waits: records.is_waiting(it),
    });
    Ok(PlayerPage {
        event,
        player: Some(Named { id: player.id.0, name: name(player.id), detail: String::new() }),
        section: records.section_name(player.section).to_owned(),
        checked_in: player.checked_in,
        withdrawn: player.withdrawn,
        offered: requests::offered_to(records, player).into_iter().map(Into::into).collect(),
        bye_rounds: requests::bye_rounds(records, player),
        game,
        requests: own.take(REQUESTS_SHOWN).collect(),
        sections: Vec::new(),
        gives_notice: state.section(player.section)?.settings.is_a_club(),
    })
}

fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase();
    plain
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// Those in whose name each typed word begins a word.
pub(crate) fn find_players(records: &Records, text: &str) -> FoundPlayers {
    let typed = words(text);
    let fits = |player: &&Player| {
        let name = words(player.name());
        typed.iter().all(|part| name.iter().any(|word| word.starts_with(part)))
    };
    let mut found: Vec<_> = records
        .players
        .iter()
        .filter(|_| typed.concat().len() >= LETTERS_TO_FIND)
        .filter(fits)
        .collect();
    found.sort_by_cached_key(|player| words(player.name()));
    let named = found.into_iter().take(PLAYERS_FOUND).map(|player| {
        let rating = player.details.rating.map(|rating| rating.to_string()).unwrap_or_default();
        let details = [records.section_name(player.section), &rating, &player.details.club];
        let details: Vec<_> = details.into_iter().filter(|it| !it.is_empty()).collect();
        Named { id: player.id.0, name: player.name().to_owned(), detail: details.join(", ") }
    });
    FoundPlayers { players: named.collect() }
}
