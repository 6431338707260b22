//! The screens, a folder each: `mod.rs` has a screen's state and what follows from it, `keys.rs`
//! what its keys do, and `draw.rs` how it looks. [`crate::keymap`] says which key does what.

pub(crate) mod alerts;
pub(crate) mod entries;
pub(crate) mod game;
pub(crate) mod hall;
pub(crate) mod log;
pub(crate) mod pairings;
pub(crate) mod requests;
pub(crate) mod standings;
pub(crate) mod tech;

use ratatui::Frame;
use ratatui::layout::Rect;

use self::entries::EntriesScreen;
use self::game::GameScreen;
use self::hall::HallScreen;
use self::log::LogScreen;
use self::pairings::PairingsScreen;
use self::standings::StandingsScreen;
use self::tech::TechScreen;
use crate::app::App;
use crate::widgets::text::placeholder;

const WELCOME: &str = "This event is empty.\n\nPress n to set it up. \
    From here to the prizes, the foot of the screen names the next step, and n takes it.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Hall,
    Pairings,
    Standings,
    Entries,
    Alerts,
    Requests,
    Log,
    Tech,
}

impl Screen {
    pub(crate) const ALL: [Self; 8] = [
        Self::Hall,
        Self::Pairings,
        Self::Standings,
        Self::Entries,
        Self::Alerts,
        Self::Requests,
        Self::Log,
        Self::Tech,
    ];

    /// The screens that have a tab. An event that has never had a request or a phone needs none for them.
    pub(crate) fn in_use(app: &App) -> Vec<Self> {
        Self::ALL
            .into_iter()
            .filter(|&screen| {
                screen != Self::Requests || app.screen == screen || requests::are_in_use(app)
            })
            .collect()
    }
}

/// What each screen keeps for itself.
#[derive(Default)]
pub(crate) struct Screens {
    pub(crate) hall: HallScreen,
    pub(crate) pairings: PairingsScreen,
    pub(crate) standings: StandingsScreen,
    pub(crate) entries: EntriesScreen,
    pub(crate) log: LogScreen,
    pub(crate) tech: TechScreen,
    pub(crate) game: GameScreen,
}

pub(crate) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    if let Some((open, game)) = app.game.zip(app.focused_game()) {
        return game::draw(app, game, open.ply, frame, area);
    }
    match (app.screen, app.shown_section()) {
        (Screen::Log, _) => log::draw(app, frame, area),
        (Screen::Requests, _) => requests::draw(app, frame, area),
        (Screen::Tech, _) => tech::draw(app, frame, area),
        (_, None) if app.overlay.is_some() => {}
        (_, None) => placeholder(frame, area, WELCOME),
        (Screen::Hall, _) => hall::draw(app, frame, area),
        (Screen::Alerts, _) => alerts::draw(app, frame, area),
        (Screen::Pairings, Some(section)) => pairings::draw(app, section, frame, area),
        (Screen::Standings, Some(section)) => standings::draw(app, section, frame, area),
        (Screen::Entries, Some(section)) => entries::draw(app, section, frame, area),
    }
}
