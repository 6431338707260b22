//! Fitting text to columns, by its width on screen.

use ratatui::Frame;
use ratatui::buffer::CellWidth;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::theme::PLAIN;

/// A blank that counts as a left-to-right letter. Without it, a terminal that lays out Persian or
/// Hebrew would turn the columns after such a name round too, and White would stand for Black.
const LEFT_TO_RIGHT_BLANK: char = '\u{2800}';

const SHORTEST_NAMES: usize = 8;

/// The width of `text` on screen, counted cell by cell as it is drawn. Measured as a whole, Arabic
/// lam-alef would count as one.
pub(crate) fn width(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.len();
    }
    Span::raw(text).styled_graphemes(PLAIN).map(|it| usize::from(it.symbol.cell_width())).sum()
}

pub(crate) fn line_width(line: &Line) -> u16 {
    line.iter().map(|span| width(&span.content)).sum::<usize>().try_into().unwrap_or(u16::MAX)
}

fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// `text` made exactly `columns` wide: padded, or cut with an ellipsis.
pub(crate) fn fit(text: &str, columns: usize) -> String {
    let fence = (columns > 1 && text.contains(is_right_to_left)).then_some(LEFT_TO_RIGHT_BLANK);
    let room = columns - fence.iter().len();
    let mut fitted = match room.checked_sub(1) {
        _ if width(text) <= room => text.to_owned(),
        Some(kept) => head(text, kept).to_owned() + "…",
        None => String::new(),
    };
    fitted.extend(fence);
    let padding = columns.saturating_sub(width(&fitted));
    fitted + &" ".repeat(padding)
}

/// Like [`fit`], but names in brackets are cut first, so that the result after them stays.
pub(crate) fn fit_sentence(text: &str, columns: usize) -> String {
    let excess = width(text).saturating_sub(columns);
    let parts =
        text.split_once(" (").and_then(|(before, rest)| Some((before, rest.split_once("): ")?)));
    match parts {
        Some((before, (names, after))) if excess > 0 => {
            let names = fit(
                names,
                width(names).saturating_sub(excess).max(SHORTEST_NAMES).min(width(names)),
            );
            fit(&format!("{before} ({names}): {after}"), columns)
        }
        _ => fit(text, columns),
    }
}

fn head(text: &str, columns: usize) -> &str {
    let mut used = 0;
    let past = text.char_indices().find(|(_, letter)| {
        used += width(letter.encode_utf8(&mut [0; 4]));
        used > columns
    });
    &text[..past.map_or(text.len(), |(index, _)| index)]
}

/// Lines of at most this many columns, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, columns: u16) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        loop {
            let fits = head(rest, usize::from(columns.max(4)));
            let at_space = fits.len() == rest.len() || rest[fits.len()..].starts_with(' ');
            let end = if at_space {
                fits.len()
            } else {
                fits.rfind(' ').filter(|&end| end > 0).unwrap_or(fits.len())
            };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Like [`wrap`], as lines in one style.
pub(crate) fn paragraph(text: &str, style: Style, columns: u16) -> Vec<Line<'static>> {
    wrap(text, columns).into_iter().map(|line| Line::styled(line, style)).collect()
}

/// Draws on the first row of `area`.
pub(crate) fn put<'a>(frame: &mut Frame, area: Rect, line: impl Into<Line<'a>>) {
    let area = area.intersection(frame.area());
    if !area.is_empty() {
        frame.buffer_mut().set_line(area.x, area.y, &line.into(), area.width);
    }
}

pub(crate) fn put_lines<'a>(
    frame: &mut Frame,
    area: Rect,
    lines: impl IntoIterator<Item = Line<'a>>,
) {
    area.rows().zip(lines).for_each(|(row, line)| put(frame, row, line));
}

/// Two texts on one line. The left one gives way.
pub(crate) fn left_and_right(frame: &mut Frame, area: Rect, left: Line, right: Line) {
    let taken = line_width(&right).min(area.width);
    put(frame, Rect { width: area.width - taken, ..area }, left);
    put(frame, Rect { x: area.right() - taken, width: taken, ..area }, right);
}

/// What a screen says when it has nothing to list.
pub(crate) fn placeholder(frame: &mut Frame, area: Rect, text: &str) {
    let lines = wrap(text, area.width.min(64));
    let [middle] = Layout::vertical([lines.len() as u16]).flex(Flex::Center).areas(area);
    let centred = |line: &String| {
        Line::raw(" ".repeat(usize::from(area.width).saturating_sub(width(line)) / 2) + line)
    };
    put_lines(frame, middle, lines.iter().map(centred));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_fills_its_columns_exactly() {
        assert_eq!(fit("Møller", 8), "Møller  ");
        assert_eq!(fit("Zoe\u{308}", 4), "Zoe\u{308} ");
        assert_eq!(fit("Zwischenzug", 8), "Zwische…");
        assert_eq!(fit("王小明王小明", 8), "王小明… ");
        assert_eq!(fit("لاله", 6), "لاله\u{2800} ");
        assert_eq!(fit("لاله", 4), "لا…\u{2800}");
    }

    #[test]
    fn a_result_outlasts_the_names_before_it() {
        let line = "board 1 (Rookery, Ada - Tempo, Cem): 1-0";
        assert_eq!(fit_sentence(line, 30), "board 1 (Rookery, Ada -…): 1-0");
    }

    #[test]
    fn long_text_breaks_at_spaces_or_else_anywhere() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("abcdefghij\n\nk", 4), ["abcd", "efgh", "ij", "", "k"]);
    }
}
