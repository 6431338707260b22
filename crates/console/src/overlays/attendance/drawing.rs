//! How the attendance list looks.

use flagfall_commands::words;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::{Attendance, is_ticked};
use crate::app::{App, Target};
use crate::overlays::{FRAME_WIDTH, open_box};
use crate::theme::{FAINT, PLAIN, POINTER, STRONG};
use crate::widgets::list::{position, window};
use crate::widgets::text::{fit, left_and_right, put, width};

const NARROWEST_COLUMN: u16 = 25;
const WIDEST: u16 = 130;
const FEWEST_ROWS: usize = 8;

impl Attendance {
    pub(in crate::overlays) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let Some(section) = app.shown_section() else { return };
        let (records, round) = (&app.records, app.records.rounds_published(section.id) + 1);
        let members: Vec<_> = records.players_of(section).filter(|it| !it.withdrawn).collect();
        let present = members.iter().filter(|it| is_ticked(app, it)).count();
        let title = format!("Who is here? {present} of {}", members.len());

        // As few columns as will hold everybody, so that names are cut as little as can be.
        let (room, tallest) = (WIDEST.min(area.width - FRAME_WIDTH), usize::from(area.height) - 3);
        let most = usize::from(room / NARROWEST_COLUMN);
        let columns = members.len().div_ceil(tallest).clamp(2.min(most), most);
        let rows = members.len().div_ceil(columns).max(FEWEST_ROWS).min(tallest);
        self.column.set(rows);
        let [line, list] = Layout::vertical([Length(1), Fill(1)]).areas(open_box(
            app,
            frame,
            area,
            &title,
            (room, rows + 1),
        ));

        let listed = self.listed(app);
        let cursor = self.index_in(&listed);
        let pages = window(cursor / rows, listed.len().div_ceil(rows), columns);
        let shown = pages.start * rows..listed.len().min(pages.end * rows);
        let typed = match self.typed.as_str() {
            "" => Span::styled("tick them off, or type a name", FAINT),
            typed => Span::raw(typed),
        };
        let typed = Line::from(Span::styled("> ", app.theme.accent())) + typed;
        left_and_right(frame, line, typed, position(&shown, listed.len()));
        if listed.is_empty() {
            put(frame, list, Span::styled("  Nobody is called so. Enter adds a newcomer.", FAINT));
        }

        let each = room / columns as u16;
        for (index, place) in shown.zip(0..) {
            let (x, y) = (list.x + (place / rows) as u16 * each, list.y + (place % rows) as u16);
            let (player, cell) = (listed[index], Rect::new(x, y, each - 1, 1));
            let note = match player.absence(round) {
                Some(kind) => format!(" {}", words::absence(kind)),
                None if player.byes.contains_key(&round) => " bye".into(),
                None => String::new(),
            };
            let (tick, style) =
                if is_ticked(app, player) { ("✓ ", STRONG) } else { ("· ", PLAIN) };
            let name =
                fit(&records.distinct_name(player.id), usize::from(cell.width) - 3 - width(&note));
            let spans = vec![
                Span::raw(if index == cursor { POINTER } else { " " }),
                Span::styled(tick, if style == STRONG { app.theme.good() } else { FAINT }),
                Span::styled(name, style),
                Span::styled(note, app.theme.attention()),
            ];
            put(frame, cell, spans);
            app.clickable(cell, Target::Item(index));
            if index == cursor {
                frame.buffer_mut().set_style(cell, app.theme.selected());
            }
        }
    }
}
