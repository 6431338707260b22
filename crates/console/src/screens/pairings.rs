//! A round by board: the draft to review, or the results to enter.

use std::collections::HashMap;

use flagfall_desk::words::{BoardState, Boards};
use flagfall_proto::points_text;
use flagfall_proto::v1::{Round, Section};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};

use crate::app::App;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::game_state;
use crate::widgets::list::{Column, List, number};
use crate::widgets::text::{fit, placeholder, wrap};

/// From this width on there is room for the ratings.
const WIDE: u16 = 110;
const FOOTER_LINES: usize = 5;

pub(super) fn draw(app: &App, section: &Section, frame: &mut Frame, area: Rect) {
    let Some(round) = app.shown_round() else {
        return placeholder(frame, area, "No round has been paired yet.");
    };
    let (records, boards, wide) = (&app.records, Boards::of(&app.records), area.width >= WIDE);
    let games = records.games_of(round).map(Some).chain(std::iter::repeat(None));
    let rows: Vec<_> = records.pairings(round).into_iter().zip(games).collect();

    let before = app.shown_standings().filter(|standings| standings.round + 1 == round.number);
    let scores: HashMap<_, _> = before
        .iter()
        .flat_map(|standings| &standings.rows)
        .map(|row| (row.player, row.points))
        .collect();
    let seat = |player: u32| {
        let rating = records.players.get(player).map_or(0, |player| player.details().rating);
        let score = scores
            .get(&player)
            .map(|&points| app.theme.halves(points_text(points)))
            .unwrap_or_default();
        let rating = wide.then(|| number(rating).style(FAINT));
        [
            Some(Span::raw(game_state::titled_name(app, player))),
            rating,
            Some(Span::styled(score, FAINT)),
        ]
        .into_iter()
        .flatten()
    };
    let seat_columns = |colour| {
        [
            Some(Column::Name(colour)),
            wide.then_some(Column::Number("Elo", 4)),
            Some(Column::Number("Pts", 3)),
        ]
        .into_iter()
        .flatten()
    };
    let mut columns = vec![Column::Number("Bd", 3), Column::Number("Tbl", 3)];
    columns.extend(
        seat_columns("White").chain([Column::Centred("Result", 7)]).chain(seat_columns("Black")),
    );
    columns.extend(
        (round.draft.is_none() && !records.devices.is_empty())
            .then_some(Column::Rest("Board says")),
    );

    let footer = footer(app, round, area.width);
    let [list, below] = Layout::vertical([Fill(1), Length(footer.height() as u16)]).areas(area);
    frame.render_widget(footer, below);
    List { title: title(app, section, round), columns, rows: rows.len() }.draw(
        app,
        frame,
        list,
        |index| {
            let (pairing, game) = rows[index];
            let result = game
                .filter(|game| game.is_finished())
                .map_or("-".into(), |game| app.theme.halves(game.result()));
            let news = game.filter(|game| {
                !matches!(boards.state(game), BoardState::Finished(_) | BoardState::Waiting)
            });
            let mut cells =
                vec![number(index as u32 + 1).style(STRONG), number(pairing.table).style(FAINT)];
            cells.extend(
                seat(pairing.white)
                    .chain([Span::styled(result, STRONG)])
                    .chain(seat(pairing.black)),
            );
            cells.extend(news.map(|game| game_state::state(app, &boards, game)));
            cells
        },
    );
}

fn title<'a>(app: &App, section: &Section, round: &Round) -> Line<'a> {
    let (stage, style) = match &round.draft {
        Some(draft) if section.has_outdated(draft) => {
            ("STALE DRAFT: something has changed since".into(), app.theme.alarm())
        }
        Some(_) => ("DRAFT: players cannot see it".into(), app.theme.attention()),
        None => (round.stage().to_string(), PLAIN),
    };
    Line::from(vec![Span::raw(format!(" Round {} · ", round.number)), Span::styled(stage, style)])
}

fn footer<'a>(app: &App, round: &Round, width: u16) -> Text<'a> {
    let records = &app.records;
    let mut lines = Vec::new();
    for warning in round.draft.iter().flat_map(|draft| &draft.warnings) {
        lines.extend(
            wrap(&format!(" ! {warning}"), width)
                .into_iter()
                .map(|line| Line::styled(line, app.theme.alarm())),
        );
    }
    if lines.len() > FOOTER_LINES {
        lines.truncate(FOOTER_LINES - 1);
        lines.push(Line::styled(
            " ! More warnings: press m and choose \"pairings\".",
            app.theme.alarm(),
        ));
    }
    let bye = round.left_over();
    let requested = records.players.iter().filter(|player| player.section == round.section);
    let requested = requested.filter_map(|player| {
        Some(format!("{} ({})", player.details().name, player.get_byes(round.number)?))
    });
    let byes: Vec<_> =
        (bye != 0).then(|| records.name(bye).to_owned()).into_iter().chain(requested).collect();
    let missing: Vec<_> = records
        .games_of(round)
        .filter(|game| !game.is_finished())
        .map(|game| game.board.to_string())
        .collect();
    for (label, items) in [("Bye", byes.join("; ")), ("Missing", missing.join(" "))] {
        if !items.is_empty() {
            lines.push(Line::raw(fit(&format!(" {label}: {items}"), width.into())));
        }
    }
    Text::from(lines)
}
