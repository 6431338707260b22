//! Every game in the hall, as a grid.

use flagfall_desk::words::{self, BoardState, Boards};
use flagfall_proto::v1::{Game, Side};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};

use super::{alerts, game};
use crate::app::App;
use crate::theme::{FAINT, PLAIN, SELECTED, STRONG};
use crate::widgets::game_state::{self, CLOCK_WIDTH};
use crate::widgets::list::window;
use crate::widgets::text::{fit, left_and_right, placeholder};

const NARROWEST_CARD: u16 = 36;
const CARD_HEIGHT: u16 = 3;
const TABLE_WIDTH: usize = 6;
/// From these widths on, the game under the cursor is shown beside the grid, small or large.
const PREVIEWS: [(u16, u16, u16); 2] = [(180, 44, 70), (112, 18, 38)];
/// Below this height the preview has no room for a proposed ruling, which then goes under the grid.
const PREVIEW_WITH_ALERT: u16 = 24;
const ALERT_HEIGHT: u16 = 5;

pub(super) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let (games, boards) = (app.hall_games(), Boards::of(&app.records));
    if games.is_empty() {
        return placeholder(
            frame,
            area,
            "No round has been published yet. Its games will appear here, live.",
        );
    }
    let preview = PREVIEWS
        .into_iter()
        .find(|&(width, height, _)| area.width >= width && area.height >= height);
    let [main, side] =
        Layout::horizontal([Fill(1), Length(preview.map_or(0, |(_, _, width)| width))]).areas(area);
    let alert = app
        .focused_alert()
        .filter(|alert| alert.proposed.is_some())
        .filter(|_| preview.is_none() || area.height < PREVIEW_WITH_ALERT);
    let [summary, grid, foot] =
        Layout::vertical([Length(1), Fill(1), Length(alert.map_or(0, |_| ALERT_HEIGHT))])
            .areas(main);
    if let Some(alert) = alert {
        let foot = foot.inner(Margin::new(1, 0));
        frame.render_widget(alerts::details(app, alert, foot.width), foot);
    }

    let across = (grid.width / NARROWEST_CARD).max(1);
    let rows = games.len().div_ceil(usize::from(across));
    let roomy = rows * usize::from(CARD_HEIGHT + 1) <= usize::from(grid.height);
    let (width, height) = (grid.width / across, CARD_HEIGHT + u16::from(roomy));
    let page = usize::from(grid.height / height);
    app.layout.set((across.into(), page));
    let shown = window(app.cursor().index / usize::from(across), rows, page);
    for (row, y) in games
        .chunks(across.into())
        .skip(shown.start)
        .take(page)
        .zip((grid.y + u16::from(roomy)..).step_by(height.into()))
    {
        for (game, x) in row.iter().zip((grid.x..).step_by(width.into())) {
            let area = Rect::new(x, y, width - 1, CARD_HEIGHT).intersection(grid);
            frame.render_widget(card(app, &boards, game, area.width.into()), area);
        }
    }
    let more = if shown.len() < rows {
        format!("rows {}-{} of {rows} ", shown.start + 1, shown.end)
    } else {
        String::new()
    };
    left_and_right(frame, summary, counts(app, &boards, &games), Line::styled(more, FAINT));
    if let Some(game) = app.focused_game().filter(|_| preview.is_some()) {
        game::preview(app, &boards, game, frame, side);
    }
}

fn counts(app: &App, boards: &Boards, games: &[&Game]) -> Line<'static> {
    let theme = app.theme;
    let mut counts = [
        (0, "with an alert", theme.alarm()),
        (0, "stale", theme.alarm()),
        (0, "to confirm", theme.attention()),
        (0, "in play", STRONG),
        (0, "not started", PLAIN),
        (0, "finished", theme.good()),
        (0, "paused", theme.attention()),
        (0, "adjourned", theme.attention()),
    ];
    for game in games {
        let kind = match boards.state(game) {
            BoardState::Alert(_) => 0,
            BoardState::Stale(_) => 1,
            BoardState::Proposed(_) => 2,
            BoardState::Playing | BoardState::NoBoard => 3,
            BoardState::Waiting => 4,
            BoardState::Finished(_) => 5,
            BoardState::Paused => 6,
            BoardState::Adjourned => 7,
        };
        counts[kind].0 += 1;
    }
    let present = counts.into_iter().filter(|&(count, ..)| count > 0);
    let counts =
        present.map(|(count, what, style)| Span::styled(format!(" {count} {what}  "), style));
    let left = words::until_default_time(&app.records, app.section, app.now_ms);
    counts
        .chain(left.map(|ms| Span::raw(format!(" default time in {}", words::clock(ms)))))
        .collect()
}

fn card<'a>(app: &App, boards: &Boards, game: &Game, width: usize) -> Text<'a> {
    let selected = game.id == app.cursor().key;
    let name_width = width.saturating_sub(TABLE_WIDTH + CLOCK_WIDTH);
    let names = if game.is_finished() && !selected { FAINT } else { PLAIN };
    let seat = |lead: String, player, side| {
        let name = Span::styled(fit(&game_state::titled_name(app, player), name_width), names);
        let line = Line::from(vec![
            Span::styled(lead, STRONG),
            name,
            game_state::clock(app, boards, game, side),
        ]);
        line.style(if selected { SELECTED } else { PLAIN })
    };
    let margin = || " ".repeat(TABLE_WIDTH);
    let state = game_state::state(app, boards, game);
    let state = Span::styled(fit(&state.content, width.saturating_sub(TABLE_WIDTH)), state.style);
    Text::from(vec![
        seat(
            format!("{}{:>4} ", if selected { app.theme.pointer() } else { " " }, game.table),
            game.white,
            Side::White,
        ),
        seat(margin(), game.black, Side::Black),
        Line::from(vec![Span::raw(margin()), state]),
    ])
}
