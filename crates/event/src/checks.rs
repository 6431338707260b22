//! Checks on single values, shared by the commands.

use std::fmt::Display;

use flagfall_text::{Message, message, visible};

use crate::{Refusal, limits};

/// Text as it will be stored: trimmed, and free of characters that would break a line or a screen.
pub(crate) fn text(what: impl Into<Message>, text: &str, most: usize) -> Result<String, Refusal> {
    verbatim(what, &visible(text), most)
}

/// A path as it will be stored. It must keep its invisible characters to name the same folder.
pub(crate) fn verbatim(
    what: impl Into<Message>,
    text: &str,
    most: usize,
) -> Result<String, Refusal> {
    let (what, text) = (what.into(), text.trim());
    if text.chars().count() > most {
        return Err(Refusal::too_large(message!("{what} is longer than {most} characters")));
    }
    if text.contains(char::is_control) {
        return Err(Refusal::invalid(message!(
            "{what} {text:?} holds a tab, a line break or another control character"
        )));
    }
    Ok(text.to_owned())
}

pub(crate) fn optional_name(what: impl Into<Message>, name: &str) -> Result<String, Refusal> {
    text(what, name, limits::NAME_CHARACTERS)
}

pub(crate) fn name(what: impl Into<Message>, name: &str) -> Result<String, Refusal> {
    let what = what.into();
    match optional_name(what.clone(), name)? {
        shown if !shown.is_empty() => Ok(shown),
        _ if name.trim().is_empty() => Err(Refusal::invalid(message!("{what} is empty"))),
        _ => Err(Refusal::invalid(message!("{what} has only invisible characters"))),
    }
}

pub(crate) fn at_most<T: PartialOrd + Display + Copy>(
    what: impl Into<Message>,
    value: T,
    most: T,
) -> Result<T, Refusal> {
    if value > most {
        let what = what.into();
        return Err(Refusal::too_large(message!(
            "{what} is {value}, and the most allowed is {most}"
        )));
    }
    Ok(value)
}

/// Three letters, also from a country's name.
pub(crate) fn federation(typed: &str) -> Result<String, Refusal> {
    flagfall_formats::typed::federation(&optional_name("the federation", typed)?)
        .map_err(|why| Refusal::invalid(message!("the federation {why}")))
}

/// `2027-01-09`, or empty, from a date as people write it.
pub(crate) fn date(what: impl Into<Message>, text: &str) -> Result<String, Refusal> {
    if text.trim().is_empty() {
        return Ok(String::new());
    }
    let what = what.into();
    let date = flagfall_formats::typed::date(text)
        .map_err(|why| Refusal::invalid(message!("{what} {why}")))?;
    Ok(date.to_string())
}

/// A [`date`] or a bare year, no later than `today`.
pub(crate) fn birth(text: &str, today: &str) -> Result<String, Refusal> {
    let born = match text.trim().parse::<u16>() {
        Ok(year @ 1000..=9999) => year.to_string(),
        _ => date("the date of birth", text)?,
    };
    // Both begin with a year of four digits, so they sort as text.
    if born.as_str() > today {
        return Err(Refusal::invalid(message!(
            "the date of birth {born} is in the future: by the hall's clock it is {today}; \
             correct it, or leave it out"
        )));
    }
    Ok(born)
}

/// An enum's value, refusing a number from a later release rather than taking it for the default.
pub(crate) fn known<T: TryFrom<i32>>(what: impl Into<Message>, number: i32) -> Result<T, Refusal> {
    let what = what.into();
    T::try_from(number)
        .map_err(|_| Refusal::invalid(message!("{number} is not {what} that this hall knows")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_stored_as_it_is_seen() {
        let stored = |typed| name("the name", typed).map_err(|refusal| refusal.to_string());
        assert_eq!(stored("\u{202a} Rook\u{202e}ery, Ada\u{202c}").unwrap(), "Rookery, Ada");
        assert_eq!(stored("نمونه\u{200c}زاده").unwrap(), "نمونه\u{200c}زاده");
        for typed in ["\u{200b}", "\u{200c} \u{3164}", "\u{2800}"] {
            assert!(stored(typed).unwrap_err().contains("only invisible"), "{typed:?}");
        }
    }

    #[test]
    fn nobody_is_born_after_today() {
        let read = |text| birth(text, "2027-01-09").ok();
        let good = [("", ""), ("2027", "2027"), ("+01990", "1990"), ("2027/1/9", "2027-01-09")];
        for (text, stored) in good {
            assert_eq!(read(text).as_deref(), Some(stored), "{text}");
        }
        for text in ["2028", "+2090", "02090", "2027-01-10", "2027.10.1", "999"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
