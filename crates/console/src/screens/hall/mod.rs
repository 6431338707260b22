//! The hall screen: which games it shows, and in which order.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_commands::words;
use flagfall_commands::words::{BoardState, Boards};
use flagfall_proto::v1::{Game, Side};

pub(crate) use draw::draw;
pub(crate) use keys::{next_view, pause_all, show_game, switch_filter};

use crate::app::App;

/// How often the games are sorted again between updates, when only time trouble changes their
/// order.
const SURVEY_EVERY_MS: i64 = 1000;

/// What a game needs, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Alert,
    Proposal,
    TimeTrouble,
    Stale,
    Paused,
    Playing,
    Waiting,
    Finished,
}

impl Need {
    pub(crate) const ALL: [Self; 8] = [
        Self::Alert,
        Self::Proposal,
        Self::TimeTrouble,
        Self::Stale,
        Self::Paused,
        Self::Playing,
        Self::Waiting,
        Self::Finished,
    ];

    /// The need's sign on the map, and the words that follow a count of such games.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Alert => ("!", "with an alert"),
            Self::Proposal => ("?", "to confirm"),
            Self::TimeTrouble => ("*", "in time trouble"),
            Self::Stale => ("~", "stale"),
            Self::Paused => ("z", "stopped"),
            Self::Playing => (" ", "in play"),
            Self::Waiting => (".", "not started"),
            Self::Finished => ("✓", "finished"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum View {
    /// Three lines a game, most urgent first.
    #[default]
    Cards,
    /// A line a game, most urgent first.
    Lines,
    /// A number and a sign a game, by table.
    Map,
}

/// One change to the filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    Everything,
    Section(u32),
    /// The first and the last table of an arbiter's sector.
    Sector(u32, u32),
    Need(Need),
}

#[derive(Default)]
pub(crate) struct HallScreen {
    pub(crate) view: View,
    pub(crate) section: Option<u32>,
    pub(crate) sector: Option<(u32, u32)>,
    pub(crate) need: Option<Need>,
    /// The games in view, by id.
    pub(crate) games: Vec<(u32, Need)>,
    /// How many games of the section and the sector have each need.
    pub(crate) counts: [usize; Need::ALL.len()],
    /// When, and for which view, `games` and `counts` were worked out. `None` once they are
    /// outdated.
    pub(crate) surveyed: Option<(i64, View)>,
}

impl HallScreen {
    pub(crate) fn has(&self, filter: Filter) -> bool {
        match filter {
            Filter::Everything => (self.section, self.sector, self.need) == (None, None, None),
            Filter::Section(id) => self.section == Some(id),
            Filter::Sector(first, last) => self.sector == Some((first, last)),
            Filter::Need(need) => self.need == Some(need),
        }
    }

    /// Turns `filter` on, or off if it is on.
    fn switch(&mut self, filter: Filter) {
        let on = !self.has(filter);
        self.surveyed = None;
        match filter {
            Filter::Everything => (self.section, self.sector, self.need) = (None, None, None),
            Filter::Section(id) => self.section = on.then_some(id),
            Filter::Sector(first, last) => self.sector = on.then_some((first, last)),
            Filter::Need(need) => self.need = on.then_some(need),
        }
    }

    fn covers(&self, game: &Game) -> bool {
        self.section.is_none_or(|id| id == game.section)
            && self.sector.is_none_or(|(first, last)| (first..=last).contains(&game.table))
    }
}

pub(crate) fn need_of(app: &App, boards: &Boards, game: &Game) -> Need {
    let is_short = |side| {
        boards.clock(game, side, app.clock_time()).is_some_and(|clock| clock.in_time_trouble)
    };
    match boards.state(game) {
        BoardState::Alert(_) => Need::Alert,
        BoardState::Proposed(_) => Need::Proposal,
        BoardState::Stale(_) => Need::Stale,
        BoardState::Paused | BoardState::Adjourned => Need::Paused,
        BoardState::Playing if is_short(Side::White) || is_short(Side::Black) => Need::TimeTrouble,
        BoardState::Playing | BoardState::NoBoard => Need::Playing,
        BoardState::Waiting => Need::Waiting,
        BoardState::Finished(_) => Need::Finished,
    }
}

pub(crate) fn survey(app: &mut App) {
    let is_recent = |(at_ms, view)| {
        view == app.screens.hall.view && (0..SURVEY_EVERY_MS).contains(&(app.now_ms - at_ms))
    };
    if app.screens.hall.surveyed.is_some_and(is_recent) {
        return;
    }
    app.screens.hall.surveyed = Some((app.now_ms, app.screens.hall.view));
    let (boards, screen) = (Boards::of(&app.records), &app.screens.hall);
    let (mut counts, mut games) = ([0; Need::ALL.len()], Vec::new());
    for game in words::current_games(&app.records).into_iter().filter(|it| screen.covers(it)) {
        let need = need_of(app, &boards, game);
        counts[need as usize] += 1;
        if screen.need.is_none_or(|wanted| wanted == need) {
            let urgency = match (need == Need::Alert).then(|| boards.state(game)) {
                Some(BoardState::Alert(incident)) => Some(incident.priority()),
                _ => None,
            };
            games.push((need, urgency, game.id));
        }
    }
    if screen.view != View::Map {
        games.sort_by_key(|&(need, urgency, _)| (need, urgency));
    }
    app.screens.hall.games = games.into_iter().map(|(need, _, id)| (id, need)).collect();
    app.screens.hall.counts = counts;
}
