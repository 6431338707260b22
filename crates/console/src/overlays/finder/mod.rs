//! Finding a player, a board or a table by typing: to go there, or to check the player in.

mod search;

use crossterm::event::{KeyCode, KeyEvent};
use flagfall_commands::words;
use flagfall_model::{GameId, Player, SectionId, Team, convert};
use ratatui::Frame;
use ratatui::layout::Rect;

use self::search::{Found, find, go_to};
use super::Hints;
use super::picker::{Picker, PickerLayout};
use crate::app::{App, Task};
use crate::screens::pairings;
use crate::widgets::game_state::{titled_name, versus};
use crate::widgets::team_match;

const ROWS: usize = 12;
const PAY: KeyCode = KeyCode::Char('$');

#[derive(Default)]
pub(crate) struct Finder {
    checks_in: bool,
    pub(super) picker: Picker,
    found: Vec<Found>,
}

impl Finder {
    pub(crate) fn to_go_to() -> Self {
        Self::default()
    }

    pub(crate) fn to_check_in() -> Self {
        Self { checks_in: true, ..Self::default() }
    }

    pub(super) fn hints(&self) -> Hints {
        let doing = match self.checks_in {
            true => vec![(KeyCode::Enter, "check in"), (PAY, "check in and take the fee")],
            false => vec![(KeyCode::Enter, "go there")],
        };
        [doing, vec![(KeyCode::Down, "move"), (KeyCode::Esc, "close")]].concat()
    }

    pub(super) fn press(mut self, key: KeyEvent, app: &mut App) -> Option<Self> {
        let chosen = self.found.get(self.picker.row).copied();
        match (key.code, chosen) {
            (KeyCode::Enter | PAY, Some(Found::Player(player))) if self.checks_in => {
                app.send(app.job(Task::CheckIn { player, present: true, pay: key.code == PAY }));
                return Some(Self::to_check_in());
            }
            (KeyCode::Enter | PAY, _) if self.checks_in => {
                let typed = self.picker.typed.value();
                if !typed.is_empty() {
                    app.fail(format!("Nobody is called “{typed}”, so nobody was checked in"));
                }
                return Some(Self::to_check_in());
            }
            (KeyCode::Enter, Some(found)) => {
                go_to(app, found);
                return None;
            }
            _ if self.picker.press(key, self.found.len()) => {
                self.found = find(app, self.picker.typed.value().trim());
                self.found.retain(|found| !self.checks_in || matches!(found, Found::Player(_)));
            }
            _ => {}
        }
        Some(self)
    }

    pub(super) fn draw(&self, app: &App, frame: &mut Frame, area: Rect) {
        let players = || app.records.players.iter().filter(|player| !player.withdrawn);
        let (title, invitation) = if self.checks_in {
            let present = players().filter(|player| player.checked_in).count();
            (
                format!("Check-in desk: {present} of {} are here", players().count()),
                "three letters of a name",
            )
        } else if app.shows_teams() {
            ("Find".into(), "a name, a board like 3.2, or the number of a table, match or team")
        } else {
            ("Find".into(), "a name, or the number of a table, board or player")
        };
        let layout = PickerLayout {
            title: &title,
            invitation,
            name_width: 28,
            key_width: 5,
            rows: (self.found.len(), ROWS),
        };
        self.picker.draw(app, frame, area, layout, |index| {
            self.row(app, self.found[index]).unwrap_or_default()
        });
    }

    fn row(&self, app: &App, found: Found) -> Option<[String; 3]> {
        let records = &app.records;
        let (name, about) = match found {
            Found::Table(game) => {
                let game = records.games.get(game)?;
                (format!("Table {}", game.table.unwrap_or(0)), team_match::players(records, game))
            }
            Found::Board(key) if app.shows_teams() => {
                let game = records.games.get(GameId(key))?;
                (format!("Board {}", records.board_name(game)), team_match::players(records, game))
            }
            Found::Match(number) => {
                let teams = pairings::matches::teams_in(app.shown_round()?, number)?;
                (format!("Match {number}"), team_match::versus(records, teams))
            }
            Found::Team(id) => {
                let team = records.teams.get(id)?;
                let place = match search::match_of(app, team) {
                    Some((number, teams)) => {
                        format!("match {number}: {}", team_match::versus(records, teams))
                    }
                    None => "not paired".into(),
                };
                (team.name().to_owned(), joined([section_name(app, team.section), place]))
            }
            Found::Board(key) => {
                let board = pairings::boards_of(app, app.shown_round()?)
                    .find(|board| board.key() == key)?;
                (
                    format!("Board {}", board.number),
                    versus(app, board.pairing.white, board.pairing.black),
                )
            }
            Found::Player(id) if self.checks_in => {
                let player = records.players.get(id)?;
                let tick = if player.checked_in { "✓ in" } else { "" };
                return Some([titled_name(app, id), at_the_desk(app, player), tick.into()]);
            }
            Found::Player(id) => (titled_name(app, id), seat(app, records.players.get(id)?)),
        };
        Some([name, about, String::new()])
    }
}

fn section_name(app: &App, section: SectionId) -> String {
    let section = app.records.sections.get(section).filter(|_| app.records.sections.len() > 1);
    section.map(|section| section.name().to_owned()).unwrap_or_default()
}

fn team_name(app: &App, player: &Player) -> String {
    convert::text_or_empty(app.records.team_of(player.id).map(Team::name))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// A player's line at the check-in desk: what they owe, and then what tells namesakes apart.
fn at_the_desk(app: &App, player: &Player) -> String {
    let (details, owed) = (&player.details, app.records.fee_owed(player));
    joined([
        if owed > 0 {
            format!("owes {}", app.records.money_of(player, owed))
        } else {
            String::new()
        },
        section_name(app, player.section),
        team_name(app, player),
        words::rating(app.records.rating_of(player)),
        details.federation.clone(),
        convert::text_or_empty(details.born.map(|born| born.year)),
        details.club.clone(),
        words::absences(player),
    ])
}

fn seat(app: &App, player: &Player) -> String {
    let place = match pairings::board_of(app, player).map(|board| board.pairing) {
        Some(it) if it.white == player.id => {
            format!(
                "table {}, White against {}",
                it.table.unwrap_or(0),
                app.records.distinct_name(it.black)
            )
        }
        Some(it) => {
            format!(
                "table {}, Black against {}",
                it.table.unwrap_or(0),
                app.records.distinct_name(it.white)
            )
        }
        None => "not paired".into(),
    };
    joined([section_name(app, player.section), team_name(app, player), place])
}
