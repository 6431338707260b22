//! Between the schemas and the Laws: terms, situations and rulings.

pub mod rulings;
pub mod situations;
pub mod terms;

use std::fmt::Display;
use std::str::FromStr;

use crate::Refusal;

fn parsed<T: FromStr<Err: Display>>(what: &str, text: &str) -> Result<T, Refusal> {
    text.trim().parse().map_err(|error| Refusal::invalid(format!("{what}: {error}")))
}

fn parsed_if_any<T: FromStr<Err: Display>>(what: &str, text: &str) -> Result<Option<T>, Refusal> {
    (!text.trim().is_empty()).then(|| parsed(what, text)).transpose()
}

fn all_parsed<T: FromStr<Err: Display>>(what: &str, texts: &[String]) -> Result<Vec<T>, Refusal> {
    texts.iter().map(|text| parsed(what, text)).collect()
}

fn all_written<T: ToString>(values: &[T]) -> Vec<String> {
    values.iter().map(T::to_string).collect()
}
