//! The standings screen.

pub(crate) mod bracket;
mod draw;
mod teams;
#[cfg(test)]
mod tests;

use crate::screens::Screen;
use flagfall_commands::{FieldName, VerbName};
use flagfall_model::{SectionId, TeamId};
use flagfall_proto::v1::{GroupStandings, Standings};

use crate::app::{App, RowKey, Task};

pub(crate) use draw::draw;

#[derive(Default)]
pub(crate) struct StandingsScreen {
    /// The standings last fetched. The pairings take their scores from them too.
    pub(crate) fetched: Option<Standings>,
    /// Which of the section's [`views`] is shown.
    pub(crate) view: usize,
    /// The round from which a bracket is drawn, once the arbiter has chosen one.
    pub(crate) first_round: Option<usize>,
}

pub(crate) fn shown(app: &App) -> Option<&Standings> {
    app.screens
        .standings
        .fetched
        .as_ref()
        .filter(|standings| Some(SectionId(standings.section)) == app.section)
}

/// One of a section's tables.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum View<'a> {
    Teams,
    Bracket,
    Players,
    /// An individual section's clubs or federations, by their best players.
    Clubs(&'a GroupStandings),
}

/// The tables of the section in view, its main one first.
pub(crate) fn views(app: &App) -> Vec<View<'_>> {
    let clubs = shown(app).into_iter().flat_map(|it| &it.groups).map(View::Clubs);
    let main = app
        .shows_teams()
        .then_some(View::Teams)
        .or(app.shows_a_knockout().then_some(View::Bracket));
    main.into_iter().chain([View::Players]).chain(clubs).collect()
}

fn view(app: &App) -> View<'_> {
    let views = views(app);
    views[app.screens.standings.view % views.len()]
}

pub(crate) fn shows_the_bracket(app: &App) -> bool {
    app.shows(Screen::Standings) && view(app) == View::Bracket
}

/// Whether the table in view is the one that the section is played for.
pub(crate) fn shows_the_places(app: &App) -> bool {
    let main = if app.shows_teams() { View::Teams } else { View::Players };
    app.shows(Screen::Standings) && view(app) == main
}

pub(crate) fn next_view(app: &mut App) {
    app.screens.standings.view = (app.screens.standings.view + 1) % views(app).len();
    app.rest_cursor();
}

pub(crate) fn show_view(app: &mut App, wanted: View<'static>) {
    app.screens.standings.view = views(app).iter().position(|&it| it == wanted).unwrap_or(0);
}

pub(crate) fn row_keys(app: &App) -> Vec<u32> {
    match (view(app), shown(app)) {
        (View::Bracket, _) => bracket::row_keys(app),
        (_, None) => Vec::new(),
        (View::Teams, Some(standings)) => {
            standings.teams.iter().map(|it| RowKey::Team(TeamId(it.team)).into()).collect()
        }
        (View::Players, Some(standings)) => standings.rows.iter().map(|it| it.player).collect(),
        (View::Clubs(ranking), _) => {
            (0..ranking.rows.len() as u32).map(|it| RowKey::Club(it).into()).collect()
        }
    }
}

/// Shows how the place of the team under the cursor is worked out.
pub(crate) fn show_working(app: &mut App) {
    let teams = app.shown_section().map(|section| &section.team_list);
    let Some(number) = teams.zip(app.focused_team()).and_then(|(it, team)| it.number_of(team.id))
    else {
        return;
    };
    let form = app.form(VerbName::Standings).with(FieldName::Explain, number);
    app.send(app.job(Task::Form(form)));
}

pub(crate) fn show_best_by_board(app: &mut App) {
    let form = app.form(VerbName::Standings).switched(FieldName::ByBoard, true);
    app.send(app.job(Task::Form(form)));
}
