//! The teams with their mean ratings, and their squads in board order.

use flagfall_commands::{MeanRatings, words};
use flagfall_model::{PlayerId, Section, Team};
use flagfall_text::plural;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Row, rows};
use crate::app::App;
use crate::screens::entries::draw::{has_come, notes, owes, title};
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, number, optional};
use crate::widgets::text::placeholder;
use crate::widgets::{game_state, player_card, team_card};

pub(in crate::screens::entries) fn draw(
    app: &App,
    section: &Section,
    frame: &mut Frame,
    area: Rect,
) {
    let (records, rows) = (&app.records, rows(app, section));
    if rows.is_empty() {
        let how = "No team has been entered yet.\n\nPress i to import the squads from a list, or + to type in a team.";
        return placeholder(frame, area, if app.overlay.is_some() { "" } else { how });
    }
    let [list, side] = player_card::split(area);
    match rows.get(app.cursor().index) {
        Some(Row::Team(_, team)) => team_card::draw(app, &[team.id], frame, side),
        _ => player_card::draw(app, &[PlayerId(app.cursor().key)], frame, side),
    }
    let boards = section.settings.teams.as_ref().map_or(0, |it| it.boards());
    let (teams, players) = (section.team_list.teams.len(), section.start_list.len());
    let counts = format!(
        "{}, {}",
        plural!(teams, "1 team", "{teams} teams"),
        plural!(players, "1 player", "{players} players")
    );
    let columns = vec![
        Column::Number("No", 4),
        Column::Number("Bd", 3),
        Column::Text("In", 2).only_if(records.players_of(section).any(|it| it.checked_in)),
        Column::Name("Name"),
        Column::Number("Elo", 4),
        Column::Text("Fed", 3),
        Column::Number("FIDE id", 9).only_if(list.width >= 100),
        Column::Number("Owes", 7)
            .only_if(records.players_of(section).any(|it| records.fee_owed(it) > 0)),
        Column::Rest("Notes"),
    ];
    let (title, ratings) = (title(app, section, &counts), MeanRatings::of(records, section));
    List { title, columns, rows: rows.len() }.draw(app, frame, list, |index| match rows[index] {
        Row::Team(place, team) => vec![
            number(place).style(STRONG),
            Span::default(),
            Span::default(),
            Span::styled(team.name(), if team.withdrawn { FAINT } else { STRONG }),
            optional(ratings.get(team.id)).style(STRONG),
            Span::raw(&team.details.federation),
            Span::default(),
            Span::default(),
            Span::raw(team_notes(team, boards)),
        ],
        Row::Player(place, player) => vec![
            Span::default(),
            match place {
                Some(place) if place > boards => Span::styled("res", FAINT),
                place => optional(place),
            },
            has_come(app, player),
            Span::styled(
                game_state::titled_name(app, player.id),
                if player.withdrawn { FAINT } else { PLAIN },
            ),
            optional(app.records.rating_of(player)),
            Span::raw(&player.details.federation),
            optional(player.details.fide_id).style(FAINT),
            owes(app, player),
            if place.is_some() {
                Span::raw(notes(app, player, false))
            } else {
                Span::styled("in no team", app.theme.attention())
            },
        ],
    });
}

fn team_notes(team: &Team, boards: u32) -> String {
    let (players, details) = (team.squad.len(), &team.details);
    let notes = [
        Some(words::absences_of(&team.byes, team.withdrawn)),
        (players < boards as usize).then(|| format!("{players} for {boards} boards")),
        (!details.captain.is_empty()).then(|| format!("capt. {}", details.captain)),
        Some(details.club.clone()).filter(|club| *club != details.name),
    ];
    notes.into_iter().flatten().filter(|note| !note.is_empty()).collect::<Vec<_>>().join(" · ")
}
