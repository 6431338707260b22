//! A game's clocks and state, as every screen shows them.

use flagfall_desk::words::{self, BoardState, Boards};
use flagfall_proto::v1::{Game, Side};
use ratatui::text::Span;

use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};

const TIME_TROUBLE_MS: u32 = 30_000;
pub(crate) const CLOCK_WIDTH: usize = 8;

/// One side's clock. It runs on from the last reading only while the board is heard from.
pub(crate) fn clock(app: &App, boards: &Boards, game: &Game, side: Side) -> Span<'static> {
    let reading = app.records.readings.get(game.id);
    let clocks = reading.and_then(|reading| reading.clocks).unwrap_or_default();
    let Some((reading, ms)) =
        reading.zip(if side == Side::White { clocks.white_ms } else { clocks.black_ms })
    else {
        return Span::raw(" ".repeat(CLOCK_WIDTH));
    };
    let in_play = !game.is_finished() && reading.proposal.is_none();
    let running = in_play && clocks.running() == side && boards.is_live(game) && app.lost.is_none();
    let speed = app.records.devices.get(reading.device).map_or(0, |device| device.speed_percent);
    let elapsed = (app.now_ms - reading.clocks_at_ms).max(0)
        * if speed == 0 { 100 } else { i64::from(speed) }
        / 100;
    let left = if running { ms.saturating_sub(elapsed.try_into().unwrap_or(u32::MAX)) } else { ms };
    let style = match () {
        () if in_play && left < TIME_TROUBLE_MS => app.theme.alarm(),
        () if running => STRONG,
        () if in_play => PLAIN,
        () => FAINT,
    };
    let text = format!("{}{}", if running { app.theme.pointer() } else { "" }, words::clock(left));
    Span::styled(format!("{text:>CLOCK_WIDTH$}"), style)
}

/// What the game needs; while it is simply being played, its last move.
pub(crate) fn state(app: &App, boards: &Boards, game: &Game) -> Span<'static> {
    let state = boards.state(game);
    let style = match state {
        BoardState::Alert(_) | BoardState::Stale(_) => app.theme.alarm(),
        BoardState::Proposed(_) | BoardState::Paused | BoardState::Adjourned => {
            app.theme.attention()
        }
        BoardState::Finished(_) => app.theme.good(),
        BoardState::Playing => {
            return Span::styled(
                app.records.readings.get(game.id).map(words::last_move).unwrap_or_default(),
                FAINT,
            );
        }
        BoardState::Waiting | BoardState::NoBoard => FAINT,
    };
    Span::styled(app.theme.halves(state.text()), style)
}

/// `GM Rookery, Ada`.
pub(crate) fn titled_name(app: &App, player: u32) -> String {
    match app.records.players.get(player).map(|player| player.details()) {
        Some(details) if !details.title.is_empty() => format!("{} {}", details.title, details.name),
        _ => app.records.name(player).to_owned(),
    }
}
