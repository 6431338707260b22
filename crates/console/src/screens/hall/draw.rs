//! Every game in the hall: as cards, a line each, or a map of the tables.

use flagfall_model::{Boards, Game, Need};
use flagfall_rules::Color;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};

use super::{Filter, View, need_words};
use crate::app::{App, Target};
use crate::keymap::Act;
use crate::screens::{alerts, game};
use crate::theme::{FAINT, PLAIN, POINTER, STRONG};
use crate::widgets::game_state::{self, CLOCK_WIDTH, need_style};
use crate::widgets::list::{position, scrolled};
use crate::widgets::team_match;
use crate::widgets::text::{fit, line_width, placeholder, put, put_lines};

const NARROWEST_CARD: u16 = 38;
const NARROWEST_LINE: u16 = 78;
/// The card of a game between teams or in a knockout has one more line, for its match.
const CARD_HEIGHT: u16 = 3;
/// The pointer, a table's number, its sign and a gap.
const LEAD_WIDTH: usize = 7;
/// A least width and height, and the width that the preview of the game under the cursor then has.
const PREVIEWS: [(u16, u16, u16); 2] = [(180, 44, 70), (116, 17, 40)];
/// Below this height the preview has no room for a proposed ruling, which then goes under the grid.
const PREVIEW_WITH_ALERT: u16 = 24;
const ALERT_HEIGHT: u16 = 4;

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let (screen, boards) = (&app.screens.hall, Boards::of(&app.records));
    if screen.games.is_empty() && screen.has(Filter::Everything) {
        let why = match app.records.rounds.iter().any(|round| !round.team_matches().is_empty()) {
            true => "The round's games will appear here, live, once its line-ups are out.",
            false => "No round has been published yet. Its games will appear here, live.",
        };
        return placeholder(frame, area, why);
    }
    let fits = |&(width, height, _): &(u16, u16, u16)| area.width >= width && area.height >= height;
    let skipped = usize::from(screen.view != View::Cards);
    let preview = PREVIEWS.into_iter().skip(skipped).find(fits).map_or(0, |(.., width)| width);
    let [main, side] = Layout::horizontal([Fill(1), Length(preview)]).areas(area);
    let mut foot = Vec::new();
    if let Some(game) = app.focused_game() {
        if preview > 0 {
            game::preview(app, &boards, game, frame, side);
        } else if screen.view == View::Map {
            foot.push(line(app, &boards, game, usize::from(main.width) - 2));
        }
        if preview == 0 {
            let room = usize::from(main.width) - 2;
            let headline =
                game_state::headline(app, game, room).filter(|_| screen.view != View::Cards);
            foot.extend(headline.map(|it| Line::styled(it, STRONG)));
            let legend = team_match::legend(&app.records, game);
            foot.extend(legend.map(|it| Line::styled(fit(&it, room), app.theme.accent())));
        }
    }
    if let Some(alert) = app.focused_alert()
        && (preview == 0 || area.height < PREVIEW_WITH_ALERT)
    {
        let details = alerts::details(app, alert, main.width - 2);
        foot.extend(details.into_iter().take(ALERT_HEIGHT.into()));
    }
    let [summary, grid, below] =
        Layout::vertical([Length(1), Fill(1), Length(foot.len() as u16)]).areas(main);
    put_lines(frame, below.inner(Margin::new(1, 0)), foot);
    if screen.games.is_empty() {
        placeholder(frame, grid, "No game passes the filter. Press f to change it.");
    }
    let place = draw_grid(app, &boards, frame, grid);
    draw_summary(app, place, frame, summary);
}

/// The room for one game, with the gap after it.
fn cell_size(app: &App, grid: Rect) -> Size {
    let across = |narrowest: u16| (grid.width / narrowest).max(1);
    match app.screens.hall.view {
        View::Map => Size::new(table_digits(app).max(3) + 2, 1),
        View::Lines => Size::new(grid.width / across(NARROWEST_LINE), 1),
        View::Cards => {
            let rows = app.screens.hall.games.len().div_ceil(across(NARROWEST_CARD).into());
            let height = CARD_HEIGHT
                + u16::from(
                    app.records.sections.iter().any(|it| it.has_teams() || it.traits().eliminates),
                );
            let is_roomy = rows * usize::from(height + 1) <= usize::from(grid.height);
            Size::new(grid.width / across(NARROWEST_CARD), height + u16::from(is_roomy))
        }
    }
}

/// How many digits the highest table number has. The map is by table, so that is its last game's.
fn table_digits(app: &App) -> u16 {
    let last = app.screens.hall.games.last().and_then(|&(id, _)| app.records.games.get(id));
    last.and_then(|game| game.table).unwrap_or(0).to_string().len() as u16
}

