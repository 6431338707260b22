//! A match between teams and its games, as every screen shows them.
//!
//! A result is shown and typed from the first-named team's side, and stored from White's.

use flagfall_model::{BoardView, Game, Records, Round, TeamId, TeamMatch, notation};
use flagfall_pairing::Colour;
use flagfall_rules::{Award, Color};
use flagfall_text::points_text;

use super::text::{fit, width};
use crate::app::App;

/// The colour of the player who is named first. In an individual section that is White.
pub(crate) fn first_side(records: &Records, game: &Game) -> Color {
    let seat = records.team_match_of(game).and_then(|(of, _)| of.seat_of(game.black));
    if matches!(seat, Some((_, 0))) { Color::Black } else { Color::White }
}

/// Turns a result from White's side to that of the player who is named first, or back.
pub(crate) fn turned(records: &Records, game: &Game, result: Award) -> Award {
    first_side(records, game).fold_wb(result, result.mirrored())
}

/// A stored result as it is shown, with `*` for none.
pub(crate) fn shown(records: &Records, game: &Game, result: Option<Award>) -> &'static str {
    notation(result.map(|result| turned(records, game, result)))
}

/// A game's players in the order in which its result reads. In a match they have their colours.
pub(crate) fn players(records: &Records, game: &Game) -> String {
    players_from(records, game, first_side(records, game))
}

pub(crate) fn players_from(records: &Records, game: &Game, first: Color) -> String {
    let is_of_match = records.team_match_of(game).is_some();
    let names = [first, !first].map(|side| match records.distinct_name(game.player(side)) {
        name if is_of_match => format!("{name} [{}]", side.fold_wb("W", "B")),
        name => name,
    });
    names.join(" - ")
}

pub(crate) fn letter(colour: Colour) -> &'static str {
    if colour == Colour::White { "W" } else { "B" }
}

/// `Rook Club - Pawn Stars`.
pub(crate) fn versus(records: &Records, teams: [TeamId; 2]) -> String {
    teams.map(|team| records.team_name(team)).join(" - ")
}

/// Both teams' game points so far, like `2½` and `1½`.
pub(crate) fn score(app: &App, round: &Round, of: &TeamMatch) -> [String; 2] {
    app.records.match_score(round, of).map(|it| app.theme.halves(points_text(it.hundredths())))
}

/// `3.2 Rook Club 1½-½ Pawn Stars`, in at most this many columns, for a game of a match.
pub(crate) fn headline(app: &App, game: &Game, columns: usize) -> Option<String> {
    let records = &app.records;
    let (of, board) = records.team_match_of(game)?;
    let label = format!("{}.{board}", of.number);
    let score = score(app, records.round_of(game)?, of).join("-");
    let room = columns.saturating_sub(width(&label) + width(&score) + 3);
    let [first, second] = of.teams.map(|team| records.team_name(team));
    let cut = |name: &str, other: &str| {
        let share = room.saturating_sub(width(other)).max(room / 2);
        fit(name, share).trim_end().to_owned()
    };
    Some(format!("{label} {} {score} {}", cut(first, second), cut(second, first)))
}

/// Whose side the result keys take, for a game of a match.
pub(crate) fn legend(records: &Records, game: &Game) -> Option<String> {
    let (of, _) = records.team_match_of(game)?;
    let side = first_side(records, game);
    let (team, player) = (records.team_name(of.teams[0]), records.name(game.player(side)));
    Some(format!("1-0 is a win for {team}, with {}: {player}", side.fold_wb("White", "Black")))
}

/// Whether each team has forfeited every board of a match.
pub(crate) fn absent(records: &Records, round: &Round, of: &TeamMatch) -> [bool; 2] {
    let boards = records.boards_of(round, of);
    [Color::White, Color::Black].map(|side| {
        let is_forfeited =
            |board: &BoardView| board.as_played().is_some_and(|it| it.is_forfeit_of(side));
        of.has_line_ups() && boards.iter().all(is_forfeited)
    })
}
