//! Games as PGN, in the shape that broadcast sites take. Only public facts go in.

use flagfall_formats::pgn::{self, write_game};
use flagfall_proto::v1::{GameResult, PublicGame, PublicPlayer, Round, Section};
use flagfall_rules::TimeControl;

use super::public_game;
use crate::state::State;
use crate::{Refusal, wire};

/// The published games of a section and a round; 0 stands for all.
pub(crate) fn pgn(state: &State, section: u32, round: u32) -> Result<String, Refusal> {
    let records = &state.records;
    if section != 0 {
        state.section(section)?;
    }
    let sections = records.sections.iter().filter(|each| section == 0 || each.id == section);
    let rounds = sections.flat_map(|section| {
        records.published_rounds(section.id).map(move |round| (section, round))
    });
    let mut rounds = rounds.filter(|(_, each)| round == 0 || each.number == round).peekable();
    if round != 0 && rounds.peek().is_none() {
        return Err(Refusal::NotFound(format!("round {round} has not been published")));
    }
    let mut text = String::new();
    for (section, round) in rounds {
        let heading = heading(state, section, round);
        for game in records.games_of(round) {
            write(&mut text, &heading, &public_game(state, game));
        }
    }
    Ok(text)
}

/// The event's name, with the section's where there are several.
pub(super) fn event_name(state: &State, section: &Section) -> String {
    match (state.records.event().name.as_str(), &section.settings().name) {
        ("", section) => section.clone(),
        (event, _) if state.records.sections.len() == 1 => event.to_owned(),
        (event, section) => format!("{event}: {section}"),
    }
}

type Tag = (String, String);

fn tag(name: &str, value: impl ToString) -> Tag {
    (name.to_owned(), value.to_string())
}

fn heading(state: &State, section: &Section, round: &Round) -> [Tag; 4] {
    let event = state.records.event();
    let site: Vec<_> =
        [&*event.city, &event.federation].into_iter().filter(|part| !part.is_empty()).collect();
    let time_control = section.settings().time_control.parse::<TimeControl>();
    [
        tag("Event", event_name(state, section)),
        tag("Site", site.join(", ")),
        tag("Date", round.date.replace('-', ".")),
        tag("TimeControl", time_control.map(|control| control.to_pgn()).unwrap_or_default()),
    ]
}

/// The writer leaves out tags that are empty.
fn player_tags(side: &str, player: &PublicPlayer) -> [Tag; 4] {
    let known = |number: u64| if number == 0 { String::new() } else { number.to_string() };
    [
        tag(side, &player.name),
        tag(&format!("{side}Elo"), known(player.rating.into())),
        tag(&format!("{side}Title"), &player.title),
        tag(&format!("{side}FideId"), known(player.fide_id)),
    ]
}

fn write(text: &mut String, heading: &[Tag], game: &PublicGame) {
    let mut tags =
        vec![tag("Round", format!("{}.{}", game.round, game.board)), tag("Board", game.board)];
    for (side, player) in [("White", &game.white), ("Black", &game.black)] {
        tags.extend(player.iter().flat_map(|player| player_tags(side, player)));
    }
    tags.extend_from_slice(heading);
    tags.push(tag("GameId", format!("r{}-{:06x}", game.round, game.id)));
    let forfeited = game.result() != GameResult::Unspecified && !game.result().is_played();
    if forfeited && game.plies.is_empty() {
        tags.push(tag("Termination", "unplayed"));
    }
    if !game.start_position.is_empty() {
        tags.extend(game.chess960.then(|| tag("Variant", "Chess960")));
        tags.extend([tag("SetUp", 1), tag("FEN", &game.start_position)]);
    }
    let moves = game.plies.iter().map(|ply| (&ply.san, ply.clock_ms.map(wire::duration)));
    write_game(text, tags, moves, result(game.result()));
}

fn result(result: GameResult) -> pgn::GameResult {
    match result {
        GameResult::Unspecified => pgn::GameResult::Unknown,
        GameResult::WhiteWins | GameResult::WhiteWinsByForfeit => pgn::GameResult::WhiteWins,
        GameResult::BlackWins | GameResult::BlackWinsByForfeit => pgn::GameResult::BlackWins,
        GameResult::Draw => pgn::GameResult::Draw,
        GameResult::DoubleForfeit | GameResult::ZeroZero => pgn::GameResult::BothLose,
        GameResult::HalfZero => pgn::GameResult::HalfToWhite,
        GameResult::ZeroHalf => pgn::GameResult::HalfToBlack,
    }
}
