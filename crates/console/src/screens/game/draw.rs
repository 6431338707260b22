//! One game: diagram, clocks, moves, and whatever the arbiter should know.

use flagfall_commands::words;
use flagfall_model::{BoardState, Boards, Game, Scored, convert};
use flagfall_proto::v1::Moves;
use flagfall_rules::Color;
use flagfall_text::{plural, short_clock};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::{doubt_of, sensor_of};
use crate::app::App;
use crate::screens::{alerts, tech};
use crate::theme::{FAINT, PLAIN, REVERSED, STRONG};
use crate::widgets::diagram::{self, Diagram};
use crate::widgets::game_state::{self, CLOCK_WIDTH};
use crate::widgets::list::window;
use crate::widgets::team_match;
use crate::widgets::text::{fit, paragraph, put};

const MOVES_WIDTH: u16 = 40;
const NARROWEST_BOARD_COLUMN: u16 = 34;

pub(crate) fn draw(app: &App, game: &Game, ply: Option<usize>, frame: &mut Frame, area: Rect) {
    let boards = Boards::of(&app.records);
    let moves = app.screens.game.moves.as_ref().filter(|moves| moves.game == game.id.0);
    let [title, body] = Layout::vertical([Length(2), Fill(1)]).areas(area.inner(Margin::new(1, 0)));
    frame.render_widget(heading(app, game, ply.is_none(), title.width), title);

    let earlier = moves.zip(ply).and_then(|(moves, ply)| {
        let last_move =
            ply.checked_sub(1).and_then(|last| moves.plies.get(last)).map_or("", |ply| &ply.uci);
        Some(Diagram { fen: moves.positions.get(ply)?, marked: last_move.into(), theme: app.theme })
    });
    let diagram = earlier.unwrap_or_else(|| live_diagram(app, game));
    let size = diagram
        .size(Size::new(body.width.saturating_sub(MOVES_WIDTH + 2), body.height.saturating_sub(2)));
    let [left, right] =
        Layout::horizontal([Length(size.width.max(NARROWEST_BOARD_COLUMN)), Fill(1)])
            .spacing(2)
            .areas(body);
    let below = board(app, &boards, game, diagram, frame, left);

    let [list, aside] = Layout::horizontal([Length(MOVES_WIDTH), Fill(1)]).spacing(2).areas(right);
    let (list, facts_area) = match aside.width {
        30.. => (list, aside),
        _ if usize::from(below.height) >= facts(app, &boards, game, below.width).height() => {
            (list, below)
        }
        _ => {
            let height = facts(app, &boards, game, right.width).height() as u16;
            Layout::vertical([Fill(1), Length(height.min(right.height.saturating_sub(4)))])
                .spacing(1)
                .areas(right)
                .into()
        }
    };
    frame.render_widget(facts(app, &boards, game, facts_area.width), facts_area);
    if let Some(moves) = moves {
        frame.render_widget(
            move_list(app, game, moves, ply.unwrap_or(moves.plies.len()), list.height.into()),
            list,
        );
    }
}

/// The game under the hall's cursor, beside the grid.
pub(crate) fn preview(app: &App, boards: &Boards, game: &Game, frame: &mut Frame, area: Rect) {
    let [title, body] = Layout::vertical([Length(2), Fill(1)]).areas(area.inner(Margin::new(2, 0)));
    frame.render_widget(heading(app, game, true, title.width), title);
    let below = board(app, boards, game, live_diagram(app, game), frame, body);
    frame.render_widget(facts(app, boards, game, below.width), below);
}

fn heading(app: &App, game: &Game, is_live: bool, width: u16) -> Text<'static> {
    let section = app.records.section_name(game.section);
    let place = format!(" · {section} R{} board {}", game.round, app.records.board_name(game));
    let title = Line::from(vec![
        Span::styled(format!("Table {}", game.table.unwrap_or(0)), STRONG),
        Span::raw(place),
    ]);
    let warning = doubt_of(app, game).filter(|_| is_live).map(|_| "Drawn as the e-board sees it");
    let below = match warning {
        Some(warning) => Line::styled(warning, app.theme.attention()),
        None => Line::raw(game_state::headline(app, game, width.into()).unwrap_or_default()),
    };
    Text::from_iter([title, below])
}

fn live_diagram<'a>(app: &'a App, game: &Game) -> Diagram<'a> {
    if let Some((sensor, doubt)) = doubt_of(app, game) {
        return Diagram {
            fen: &sensor.placement,
            marked: doubt.squares.concat(),
            theme: app.theme,
        };
    }
    let reading = app.records.readings.get(game.id);
    let last_move = reading.and_then(|reading| reading.last_ply.as_ref());
    Diagram {
        fen: reading.map_or(diagram::START, |reading| &reading.fen),
        marked: last_move.map(|ply| ply.uci.clone()).unwrap_or_default(),
        theme: app.theme,
    }
}

/// The diagram between its players. Returns the room left below.
fn board(
    app: &App,
    boards: &Boards,
    game: &Game,
    diagram: Diagram,
    frame: &mut Frame,
    area: Rect,
) -> Rect {
    let height = diagram.size(Size::new(area.width, area.height.saturating_sub(2))).height;
    let [black, squares, white, _, below] =
        Layout::vertical([Length(1), Length(height), Length(1), Length(1), Fill(1)]).areas(area);
    for (player, side, row) in
        [(game.black, Color::Black, black), (game.white, Color::White, white)]
    {
        let rating =
            game_state::rating(app, player).map(|it| format!(" {it} ")).unwrap_or_default();
        let name = fit(
            &game_state::titled_name(app, player),
            usize::from(row.width).saturating_sub(CLOCK_WIDTH + rating.len()),
        );
        let spans = vec![
            Span::styled(name, STRONG),
            Span::styled(rating, FAINT),
            game_state::clock(app, boards, game, side),
        ];
        put(frame, row, spans);
    }
    frame.render_widget(diagram, squares);
    below
}

