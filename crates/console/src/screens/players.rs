//! A section's start list.

use flagfall_desk::words;
use flagfall_proto::v1::Section;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::placeholder;

pub(super) fn draw(app: &App, section: &Section, frame: &mut Frame, area: Rect) {
    let players: Vec<_> = app.records.players_of(section).collect();
    if players.is_empty() {
        return placeholder(
            frame,
            area,
            "Nobody has been entered yet.\n\nPress + to type in a player, or i to import a list.",
        );
    }
    let settings = section.settings();
    let title = Line::raw(format!(
        " Entries: {} · {} · {}",
        players.len(),
        settings.system(),
        settings.time_control
    ));
    let columns = vec![
        Column::Number("No", 4),
        Column::Text("", 3),
        Column::Name("Name"),
        Column::Number("Elo", 4),
        Column::Text("Fed", 3),
        Column::Number("FIDE id", 9),
        Column::Rest("Notes"),
    ];
    List { title, columns, rows: players.len() }.draw(app, frame, area, |index| {
        let (player, details) = (players[index], players[index].details());
        let table = (details.fixed_table != 0).then(|| format!("table {}", details.fixed_table));
        let notes = [Some(words::absences(player)), table, Some(details.club.clone())];
        let notes: Vec<_> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
        vec![
            number(index as u32 + 1).style(STRONG),
            Span::raw(&details.title),
            Span::styled(&details.name, if player.withdrawn { FAINT } else { PLAIN }),
            number(details.rating),
            Span::raw(&details.federation),
            number(details.fide_id).style(FAINT),
            Span::raw(notes.join(", ")),
        ]
    });
}
