//! The words and numbers of a written time control.

use shakmaty::Color;

use super::vocabulary::{Meaning, meaning};

pub(super) const MINUTE: u64 = 60;
pub(super) const HOUR: u64 = 3600;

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
    /// Before a move's number. It is gone once the phrases are joined.
    From,
    /// Once the phrases are joined, always before a move's number.
    After,
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let text = plain(text);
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
        let (word, mut after) = rest.split_at(length.unwrap_or(rest.len()));
        if let Some((time, beyond)) = in_hours(rest) {
            tokens.push(time);
            after = beyond;
        } else if first.is_ascii_digit() {
            tokens.push(Token::Bare(thousandths(word)?));
        } else if first == '-' && after.starts_with(|c: char| c.is_ascii_digit()) {
            return Err("a time cannot be negative; periods are separated by commas".to_owned());
        } else if let Some(elided) = after.strip_prefix('\'').filter(|_| ELIDED.contains(&word)) {
            after = elided;
        } else {
            after = take_word(&mut tokens, word, after)?;
        }
        rest = after.trim_start();
    }
    Ok(joined(&tokens))
}

/// What French and Italian shorten with an apostrophe, as in `d'incrément`.
const ELIDED: [&str; 4] = ["d", "l", "dall", "dell"];

/// In lower case, with one kind of quotation mark and of digit.
fn plain(text: &str) -> String {
    let letter = |c: char| match c {
        '’' | '‘' | '′' | '´' | '`' => '\'',
        '”' | '“' | '″' => '"',
        '۰'..='۹' => char::from(b'0' + (c as u32 - '۰' as u32) as u8),
        _ => c,
    };
    let text: String = text.to_lowercase().chars().map(letter).collect();
    text.replace("''", "\"").replace("с добавлением", "добавлением")
}

/// Adds what a word stands for, and returns the text that is left.
fn take_word<'t>(tokens: &mut Vec<Token>, word: &str, after: &'t str) -> Result<&'t str, String> {
    let meaning = meaning(word).ok_or_else(|| {
        format!("“{word}” is not understood; write a control like 90+30 or 40/90, 30+30")
    })?;
    match (meaning, &tokens[..]) {
        (Meaning::Unit(unit), _) => {
            attach_unit(tokens, unit).ok_or(format!("“{word}” needs a number before it"))?;
            if let Some((minutes, after)) = bare_minutes(after).filter(|_| unit == HOUR) {
                tokens.push(Token::Bare(thousandths(minutes)?));
                attach_unit(tokens, MINUTE);
                return Ok(after);
            }
        }
        (Meaning::SecondsOrFrom, [.., Token::Bare(_)]) => _ = attach_unit(tokens, 1),
        (Meaning::SecondsOrFrom, _) => tokens.push(Token::From),
        (Meaning::MoveOrMoves, [.., Token::Plus | Token::From, Token::Bare(_)]) => {
            tokens.push(Token::Move);
        }
        (Meaning::MoveOrMoves, [.., Token::Bare(_)]) => tokens.push(Token::Moves),
        (Meaning::MoveOrMoves, _) => tokens.push(Token::Move),
        (Meaning::Times, [.., Token::Bare(2000)]) => _ = tokens.pop(),
        (Meaning::Times, _) => tokens.push(Token::Slash),
        (Meaning::Token(token), _) => tokens.push(token),
        (Meaning::Filler, _) => {}
    }
    Ok(after)
}

/// Gives each phrase that names a move one form: `Move N` from a move on, `After N` after it.
fn joined(mut rest: &[Token]) -> Vec<Token> {
    use Token::{After, Bare, From, Increment, Move, Moves, Separator};
    let mut tokens = Vec::new();
    while let Some(&first) = rest.first() {
        let (phrase, length): (&[Token], _) = match *rest {
            [From, number @ Bare(_), Move, ..] => (&[Move, number], 3),
            [From, ..] => (&[], 1),
            [After, Move, number @ Bare(_), ..] | [After, number @ Bare(_), Move | Moves, ..] => {
                (&[After, number], 3)
            }
            [After, ..] => (&[Separator], 1),
            // “Fischer 90+30” only names the kind of clock.
            [Increment, ..] if tokens.is_empty() && rest.contains(&Token::Plus) => (&[], 1),
            _ => (&[first], 1),
        };
        tokens.extend_from_slice(phrase);
        rest = &rest[length..];
    }
    tokens
}

/// `1:30 h`, `1,5 h` or `1:30:00` at the start of `text`, and what follows it.
fn in_hours(text: &str) -> Option<(Token, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != ':' && c != ',');
    let (number, rest) = text.split_at(end.unwrap_or(text.len()));
    let rest = rest.trim_start();
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let after_unit =
        matches!(meaning(word), Some(Meaning::Unit(HOUR))).then(|| &rest[word.len()..]);
    let (hours, minutes, rest) = match *number.as_bytes() {
        [hours, b',', b'5'] => (hours, *b"30", after_unit?),
        [hours, b':', tens, ones] => (hours, [tens, ones], after_unit?),
        [hours, b':', tens, ones, b':', b'0', b'0'] => {
            (hours, [tens, ones], after_unit.unwrap_or(rest))
        }
        _ => return None,
    };
    let digit = |byte: u8| char::from(byte).to_digit(10).map(u64::from);
    let minutes = 60 * digit(hours)? + 10 * digit(minutes[0])? + digit(minutes[1])?;
    Some((Token::Time { millis: minutes * MINUTE * 1000, unit: MINUTE }, rest))
}

fn thousandths(number: &str) -> Result<u64, String> {
    let digits = number.trim_end_matches('.');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fits = whole.len() <= 6 && fraction.len() <= 3;
    let value = format!("{whole}{fraction:0<3}").parse().ok().filter(|_| fits);
    value.ok_or_else(|| format!("{number} is out of range"))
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
    let is_count = text.len() < after_hours.len() && rest.starts_with('/')
        || matches!(meaning(word), Some(Meaning::Token(Token::Moves) | Meaning::MoveOrMoves));
    let has_unit =
        matches!(meaning(word), Some(Meaning::Unit(_))) || rest.starts_with(['\'', '"', '.']);
    (minutes.len() == 2 && minutes < "60" && !is_count && !has_unit).then_some((minutes, rest))
}
