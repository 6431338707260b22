//! A round by board: the draft to review, or the results to enter.

use flagfall_pairing::knockout::round_name;
use std::collections::HashMap;

use flagfall_model::{BoardState, Boards, Game, PlayerId, Round, Section, convert};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::footer::footer;
use super::{Board, matches, result_under_way, shown_boards, typed_result};
use crate::app::App;
use crate::screens::{game, standings};
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::list::{Column, List, optional};
use crate::widgets::text::{placeholder, put_lines};
use crate::widgets::{game_state, player_card, team_match};

/// From this width on there is room for the ratings.
pub(super) const WIDE: u16 = 110;

pub(crate) fn draw(app: &App, section: &Section, frame: &mut Frame, area: Rect) {
    let Some(round) = app.shown_round() else {
        return placeholder(frame, area, "No round has been paired yet.");
    };
    if section.has_teams() {
        return matches::draw(app, section, round, frame, area);
    }
    if section.traits().eliminates && round.is_published() {
        return super::knockout::draw(app, section, round, frame, area);
    }
    let (boards, rows) = (Boards::of(&app.records), shown_boards(app));
    let [main, side] = player_card::split(area);
    match rows.get(app.cursor().index).filter(|_| !side.is_empty()) {
        Some(Board { game: Some(game), .. }) if app.records.readings.get(game.id).is_some() => {
            game::preview(app, &boards, game, frame, side)
        }
        Some(Board { pairing, .. }) if !app.screens.pairings.second => {
            player_card::draw(app, &[pairing.white, pairing.black], frame, side)
        }
        _ => {}
    }
    let footer = footer(app, round, main.width - 2);
    let [list, below] = Layout::vertical([Fill(1), Length(footer.len() as u16)]).areas(main);
    put_lines(frame, below.inner(Margin::new(1, 0)), footer);

    let before = standings::shown(app).filter(|standings| standings.round + 1 == round.number);
    let scores: HashMap<_, _> = before
        .iter()
        .flat_map(|it| &it.rows)
        .map(|row| (PlayerId(row.player), row.points))
        .collect();
    let seat = |player: PlayerId| {
        let rating = game_state::rating(app, player);
        let score = scores.get(&player).map(|&points| match section.settings.keizer {
            Some(_) => game_state::keizer_score(points),
            None => game_state::points(app.theme, points),
        });
        let name = Span::raw(game_state::titled_name(app, player));
        [name, optional(rating).style(FAINT), Span::styled(score.unwrap_or_default(), FAINT)]
    };
    let has_points = round.number > 1 && !section.traits().eliminates;
    let points = match section.settings.keizer {
        Some(_) => Column::Number("Score", 7),
        None => Column::Number("Pts", 4),
    };
    let seat_columns = |colour| {
        let rating = Column::Number("Elo", 4).only_if(main.width >= WIDE || !has_points);
        [Column::Name(colour), rating, points.only_if(has_points)]
    };
    let has_notes = round.is_published()
        && (!app.records.devices.is_empty()
            || app.records.games_of(round).any(|game| note(app, &boards, game).is_some()));
    let mut columns = vec![Column::Number("Bd", 4), Column::Number("Tbl", 4)];
    columns.extend(seat_columns("White"));
    columns.push(Column::Centred(if round.draft().is_some() { "" } else { "Result" }, 6));
    columns.extend(seat_columns("Black"));
    columns.push(Column::Rest("").only_if(has_notes));
    if rows.is_empty() && app.screens.pairings.missing_only && app.overlay.is_none() {
        placeholder(frame, list, "Every result is in. M shows them.");
    }
    let title = title(app, section, round);
    List { title, columns, rows: rows.len() }.draw(app, frame, list, |index| {
        let Board { number: board, pairing, game } = rows[index];
        let leg =
            ["", "a", "b"].get(game.and_then(|game| game.leg).unwrap_or(0) as usize).unwrap_or(&"");
        let mut cells = vec![
            Span::styled(format!("{board}{leg}"), STRONG),
            optional(pairing.table).style(FAINT),
        ];
        cells.extend(seat(pairing.white));
        cells.push(game.map_or(Span::styled("-", FAINT), |game| result(app, game)));
        cells.extend(seat(pairing.black));
        cells.extend(game.and_then(|game| note(app, &boards, game)));
        cells
    });
}

