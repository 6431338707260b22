//! A knockout's match and its games, as every screen shows them.

use flagfall_commands::words;
use flagfall_model::knockout::MatchScore;
use flagfall_model::{Game, Records};

use crate::app::App;
use crate::widgets::text::{fit, width};

/// The score of a game's match, if that is a knockout's.
pub(crate) fn score(records: &Records, game: &Game) -> Option<MatchScore> {
    records.knockout_score(records.round_of(game)?, records.match_of(game)?)
}

/// `Game 3 · 1-1 · 15+10`, in at most this many columns, with the score from White's side.
pub(crate) fn headline(app: &App, game: &Game, columns: usize) -> Option<String> {
    let (lead, stage) = (format!("Game {}", game.leg?), game.stage_in_words()?);
    let stages = app.theme.halves(score(&app.records, game)?.in_words(game.white));
    let room = columns.saturating_sub(width(&lead) + width(&stage) + 6);
    let parts = [lead, words::last_stages(&stages, room.max(columns / 3)), stage];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    Some(fit(&parts.join(" · "), columns).trim_end().to_owned())
}
