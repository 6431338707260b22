//! Fitting text to columns, by its width on screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Text};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Exactly `width` columns: padded, or cut with an ellipsis.
pub(crate) fn fit(text: &str, width: usize) -> String {
    let mut fitted = text.to_owned();
    if fitted.width() > width {
        fitted =
            head(text, width.saturating_sub(1)).to_owned() + if width > 0 { "…" } else { "" };
    }
    let padding = width.saturating_sub(fitted.width());
    fitted + &" ".repeat(padding)
}

fn head(text: &str, width: usize) -> &str {
    let mut used = 0;
    let past = text.char_indices().find(|(_, letter)| {
        used += letter.width().unwrap_or(0);
        used > width
    });
    &text[..past.map_or(text.len(), |(index, _)| index)]
}

/// Lines of at most `width` columns, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        loop {
            let fits = head(rest, usize::from(width.max(2)));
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

/// Two texts on one line. The left one gives way.
pub(crate) fn left_and_right(frame: &mut Frame, area: Rect, left: Line, right: Line) {
    let [first, second] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(right.width() as u16)])
            .areas(area);
    frame.render_widget(left, first);
    frame.render_widget(right, second);
}

/// What a screen says when it has nothing to list.
pub(crate) fn placeholder(frame: &mut Frame, area: Rect, text: &str) {
    let lines = wrap(text, area.width.min(64));
    let [middle] = Layout::vertical([lines.len() as u16]).flex(Flex::Center).areas(area);
    frame.render_widget(Text::from_iter(lines).centered(), middle);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_fills_its_columns_exactly() {
        assert_eq!(fit("Møller", 8), "Møller  ");
        assert_eq!(fit("Zwischenzug", 8), "Zwische…");
        assert_eq!(fit("王小明王小明", 8), "王小明… ");
    }

    #[test]
    fn long_text_breaks_at_spaces_or_else_anywhere() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("abcdefghij\n\nk", 4), ["abcd", "efgh", "ij", "", "k"]);
    }
}
