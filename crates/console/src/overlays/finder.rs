//! Going to a player, a board or a table by typing.

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_desk::matches_name;
use flagfall_proto::v1::Player;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::picker::Picker;
use crate::app::{App, Screen};

const MOST_FOUND: usize = 100;

#[derive(Default)]
pub(crate) struct Finder(Picker);

struct Found {
    name: String,
    place: String,
    screen: Screen,
    section: u32,
    key: u32,
}

impl Finder {
    fn found(&self, app: &App) -> Vec<Found> {
        let typed = self.0.typed.value().trim();
        if let Ok(number) = typed.parse() {
            return by_number(app, number).into_iter().collect();
        }
        let players =
            app.records.players.iter().filter(|player| matches_name(&player.details().name, typed));
        let mut found: Vec<_> =
            players.take(MOST_FOUND).map(|player| whereabouts(app, player)).collect();
        found.sort_by(|a, b| {
            (a.section != app.section, &a.name).cmp(&(b.section != app.section, &b.name))
        });
        found
    }

    pub(super) fn press(mut self, key: KeyEvent, app: &mut App) -> Option<Self> {
        let found = self.found(app);
        if let (KeyCode::Enter, Some(found)) = (key.code, found.get(self.0.row)) {
            app.show_section(found.section);
            if !app.shows(found.screen) {
                app.show(found.screen);
            }
            app.point_at(found.key);
            return None;
        }
        self.0.press(key, found.len());
        Some(self)
    }

    pub(super) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let found = self.found(app);
        let rows: Vec<_> =
            found.iter().map(|found| (found.name.as_str(), found.place.as_str())).collect();
        let title = match app.screen {
            Screen::Pairings => "Find: a name, or a board number",
            Screen::Players | Screen::Standings => "Find: a name, or a start number",
            _ => "Find: a name, or a table number",
        };
        self.0.draw(app, frame, area, (title, 26), &rows);
    }
}

/// A section's round in view, as board, table, White and Black.
fn seats(app: &App, section: u32) -> Vec<(u32, u32, u32, u32)> {
    let latest = || app.records.rounds_of(section).next_back();
    let Some(round) = (if section == app.section { app.shown_round() } else { latest() }) else {
        return Vec::new();
    };
    app.records
        .pairings(round)
        .into_iter()
        .zip(1..)
        .map(|(p, board)| (board, p.table, p.white, p.black))
        .collect()
}

fn by_number(app: &App, number: u32) -> Option<Found> {
    let versus =
        |white, black| format!("{} - {}", app.records.name(white), app.records.name(black));
    match app.screen {
        Screen::Players | Screen::Standings => {
            let player = app
                .records
                .players_of(app.shown_section()?)
                .nth((number as usize).checked_sub(1)?)?;
            Some(whereabouts(app, player))
        }
        Screen::Pairings => {
            let (board, _, white, black) =
                seats(app, app.section).into_iter().find(|seat| seat.0 == number)?;
            let (name, place) = (format!("Board {board}"), versus(white, black));
            Some(Found { name, place, screen: Screen::Pairings, section: app.section, key: board })
        }
        Screen::Hall | Screen::Alerts => {
            let game = app.hall_games().into_iter().rfind(|game| game.table == number)?;
            let (name, place) = (format!("Table {number}"), versus(game.white, game.black));
            Some(Found { name, place, screen: Screen::Hall, section: game.section, key: game.id })
        }
    }
}

/// The player's row on this screen, or failing that in the entries.
fn whereabouts(app: &App, player: &Player) -> Found {
    let (id, section) = (player.id, player.section);
    let seat =
        seats(app, section).into_iter().find(|&(_, _, white, black)| white == id || black == id);
    let place = match seat {
        Some((_, table, white, black)) if white == id => {
            format!("table {table}, White against {}", app.records.name(black))
        }
        Some((_, table, white, _)) => {
            format!("table {table}, Black against {}", app.records.name(white))
        }
        None => "not paired".into(),
    };
    let key = match app.screen {
        Screen::Hall => app
            .hall_games()
            .into_iter()
            .find(|game| game.white == id || game.black == id)
            .map(|game| game.id),
        Screen::Pairings => seat.map(|(board, ..)| board),
        Screen::Standings => app
            .shown_standings()
            .and_then(|s| s.rows.iter().position(|row| row.player == id))
            .map(|i| i as u32 + 1),
        Screen::Players | Screen::Alerts => None,
    };
    let (screen, key) = key.map_or((Screen::Players, id), |key| (app.screen, key));
    Found { name: player.details().name.clone(), place, screen, section, key }
}
