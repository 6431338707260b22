//! Games as PGN, in the shape that broadcast sites take. Only public facts go in.

use super::trf::{chosen_list, list_of};
use flagfall_event::crosstable::by_rate::rate_of;
use flagfall_model::{Day, GameId, PlayerId};
use flagfall_proto::v1::ExportRequest;
use flagfall_rules::TimeControl;
use std::collections::HashMap;

use flagfall_event::Refusal;
use flagfall_event::state::State;
use flagfall_formats::pgn::{self, write_game};
use flagfall_model::{Section, convert};
use flagfall_proto::v1::{GameResult, PublicGame, PublicPlayer, Side};
use flagfall_text::message;

use super::period::Period;
use super::shown_game;

/// How a PGN file says a result that standard PGN lacks, such as `0-0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PgnResults {
    /// In the `Result` tag, as Lichess takes it.
    #[default]
    AsScored,
    /// As `*`.
    Strict,
}

/// The published games of a section and a round; 0 stands for all. `only` may narrow them to
/// some days or one rate of play.
pub(crate) fn pgn(
    state: &State,
    section: u32,
    round: u32,
    only: Option<&ExportRequest>,
) -> Result<String, Refusal> {
    let records = &state.records;
    let rounds =
        state.sections_meant(section)?.flat_map(|section| records.published_rounds(section.id));
    let mut rounds = rounds.filter(|each| round == 0 || each.number == round).peekable();
    if round != 0 && rounds.peek().is_none() {
        return Err(Refusal::not_found(message!("round {round} has not been published")));
    }
    let mut games: Vec<_> = rounds.flat_map(|round| records.games_of(round)).collect();
    if let Some(list) = only.and_then(|it| chosen_list(it.rate())) {
        games.retain(|game| {
            records.sections.get(game.section).and_then(|it| rate_of(it, game)).map(list_of)
                == Some(list)
        });
    }
    if let Some(period) = only.map(Period::of).transpose()?.flatten() {
        games = period.among(state, games)?;
    }
    let games = games.into_iter().map(|game| shown_game(state, game, None).written_out());
    Ok(write_pgn(state, games, PgnResults::AsScored))
}

pub(crate) fn write_pgn(
    state: &State,
    games: impl Iterator<Item = PublicGame>,
    results: PgnResults,
) -> String {
    let (mut text, mut headings) = (String::new(), HashMap::new());
    for mut game in games {
        let Ok(section) = state.section(game.section) else { continue };
        let heading = headings.entry(section.id).or_insert_with(|| heading(state, section));

        // A stand-in for a game that is not public yet has no record.
        let record = state.records.games.get(GameId(game.id));
        let control = record.map_or(section.settings.time_control.as_ref(), |it| {
            section.settings.time_control_of(it)
        });
        let has_periods = |id| {
            state.records.players.get(id).is_some_and(|it| it.earlier_ratings().next().is_some())
        };
        let in_a_season = record.filter(|it| {
            section.settings.takes_attendance || it.players().into_iter().any(has_periods)
        });
        let day = in_a_season.and_then(|it| state.records.day_of_game(it));
        let date = day
            .or(convert::day(&game.date))
            .or_else(|| state.records.round(section.id, game.round)?.date());
        if let Some(day) = day {
            for player in [&mut game.white, &mut game.black].into_iter().flatten() {
                rate_as_on(day, state, player);
            }
        }
        let heading = [&heading[..], &control_tags(control)].concat();
        write(&mut text, &heading, &convert::text_or_empty(date), &game, results);
    }
    text
}

/// The event's name, with the section's where there are several.
pub(crate) fn event_name(state: &State, section: &Section) -> String {
    match (state.records.event.name.as_str(), section.name()) {
        ("", section) => section.to_owned(),
        (event, _) if state.records.sections.len() == 1 => event.to_owned(),
        (event, section) => format!("{event}: {section}"),
    }
}

type Tag = (String, String);

