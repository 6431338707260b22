//! Bytes to text, whatever saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};

/// The text of a file, without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ if reads_as_western(bytes) => WINDOWS_1252,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            let guess = detector.guess(None, Utf8Detection::Deny);
            // The two differ in a few letters only, and spreadsheets save the Windows one.
            if guess == ISO_8859_2 { WINDOWS_1250 } else { guess }
        }
    }
}

/// A detector guesses badly from a handful of names, so Windows-1252 stands unless it would give
/// what western words seldom have: a run of accented letters, or a rare sign inside a word.
fn reads_as_western(bytes: &[u8]) -> bool {
    const RARE: &[u8] = b"\x81\x8a\x8d\x8e\x8f\x90\x9a\x9c\x9d\x9e\x9f\xa3\xa5\xaa\xaf\xb1\xb3\
        \xb6\xb9\xba\xbc\xbe\xbf\xde\xf0\xfd\xfe";
    let is_odd = |pair: &[u8]| match *pair {
        // Czech ř and č come out as ø and è, but after vowels that those never follow.
        [b'a' | b'e' | b'o', 0xe8 | 0xf8] => true,
        [first, second] => RARE.contains(&first) && second.is_ascii_lowercase(),
        _ => false,
    };
    !bytes.windows(4).any(|run| run.iter().all(|&byte| byte >= 0xc0))
        && !bytes.windows(2).any(is_odd)
}

/// The lines with their numbers from 1. CR, LF and CRLF all end a line.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Whether a character shows as a gap, or not at all.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{feff}'
}

/// Text for one line of a file: no control characters, single spaces, none at the ends.
pub(crate) fn one_line(text: &str) -> String {
    let text = text.trim_ascii();
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain && !text.as_bytes().windows(2).any(|pair| pair == b"  ") {
        return text.into();
    }
    let words = text.split(is_blank);
    let mut line = String::with_capacity(text.len());
    for word in words.filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_the_usual_encodings() {
        let cases = [
            ("Møller, Åse; Peña, José", WINDOWS_1252),
            ("Иванова, Мария; Петров, Сергей", encoding_rs::WINDOWS_1251),
            ("Wałęsa, Michał; Dąbrowski, Paweł", WINDOWS_1250),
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
        let utf16: Vec<u8> = "Name\nŠárka".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&utf16), "Name\nŠárka");
        assert_eq!(decode(&[b"\xff\xfe", &utf16[..]].concat()), "Name\nŠárka");
        assert_eq!(decode(b"\xef\xbb\xbfName"), "Name");
    }

    #[test]
    fn every_line_end_counts_once() {
        let found: Vec<_> = lines("a\rb\r\nc\n\nd").collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
    }
}
