//! The hall screen: which games it shows, and in which order.

mod draw;
mod keys;
#[cfg(test)]
mod tests;

use flagfall_model::{Boards, GameId, Need, SectionId, Sector};

use crate::app::App;

pub(crate) use draw::draw;
pub(crate) use keys::{next_view, pause_all, show_game, switch_filter};

/// How often the games are sorted again between updates, when only time trouble changes their
/// order.
const SURVEY_EVERY_MS: i64 = 1000;

/// A need's sign on the map, and the words that follow a count of such games.
pub(crate) fn need_words(need: Need) -> (&'static str, &'static str) {
    match need {
        Need::Alert => ("!", "with an alert"),
        Need::Proposal => ("?", "to confirm"),
        Need::TimeTrouble => ("*", "in time trouble"),
        Need::Stale => ("~", "silent"),
        Need::Paused => ("z", "stopped"),
        Need::Playing => (" ", "in play"),
        Need::Waiting => (".", "not started"),
        Need::Finished => ("✓", "finished"),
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
    Section(SectionId),
    /// The first and the last table of an arbiter's sector.
    Sector(u32, u32),
    Need(Need),
}

#[derive(Default)]
pub(crate) struct HallScreen {
    pub(crate) view: View,
    pub(crate) sector: Sector,
    pub(crate) need: Option<Need>,
    /// The games in view.
    pub(crate) games: Vec<(GameId, Need)>,
    /// How many games of the section and the sector have each need.
    pub(crate) counts: [usize; Need::ALL.len()],
    /// When, and for which view, `games` and `counts` were worked out. `None` once they are
    /// outdated.
    pub(crate) surveyed: Option<(i64, View)>,
}

impl HallScreen {
    pub(crate) fn has(&self, filter: Filter) -> bool {
        match filter {
            Filter::Everything => (self.sector, self.need) == Default::default(),
            Filter::Section(id) => self.sector.section == Some(id),
            Filter::Sector(first, last) => self.sector.tables == Some((first, last)),
            Filter::Need(need) => self.need == Some(need),
        }
    }

    /// Turns `filter` on, or off if it is on.
    fn switch(&mut self, filter: Filter) {
        let on = !self.has(filter);
        self.surveyed = None;
        match filter {
            Filter::Everything => (self.sector, self.need) = Default::default(),
            Filter::Section(id) => self.sector.section = on.then_some(id),
            Filter::Sector(first, last) => self.sector.tables = on.then_some((first, last)),
            Filter::Need(need) => self.need = on.then_some(need),
        }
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
    let (mut counts, mut games) =
        ([0; Need::ALL.len()], boards.survey(screen.sector, app.clock_time()));
    games.iter().for_each(|&(_, need)| counts[need as usize] += 1);
    games.retain(|&(_, need)| screen.need.is_none_or(|wanted| wanted == need));
    if screen.view != View::Map {
        boards.sort_by_urgency(&mut games);
    }
    app.screens.hall.games = games.into_iter().map(|(game, need)| (game.id, need)).collect();
    app.screens.hall.counts = counts;
}
