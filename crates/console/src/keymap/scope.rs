//! When a key binding applies.

use flagfall_model::Step;

use crate::app::App;
use crate::screens::{Screen, entries, game, pairings, tech};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Always,
    On(Screen),
    /// A game is under the cursor, or open.
    Game,
    /// A game is under the cursor, and not open.
    ListedGame,
    OpenGame,
    Proposal,
    /// The squares of the game in focus leave a doubt.
    Doubt,
    Alert,
    /// The alert in focus proposes a ruling, and the screen shows it.
    Ruling,
    /// A published round is in view, in the pairings or in the hall.
    Results,
    /// A published round is in view in the pairings.
    Published,
    /// A board of the pairings is under the cursor.
    Board,
    /// The next round can be paired, whether or not it has a draft.
    Pairable,
    Draft,
    /// A player of the entries or of the standings is under the cursor.
    Player,
    /// A player of the entries is under the cursor.
    Entrant,
    Device,
    /// A round robin has yet to number its players.
    Lots,
    Latecomers,
    Remarks,
    Written,
    NoShows,
}

impl Scope {
    /// The heading under which the help page lists this scope's keys.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Always | Self::Remarks | Self::Written | Self::NoShows => "Anywhere",
            Self::Game
            | Self::ListedGame
            | Self::OpenGame
            | Self::Proposal
            | Self::Doubt
            | Self::Alert
            | Self::Ruling => "On a game",
            Self::Results
            | Self::Published
            | Self::Board
            | Self::Latecomers
            | Self::On(Screen::Pairings) => "In the pairings",
            Self::Pairable | Self::Draft => "In a draft",
            Self::On(Screen::Hall | Screen::Alerts) => "In the hall",
            Self::On(Screen::Log) => "In the log",
            Self::On(Screen::Tech) | Self::Device => "In tech",
            Self::On(Screen::Entries | Screen::Standings)
            | Self::Player
            | Self::Entrant
            | Self::Lots => "In the entries",
        }
    }

    pub(super) fn holds(self, app: &App) -> bool {
        match self {
            Self::Always => true,
            Self::On(screen) => app.shows(screen),
            Self::Game => app.focused_game().is_some(),
            Self::ListedGame => app.game.is_none() && app.focused_game().is_some(),
            Self::OpenGame => app.game.is_some(),
            Self::Proposal => pairings::proposed_result(app).is_some(),
            Self::Doubt => {
                app.focused_game().is_some_and(|game| game::doubt_of(app, game).is_some())
            }
            Self::Alert => app.focused_alert().is_some(),
            Self::Ruling => {
                !app.shows(Screen::Pairings)
                    && app.focused_alert().is_some_and(|alert| alert.proposed.is_some())
            }
            Self::Results => {
                (app.shows(Screen::Pairings) || app.shows(Screen::Hall))
                    && app.shown_round().is_some_and(|round| round.is_published())
            }
            Self::Published => app.shows(Screen::Pairings) && Self::Results.holds(app),
            Self::Board => app.shows(Screen::Pairings) && app.cursor().key != 0,
            Self::Pairable => {
                let step = || app.shown_section().map(|section| app.records.next_step(section));
                app.shows(Screen::Pairings) && step().is_some_and(Step::is_pairing)
            }
            Self::Draft => app.shown_draft().is_some(),
            Self::Player => {
                (app.shows(Screen::Entries) || app.shows(Screen::Standings))
                    && app.focused_player().is_some()
            }
            Self::Entrant => app.shows(Screen::Entries) && app.focused_player().is_some(),
            Self::Device => tech::focused_device(app).is_some(),
            Self::Latecomers => {
                !app.screens.pairings.latecomers.start_numbers.is_empty()
                    || !app.unanswered.is_empty()
            }
            Self::Lots => app.shown_section().is_some_and(|it| app.records.awaits_lots(it)),
            Self::Remarks => !app.remarks.is_empty(),
            Self::Written => app.written.is_some(),
            Self::NoShows => !entries::no_shows(app).is_empty() || !app.unanswered.is_empty(),
        }
    }
}
