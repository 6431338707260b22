//! A game's clocks and state, as every screen shows them.

use flagfall_commands::words;
use flagfall_model::{BoardState, Boards, Game, Need, PlayerId, convert};
use flagfall_pairing::Rating;
use flagfall_proto::v1::Proposal;
use flagfall_rules::Color;
use flagfall_text::{points_text, short_clock};
use ratatui::style::Style;
use ratatui::text::Span;

use super::team_match;
use crate::app::App;
use crate::screens::game;
use crate::theme::{FAINT, PLAIN, STRONG, Theme};

pub(crate) const CLOCK_WIDTH: usize = 9;

/// One side's clock: `•` while it runs, and `*` after it in time trouble.
pub(crate) fn clock(app: &App, boards: &Boards, game: &Game, side: Color) -> Span<'static> {
    let Some(clock) = boards.clock(game, side, app.clock_time()) else {
        return Span::raw(" ".repeat(CLOCK_WIDTH));
    };
    let style = match () {
        () if clock.in_time_trouble => app.theme.alarm(),
        () if clock.running => STRONG,
        () if clock.in_play => PLAIN,
        () => FAINT,
    };
    let (before, after) =
        (if clock.running { "•" } else { "" }, if clock.in_time_trouble { "*" } else { " " });
    let text = format!("{before}{}{after}", short_clock(clock.left_ms));
    Span::styled(format!("{text:>CLOCK_WIDTH$}"), style)
}

pub(crate) fn need_style(theme: Theme, need: Need) -> Style {
    match need {
        Need::Alert | Need::TimeTrouble => theme.alarm(),
        Need::Proposal | Need::Stale | Need::Paused => theme.attention(),
        Need::Playing => PLAIN,
        Need::Waiting => FAINT,
        Need::Finished => theme.good(),
    }
}

/// `23...Nf3+` in the section's letters, or nothing before the first move.
pub(crate) fn last_move(app: &App, game: &Game) -> String {
    let english = app.records.readings.get(game.id).map(words::last_move).unwrap_or_default();
    words::in_language(&app.records, game, &english)
}

/// The moves on the board that do not count yet, if there are any.
pub(crate) fn provisional(app: &App, game: &Game) -> Option<String> {
    let moves = &game::sensor_of(app, game)?.provisional;
    (!moves.is_empty()).then(|| words::in_language(&app.records, game, moves))
}

/// What the game needs; while it is simply being played, its last move, and in square brackets
/// any that is provisional.
pub(crate) fn state(app: &App, boards: &Boards, game: &Game) -> Span<'static> {
    match boards.state(game) {
        BoardState::Playing => {
            let provisional = provisional(app, game).map(|moves| format!(" [{moves}]"));
            Span::styled(
                (last_move(app, game) + &provisional.unwrap_or_default()).trim().to_owned(),
                FAINT,
            )
        }
        state @ BoardState::NoBoard => Span::styled(words::board_state(state), FAINT),
        state => {
            let style = need_style(app.theme, boards.need(game, app.clock_time()));
            Span::styled(app.theme.halves(state_in_words(app, game, state)), style)
        }
    }
}

/// A state, with any result in it from the side of the player who is named first.
fn state_in_words(app: &App, game: &Game, state: BoardState) -> String {
    let turned = |result| team_match::turned(&app.records, game, result);
    match state {
        BoardState::Finished(result) => words::board_state(BoardState::Finished(turned(result))),
        BoardState::Proposed(proposal) => {
            let result = convert::result(convert::award(proposal.result()).map(turned)).into();
            words::board_state(BoardState::Proposed(&Proposal { result, ..proposal.clone() }))
        }
        state => words::board_state(state),
    }
}

/// A line on the match that a game belongs to, between teams or in a knockout.
pub(crate) fn headline(app: &App, game: &Game, columns: usize) -> Option<String> {
    team_match::headline(app, game, columns)
        .or_else(|| super::knockout::headline(app, game, columns))
}

/// `GM Rookery, Ada`.
pub(crate) fn titled_name(app: &App, player: PlayerId) -> String {
    let name = app.records.distinct_name(player);
    let title = app.records.players.get(player).and_then(|player| player.details.title);
    title.map_or_else(|| name.clone(), |title| format!("{title} {name}"))
}

pub(crate) fn rating(app: &App, player: PlayerId) -> Option<Rating> {
    app.records.rating_of(app.records.players.get(player)?)
}

/// `Rookery, Ada - Tempo, Cem`.
pub(crate) fn versus(app: &App, white: PlayerId, black: PlayerId) -> String {
    format!("{} - {}", app.records.distinct_name(white), app.records.distinct_name(black))
}

/// A score for a column. Halves stand to the right of the units, so that the units line up.
pub(crate) fn points(theme: Theme, hundredths: i32) -> String {
    let gap = match (hundredths % 100, theme.ascii) {
        (0, true) => "  ",
        (0, false) => " ",
        _ => "",
    };
    theme.halves(points_text(hundredths)) + gap
}

/// A Keizer score for a column. It has thirds as well as halves, so all have two decimals.
pub(crate) fn keizer_score(hundredths: i32) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    format!("{sign}{}.{:02}", hundredths.abs() / 100, hundredths.abs() % 100)
}
