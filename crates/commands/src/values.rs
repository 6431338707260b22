//! Values as they are typed, for clap to read.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValue, TypedValueParser};
use flagfall_pairing::Score;
use flagfall_pairing::prizes::Money;
use flagfall_proto::v1::Scoring;

use crate::CommandError;
use crate::answer::Outcome;

/// A number that may be left blank, which is 0.
pub(crate) fn number_or_blank<T: FromStr + Default>(text: &str) -> Result<T, String> {
    match text.trim() {
        "" => Ok(T::default()),
        digits => {
            digits.parse().map_err(|_| "that is not a whole number; leave it empty for none".into())
        }
    }
}

/// The most that is allowed, which may be 0, or no limit.
#[derive(Clone, Copy)]
pub(crate) struct Limit(pub(crate) Option<u32>);

pub(crate) fn limit(text: &str) -> Result<Limit, String> {
    let most = (!text.trim().is_empty()).then(|| number_or_blank(text));
    most.transpose().map(Limit)
}

pub(crate) fn blank_if_zero(number: impl Into<u64>) -> String {
    Some(number.into())
        .filter(|&number| number != 0)
        .map(|number| number.to_string())
        .unwrap_or_default()
}

/// `3`, or `1-4`.
pub(crate) fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write one number, or the first and the last like 1-4".into()),
    }
}

/// Under its own name clap would take it for a repeated value.
pub(crate) type Rounds = Vec<u32>;

/// `3`, `1,4` or `1-3`.
pub(crate) fn rounds(text: &str) -> Result<Rounds, String> {
    let parts = text.split([',', ';', ' ', '+', '&']).filter(|part| !["", "and"].contains(part));
    let ranges = parts.map(range).collect::<Result<Vec<_>, _>>().ok();
    let ranges = ranges.filter(|all| !all.is_empty() && all.iter().all(|it| *it.end() < 1000));
    Ok(ranges.ok_or("write a round, or several like 1,4 or 1-3")?.into_iter().flatten().collect())
}

/// `3-1-0`, optionally followed by the bye, a forfeit loss and an absence.
pub(crate) fn scoring(text: &str) -> Result<Scoring, String> {
    let parts = text.replace("1/2", "½");
    let parts = parts.split(['-', '/', ' ', ';']).filter(|part| !part.is_empty());
    let points = parts.map(|part| part.parse().map(Score::hundredths));
    match points.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?[..] {
        [win, draw, loss, ref rest @ ..] if rest.len() <= 3 => {
            let or = |index: usize, default| rest.get(index).copied().unwrap_or(default);
            Ok(Scoring {
                win,
                draw,
                loss,
                pairing_bye: or(0, win),
                forfeit_loss: or(1, 0),
                absence: or(2, 0),
            })
        }
        _ => Err("write a win, a draw and a loss, like 3-1-0".into()),
    }
}

/// The shortest text that [`scoring`] reads back.
pub(crate) fn scoring_text(scoring: Option<Scoring>) -> String {
    let Some(s) = scoring else { return "1-0.5-0".into() };
    let needed = match (s.pairing_bye == s.win, s.forfeit_loss, s.absence) {
        (true, 0, 0) => 3,
        (false, 0, 0) => 4,
        _ => 6,
    };
    let all = [s.win, s.draw, s.loss, s.pairing_bye, s.forfeit_loss, s.absence];
    all[..needed].iter().copied().map(shortest_points).collect::<Vec<_>>().join("-")
}

/// `3` or `0.5`, from hundredths.
pub(crate) fn shortest_points(hundredths: i32) -> String {
    Score::from_hundredths(hundredths).to_string().trim_end_matches(".0").to_owned()
}

/// Reads every spelling that the type reads, and offers the usual ones in help and in forms.
#[derive(Clone)]
pub(crate) struct OneOf<T: 'static>(
    pub(crate) &'static [&'static str],
    pub(crate) std::marker::PhantomData<T>,
);

pub(crate) const fn one_of<T>(usual: &'static [&'static str]) -> OneOf<T> {
    OneOf(usual, std::marker::PhantomData)
}

impl<T> TypedValueParser for OneOf<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        (|text: &str| text.parse::<T>()).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// `yes` or `no`, for a setting that can be switched both ways.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum YesNo {
    #[value(alias = "off", alias = "false")]
    No,
    #[value(alias = "on", alias = "true")]
    Yes,
}

/// Replaces `field` if a value was given.
pub(crate) fn set<T>(field: &mut T, value: Option<impl Into<T>>) {
    if let Some(value) = value {
        *field = value.into();
    }
}

impl From<YesNo> for bool {
    fn from(value: YesNo) -> Self {
        value == YesNo::Yes
    }
}

pub(crate) fn money_text(hundredths: Option<u64>) -> String {
    hundredths.map(|it| Money::from_hundredths(it).to_string()).unwrap_or_default()
}

pub(crate) fn money(typed: &str) -> Outcome<Option<u64>> {
    let amount = Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<Money>);
    Ok(amount.transpose().map_err(CommandError::input)?.map(Money::hundredths))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_system_reads_back_in_its_shortest_form() {
        let cases = [
            ("1-1/2-0", "1-0.5-0"),
            ("3/1/0", "3-1-0"),
            ("3 1 0 2", "3-1-0-2"),
            ("3-2-1-3-0-1", "3-2-1-3-0-1"),
        ];
        for (typed, shortest) in cases {
            assert_eq!(scoring_text(Some(scoring(typed).unwrap())), shortest);
        }
        assert!(scoring("3-1").is_err());
    }

    #[test]
    fn a_range_is_one_number_or_two_in_order() {
        assert_eq!((range("3"), range("1 - 4")), (Ok(3..=3), Ok(1..=4)));
        assert!(["0", "4-1", "a"].iter().all(|text| range(text).is_err()));
    }
}
