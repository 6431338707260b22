//! A knockout's bracket. The cursor runs down the first round in view, and the tree is drawn from there.

use flagfall_commands::{Ink, Piece, Tree, first_matches, words};
use flagfall_model::PlayerId;
use flagfall_model::knockout::Bracket;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::app::{App, RowKey, Target};
use crate::theme::{FAINT, PLAIN, POINTER, STRONG};
use crate::widgets::list::{position, scrolled};
use crate::widgets::text::{fit, left_and_right, placeholder, put};

/// So many last rounds fit on a screen of 24 lines.
const ROUNDS_ON_A_PAGE: usize = 3;

/// The bracket and its first round in view: the one being played, until the rest fits on a page.
fn shown(app: &App) -> Option<(Bracket, usize)> {
    let section = app.shown_section()?;
    let bracket = app.records.bracket(section).filter(|it| !it.rounds.is_empty())?;
    let (rounds, latest) = (bracket.rounds.len(), app.records.rounds_published(section.id));
    let usual = (latest as usize).min((rounds + 1).saturating_sub(ROUNDS_ON_A_PAGE));
    let first = app.screens.standings.first_round.unwrap_or(usual).clamp(1, rounds);
    Some((bracket, first))
}

pub(super) fn row_keys(app: &App) -> Vec<u32> {
    let Some((bracket, first)) = shown(app) else { return Vec::new() };
    let in_the_tree = 2 * bracket.rounds[first - 1].len();
    let seats = first_matches(&bracket, first).flat_map(|of| of.sides).enumerate();
    let key = |(place, seat): (usize, flagfall_pairing::knockout::Seat<PlayerId>)| {
        let player = seat.player().filter(|_| place < in_the_tree);
        player.map_or(RowKey::Seat(place as u32).into(), |id| id.0)
    };
    seats.map(key).collect()
}

/// Begins the tree a round later or earlier, with the cursor on the same branch.
pub(crate) fn turn(app: &mut App, forward: bool) {
    let Some((bracket, first)) = shown(app) else { return };
    let (index, key) = (app.cursor().index, app.cursor().key);
    let (next, index) = if forward { (first + 1, index / 2) } else { (first - 1, index * 2) };
    if (1..=bracket.rounds.len()).contains(&next) {
        app.screens.standings.first_round = Some(next);
        let keys = row_keys(app);
        let same = Some(&key).filter(|&&key| RowKey::of(key).is_none() && keys.contains(&key));
        same.or(keys.get(index)).or(keys.last()).into_iter().for_each(|&key| app.point_at(key));
    }
}

/// Puts the cursor on a player, going back to round 1 for one who is out of the part in view.
pub(crate) fn point_at(app: &mut App, player: PlayerId) {
    if !row_keys(app).contains(&player.0) {
        app.screens.standings.first_round = Some(1);
    }
    app.point_at(player);
}

pub(super) fn draw(app: &App, frame: &mut Frame, area: Rect) {
    let Some((bracket, first)) = shown(app) else {
        return placeholder(frame, area, "The bracket appears here once two players are entered.");
    };
    let tree = Tree::new(&app.records, &bracket, first, usize::from(area.width) - 1);
    let [title, heading, body, foot] =
        Layout::vertical([Length(1), Length(1), Fill(1), Length(1)]).areas(area);
    let (cursor, height) = (app.cursor().index, usize::from(body.height));
    app.drawn.layout.set((1, height.div_ceil(2)));
    let cursor_row = tree.seat_rows.get(cursor).copied().unwrap_or(0);
    let in_view = scrolled(app, cursor_row, tree.rows.len(), height);
    let focused = first_matches(&bracket, first).nth(cursor / 2);
    let followed = focused.and_then(|of| of.sides[cursor % 2].player());

    let mut draw_row = |pieces: &[Piece], row: Rect, seat: Option<usize>| {
        for piece in pieces {
            let (style, text) = match piece.ink {
                Ink::Name(_) | Ink::Rule if piece.x == 1 && seat == Some(cursor) => {
                    (app.theme.selected(), piece.text.clone())
                }
                Ink::Name(id) if Some(id) == followed => (app.theme.accent(), piece.text.clone()),
                Ink::Name(_) => (PLAIN, piece.text.clone()),
                Ink::Heading => (STRONG, piece.text.clone()),
                Ink::Rule => (FAINT, piece.text.clone()),
                Ink::Score => (FAINT, app.theme.halves(&piece.text)),
            };
            let place = Rect { x: row.x + 1 + piece.x as u16, width: piece.width as u16, ..row };
            put(frame, place.intersection(row), Span::styled(fit(&text, piece.width), style));
        }
        if let Some(seat) = seat {
            put(frame, row, if seat == cursor { POINTER } else { "" });
            app.clickable(row, Target::Item(seat));
        }
    };
    draw_row(&tree.heading, heading, None);
    for (index, row) in in_view.clone().zip(body.rows()) {
        draw_row(&tree.rows[index], row, tree.seat_rows.binary_search(&index).ok());
    }

    let mut name = String::from(" The bracket");
    if app.records.rounds_published(bracket.section) == 0 {
        name += ", as the entries now stand";
    }
    let more = [(first > 1, " · ← earlier rounds"), (!tree.is_whole, " · → later rounds")];
    let more: String = more.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    let seats =
        [in_view.start, in_view.end].map(|end| tree.seat_rows.partition_point(|&it| it < end));
    let place = position(&(seats[0]..seats[1]), tree.seat_rows.len());
    left_and_right(
        frame,
        title,
        Line::from(Span::styled(name, STRONG)) + Span::styled(more, FAINT),
        place,
    );

    // The followed player's latest match, since a column may have no room for all its stages.
    let mut rounds = app.records.published_rounds(bracket.section).rev();
    let latest = followed.and_then(|id| rounds.find_map(|it| Some((it, it.match_of(id)?))));
    if let Some([score, _]) = latest.and_then(|(it, of)| words::match_state(&app.records, it, of)) {
        put(frame, foot, fit(&format!(" {}", app.theme.halves(score)), foot.width.into()));
    }
}
