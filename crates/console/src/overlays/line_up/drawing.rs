//! How the line-up editor looks.

use flagfall_model::{PlayerId, Round, TeamMatch, convert};
use flagfall_pairing::Colour;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::LineUpEditor;
use crate::app::{App, Target};
use crate::overlays::{open_box, usual_inside};
use crate::theme::{FAINT, POINTER, STRONG};
use crate::widgets::list::window;
use crate::widgets::text::{fit, paragraph, put, put_lines};
use crate::widgets::{game_state, input, team_match};

/// Of a player's line, all but the name.
const BESIDE_THE_NAME: usize = 37;

impl LineUpEditor {
    pub(in crate::overlays) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let (records, width, rows) = (&self.seen, usual_inside(area), self.rows());
        let refusal = self
            .refusal
            .iter()
            .flat_map(|it| paragraph(&format!("! {it}"), app.theme.alarm(), width));
        let refusal: Vec<_> = refusal.take(usize::from(area.height) / 3).collect();
        let (refusal_lines, reason_lines) =
            (refusal.len() as u16, u16::from(self.takes_a_reason()));
        let title = format!("Line-up of {}", records.team_name(self.teams[self.side]));
        let height = 2 + rows.len() + usize::from(refusal_lines + reason_lines);
        let inside = open_box(app, frame, area, &title, (width, height));
        let heights = [Length(2), Fill(1), Length(refusal_lines), Length(reason_lines)];
        let [top, list, below, prompt] = Layout::vertical(heights).areas(inside);
        put(frame, top, fit(&self.about(), width.into()));
        let colours = self.colours();
        for (index, area) in window(self.row, rows.len(), list.height.into()).zip(list.rows()) {
            put(
                frame,
                area,
                self.line(app, index, rows[index], colours.get(index).copied(), width),
            );
            if index == self.row {
                frame.buffer_mut().set_style(area, app.theme.selected());
            }
            app.clickable(area, Target::Item(index));
        }
        put_lines(frame, below, refusal);
        if let Some(reason) = &self.reason {
            let label = Span::styled("Reason (needed, in words): ", app.theme.accent());
            input::draw_after(label, reason, frame, prompt);
        }
    }

    fn paired(&self) -> Option<(&Round, &TeamMatch)> {
        let round = self.seen.round(self.section, self.round)?;
        Some((round, round.match_of_team(self.teams[self.side])?))
    }

    fn about(&self) -> String {
        let state = match self.paired() {
            _ if self.is_changed(self.side) => "changed, and not handed in",
            Some((_, of)) if of.has_line_ups() => "published",
            _ if self.team().is_some_and(|it| self.seen.has_handed_in(it, self.round)) => {
                "handed in"
            }
            _ => "the default, not handed in",
        };
        format!(
            "Round {} · {state} · against {}",
            self.round,
            self.seen.team_name(self.teams[1 - self.side])
        )
    }

    /// The team's colour on each board.
    fn colours(&self) -> Vec<Colour> {
        let first_named = match self.paired() {
            Some((round, of)) if of.has_line_ups() => {
                self.seen.boards_of(round, of).iter().map(|it| it.colour).collect()
            }
            _ => self
                .seen
                .sections
                .get(self.section)
                .map(|it| it.board_colours(self.round))
                .unwrap_or_default(),
        };
        first_named
            .into_iter()
            .map(|colour: Colour| if self.side == 0 { colour } else { !colour })
            .collect()
    }

    fn line(
        &self,
        app: &App,
        index: usize,
        player: Option<PlayerId>,
        colour: Option<Colour>,
        width: u16,
    ) -> Line<'static> {
        let mark = if index == self.row { POINTER } else { " " };
        let seat = colour.map_or("rests".into(), |colour| {
            format!("board {:<2} {}", index + 1, team_match::letter(colour))
        });
        let lead = Span::styled(
            format!("{mark}{seat:<12}"),
            if colour.is_some() { STRONG } else { FAINT },
        );
        let Some(player) = player else {
            return Line::from(lead) + Span::styled("(nobody)", app.theme.attention());
        };
        let name = fit(
            &game_state::titled_name(app, player),
            usize::from(width).saturating_sub(BESIDE_THE_NAME),
        );
        let rating = convert::text_or_empty(game_state::rating(app, player));
        let place = self.team().and_then(|team| team.squad.iter().position(|&id| id == player));
        let place =
            place.map(|index| format!("no. {} of the squad", index + 1)).unwrap_or_default();
        Line::from(vec![lead, Span::raw(name), Span::styled(format!("{rating:>4} {place}"), FAINT)])
    }
}