fn tag(name: &str, value: impl ToString) -> Tag {
    (name.to_owned(), value.to_string())
}

fn heading(state: &State, section: &Section) -> [Tag; 2] {
    let event = &state.records.event;
    let site: Vec<_> =
        [&*event.city, &event.federation].into_iter().filter(|part| !part.is_empty()).collect();

    [tag("Event", event_name(state, section)), tag("Site", site.join(", "))]
}

/// PGN has no way to give the two sides different times. Beside TRF's way, each gets a tag.
fn control_tags(control: Option<&TimeControl>) -> Vec<Tag> {
    let code = control.map(TimeControl::to_pgn).unwrap_or_default();
    match code.strip_prefix('W').and_then(|both| both.split_once("-B")) {
        Some((white, black)) => vec![
            tag("TimeControl", &code),
            tag("WhiteTimeControl", white),
            tag("BlackTimeControl", black),
        ],
        None => vec![tag("TimeControl", code)],
    }
}

/// In a long event, a game has the ratings and titles of its day.
fn rate_as_on(day: Day, state: &State, player: &mut PublicPlayer) {
    let record = state.records.players.get(PlayerId(player.id));
    if let Some(record) = record.filter(|it| it.earlier_ratings().next().is_some()) {
        let then = record.ratings_on(day);
        player.rating = then.rating.map_or(0, |rating| rating.get().into());
        player.title = convert::text_or_empty(then.title);
    }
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

/// LiveChess's tags for a game in progress: the only way to show time added between moves.
fn clock_tags(game: &PublicGame) -> Option<[Tag; 3]> {
    let clocks = game.clocks.filter(|_| game.result() == GameResult::Unspecified)?;
    let time =
        |ms: u32| format!("{:0>8}", flagfall_text::clock(flagfall_model::convert::duration(ms)));
    let at = jiff::Timestamp::from_millisecond(game.clocks_at_ms).ok()?;
    let reference = match clocks.running() {
        Side::White => format!("W/{at:.3}"),
        Side::Black => format!("B/{at:.3}"),
        Side::Unspecified => String::new(),
    };
    Some([
        tag("WhiteClock", time(clocks.white_ms?)),
        tag("BlackClock", time(clocks.black_ms?)),
        tag("ReferenceTime", reference.replace('Z', "+00:00")),
    ])
}

fn write(text: &mut String, heading: &[Tag], date: &str, game: &PublicGame, results: PgnResults) {
    let leg = if game.leg == 0 { String::new() } else { format!(".{}", game.leg) };
    let mut tags = vec![
        tag("Date", date.replace('-', ".")),
        tag("Round", format!("{}.{}{leg}", game.round, game.board)),
        tag("Board", game.board),
    ];
    for (side, player) in [("White", &game.white), ("Black", &game.black)] {
        tags.extend(player.iter().flat_map(|player| player_tags(side, player)));
    }
    if let Some(of) = &game.team_match {
        tags.extend([tag("WhiteTeam", &of.white_name), tag("BlackTeam", &of.black_name)]);
    }
    tags.extend_from_slice(heading);
    tags.push(tag("GameId", format!("r{}-{:06x}", game.round, game.id)));
    let forfeited = convert::award(game.result()).is_some_and(|it| !it.is_played());
    if forfeited && game.plies.is_empty() {
        tags.push(tag("Termination", "unplayed"));
    }
    if !game.start_position.is_empty() {
        tags.extend(game.chess960.then(|| tag("Variant", "Chess960")));
        tags.extend([tag("SetUp", 1), tag("FEN", &game.start_position)]);
    }
    tags.extend(clock_tags(game).into_iter().flatten());
    let result = match results {
        PgnResults::AsScored => result(game.result()),
        PgnResults::Strict => result(game.result()).standard(),
    };
    let moves = game.plies.iter().map(|ply| (&ply.san, ply.clock_ms.map(convert::duration)));
    write_game(text, tags, moves, result);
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
