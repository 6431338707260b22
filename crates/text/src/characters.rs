//! Characters that cannot be seen, and so can disguise a name or steer a terminal.

use std::borrow::Cow;

/// Text that cannot steer a terminal: [`visible`], with spaces for control characters.
pub fn printable(text: &str) -> String {
    visible(text).replace(char::is_control, " ")
}

/// Text without the characters that have no shape, which can reverse a line or make two names look
/// the same. Those that spell a word stay, like the non-joiner of Persian and the joiner of Sinhala.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(|c| is_invisible(c) || is_odd_gap(c)) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_odd_gap(c) {
            shown.push(' ');
        } else if !is_invisible(c) || shown.chars().next_back().is_some_and(|it| shapes(c, it)) {
            shown.push(c);
        }
    }
    shown.into()
}

/// The line and paragraph separators, and the empty Braille cell.
fn is_odd_gap(c: char) -> bool {
    matches!(c, '\u{2028}' | '\u{2029}' | '\u{2800}')
}

/// Unicode's Default_Ignorable_Code_Point, and the marks around an annotation.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{115f}'..='\u{1160}'
            | '\u{17b4}'..='\u{17b5}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whether an invisible `mark` changes the shape of the `letter` before it.
fn shapes(mark: char, letter: char) -> bool {
    let fits = match mark {
        // From Arabic through the scripts of India to Myanmar, and Khmer and Mongolian.
        '\u{200c}' | '\u{200d}' => {
            matches!(letter, '\u{600}'..='\u{109f}' | '\u{1780}'..='\u{18af}')
                || matches!(letter, '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        }
        '\u{180b}'..='\u{180f}' => matches!(letter, '\u{1820}'..='\u{18af}'),
        // Japanese family names choose among the forms of a character.
        '\u{fe00}'..='\u{fe02}' | '\u{e0100}'..='\u{e01ef}' => {
            matches!(letter, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
        }
        _ => false,
    };
    fits && !is_invisible(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_shape_is_taken_out() {
        let cases = [
            ("Rook\u{202e}ery, Ada", "Rookery, Ada"),
            ("\u{2067}\u{200f}Ada\u{2069}\u{61c}", "Ada"),
            ("A\u{200d}d\u{ad}a\u{200c}\u{fe0f}\u{e0041}", "Ada"),
            ("\u{200c}\u{200b}\u{3164}\u{2060}", ""),
            ("Ada\u{2028}Ek", "Ada Ek"),
            ("نمونه\u{200c}\u{200c}زاده", "نمونه\u{200c}زاده"),
        ];
        for (typed, shown) in cases {
            assert_eq!(visible(typed), shown);
        }
    }
}
