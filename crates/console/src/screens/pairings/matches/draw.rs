//! Matches with their running score, and the boards under them.

use std::collections::HashMap;

use flagfall_commands::MeanRatings;
use flagfall_model::{
    BoardView, Boards, Day, Fixture, PlayerId, Round, Section, TeamId, TeamMatch, notation,
};
use flagfall_pairing::Colour;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Span;

use super::{Row, rows};
use crate::app::App;
use crate::screens::pairings::draw::{WIDE, note, result, title};
use crate::screens::pairings::footer::footer;
use crate::screens::{game, standings};
use crate::theme::{FAINT, STRONG};
use crate::widgets::list::{Column, List, optional};
use crate::widgets::text::{placeholder, put_lines};
use crate::widgets::{game_state, player_card, team_card, team_match};

/// Fits `(1½-1½)`. A running score stands in brackets.
const SCORE_WIDTH: usize = 7;

pub(in crate::screens::pairings) fn draw(
    app: &App,
    section: &Section,
    round: &Round,
    frame: &mut Frame,
    area: Rect,
) {
    let (boards, rows) = (Boards::of(&app.records), rows(app));
    let [main, side] = player_card::split(area);
    if let Some(row) = rows.get(app.cursor().index).filter(|_| !side.is_empty()) {
        draw_beside(app, &boards, row, frame, side);
    }
    let footer = footer(app, round, main.width - 2);
    let [list, below] = Layout::vertical([Fill(1), Length(footer.len() as u16)]).areas(main);
    put_lines(frame, below.inner(Margin::new(1, 0)), footer);

    let before = standings::shown(app).filter(|standings| standings.round + 1 == round.number);
    let before = before.iter().flat_map(|it| &it.teams);
    let match_points = before.map(|row| (TeamId(row.team), row.match_points)).collect();
    let ratings = MeanRatings::of(&app.records, section);
    let cells = Cells { app, boards, section, round, ratings, match_points };
    let has_notes = rows.iter().any(|row| cells.note(row).is_some())
        || round.is_published() && !app.records.devices.is_empty();
    let is_draft = round.draft().is_some();
    let team_columns = |heading| {
        [
            Column::Number(if is_draft { "No" } else { "" }, if is_draft { 4 } else { 1 }),
            Column::Name(heading),
            Column::Number("Elo", 4).only_if(main.width >= WIDE || round.number == 1 && !has_notes),
            Column::Number("MP", 3).only_if(round.number > 1),
        ]
    };
    let last_board = section.settings.teams.as_ref().map_or(0, |it| it.boards());
    let last_match = round.team_matches().last().map_or(0, |of| of.number);
    let mut columns = vec![
        Column::Text("Match", format!("{last_match}.{last_board}").len().max(5)),
        Column::Number("Tbl", 4).only_if(!is_draft),
    ];
    columns.extend(team_columns("First-named"));
    // From ten boards on a score may have two more digits, and in plain letters a half takes two.
    let wider = 2 * (usize::from(last_board >= 10) + usize::from(app.theme.ascii));
    columns.push(Column::Centred(if is_draft { "" } else { "Score" }, SCORE_WIDTH + wider));
    columns.extend(team_columns("Second"));
    columns.push(Column::Rest("").only_if(has_notes));
    if rows.is_empty() && app.screens.pairings.missing_only && app.overlay.is_none() {
        placeholder(frame, list, "Every result is in. M shows them.");
    }
    let title = title(app, section, round);
    List { title, columns, rows: rows.len() }
        .draw(app, frame, list, |index| cells.of(&rows[index]));
}

fn draw_beside(app: &App, boards: &Boards, row: &Row, frame: &mut Frame, area: Rect) {
    match row {
        _ if app.screens.pairings.second => {}
        Row::Drafted(_, Fixture { teams, .. }) | Row::Match(TeamMatch { teams, .. }) => {
            team_card::draw(app, teams, frame, area)
        }
        Row::Board(_, BoardView { game: Some(game), .. })
            if app.records.readings.get(game.id).is_some() =>
        {
            game::preview(app, boards, game, frame, area)
        }
        Row::Board(_, board) => {
            let seated: Vec<_> = board.players.into_iter().flatten().collect();
            player_card::draw(app, &seated, frame, area);
        }
    }
}

/// What the cells of a round's lines are made from.
struct Cells<'a> {
    app: &'a App,
    boards: Boards<'a>,
    section: &'a Section,
    round: &'a Round,
    ratings: MeanRatings,
    /// Before the round, in hundredths.
    match_points: HashMap<TeamId, i32>,
}

