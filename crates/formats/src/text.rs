//! Text from files and from people: decoded, cut into lines, and rid of what cannot be seen.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text of a file, without a byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess_encoding(bytes).decode(bytes).0
}

pub(crate) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from words in ASCII.
    for word in bytes.split_inclusive(|byte| *byte <= b' ').filter(|word| !word.is_ascii()) {
        detector.feed(word, false);
    }
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Allow)
}

/// A stream without its byte order mark, and in UTF-8 if that mark says UTF-16.
pub fn decode_stream(stream: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(stream)
}

/// The lines with their numbers from 1. CR, LF and CRLF all end a line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Whether a character shows as a gap, or not at all.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{feff}'
}

/// Text for one line of a file: nothing invisible, single spaces, none at the ends.
pub(crate) fn one_line(text: &str) -> String {
    let text = text.trim_ascii();
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain && !text.as_bytes().windows(2).any(|pair| pair == b"  ") {
        return text.into();
    }
    let text = visible(text);
    let words: Vec<_> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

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
    use encoding_rs::{UTF_8, WINDOWS_1250, WINDOWS_1252};

    use super::*;

    #[test]
    fn names_survive_the_usual_encodings() {
        let cases = [
            ("Møller, Åse; Peña, José", WINDOWS_1252),
            ("Иванова, Мария; Петров, Сергей", encoding_rs::WINDOWS_1251),
            ("Wałęsa, Michał; Dąbrowski, Paweł; Wiśniewska, Zofia", WINDOWS_1250),
            ("Dvořák, Jiří; Kočí, Tomáš", WINDOWS_1250),
            ("Ştefănescu, Ioniţă; Mureşan, Cătălin", WINDOWS_1250),
            ("Yılmaz, Ayşe; Doğan, Barış", encoding_rs::WINDOWS_1254),
            ("Guðmundsson, Þór; Sigurðardóttir, Ása", WINDOWS_1252),
            ("محمدي, سارا; حسيني, رضا", encoding_rs::WINDOWS_1256),
            ("Wałęsa; 王小明", UTF_8),
        ];
        for (text, encoding) in cases {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
        let utf16: Vec<u8> =
            "\u{feff}Name\nŠárka".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16[..], "\u{feff}Name\nŠárka".as_bytes()] {
            assert_eq!(decode(bytes), "Name\nŠárka");
            assert_eq!(std::io::read_to_string(decode_stream(bytes)).unwrap(), "Name\nŠárka");
        }
    }

    #[test]
    fn every_line_end_counts_once() {
        let found: Vec<_> = lines("a\rb\r\nc\n\nd").collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
    }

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

    #[test]
    fn the_marks_that_spell_a_name_stay() {
        for name in ["نمونه\u{200c}زاده", "ශ්\u{200d}රී", "അരുണ്\u{200d}", "葛\u{e0100}城"]
        {
            assert_eq!(one_line(name), name);
        }
    }
}
