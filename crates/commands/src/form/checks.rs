//! What is wrong with one field by itself, so that a form can show all its errors at once.

use std::error::Error as _;
use std::num::{IntErrorKind, ParseIntError};

use clap::{Arg, ArgAction, Command};
use flagfall_formats::typed;
use flagfall_pairing::Title;
use flagfall_pairing::prizes::Money;
use flagfall_pairing::standings::Category;
use flagfall_rules::TimeControl;

use super::{FieldKind, FormField};

impl FormField {
    pub(super) fn fault(&self) -> Option<String> {
        let (label, value) = (&self.label, self.value.trim());
        if value.is_empty() {
            return (!self.optional).then(|| format!("{label} is needed"));
        }
        if self.is_untouched()
            || matches!(self.argument.get_action(), ArgAction::SetTrue) && value == super::field::ON
        {
            return None;
        }
        // An argument with choices of its own is left to clap, which knows their other spellings.
        if let FieldKind::Choice(all) = &self.kind
            && self.argument.get_possible_values().is_empty()
        {
            return (!all.contains(&self.value))
                .then(|| format!("{value:?} is not a choice for {label}"));
        }
        let values = if self.takes_several() {
            value.split_terminator(Self::SEPARATOR).collect()
        } else {
            vec![value]
        };
        values
            .into_iter()
            .map(str::trim)
            .find_map(|value| self.as_clap_reads(value).or_else(|| self.as_the_hall_reads(value)))
    }

    fn as_clap_reads(&self, value: &str) -> Option<String> {
        let alone =
            Arg::new("value").long("value").value_parser(self.argument.get_value_parser().clone());
        let error = Command::new("field")
            .arg(alone)
            .try_get_matches_from(["field", &format!("--value={value}")])
            .err()?;
        let cause = error.source();
        let is_no_number = cause
            .and_then(|it| it.downcast_ref::<ParseIntError>())
            .is_some_and(|it| *it.kind() == IntErrorKind::InvalidDigit);
        let why = match cause {
            _ if is_no_number => "that is not a whole number".to_owned(),
            Some(cause) => cause.to_string(),
            None => "that is none of its choices".to_owned(),
        };
        Some(format!("invalid value '{value}' for {}: {why}", self.label))
    }

    /// Text that a verb hands on as it is.
    fn as_the_hall_reads(&self, value: &str) -> Option<String> {
        let (label, id) = (&self.label, self.argument.get_id().as_str());
        let kind = self.argument.get_value_names().map_or("", |names| names[0].as_str());
        let named = |error: &dyn std::fmt::Display| format!("{label}: {error}");
        match (id, kind) {
            ("born", _) if value.parse::<u16>().is_ok() => None,
            (_, "DATE") => typed::date(value).err().map(|why| named(&why)),
            ("federation", _) => typed::federation(value).err().map(|why| named(&why)),
            ("title", _) => Title::from_code(value)
                .is_none()
                .then(|| format!("{label}: {value:?} is not a FIDE title")),
            (_, "CONTROL") => value.parse::<TimeControl>().err().map(|why| named(&why)),
            (_, "AMOUNT") => value.parse::<Money>().err().map(|why| named(&why)),
            (_, "WORDS") => value.parse::<Category>().err().map(|why| named(&why)),
            _ => None,
        }
    }
}
