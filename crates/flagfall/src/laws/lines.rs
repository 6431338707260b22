//! Standard input, a line at a time.

use std::io::{self, BufReader, Read};

use flagfall_formats::text;

/// The lines, trimmed. What a line has beyond `longest` bytes is passed over.
pub(super) fn standard_input(longest: usize) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = plain(BufReader::new(text::decode_stream(io::stdin())).bytes());
    std::iter::from_fn(move || next_line(&mut bytes, longest).transpose())
}

/// Makes every line end `\n`.
fn plain(bytes: impl Iterator<Item = io::Result<u8>>) -> impl Iterator<Item = io::Result<u8>> {
    let mut previous = 0;
    bytes.filter_map(move |byte| match byte {
        Ok(byte) => match (std::mem::replace(&mut previous, byte), byte) {
            (b'\r', b'\n') => None,
            (_, b'\r') => Some(Ok(b'\n')),
            _ => Some(Ok(byte)),
        },
        error => Some(error),
    })
}

fn next_line(
    bytes: &mut impl Iterator<Item = io::Result<u8>>,
    longest: usize,
) -> io::Result<Option<String>> {
    let mut line = None::<Vec<u8>>;
    for byte in bytes {
        let line = line.get_or_insert_default();
        match byte? {
            b'\n' => break,
            byte if line.len() < longest => line.push(byte),
            _ => {}
        }
    }
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"');
    Ok(line.map(|line| String::from_utf8_lossy(&line).trim_matches(is_padding).to_owned()))
}
