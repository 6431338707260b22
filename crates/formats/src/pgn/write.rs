//! Writing the shape of PGN that every broadcast site takes.

use std::time::Duration;

use flagfall_text::clock;

use super::GameResult;
use crate::text::one_line;

const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
const LINE_WIDTH: usize = 79;

/// Appends one game and the empty line after it. `moves` are in SAN, each with the mover's time
/// left if that is known; they are not replayed.
///
/// The seven required tags come first, `?` where `tags` has none; `Result` is always `result`.
/// Other tags, like `WhiteTeam` and `BlackTeam`, keep their order, and are left out if empty. A `FEN`
/// tag sets the first move number.
/// A result that standard PGN lacks stands in the tag, and the moves end with `*`; pass
/// [`GameResult::standard`] to keep it out of the tag too.
pub fn write_game(
    out: &mut String,
    tags: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    moves: impl IntoIterator<Item = (impl AsRef<str>, Option<Duration>)>,
    result: GameResult,
) {
    let clean = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
    let tags: Vec<_> = (tags.into_iter())
        .map(|(name, value)| (clean(name.as_ref()), one_line(value.as_ref())))
        .filter(|(name, value)| !name.is_empty() && !value.is_empty())
        .collect();
    let value = |wanted: &str| tags.iter().find(|tag| tag.0 == wanted).map(|tag| tag.1.as_str());
    for name in ROSTER {
        write_tag(
            out,
            name,
            value(name).unwrap_or(if name == "Date" { "????.??.??" } else { "?" }),
        );
    }
    write_tag(out, "Result", &result.to_string());
    for (name, value) in tags.iter().filter(|tag| tag.0 != "Result" && !ROSTER.contains(&&*tag.0)) {
        write_tag(out, name, value);
    }
    out.push('\n');

    let first_ply = value("FEN").map_or(0, plies_before);
    let mut line_start = out.len();
    let mut put = |words: &str| {
        if out.len() - line_start + 1 + words.len() > LINE_WIDTH {
            out.push('\n');
            line_start = out.len();
        } else if out.len() > line_start {
            out.push(' ');
        }
        out.push_str(words);
    };
    for (ply, (san, clock)) in (first_ply..).zip(moves) {
        let number = match ply % 2 {
            0 => format!("{}. ", ply / 2 + 1),
            _ if ply == first_ply => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        put(&(number + san.as_ref() + &clock.map(clock_comment).unwrap_or_default()));
    }
    put(&result.standard().to_string());
    out.push_str("\n\n");
}

fn write_tag(out: &mut String, name: &str, value: &str) {
    out.extend(["[", name, " \"", &value.replace('\\', "\\\\").replace('"', "\\\""), "\"]\n"]);
}

fn plies_before(fen: &str) -> u64 {
    let field = |index| fen.split(' ').nth(index);
    let move_number = field(5).and_then(|number| number.parse::<u32>().ok()).unwrap_or(1);
    2 * u64::from(move_number.saturating_sub(1)) + u64::from(field(1) == Some("b"))
}

/// Always three fields, since Lichess reads two as hours and minutes.
fn clock_comment(left: Duration) -> String {
    let millis = left.subsec_millis();
    let fraction = if millis == 0 { String::new() } else { format!(".{millis:03}") };

    format!(" {{[%clk {}{}]}}", clock(left), fraction.trim_end_matches('0'))
}
