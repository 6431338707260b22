//! A team's details and matches, beside a list on a wide screen.

use flagfall_commands::words;
use flagfall_model::{Team, TeamId};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::team_match;
use super::text::{fit, paragraph, put_lines};
use crate::app::App;
use crate::theme::{FAINT, STRONG};

/// Of a match's line, all but the opponent's name.
const BESIDE_THE_NAME: usize = 18;

pub(crate) fn draw(app: &App, teams: &[TeamId], frame: &mut Frame, area: Rect) {
    let area = area.inner(Margin::new(2, 0));
    if !area.is_empty() {
        let teams = teams.iter().filter_map(|&id| app.records.teams.get(id));
        put_lines(frame, area, teams.flat_map(|team| card(app, team, area.width)));
    }
}

fn card(app: &App, team: &Team, width: u16) -> Vec<Line<'static>> {
    let (records, details) = (&app.records, &team.details);
    let captain = if details.captain.is_empty() {
        String::new()
    } else {
        format!("captain {}", details.captain)
    };
    let facts = [
        &details.club,
        &details.federation,
        &captain,
        &details.venue,
        &words::absences_of(&team.byes, team.withdrawn),
    ];
    let facts: Vec<_> = facts.into_iter().filter(|it| !it.is_empty()).map(String::as_str).collect();
    let mut lines = vec![Line::styled(team.name().to_owned(), STRONG)];
    lines.extend(paragraph(&facts.join(" · "), FAINT, width));
    for round in records.published_rounds(team.section) {
        let lead = Span::styled(format!("R{:<3}", round.number), FAINT);
        if round.team_bye() == Some(team.id) {
            lines.push(Line::from(vec![lead, Span::raw("bye")]));
        } else if let Some(of) = round.match_of_team(team.id)
            && let Some(side) = of.side_of(team.id)
        {
            let score = team_match::score(app, round, of);
            let score = if of.has_line_ups() {
                format!(" {}-{}", score[side], score[1 - side])
            } else {
                String::new()
            };
            let room = usize::from(width).saturating_sub(BESIDE_THE_NAME);
            lines.push(Line::from(vec![
                lead,
                Span::raw(["1st ", "2nd "][side]),
                Span::raw(fit(records.team_name(of.teams[1 - side]), room)),
                Span::styled(score, STRONG),
            ]));
        }
    }
    lines.push(Line::default());
    lines
}
