//! A season's rules as they are typed.

use std::fmt::Display;
use std::str::FromStr;

use flagfall_pairing::Score;
use flagfall_pairing::season::{Award, Points, Rules};
use flagfall_text::{Conjunction, list};
use strum::VariantNames;

/// Sets the rule that [`typed_rules`] gives under this name, or says what is wrong.
pub fn set_rule(rules: &mut Rules, name: &str, typed: &str) -> Result<(), String> {
    let typed = typed.trim();
    let is = |word: &str| typed.eq_ignore_ascii_case(word);
    let listed = |marks: &'static [char]| {
        typed.split(marks).map(str::trim).filter(|item| !item.is_empty() && !is("none"))
    };
    match name {
        "points" => rules.award = award(typed)?,
        "taking-part" => rules.for_taking_part = points(typed)?,
        "ties" => rules.ties = choice(typed)?,
        "shared-places" => rules.shared = choice(typed)?,
        "best" if is("all") => rules.best = None,
        "best" => rules.best = Some(typed.parse().map_err(|_| "write a number from 1, or all")?),
        "least" => rules.least = typed.parse().map_err(|_| "write a number of events")?,
        "tie-breaks" => {
            rules.tie_breaks = listed(&[',', ';', ' ']).map(choice).collect::<Result<_, _>>()?
        }
        "categories" => {
            let categories = listed(&[';']).map(str::parse).collect::<Result<_, _>>();
            rules.categories = categories.map_err(|error| format!("{error}"))?;
        }
        "category-places" => rules.category_places = choice(typed)?,
        "year" if is("auto") => rules.year = None,
        "year" => {
            let year = typed.parse().ok().filter(|year| (1000..10000).contains(year));
            rules.year = Some(year.ok_or("write a year like 2027, or auto")?);
        }
        _ => return Err("there is no such rule".into()),
    }
    Ok(())
}

/// Every rule's name, with its value as it is typed.
pub fn typed_rules(rules: &Rules) -> [(&'static str, String); 10] {
    let award = match &rules.award {
        Award::Score => "score".into(),
        Award::Percentage => "percentage".into(),
        Award::Places(points) => joined(points.iter().map(|&it| Points::from(it)), " "),
    };
    [
        ("points", award),
        ("taking-part", Points::from(rules.for_taking_part).to_string()),
        ("ties", rules.ties.to_string()),
        ("shared-places", rules.shared.to_string()),
        ("best", rules.best.map_or("all".into(), |best| best.to_string())),
        ("least", rules.least.to_string()),
        ("tie-breaks", joined(rules.tie_breaks.iter(), ",")),
        ("categories", joined(rules.categories.iter(), "; ")),
        ("category-places", rules.category_places.to_string()),
        ("year", rules.year.map_or("auto".into(), |year| year.to_string())),
    ]
}

/// Reads what an event's points are multiplied by.
pub fn read_weight(typed: &str) -> Result<Score, String> {
    let weight = typed.parse().ok().filter(|&weight| weight > Score::ZERO);
    weight.ok_or_else(|| format!("{typed:?} is not a weight; write it like 2 or 1.5"))
}

fn joined(items: impl Iterator<Item = impl Display>, between: &str) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { "none".into() } else { items.join(between) }
}

fn choice<T: FromStr + VariantNames>(typed: &str) -> Result<T, String> {
    let choices = || list(T::VARIANTS.iter().copied(), Conjunction::Or);
    typed.parse().map_err(|_| format!("write {}, not {typed:?}", choices()))
}

fn points(typed: &str) -> Result<Score, String> {
    let points = typed.parse().ok().filter(|&points| points >= Score::ZERO);
    points.ok_or_else(|| format!("{typed:?} is not a number of points; write it like 10 or 7.5"))
}

fn award(typed: &str) -> Result<Award, String> {
    match &*typed.to_lowercase() {
        "score" => return Ok(Award::Score),
        "percentage" | "percent" | "%" => return Ok(Award::Percentage),
        _ if typed.starts_with(|it: char| it.is_ascii_digit()) => {}
        _ => return Err("write score, percentage, or the points by place like 25,18,15".into()),
    }
    // In a list with other separators, as in `10 7,5 5`, a comma is a decimal one.
    let words: Vec<_> = typed.split([' ', ';', '-', '–']).filter(|it| !it.is_empty()).collect();
    let items: Vec<_> = match words[..] {
        [only] => only.split(',').collect(),
        _ => words.iter().map(|word| word.trim_matches(',')).collect(),
    };
    let items = items.into_iter().filter(|item| !item.is_empty());
    let points = items.map(points).collect::<Result<Vec<_>, _>>()?;
    match points.windows(2).position(|two| two[0] < two[1]) {
        Some(at) => Err(format!("place {} would get more than place {}", at + 2, at + 1)),
        None => Ok(Award::Places(points)),
    }
}
