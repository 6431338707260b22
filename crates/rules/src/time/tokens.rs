//! The words and numbers of a written time control.

use shakmaty::Color;

pub(super) const MINUTE: u64 = 60;
const HOUR: u64 = 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A number with no unit, in thousandths.
    Bare(u64),
    /// A number that had a unit. `unit` is the smallest one written, in seconds.
    Time {
        millis: u64,
        unit: u64,
    },
    Slash,
    Plus,
    Colon,
    Separator,
    Move,
    Moves,
    Increment,
    Delay,
    Side(Color),
    Versus,
}

const FILLERS: &[&str] = &[
    "a",
    "added",
    "addition",
    "additional",
    "all",
    "an",
    "and",
    "by",
    "each",
    "every",
    "extra",
    "finish",
    "first",
    "followed",
    "for",
    "from",
    "g",
    "game",
    "gamewith",
    "in",
    "next",
    "of",
    "on",
    "per",
    "player",
    "remainder",
    "remaining",
    "rest",
    "sd",
    "starting",
    "the",
    "to",
    "with",
];

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let text = text.to_lowercase().replace(['’', '′', '´'], "'").replace(['”', '″'], "\"");
    let text = text.replace("''", "\"");
    let mut rest = text.trim();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_ascii_digit() {
            rest.find(|c: char| !c.is_ascii_digit() && c != '.')
        } else if first.is_alphabetic() {
            rest.find(|c: char| !c.is_alphabetic())
        } else {
            Some(first.len_utf8())
        };
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        if first.is_ascii_digit() {
            tokens.push(Token::Bare(thousandths(word)?));
        } else if first == '-' && after.starts_with(|c: char| c.is_ascii_digit()) {
            return Err("a time cannot be negative; periods are separated by commas".to_owned());
        } else if let Some(unit) = unit(word) {
            attach_unit(&mut tokens, unit).ok_or(format!("“{word}” needs a number before it"))?;
            if unit == HOUR
                && let Some((minutes, after)) = bare_minutes(after)
            {
                tokens.push(Token::Bare(thousandths(minutes)?));
                attach_unit(&mut tokens, MINUTE);
                rest = after;
                continue;
            }
        } else {
            tokens.extend(keyword(word)?);
        }
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn thousandths(number: &str) -> Result<u64, String> {
    let digits = number.trim_end_matches('.');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fits = whole.len() <= 6 && fraction.len() <= 3;
    let value = format!("{whole}{fraction:0<3}").parse().ok().filter(|_| fits);
    value.ok_or_else(|| format!("{number} is out of range"))
}

fn unit(word: &str) -> Option<u64> {
    match word {
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(HOUR),
        "'" | "m" | "mn" | "min" | "mins" | "minute" | "minutes" => Some(MINUTE),
        "\"" | "s" | "sec" | "secs" | "second" | "seconds" => Some(1),
        _ => None,
    }
}

/// Gives the last number its unit, and joins `1 h 30 min` into one time.
fn attach_unit(tokens: &mut Vec<Token>, unit: u64) -> Option<()> {
    let Token::Bare(number) = tokens.pop()? else { return None };
    let mut total = number * unit;
    if let Some(&Token::Time { millis, unit: HOUR }) = tokens.last()
        && unit == MINUTE
    {
        total += millis;
        tokens.pop();
    }
    tokens.push(Token::Time { millis: total, unit });
    Some(())
}

/// The `30` of `1h30` or `1 h 30`, unless it has a unit or counts moves, and what follows it.
fn bare_minutes(after_hours: &str) -> Option<(&str, &str)> {
    let text = after_hours.trim_start();
    let (minutes, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let rest = rest.trim_start();
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // “2h 40/60” starts a period, and “1h30/40” ends one.
    let is_count = text.len() < after_hours.len() && rest.starts_with('/') || word == "moves";
    let has_unit = unit(word).is_some() || rest.starts_with(['\'', '"', '.']);
    (minutes.len() == 2 && minutes < "60" && !is_count && !has_unit).then_some((minutes, rest))
}

fn keyword(word: &str) -> Result<Option<Token>, String> {
    Ok(Some(match word {
        "/" => Token::Slash,
        "+" | "|" | "plus" => Token::Plus,
        ":" => Token::Colon,
        "," | ";" | "then" => Token::Separator,
        "move" | "mv" => Token::Move,
        "moves" => Token::Moves,
        "i" | "inc" | "increment" | "bonus" | "fischer" => Token::Increment,
        "d" | "delay" | "bronstein" => Token::Delay,
        "w" | "white" => Token::Side(Color::White),
        "b" | "black" => Token::Side(Color::Black),
        "v" | "vs" | "versus" => Token::Versus,
        "." | "-" | "(" | ")" => return Ok(None),
        _ if FILLERS.contains(&word) => return Ok(None),
        _ => {
            return Err(format!(
                "“{word}” is not understood; write a control like 90+30 or 40/90, 30+30"
            ));
        }
    }))
}
