//! The screens, a folder each: `mod.rs` has a screen's state and what follows from it, `keys.rs`
//! what its keys do, and `draw.rs` how it looks. [`crate::keymap`] says which key does what.

pub(crate) mod alerts;
pub(crate) mod entries;
pub(crate) mod game;
pub(crate) mod hall;
pub(crate) mod log;
pub(crate) mod pairings;
pub(crate) mod regulations;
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
    Regulations,
    Alerts,
    Requests,
    Log,
    Tech,
}

impl Screen {
    pub(crate) const ALL: [Self; 9] = [
        Self::Hall,
        Self::Pairings,
        Self::Standings,
        Self::Entries,
        Self::Regulations,
        Self::Alerts,
        Self::Requests,
        Self::Log,
        Self::Tech,
    ];

    /// The screens that have a tab. There is no room for all, so the others are reached by their keys.
    pub(crate) fn in_use(app: &App) -> Vec<Self> {
        let is_setting_up =
            app.shown_section().is_none_or(|it| app.records.rounds_published(it.id) == 0);
        let has_games = !app.records.games.is_empty();
        let has_a_tab = |screen: &Self| match screen {
            _ if *screen == app.screen => true,
            Self::Requests => requests::are_in_use(app),
            Self::Regulations => is_setting_up,
            Self::Hall => has_games,
            Self::Alerts => has_games || !app.records.incidents.is_empty(),
            _ => true,
        };
        Self::ALL.into_iter().filter(has_a_tab).collect()
    }
}

/// What each screen keeps for itself.
#[derive(Default)]
pub(crate) struct Screens {
    pub(crate) hall: HallScreen,
    pub(crate) pairings: PairingsScreen,
    pub(crate) standings: StandingsScreen,
    pub(crate) entries: EntriesScreen,
    pub(crate) regulations: flagfall_model::regulations::Page,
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
        (Screen::Regulations, Some(_)) => regulations::draw(app, frame, area),
        (Screen::Entries, Some(section)) => entries::draw(app, section, frame, area),
    }
}
