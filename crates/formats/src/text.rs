//! Text from files and from people: decoded, cut into lines, and tidied for one line of a file.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use flagfall_text::visible;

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
    fn the_marks_that_spell_a_name_stay() {
        for name in ["نمونه\u{200c}زاده", "ශ්\u{200d}රී", "അരുണ്\u{200d}", "葛\u{e0100}城"]
        {
            assert_eq!(one_line(name), name);
        }
    }
}
