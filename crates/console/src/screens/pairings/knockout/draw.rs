//! How a knockout's published round looks.

use flagfall_commands::words;
use flagfall_model::knockout::MatchState;
use flagfall_model::{Boards, Game, PlayerId, Round, Section};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::super::draw::{WIDE, note, result, title};
use super::super::footer::footer;
use super::super::{by_number, numbered_game, shown_boards};
use crate::app::App;
use crate::screens::game;
use crate::theme::{FAINT, PLAIN, STRONG};
use crate::widgets::knockout::score;
use crate::widgets::list::{Column, List, optional};
use crate::widgets::text::{paragraph, placeholder, put_lines, width};
use crate::widgets::{game_state, player_card};

pub(crate) fn draw(app: &App, section: &Section, round: &Round, frame: &mut Frame, area: Rect) {
    let (records, boards) = (&app.records, Boards::of(&app.records));
    let games: Vec<_> = shown_boards(app).into_iter().filter_map(|board| board.game).collect();
    let [main, side] = player_card::split(area);
    match app.focused_game().filter(|_| !side.is_empty() && !app.screens.pairings.second) {
        Some(game) if records.readings.get(game.id).is_some() => {
            game::preview(app, &boards, game, frame, side)
        }
        Some(game) => player_card::draw(app, &game.players(), frame, side),
        None => {}
    }
    let footer = footer(app, round, main.width - 2);
    let [list, below] = Layout::vertical([Fill(1), Length(footer.len() as u16)]).areas(main);
    put_lines(frame, below.inner(Margin::new(1, 0)), footer);
    if games.is_empty() && app.overlay.is_none() {
        let why = match round.matches() {
            [] => "This round has no match to play.",
            _ => "Every result is in. M shows them.",
        };
        placeholder(frame, list, why);
    }

    let (is_wide, is_second) = (main.width >= WIDE, app.screens.pairings.second);
    let (most_for_game, most_for_score) = if is_wide { (34, 26) } else { (14, 12) };
    let stages = |game: &Game| {
        let stages = score(records, game).map(|it| it.in_words(game.white)).unwrap_or_default();
        words::last_stages(&app.theme.halves(stages), most_for_score)
    };
    let widest = |text: &dyn Fn(&Game) -> String| games.iter().map(|it| width(&text(it))).max();
    let for_game = widest(&|it| label(app, it, is_wide).content.into()).unwrap_or(0);
    let has_notes = games.iter().any(|game| note(app, &boards, game).is_some());
    let columns = vec![
        Column::Number("Bd", 3),
        Column::Number("Tbl", 4).only_if(games.iter().any(|it| it.table != Some(it.board))),
        Column::Name("White"),
        Column::Centred("Result", 6),
        Column::Name("Black"),
        Column::Text("Game", for_game.clamp(4, most_for_game)),
        Column::Text("Match", widest(&stages).unwrap_or(0).max(5)).only_if(!is_second),
        Column::Rest("").only_if(has_notes && is_wide || is_second),
    ];
    let title = title(app, section, round);
    List { title, columns, rows: games.len() }.draw(app, frame, list, |index| {
        let game = games[index];
        let state = score(records, game).map(|it| it.state).filter(|_| !is_second);
        let name = |player: PlayerId| {
            let name = game_state::titled_name(app, player);
            match state {
                Some(MatchState::Won(winner)) if winner == player => {
                    Span::styled(format!("✓ {name}"), app.theme.good())
                }
                Some(MatchState::Won(_) | MatchState::BothOut) => Span::styled(name, FAINT),
                _ => Span::styled(name, PLAIN),
            }
        };
        let proposed = records.proposed_result(game).filter(|_| super::is_missing(app, game));
        let result = match proposed.filter(|_| !is_second) {
            Some(it) => Span::styled(app.theme.halves(it) + "?", app.theme.attention()),
            None => result(app, game),
        };
        let mut cells = vec![
            Span::styled(game.board.to_string(), STRONG),
            optional(game.table).style(FAINT),
            name(game.white),
            result,
            name(game.black),
            label(app, game, is_wide),
            Span::styled(stages(game), STRONG),
        ];
        cells.extend(note(app, &boards, game));
        cells
    });
}

/// A game's number in its match and its control, unless the match waits for something else.
fn label(app: &App, game: &Game, in_full: bool) -> Span<'static> {
    let is_last =
        || app.records.match_of(game).is_some_and(|of| of.games().last() == Some(&game.id));
    let stage = game.stage_in_words().unwrap_or_default();
    let (number, attention) = (game.leg.unwrap_or(1), app.theme.attention());
    match stage.split_once(", ") {
        _ if super::awaits_bids(app, game) && is_last() => Span::styled("bids are due", attention),
        _ if game.is_postponed() => Span::styled(format!("{number} postponed"), attention),
        Some((kind, _)) if !in_full => Span::raw(format!("{number} {kind}")),
        _ => Span::raw(format!("{number} {stage}")),
    }
}

/// The match under the cursor in full: its score, and who is through or what is being played.
pub(crate) fn state_of_the_match(app: &App, round: &Round, room: u16) -> Vec<Line<'static>> {
    let game = if by_number(app).is_some() { numbered_game(app) } else { app.focused_game() };
    let game = game.filter(|game| game.stage.is_some() && !app.screens.pairings.second);
    let of = game.and_then(|game| app.records.match_of(game));
    let sentences = of.and_then(|of| words::match_state(&app.records, round, of));
    let lines = sentences.into_iter().flatten().zip([PLAIN, app.theme.accent()]);
    let mut lines: Vec<_> =
        lines.flat_map(|(it, style)| paragraph(&app.theme.halves(it), style, room)).collect();
    lines.extend(game.and_then(|game| note(app, &Boards::of(&app.records), game)).map(Line::from));
    lines
}