/// A game's result, followed by an ellipsis until the hall has acknowledged it.
pub(super) fn result(app: &App, game: &Game) -> Span<'static> {
    let typed = typed_result(app, game).map(|it| team_match::turned(&app.records, game, it));
    match (typed, result_under_way(app, game.id)) {
        (None, _) => Span::styled("·", FAINT),
        (Some(typed), Some(_)) => {
            Span::styled(app.theme.halves(typed) + "…", app.theme.attention())
        }
        (Some(entered), None) => Span::styled(app.theme.halves(entered), STRONG),
    }
}

pub(super) fn note(app: &App, boards: &Boards, game: &Game) -> Option<Span<'static>> {
    let said = |text: String, style| Some(Span::styled(app.theme.halves(text), style));
    let shown = |result| team_match::shown(&app.records, game, result);
    let (first, second) = (game.rated_result(), game.second_result);
    match second {
        None if app.screens.pairings.second => return None,
        _ if app.screens.pairings.second && first == second => {
            return said("✓".into(), app.theme.good());
        }
        _ if app.screens.pairings.second && !game.is_finished() => {
            return said("! no first entry".into(), app.theme.alarm());
        }
        _ if app.screens.pairings.second => {
            return said(format!("! first {}", shown(first)), app.theme.alarm());
        }
        Some(second) if first != Some(second) => {
            return said(format!("! second {}", shown(Some(second))), app.theme.alarm());
        }
        _ => {}
    }
    match (boards.state(game), app.records.board_result(game)) {
        _ if game.is_postponed() => {
            said(format!("postponed {}", convert::text_or_empty(game.date)), app.theme.attention())
        }
        (BoardState::Finished(_), _) if first != game.result() => {
            said(format!("rated {}", shown(first)), app.theme.attention())
        }
        (BoardState::Finished(_), Some(other)) if Some(other) != first => {
            said(format!("! e-board {}", shown(Some(other))), app.theme.alarm())
        }
        (BoardState::Finished(_), _) if game.scored().is_some_and(|it| it.unrated) => {
            said("unrated".into(), FAINT)
        }
        (BoardState::Finished(_) | BoardState::Waiting | BoardState::NoBoard, _) => None,
        _ => Some(game_state::state(app, boards, game)),
    }
}

pub(super) fn title<'a>(app: &App, section: &Section, round: &Round) -> Line<'a> {
    let (stage, style) = match round.draft() {
        Some(draft) if section.has_outdated(draft) => {
            ("DRAFT, OUT OF DATE: something has changed since".into(), app.theme.alarm())
        }
        Some(_) => ("DRAFT: players cannot see it".into(), app.theme.attention()),
        None if app.screens.pairings.second => {
            ("SECOND ENTRY: the first is hidden".into(), app.theme.attention())
        }
        None => (convert::round_stage(&round.stage).to_string(), PLAIN),
    };
    let name = match section.traits().eliminates {
        true => round_name(round.number as usize, section.planned_rounds() as usize),
        false => format!("Round {}", round.number),
    };
    let mut line = Line::raw(format!(" {name} · ")) + Span::styled(stage, style);
    if round.amendments > 0 {
        line.push_span(format!(" · revision {}", round.amendments + 1));
    }
    if app.screens.pairings.missing_only && round.is_published() {
        line.push_span(Span::styled(" · missing only", app.theme.attention()));
    }
    if app.round.is_some() {
        line.push_span(Span::styled(" · not the latest", app.theme.attention()));
    }
    line
}