/// Draws the games, and returns the label that says which of them are in view.
fn draw_grid(app: &App, boards: &Boards, frame: &mut Frame, grid: Rect) -> Line<'static> {
    let (games, cursor, size) = (&app.screens.hall.games, app.cursor().index, cell_size(app, grid));
    let (across, page) =
        (usize::from(grid.width / size.width), usize::from(grid.height / size.height));
    app.drawn.layout.set((across, page));
    let rows = scrolled(app, cursor / across, games.len().div_ceil(across), page);
    let shown = (rows.start * across).min(games.len())..(rows.end * across).min(games.len());
    for (index, place) in shown.clone().zip(0..) {
        let (id, need) = games[index];
        let Some(game) = app.records.games.get(id) else { continue };
        let (column, row) = (place % across as u16, place / across as u16);
        let (x, y) = (grid.x + column * size.width, grid.y + row * size.height);
        let mark = if index == cursor { POINTER } else { " " };
        let (sign, style) = (need_words(need).0, need_style(app.theme, need));
        let digits =
            if app.screens.hall.view == View::Map { usize::from(size.width) - 2 } else { 4 };
        let lead = Span::styled(format!("{mark}{:>digits$}{sign}", game.table.unwrap_or(0)), style);
        let room = usize::from(size.width).saturating_sub(LEAD_WIDTH + 1);
        let lines = match app.screens.hall.view {
            View::Map => vec![lead.into()],
            View::Lines => vec![after(lead.patch_style(STRONG), line(app, boards, game, room))],
            View::Cards => card(app, boards, game, lead.patch_style(STRONG), room),
        };
        let gap = u16::from(app.screens.hall.view != View::Map);
        let cell = Rect::new(x, y, size.width - gap, lines.len() as u16).intersection(grid);
        put_lines(frame, cell, lines);
        if index == cursor {
            frame.buffer_mut().set_style(cell, app.theme.selected());
        }
        app.clickable(cell, Target::Item(index));
    }
    position(&shown, games.len())
}

fn after<'a>(lead: Span<'a>, mut line: Line<'a>) -> Line<'a> {
    line.spans.splice(..0, [lead, Span::raw(" ")]);
    line
}

fn seat(app: &App, boards: &Boards, game: &Game, side: Color, width: usize) -> [Span<'static>; 2] {
    let name = game_state::titled_name(app, game.player(side));
    let name = match app.records.team_match_of(game) {
        Some(_) => format!("{} {name}", side.fold_wb("W", "B")),
        None => name,
    };
    let name = fit(&name, width.saturating_sub(CLOCK_WIDTH));
    let style = if game.is_finished() { FAINT } else { PLAIN };
    [Span::styled(name, style), game_state::clock(app, boards, game, side)]
}

fn state(app: &App, boards: &Boards, game: &Game, width: usize) -> Span<'static> {
    let state = game_state::state(app, boards, game);
    Span::styled(fit(&state.content, width), state.style)
}

fn line(app: &App, boards: &Boards, game: &Game, width: usize) -> Line<'static> {
    let label =
        app.records.team_match_of(game).map(|_| format!("{:<5} ", app.records.board_name(game)));
    let width = width.saturating_sub(label.as_ref().map_or(0, String::len));
    let first = team_match::first_side(&app.records, game);
    let seat = |side| seat(app, boards, game, side, width * 3 / 8).into_iter().chain([" ".into()]);
    let state = state(app, boards, game, (width / 4).saturating_sub(2));
    label.map(Span::raw).into_iter().chain(seat(first)).chain(seat(!first)).chain([state]).collect()
}

fn card(
    app: &App,
    boards: &Boards,
    game: &Game,
    lead: Span<'static>,
    width: usize,
) -> Vec<Line<'static>> {
    let headline =
        game_state::headline(app, game, width).map(|it| Line::from(Span::styled(it, STRONG)));
    let first = team_match::first_side(&app.records, game);
    let seats = [first, !first].map(|side| Line::from_iter(seat(app, boards, game, side, width)));
    let lines = headline.into_iter().chain(seats).chain([state(app, boards, game, width).into()]);
    let leads =
        std::iter::once(lead).chain(std::iter::repeat(Span::raw(" ".repeat(LEAD_WIDTH - 1))));
    leads.zip(lines).map(|(lead, line)| after(lead, line)).collect()
}

/// The filter, and how many games have each need. A count is also the key to the map's signs.
fn draw_summary(app: &App, place: Line, frame: &mut Frame, area: Rect) {
    let screen = &app.screens.hall;
    let section = screen.sector.section.and_then(|id| app.records.sections.get(id));
    let limits = [
        section.map(|section| section.name().to_owned()),
        screen.sector.tables.map(|(first, last)| format!("tables {first}-{last}")),
        screen.need.map(|need| need_words(need).1.to_owned()),
    ];
    let limits: Vec<_> = limits.into_iter().flatten().collect();
    let only = (!limits.is_empty()).then(|| {
        (
            Span::styled(format!(" Only {}: ", limits.join(", ")), app.theme.accent()),
            Filter::Everything,
        )
    });
    let counts = Need::ALL.into_iter().zip(screen.counts).filter(|&(_, count)| count > 0);
    let counts = counts.map(|(need, count)| {
        let (sign, what) = need_words(need);
        let text = format!(" {} ", format!("{sign} {count} {what}").trim());
        (Span::styled(text, need_style(app.theme, need)), Filter::Need(need))
    });
    let mut x = area.x;
    for (span, filter) in only.into_iter().chain(counts) {
        let width = line_width(&span.clone().into());
        if x + width > area.right() {
            break;
        }
        put(frame, Rect { x, width, ..area }, span);
        app.clickable(Rect { x, width, ..area }, Target::Act(Act::Filter(filter)));
        x += width;
    }
    let width = line_width(&place);
    if x + width <= area.right() {
        put(frame, Rect { x: area.right() - width, width, ..area }, place);
    }
}
