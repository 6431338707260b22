//! A section's start list, with who has come and who has paid.

use flagfall_commands::words;
use flagfall_model::{PlayerId, Section};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number, optional};
use crate::widgets::player_card;
use crate::widgets::text::placeholder;

pub(crate) fn draw(app: &App, section: &Section, frame: &mut Frame, area: Rect) {
    let records = &app.records;
    let players: Vec<_> = records.players_of(section).collect();
    if players.is_empty() {
        let how = "Nobody has been entered yet.\n\n\
            Press i to import a list, + to type in a player, or f to search FIDE's rating list.";
        return placeholder(frame, area, if app.overlay.is_some() { "" } else { how });
    }
    let [list, side] = player_card::split(area);
    player_card::draw(app, &[PlayerId(app.cursor().key)], frame, side);

    let present = players.iter().filter(|player| player.checked_in).count();
    let paid: u64 = players.iter().map(|player| player.record.paid).sum();
    let owed: u64 = players.iter().map(|player| records.fee_owed(player)).sum();
    let mut title = format!(" Entries: {}", players.len());
    if present > 0 {
        title += &format!(" · {present} checked in");
    }
    if paid + owed > 0 {
        title += &format!(" · {} paid, {} to pay", words::money(paid), words::money(owed));
    }
    let written = section.settings.written();
    title += &format!(" · {} · {}", written.system(), written.time_control);
    let columns = vec![
        Column::Number("No", 4),
        Column::Text("In", 2).only_if(present > 0),
        Column::Text("", 3),
        Column::Name("Name"),
        Column::Number("Elo", 4),
        Column::Text("Fed", 3),
        Column::Number("FIDE id", 9).only_if(list.width >= 100 || owed == 0),
        Column::Number("Owes", 7).only_if(owed > 0),
        Column::Rest("Notes"),
    ];
    List { title: title.into(), columns, rows: players.len() }.draw(app, frame, list, |index| {
        let (player, details) = (players[index], &players[index].details);
        let table = details.fixed_table.map(|table| format!("table {table}"));
        let notes = [Some(words::absences(player)), table, Some(details.club.clone())];
        let notes: Vec<_> = notes.into_iter().flatten().filter(|note| !note.is_empty()).collect();
        let owes = Some(records.fee_owed(player)).filter(|&owes| owes > 0);
        vec![
            number(index as u32 + 1).style(STRONG),
            Span::styled(if player.checked_in { "✓" } else { "" }, app.theme.good()),
            optional(details.title),
            Span::styled(&details.name, if player.withdrawn { FAINT } else { PLAIN }),
            optional(details.rating),
            Span::raw(&details.federation),
            optional(details.fide_id).style(FAINT),
            Span::raw(owes.map(words::money).unwrap_or_default()),
            Span::raw(notes.join(", ")),
        ]
    });
}
