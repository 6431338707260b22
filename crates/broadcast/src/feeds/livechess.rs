//! A section in the JSON that DGT LiveChess exports, for overlays and club sites made for it.

use flagfall_hall::{PublicSnapshot, Refusal};
use flagfall_proto::v1::{GameResult, PublicGame, PublicPlayer, PublicRound, Side};
use flagfall_rules::Position;
use serde_json::{Value, json};
use std::collections::HashMap;

use super::known;

/// The usual array's number among Chess960's.
const USUAL_START: u16 = 518;

fn is_live(round: &PublicRound, game: &PublicGame) -> bool {
    round.started_at_ms != 0 && game.result() == GameResult::Unspecified && !game.postponed
}

pub(crate) fn tournament(public: &PublicSnapshot, section: u32) -> Result<Value, Refusal> {
    let (event, about) = (public.event(), public.section(section)?);
    let rounds = (1..=about.planned_rounds.max(about.published_rounds)).map(|number| {
        let round = public.round(section, number).unwrap_or_default();
        let live = round.games.iter().filter(|game| is_live(&round, game)).count();
        json!({ "count": round.games.len(), "live": live })
    });
    let latest = public.round(section, 0).unwrap_or_default();
    let is_chess960 =
        latest.games.first().is_some_and(|it| public.game(it.id).is_ok_and(|it| it.chess960));
    let eboards = latest.games.iter().filter(|game| game.leg <= 1);
    Ok(json!({
        "id": about.name,
        "name": public.full_name(section)?,
        "location": known(&*event.city),
        "country": known(&*event.federation),
        "website": known(&*event.site),
        "rules": "STANDARD",
        "chess960": if is_chess960 { "ANY" } else { "STANDARD" },
        "timecontrol": about.time_control,
        "rounds": rounds.collect::<Value>(),
        "eboards": eboards.map(|game| game.table.to_string()).collect::<Value>(),
    }))
}

fn player(player: &PublicPlayer) -> Value {
    let (surname, given) = player.name.split_once(',').unwrap_or((&player.name, ""));
    json!({
        "fname": known(given.trim()),
        "mname": null,
        "lname": surname.trim(),
        "title": known(&*player.title),
        "federation": known(&*player.federation),
        "gender": null,
        "fideid": known(player.fide_id),
    })
}

/// The result as a round's index spells it, and as a game's file does.
fn result(result: GameResult) -> (&'static str, Option<&'static str>) {
    match result {
        GameResult::Unspecified => ("*", None),
        GameResult::WhiteWins => ("1-0", Some("WHITEWIN")),
        GameResult::Draw => ("1/2-1/2", Some("DRAW")),
        GameResult::BlackWins => ("0-1", Some("BLACKWIN")),
        GameResult::WhiteWinsByForfeit => ("1-0", Some("WHITEFORFAIT")),
        GameResult::BlackWinsByForfeit => ("0-1", Some("BLACKFORFAIT")),
        GameResult::DoubleForfeit | GameResult::ZeroZero => ("0-0", Some("DOUBLEFORFAIT")),
        GameResult::HalfZero => ("1/2-0", None),
        GameResult::ZeroHalf => ("0-1/2", None),
    }
}

/// In the order of the games' files.
pub(crate) fn index(public: &PublicSnapshot, round: &PublicRound) -> Value {
    let by_id: HashMap<_, _> = round.games.iter().map(|game| (game.id, game)).collect();
    let games =
        public.game_ids(round.section, round.number).iter().filter_map(|id| by_id.get(id).copied());
    let pairing = |game: &PublicGame| {
        json!({
            "white": game.white.as_ref().map(player),
            "black": game.black.as_ref().map(player),
            "result": result(game.result()).0,
            "live": is_live(round, game),
        })
    };
    let pairings: Value = games.map(pairing).collect();
    json!({ "date": known(&*round.date), "pairings": pairings })
}

pub(crate) fn game(public: &PublicSnapshot, game: &PublicGame) -> Result<Value, Refusal> {
    let round = public.round_heading(game.section, game.round)?;
    let delay_ms = i64::from(public.section(game.section)?.delay_seconds) * 1000;
    let start = game.start_position.parse::<Position>().ok();
    let clock = game.clocks.and_then(|clocks| {
        Some(json!({
            "white": clocks.white_ms? / 1000,
            "black": clocks.black_ms? / 1000,
            "run": (clocks.running() != Side::Unspecified).then(|| clocks.running() == Side::White),
            "time": game.clocks_at_ms,
        }))
    });
    let moves = game.plies.iter().map(|ply| match ply.clock_ms {
        Some(ms) => format!("{} {}", ply.san, ms / 1000),
        None => ply.san.clone(),
    });
    let started_at_ms = known(round.started_at_ms).filter(|_| !game.plies.is_empty());
    Ok(json!({
        "live": is_live(round, game),
        "serialNr": game.table.to_string(),
        "firstMove": started_at_ms.map(|at_ms| at_ms + delay_ms),
        "chess960": start.and_then(|start| start.chess960_number()).unwrap_or(USUAL_START),
        "result": result(game.result()).1,
        "comment": null,
        "clock": clock.filter(|_| game.result() == GameResult::Unspecified),
        "moves": moves.collect::<Value>(),
    }))
}