fn facts<'a>(app: &App, boards: &Boards, game: &Game, width: u16) -> Text<'a> {
    let mut text = Text::default();
    for incident in app.records.incident_queue().into_iter().filter(|it| it.game == game.id.0) {
        text.extend(alerts::details(app, incident, width));
    }
    let mut say = |sentence: String, style: Style| {
        text.extend(paragraph(&app.theme.halves(sentence), style, width));
    };
    let reading = app.records.readings.get(game.id);
    let shown = |result| team_match::shown(&app.records, game, result);
    if let Some(legend) = team_match::legend(&app.records, game) {
        say(legend, app.theme.accent());
    }
    if let Some(Scored { result, unrated }) = game.scored() {
        let result = shown(Some(result));
        let unrated = if unrated { ", unrated" } else { "" };
        say(format!("{result}{unrated}, entered by {}", game.entered_by), app.theme.good());
    }
    let board =
        app.records.team_match_of(game).and_then(|(of, board)| of.boards.get(board as usize - 1));
    if let Some(scored) = board.and_then(|board| board.scored) {
        say(format!("For the match it counts as {scored}"), app.theme.attention());
    }
    if game.rated_result() != game.result() {
        say(format!("The rating report has {}", shown(game.rated_result())), app.theme.attention());
    }
    if let Some(why) = tech::refusal_of(app, game.id) {
        say(format!("Lichess refuses this game: {why}"), app.theme.attention());
    }
    let last_ruled =
        app.records.incidents.iter().rfind(|it| it.game == game.id.0 && it.ruling.is_some());
    if let Some(outcome) = last_ruled.and_then(words::outcome) {
        say(outcome, PLAIN);
    }
    if let Some(proposal) = reading.and_then(|reading| reading.proposal.as_ref()) {
        let article = if proposal.article.is_empty() {
            String::new()
        } else {
            format!(" (Art. {})", proposal.article)
        };
        let style = if game.is_finished() { FAINT } else { app.theme.attention() };
        let result = shown(convert::award(proposal.result()));
        say(format!("The board says {result}: {}{article}", proposal.reason), style);
        if matches!(boards.state(game), BoardState::Proposed(_)) {
            proposal.evidence.iter().skip(1).for_each(|sentence| say(sentence.clone(), PLAIN));
        }
    } else if let Some(reading) = reading.filter(|reading| reading.plies > 0) {
        say(format!("Last move {}", game_state::last_move(app, game)), PLAIN);
        if reading.repetitions > 1 {
            say(format!("This position has occurred {} times", reading.repetitions), STRONG);
        }
        if reading.halfmove_clock >= 20 {
            say(
                format!("{} moves with no capture or pawn move", reading.halfmove_clock / 2),
                PLAIN,
            );
        }
    }
    if let Some(moves) = game_state::provisional(app, game) {
        say(format!("On the board, and not yet counted: {moves}"), app.theme.attention());
    }
    if let inferred @ 1.. = sensor_of(app, game).map_or(0, |sensor| sensor.inferred.len()) {
        say(
            plural!(
                inferred,
                "1 move inferred, not seen: marked ~",
                "{inferred} moves inferred, not seen: marked ~"
            )
            .to_string(),
            PLAIN,
        );
    }
    for (side, name) in [(Color::White, "White"), (Color::Black, "Black")] {
        if reading.is_some_and(|reading| convert::color(reading.draw_offer) == Some(side)) {
            say(format!("{name}'s draw offer stands"), STRONG);
        }
        let conduct = words::conduct(&app.records, game.player(side));
        if !conduct.is_empty() {
            say(format!("{name}'s penalties in this event: {conduct}"), PLAIN);
        }
    }
    match boards.state(game) {
        state @ (BoardState::Paused | BoardState::Adjourned) => {
            say(format!("The game is {}", words::board_state(state)), app.theme.attention())
        }
        state @ BoardState::Stale(_) => {
            say(format!("The board is {}", words::board_state(state)), app.theme.alarm())
        }
        state @ (BoardState::Waiting | BoardState::NoBoard) => {
            say(words::board_state(state), FAINT)
        }
        _ => {}
    }
    text
}

/// A row a move, with the ply on the diagram marked. Void plies are in brackets.
fn move_list<'a>(app: &App, game: &Game, moves: &Moves, shown: usize, height: usize) -> Text<'a> {
    let mut rows: Vec<Line> = Vec::new();
    let mut marked_row = 0;
    for ((ply, before), count) in moves.plies.iter().zip(&moves.positions).zip(1..) {
        let (by_black, number) = words::turn(before);
        if !by_black || rows.is_empty() {
            let skipped = if by_black { 17 } else { 0 };
            rows.push(Span::styled(format!("{number:>3}. {:skipped$}", ""), FAINT).into());
        }
        let san = words::in_language(&app.records, game, &ply.san);
        let is_inferred =
            sensor_of(app, game).is_some_and(|it| it.inferred.contains(&(count as u32)));
        let san = if is_inferred { san + "~" } else { san };
        let san = if ply.void { format!("({san})") } else { san };
        let clock = ply.clock_ms.map(short_clock).unwrap_or_default();
        let style = if count == shown { REVERSED } else { PLAIN };
        if count <= shown {
            marked_row = rows.len() - 1;
        }
        if let Some(row) = rows.last_mut() {
            row.extend([
                Span::styled(fit(&san, 8), style),
                Span::styled(format!("{clock:>7}  "), FAINT),
            ]);
        }
    }
    Text::from_iter(rows.drain(window(marked_row, rows.len(), height)))
}