impl<'a> Cells<'a> {
    fn of(&self, row: &Row) -> Vec<Span<'a>> {
        let (label, table, [first, second], middle) = match *row {
            Row::Drafted(number, Fixture { teams, .. }) => {
                let teams = teams.map(|id| {
                    self.team(id, optional(self.section.team_list.number_of(id)).style(FAINT))
                });
                (Span::styled(number.to_string(), STRONG), None, teams, Span::styled("-", FAINT))
            }
            Row::Match(of) => {
                let teams = of.teams.map(|id| self.team(id, self.line_up_mark(of, id)));
                let table = of.first_table.filter(|_| !of.has_line_ups());
                (Span::styled(of.number.to_string(), STRONG), table, teams, self.score(of))
            }
            Row::Board(of, board) => {
                let seats = [
                    self.seat(board.players[0], board.colour),
                    self.seat(board.players[1], !board.colour),
                ];
                let label = Span::raw(format!("{}.{}", of.number, board.number));
                (label, board.game.and_then(|game| game.table), seats, self.result(&board))
            }
        };
        let place = [label, optional(table).style(FAINT)].into_iter();
        place.chain(first).chain([middle]).chain(second).chain(self.note(row)).collect()
    }

    fn team(&self, id: TeamId, mark: Span<'a>) -> [Span<'a>; 4] {
        let records = &self.app.records;
        let rating = self.ratings.get(id);
        // A match that is not over has brought no points yet, although the pairing may have counted on some.
        let mut earlier =
            records.published_rounds(self.section.id).filter(|it| it.number < self.round.number);
        let has_more_to_come = earlier.any(|round| {
            round.match_of_team(id).is_some_and(|of| !records.is_match_complete(round, of))
        });
        let points = self.match_points.get(&id).map(|&it| game_state::points(self.app.theme, it));
        let points =
            points.map(|it| if has_more_to_come { format!("{}+", it.trim_end()) } else { it });
        [
            mark,
            Span::styled(records.team_name(id), STRONG),
            optional(rating).style(FAINT),
            optional(points).style(FAINT),
        ]
    }

    fn seat(&self, player: Option<PlayerId>, colour: Colour) -> [Span<'a>; 4] {
        let name = match player {
            Some(player) => Span::raw(game_state::titled_name(self.app, player)),
            None => Span::styled("(nobody)", FAINT),
        };
        let rating = player.and_then(|player| game_state::rating(self.app, player));
        [
            Span::styled(team_match::letter(colour), FAINT),
            name,
            optional(rating).style(FAINT),
            Span::default(),
        ]
    }

    /// A tick for a team that has handed in the line-up for which its match waits.
    fn line_up_mark(&self, of: &TeamMatch, team: TeamId) -> Span<'a> {
        let team = self.app.records.teams.get(team).filter(|_| !of.has_line_ups());
        let is_in = team.is_some_and(|it| self.app.records.has_handed_in(it, self.round.number));
        Span::styled(if is_in { "✓" } else { "" }, self.app.theme.good())
    }

    /// The running score would give the first entry away to a second.
    fn score(&self, of: &TeamMatch) -> Span<'a> {
        if of.is_postponed() {
            return Span::styled("later", self.app.theme.attention());
        }
        if !of.has_line_ups() || self.app.screens.pairings.second {
            return Span::styled("-", FAINT);
        }
        let is_complete = self.app.records.is_match_complete(self.round, of);
        let score = team_match::score(self.app, self.round, of).join("-");
        if is_complete {
            Span::styled(score, self.app.theme.good())
        } else {
            Span::styled(format!("({score})"), STRONG)
        }
    }

    fn result(&self, board: &BoardView) -> Span<'a> {
        match board.game {
            Some(game) if board.scored.is_none() || self.app.screens.pairings.second => {
                result(self.app, game)
            }
            _ => Span::styled(self.app.theme.halves(notation(board.result())), STRONG),
        }
    }

    fn note(&self, row: &Row) -> Option<Span<'a>> {
        let (app, second) = (self.app, self.app.screens.pairings.second);
        let said = |text: String| Some(Span::styled(app.theme.halves(text), app.theme.attention()));
        let day = |date: Option<Day>| date.map(|day| Span::styled(day.to_string(), FAINT));
        match *row {
            Row::Drafted(_, fixture) => day(fixture.date),
            Row::Match(of) if of.is_postponed() => {
                said(of.date.map_or("postponed".into(), |day| format!("on {day}")))
            }
            Row::Match(of) => match team_match::absent(&app.records, self.round, of) {
                _ if second => None,
                [true, true] => said("both absent".into()),
                [true, _] | [_, true] => said("forfeited".into()),
                _ => day(of.date),
            },
            Row::Board(_, board) if board.scored.is_some() && !second => match board.as_played() {
                Some(played) => said(format!("played {played}")),
                None => said("awarded".into()),
            },
            Row::Board(_, board) => note(app, &self.boards, board.game?),
        }
    }
}
